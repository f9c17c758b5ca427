"""The inventory of finished runs."""

import csv
import json
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from helpers import ROOT, loans, visible_text
from pypdf import PdfReader

import reportgen
from reportgen.cli import main

LIMITS = {"red": {"red": 0.99}, "amber": {"amber": 0.99}, "green": {"red": -1}}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(folder, verdict="green", rows=None, history=None, formats=("xlsx",), **report):
    config = {
        "target": {"column": "y", "positive": 1},
        "models": {"m": {"type": "probability", "column": "s"}},
        "checks": [{"metric": "gini", **LIMITS[verdict]}] if verdict else [],
        "report": {"as_of": "2026-12-31"} | report,
    }
    config |= {"history": history} if history else {}
    reportgen.run(config, {"d": loans(0) if rows is None else rows}, f"runs/{folder}", formats)


def inventory(*folders, formats="html"):
    arguments = ["-o", "list", "-f", formats, "--as-of", "2027-03-31"]
    assert main(["inventory", *(folders or ["runs"]), *arguments]) == 0
    with Path("list/inventory.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def text():
    return visible_text(Path("list/inventory.html").read_text("utf-8"))


def test_the_worst_come_first_and_then_the_highest_tier():
    run("a", model_id="A", tier=2)
    run("b", None, model_id="B")
    run("c", "amber", model_id="C")
    run("d", "red")
    run("e", model_id="E", tier=1)
    assert columns(inventory(), "model_id", "verdict") == [
        ("d", "red"),
        ("C", "amber"),
        ("B", "no limits"),
        ("E", "green"),
        ("A", "green"),
    ]
    assert "Of the 5 models, 1 is red, 1 is amber, 1 has no limits set and 2 are green." in text()


def test_a_stale_run_never_passes_for_a_green_one():
    run("a_year_old", as_of="2026-03-31")
    run("older", as_of="2026-03-30")
    run("two_yearly", as_of="2025-06-30", next_review="2027-03-31")
    run("review_passed", next_review="2027-03-30")
    run("undated", as_of=None)
    states = dict(columns(inventory(), "model_id", "state"))
    assert list(states.items()) == [
        *((name, "stale") for name in ("older", "review_passed", "undated")),
        *((name, "current") for name in ("a_year_old", "two_yearly")),
    ]
    assert "3 have a stale run and 2 are green" in text()
    assert "The review is overdue. Its status was “green”." in text()


def test_a_damaged_run_is_listed_with_no_status_or_figure():
    run("sound", "red", model_id="M")
    for name in ("cut", "edited", "newer", "emptied", "interrupted"):
        shutil.copytree("runs/sound", f"runs/{name}")
    stored = Path("runs/sound/results.json").read_text("utf-8")
    Path("runs/cut/results.json").write_text(stored[:500], "utf-8")
    Path("runs/edited/results.json").write_text(stored.replace('s":"red"', 's":"green"'), "utf-8")
    Path("runs/newer/results.json").write_text(stored.replace('"format":2', '"format":99'), "utf-8")
    Path("runs/emptied/results.json").unlink()
    manifest = Path("runs/interrupted/.reportgen.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"earlier": {}}))
    sound, *damaged = inventory("runs", "mistyped")
    assert sound["verdict"] == "red"
    assert set(columns(damaged, "verdict", "performance", "open_findings")) == {("damaged", "", "")}
    notes = {Path(row["folder"]).name: row["note"] for row in damaged}
    words = {"cut": "cannot be read", "edited": "changed since", "newer": "newer release"}
    words |= {"emptied": "no results", "mistyped": "is missing", "interrupted": "interrupted"}
    assert notes.keys() == words.keys()
    assert all(words[name] in note for name, note in notes.items())


@pytest.mark.parametrize("folders", [["runs"], ["runs/now"], ["runs/history"]])
def test_the_run_before_comes_from_its_folder_or_from_the_history(folders):
    history = None if folders == ["runs"] else "runs/history"
    # By hand: half the pairs are in order and the rest tie, and later the classes score alike.
    ranked = {"y": [1] * 10 + [0] * 20, "s": [0.5] * 20 + [0.2] * 10}
    many = {name: values * 50 for name, values in ranked.items()}
    run("then", "green", pd.DataFrame(many), history, as_of="2025-12-31", model_id="M")
    flat = pd.DataFrame(many).assign(s=[0.5, 0.4] * 750)
    run("now", "red", flat, history, model_id="M")
    (row,) = inventory(*folders)
    assert columns([row], "verdict", "previous_verdict", "previous_as_of") == [
        ("red", "green", "2025-12-31")
    ]
    assert [float(row[c]) for c in ("previous_performance", "performance")] == pytest.approx(
        [0.5, 0]
    )
    assert "down from 0.5" in text()


def test_two_runs_of_one_model_and_date_are_both_shown_unless_they_are_the_same():
    run("annual", "red", model_id="M", history="runs/history")
    run("monthly", model_id="M")
    shutil.copytree("runs/monthly", "runs/copy")
    assert columns(inventory("runs", "runs/annual"), "verdict") == [("red",), ("green",)]


def test_findings_are_overdue_only_after_a_date_that_has_one_reading():
    dues = ["2027-03-30", "2027-03-31", "Q4 2026", "Q1 2027", "1 Feb 2027", "01/04/2027", "soon"]
    findings = [{"text": "=1+1 <b>", "due": due} for due in dues]
    run("a", findings=findings, model_id="=cmd")
    (row,) = inventory(formats="html,xlsx")
    assert columns([row], "model_id", "open_findings", "overdue_findings") == [("'=cmd", "7", "3")]
    assert text().count("no clear date") == 2
    assert text().count("=1+1 <b>") == 7
    sheet = openpyxl.load_workbook("list/inventory.xlsx")["Open findings"]
    overdue = {due for *_, due, answer in sheet.values if answer == "yes"}
    assert overdue == {"2027-03-30", "Q4 2026", "1 Feb 2027"}
    assert sheet["C2"].data_type == "s"


def test_runs_of_every_stored_format_are_read():
    stored = ROOT / "tests/reruns/stored"
    rows = inventory(str(stored))
    assert {"format-1", "format-2"} <= {part for row in rows for part in Path(row["folder"]).parts}
    assert "damaged" not in {row["verdict"] for row in rows}


def test_a_folder_with_no_run_at_all_is_an_error(capsys):
    assert main(["inventory", "nowhere"]) == 2
    assert "there is no run in nowhere" in capsys.readouterr().err


@pytest.mark.slow
def test_each_model_is_linked_to_its_report():
    run("a b#1", formats=["html", "pdf"])
    inventory(formats="html,pdf")
    assert 'href="../runs/a%20b%231/report.html"' in Path("list/inventory.html").read_text("utf-8")
    (page,) = PdfReader("list/inventory.pdf").pages
    assert [each["/A"]["/URI"] for each in page["/Annots"]] == ["../runs/a%20b%231/report.pdf"]


def test_the_psi_is_that_of_the_sample_that_moved_most():
    rows = loans(0)
    config = {
        "target": {"column": "y", "positive": 1},
        "datasets": {"before": {"role": "train"}, "tested": {}, "latest": {"role": "monitor"}},
        "models": {"m": {"type": "probability", "column": "s"}},
    }
    data = {"before": rows, "tested": rows.copy(), "latest": rows.assign(s=rows.s / 2)}
    reportgen.run(config, data, "runs/a", ["xlsx"])
    assert float(inventory()[0]["stability"]) > 0.25  # and that of the tested sample is 0
