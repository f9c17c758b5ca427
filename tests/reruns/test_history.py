import re
import runpy
import shutil
from datetime import date
from pathlib import Path

import pytest
from helpers import ROOT, codes, contents, loans, pdf_pages, report_text, statements

import reportgen
from reportgen.cli import main
from reportgen.sections.outline import compose

GINI = {"metric": "gini", "amber": 0.4, "red": 0.2}


@pytest.fixture
def month(tmp_path, monkeypatch):
    """Runs a month. The model's Gini is about 0.6, or about 0 if it is broken."""
    monkeypatch.chdir(tmp_path)

    def run(number, checks=(GINI,), broken=False, output="out", **more):
        rows = loans(number, 2000)
        config = {
            "report": {"as_of": date(2026, number, 1)},
            "target": {"column": "y", "positive": 1},
            "models": {"m": {"type": "probability", "column": "s"}},
            "checks": list(checks),
            "history": "history",
        }
        data = {"d": rows.assign(s=rows.s.to_numpy()[::-1]) if broken else rows}
        return reportgen.run(config | more, data, output, ["html"])

    return run


def months(results):
    return [point.as_of.month for point in results.history.trend]


def told(results):
    return {
        each.code: each.importance for each in statements(results) if each.analysis == "changes"
    }


def test_a_first_run_has_no_changes_and_a_recovery_is_only_a_detail(month):
    assert told(month(1, broken=True)) == {}
    recovered = month(2)
    assert told(recovered) == {"no_check_worsened": "detail"}
    assert [each.now.status for each in recovered.history.changes.status_changes] == ["green"]


def test_a_repeat_adds_nothing_and_changes_no_byte(month):
    month(1), month(2)
    before = contents(".")
    month(2)
    assert contents(".") == before
    assert len(list(Path("history").glob("2026*"))) == 2


def test_a_late_run_falls_into_its_place(month):
    month(1), month(3)
    late = month(2)
    assert (months(late), late.history.changes.since) == ([1, 2], date(2026, 1, 1))
    assert months(month(4)) == [1, 2, 3, 4]


def test_a_corrected_run_takes_its_months_place_and_both_are_kept(month):
    month(1, broken=True), month(1)
    assert [point.verdict for point in month(2).history.trend] == ["green", "green"]
    assert len(list(Path("history").glob("2026-01*"))) == 2


def test_a_turn_is_shown_and_then_dated(month):
    month(1)
    results = month(2, broken=True)
    assert told(results) == {"check_worsened": "notice"}
    changes = results.history.changes
    assert [(turn.before.status, turn.now.status) for turn in changes.status_changes] == [
        ("green", "red")
    ]
    moved = {each.now.metric for each in changes.figures if each.beyond_margin}
    assert "gini" in moved
    assert "n" not in moved
    assert "Red since 1 February 2026" in report_text(month(3, broken=True))


@pytest.mark.parametrize(
    ("checks", "code", "words"),
    [
        ([GINI | {"amber": 0.3}], "check_loosened", "is now amber below 0.3 and red below 0.2"),
        ([{"metric": "gini", "amber": 0.4}], "check_loosened", "is now amber below 0.4."),
        ([], "check_removed", "Gini was removed: it was amber below 0.4"),
        (
            [{"metric": "ks", "red": 0.1}],
            "check_removed",
            "Gini was removed: it was amber below 0.4",
        ),
    ],
)
def test_an_eased_check_reaches_page_one_and_a_rerun_does_not_hide_it(month, checks, code, words):
    month(1)
    for bands in (10, 5):
        results = month(2, checks, bands=bands)
        assert codes(results, "caution") == [code]
        assert words in repr(compose(results).summary)


def test_a_tighter_limit_is_only_a_changed_setting(month):
    month(1)
    results = month(2, [GINI | {"amber": 0.45}])
    assert told(results) == {"no_check_worsened": "detail"}
    changes = results.history.changes
    assert (changes.relaxed_limits, {each.key for each in changes.settings}) == ([], {"checks"})


@pytest.mark.parametrize("name", ["results.json", "run.json"])
def test_a_damaged_entry_is_named_and_left(month, caplog, name):
    month(1), month(2)
    entry = next(Path("history").glob("2026-02*"))
    (entry / name).write_text("{")
    results = month(3)
    assert months(results) == [1, 3]
    assert told(results)["history_unread"] == "caution"
    assert f"{entry.name} is damaged" in report_text(results)
    assert entry.name in caplog.text
    assert (entry / name).read_text() == "{"


def test_compare_says_the_same_of_any_two_runs(month, capsys):
    month(1, output="a"), month(5, [GINI | {"red": 0.1}], broken=True, output="b")
    assert main(["compare", "a", "b"]) == 0
    said = capsys.readouterr().out
    assert "one check has changed status. One check was loosened or removed." in said
    assert "Data that changed" in said


@pytest.mark.slow
def test_the_replayed_year_shows_when_the_check_turned(tmp_path):
    runpy.run_path(
        str(shutil.copytree(ROOT / "examples", tmp_path / "examples") / "replay_a_year.py")
    )
    pages = pdf_pages(tmp_path / "out/monthly/report/report.pdf")
    assert re.search(r"Red since \d+ \w+ 2025", pages[0])
    assert "Gini by run" in " ".join(pages)
    assert len(list(tmp_path.glob("out/monthly/history/2025*"))) == 12


def test_rules_that_agreed_on_a_cutoff_and_then_part_loosen_nothing(month):
    check = {"metric": "sensitivity", "threshold": {"flag_rate": 0.2}, "red": 0.1}
    first = month(1, [check], thresholds=[{"flag_rate": 0.2}, {"flag_rate": 0.2001}])
    assert len({cutoff.threshold for cutoff in first.models[0].cutoffs}) == 1
    later = month(2, [check], thresholds=[{"flag_rate": 0.2}, {"flag_rate": 0.5}])
    assert later.history.changes.relaxed_limits == []
    assert len(month(3, [], thresholds=[{"flag_rate": 0.2}]).history.changes.relaxed_limits) == 1


def test_abridged_copies_change_nothing_and_may_be_lost(month):
    by_group = {"checks": [GINI | {"by": "g"}], "strata": ["g"]}
    for number in (1, 2, 3):
        month(number, broken=number > 1, **by_group)
    from_copies = month(4, broken=True, **by_group).history
    assert from_copies.status_since == [date(2026, 2, 1)] * 3
    first, *others = Path("history/.abridged").iterdir()
    first.write_text("{")
    others[0].unlink()
    assert month(4, broken=True, **by_group).history == from_copies
