import getpass
import hashlib
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import contents, loans_csv

import reportgen
from reportgen.cli import main

RICH = """\
  fit: {type: logistic, features: [a, b, g]}
report: {as_of: 2026-03-31, formats: [html, pdf, docx, xlsx]}
split: {test: 0.4, seed: 3}
strata: [g]
thresholds: [0.3, max_ks]
checks: [{metric: gini, amber: 0.1, by: g}]
"""
# Another day and one core; and, if asked, the font subsetter of machines without HarfBuzz's.
ELSEWHERE = """\
import os, sys, time
from reportgen.cli import main
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
time.time = lambda clock=time.time: clock() + float(os.environ["SHIFT"])
if os.environ.get("FONTTOOLS"):
    import weasyprint.pdf.fonts
    weasyprint.pdf.fonts.harfbuzz_subset = None
sys.exit(main())
"""


@pytest.fixture
def shared_drawings():
    """Here every run must draw its own charts."""


def run_elsewhere(config, output, **variables):
    command = [sys.executable, "-c", ELSEWHERE, "run", config, "-q", "-o", output]
    subprocess.run(command, env=os.environ | variables, stdin=subprocess.DEVNULL, check=True)
    return contents(output)


@pytest.mark.slow
def test_the_bytes_owe_nothing_to_the_clock_zone_locale_hash_seed_cores_or_home(project):
    config = project(RICH, loans_csv(1, 3000))
    assert main(["run", config, "-o", "here"]) == 0
    here = contents("here")
    assert len(here) == 6
    shutil.copytree("project", "far/away")
    for seed, zone, locale in [
        ("1", "Pacific/Kiritimati", "C"),
        ("2", "America/Adak", "tr_TR.UTF-8"),
    ]:
        variables = {"PYTHONHASHSEED": seed, "TZ": zone, "LC_ALL": locale, "HOME": os.devnull}
        assert run_elsewhere("far/away/pd.yaml", seed, SHIFT=f"{seed}e7", **variables) == here


@pytest.mark.slow
def test_fonts_carry_no_clock(project):
    config = project(data=loans_csv(1))
    first, second = (
        run_elsewhere(config, shift, SHIFT=shift, FONTTOOLS="1") for shift in ("0", "1e7")
    )
    assert first["report.pdf"] == second["report.pdf"]


def test_the_record_holds_the_overrides_the_hash_and_the_seed_but_nobodys_name(project, tmp_path):
    config, data = project("split: {test: 0.5}", loans_csv(2)), tmp_path / "project/loans.csv"
    overrides = {"datasets.loans.path": data, "split.seed": 7}
    results = reportgen.run(config, output=tmp_path / "o", formats=["html"], overrides=overrides)
    assert results.record.config["split"] == {"test": 0.5, "seed": 7}
    assert {"reportgen", "numpy", "scipy"} <= set(results.record.versions)
    source = results.sources[0]
    assert (source.sha256, source.rows_read) == (hashlib.sha256(data.read_bytes()).hexdigest(), 600)
    assert all(str(tmp_path).encode() not in content for content in contents("o").values())
    record = results.record.model_dump_json()
    assert getpass.getuser() not in record
    assert socket.gethostname() not in record


@pytest.mark.slow
def test_render_needs_only_the_results(project):
    assert main(["run", project(RICH, loans_csv(1))]) == 0
    whole = contents("out/pd")
    shutil.rmtree("project")
    Path("alone").mkdir()
    shutil.copy("out/pd/results.json", "alone")
    assert main(["render", "alone", "-f", "html,pdf,docx,xlsx"]) == 0
    assert contents("alone") == whole


@pytest.mark.parametrize(
    ("written", "as_of", "file"),
    [
        ("{as_of}", "2026-03-31", "2026-03-31"),
        ("{as_of-1m}", "2024-03-31", "2024-02-29"),
        ("{as_of+1m}", "2026-02-28", "2026-03-31"),
        ("{as_of-12m:%Y%m}", "2026-01-15", "202501"),
        ("{as_of-1d:%Y-%m}", "2026-01-01", "2025-12"),
    ],
)
def test_a_path_follows_the_date(project, capsys, written, as_of, file):
    config = project(swap=("loans.csv", f"'{written}.csv'"))
    Path("project/loans.csv").rename(f"project/{file}.csv")
    assert main(["run", config, "--dry-run", "--set", f"report.as_of={as_of}"]) == 0
    assert main(["run", config, "--dry-run"]) == 2
    assert "--set report.as_of=" in capsys.readouterr().err
