import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, contents

from reportgen.cli import main


def test_a_stale_document_goes_and_other_files_stay(project):
    config = project()
    assert main(["run", config, "-f", "html"]) == 0
    Path("out/pd/report.pdf").write_text("signed by the committee")
    assert main(["run", config, "-f", "xlsx"]) == 0
    files = contents("out/pd")
    assert set(files) == {"report.xlsx", "report.pdf", "results.json", "metrics.csv"}
    assert files["report.pdf"] == b"signed by the committee"


@pytest.mark.parametrize("name", ["report.html", "results.json", "metrics.csv"])
def test_someone_elses_file_is_not_overwritten(project, capsys, name):
    Path("out/pd").mkdir(parents=True)
    Path("out/pd", name).write_text("mine")
    assert main(["run", project(), "-f", "html"]) == 2
    assert "is not a file that reportgen wrote" in capsys.readouterr().err
    assert contents("out/pd") == {name: b"mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and limits")
def test_kills_a_full_disk_and_rival_runs_lose_nothing():
    stress = subprocess.run(
        [sys.executable, ROOT / "benchmarks/stress.py", "8"], capture_output=True, text=True
    )
    assert stress.returncode == 0, stress.stderr
    assert "all kept, none mixed" in stress.stdout
