import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import ROOT, evaluate, evaluate_file, loans, value
from pytest import approx
from sklearn.metrics import roc_auc_score

from reportgen.cli import main


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def book(seed=0):
    rows = loans(seed)
    return pd.DataFrame(
        {
            "Loan ID": "MARKER" + rows.index.astype(str),
            "Region": rows.g,
            "Bureau Score": (650 - 80 * rows.a).round(),
            "PD (%)": (100 * rows.s).round(1),
            "Status": np.where(rows.y, "Bad", "Good"),
        }
    )


def test_init_proposes_and_says_so_and_the_config_gives_the_right_figures(capsys):
    rows = book()
    rows.to_csv("book.csv", index=False, sep=";", decimal=",")
    assert main(["init", "book.csv"]) == 0
    said, config = capsys.readouterr().out, Path("book.yaml").read_text()
    for proposal in ("is proposed as the positive label", "'Bureau Score' is proposed as safer"):
        assert proposal in said
        assert any("# CONFIRM" in line and proposal in line for line in config.splitlines())
    assert "MARKER" not in config + said
    results, bad = evaluate_file("book.yaml"), rows.Status == "Bad"
    assert value(results, "expected") == approx(rows["PD (%)"].sum() / 100)
    assert value(results, "auc", model="Bureau Score") == approx(
        roc_auc_score(bad, -rows["Bureau Score"])
    )


def test_init_takes_what_it_is_told_and_overwrites_nothing(capsys):
    book().to_csv("book.csv")
    told = [
        "init",
        "book.csv",
        "--target",
        "status",
        "--positive",
        "good",
        "--score",
        "Bureau Score",
    ]
    assert main(told) == 0
    config = Path("book.yaml").read_text()
    assert "positive: Good" in config
    assert "proposed as the positive" not in config
    assert main(["init", "book.csv"]) == 2
    assert Path("book.yaml").read_text() == config
    assert main([*told[:-1], "Bureau", "-o", "other.yaml"]) == 2
    assert "Did you mean 'Bureau Score'?" in capsys.readouterr().err


def test_init_asks_when_two_columns_could_be_the_outcome(capsys):
    loans(0).rename(columns={"y": "bought"}).assign(member=[0, 1] * 300).to_csv("shop.csv")
    assert main(["init", "shop.csv"]) == 2
    assert "--target, such as one of 'bought', 'member'" in capsys.readouterr().err


def test_init_gives_roles_to_files_and_to_a_column_of_samples():
    Path("configs").mkdir()
    book(1).to_csv("test.csv")
    book(2).to_parquet("train.parquet")
    main(["init", "test.csv", "train.parquet", "-o", "configs/two.yaml"])
    assert {s.name: s.role for s in evaluate_file("configs/two.yaml").samples} == {
        "test": "test",
        "train": "train",
    }
    book().assign(sample=["dev", "oot"] * 300).to_excel("book.xlsx", engine="openpyxl")
    main(["init", "book.xlsx"])
    assert {s.name: s.role for s in evaluate_file("book.yaml").samples} == {
        "dev": "train",
        "oot": "test",
    }


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ("default.csv", []),
        ("german_credit.csv", []),
        ("portfolio.parquet", []),
        ("penguins.csv", ["--target", "species"]),
    ],
)
def test_init_then_run_on_the_examples(file, options):
    assert main(["init", str(ROOT / "examples/data" / file), *options, "-o", "first.yaml"]) == 0
    assert main(["run", "first.yaml", "-f", "html"]) == 0


def test_a_dry_run_checks_the_data_and_writes_nothing(project, capsys):
    assert main(["run", project("thresholds: 0.3"), "--dry-run"]) == 0
    assert "test m, a supplied probability, at 0.30" in capsys.readouterr().out
    assert main(["run", project(data="y,s\nYes,2\n"), "--dry-run"]) == 2
    assert not Path("out").exists()


def test_set_overrides_keys_as_typed(project, capsys):
    settings = [
        "target.positive=No",
        "thresholds=[0.2, 0.9]",
        "thresholds.1=0.4",
        "report.title=Q1: #2",
    ]
    assert main(["run", project(), "-f", "html", *(f"--set={each}" for each in settings)]) == 0
    metrics = pd.read_csv("out/pd/metrics.csv")
    assert metrics.query("metric == 'auc'").value.item() == 0.25
    assert set(metrics.threshold.dropna()) == {0.2, 0.4}
    assert "<h1>Q1: #2</h1>" in Path("out/pd/report.html").read_text()
    assert main(["run", project(), "--set", "report.titel=x"]) == 2
    assert (
        "override: report.titel: this key is unknown. Did you mean 'title'?"
        in capsys.readouterr().err
    )


def test_the_schema_accepts_every_shipped_config_and_no_misspelt_key(capsys):
    main(["schema"])
    schema = json.loads(capsys.readouterr().out)
    for path in (ROOT / "configs").glob("*.yaml"):
        config = json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str))
        jsonschema.validate(config, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(config | {"treshold": 0.5}, schema)


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from reportgen import cli; cli.parser().format_help(); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "pydantic", "matplotlib"} & set(loaded.stdout.split())


def test_on_a_terminal_progress_is_one_line_that_is_then_erased(project):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "reportgen", "run", project(), "-f", "html"]
    xterm = os.environ | {"TERM": "xterm"}
    subprocess.run(command, stderr=terminal, stdout=subprocess.DEVNULL, env=xterm, check=True)
    shown = os.read(screen, 100_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "s  Drawing the report\r" in shown
    assert shown.endswith("\x1b[1A\x1b[2K")  # up one line, and erase it
    assert shown.index("\x1b[?25h") < shown.index("Drawing")  # the cursor is visible meanwhile


def test_results_show_their_summary_in_a_notebook():
    results = evaluate({"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}, report={"title": "<b>"})
    assert "<th>gini</th><td>0.500" in results._repr_html_()
    assert "<b>" not in results._repr_html_()
    assert "0.500" in repr(results)
