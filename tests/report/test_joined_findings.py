"""Findings that share a cause are told once, and a concern comes with a remedy."""

import pandas as pd
from helpers import areas, evaluate, section

from reportgen.document.blocks import Points

PDS = {"A": 0.01, "B": 0.02, "C": 0.04, "D": 0.08}
RATING = {"type": "grade", "column": "grade", "grades": PDS}


def book(**defaults):
    """10,000 loans in each grade, so that 100, 200, 400 and 800 defaults are expected."""
    counts = {"A": 100, "B": 200, "C": 400, "D": 800} | defaults
    rows = [(g, y, n if y else 10_000 - n) for g, n in counts.items() for y in (0, 1)]
    frame = pd.DataFrame(rows, columns=["grade", "y", "w"])
    results = evaluate(frame, RATING, columns={"weight": {"column": "w", "kind": "frequency"}})
    return results, {each.code: each for each in results.findings}


def test_a_grade_that_holds_the_excess_is_its_cause():
    results, found = book(C=670, D=830)
    assert found["pd_too_low"].effect_of == "grade_pd_too_low"
    # 270 of the 300 excess defaults are C's, and the rest have 1,130 against 1,100.
    said = "90% of the book’s 300 excess positives; without it, observed / expected is 1.03."
    assert said in found["grade_pd_too_low"].text
    assert sum(said in text for _, text in areas(results).values()) == 1
    status, text = areas(results)["calibration"]
    assert (status, "“Grades”" in text) == ("concern", True)
    points = next(b for b in section(results, "findings").blocks if isinstance(b, Points)).items
    (point,) = [each for each in points if "1,800 positives" in each.text]
    assert point.section == "grades"
    assert said in point.text


def test_an_error_of_the_whole_book_is_blamed_on_no_grade():
    _, found = book(A=150, B=300, C=600, D=1200)
    assert found["pd_too_low"].effect_of is None
    assert found["grade_pd_too_low"].effect_of == "pd_too_low"
    assert "account" not in found["grade_pd_too_low"].text


def test_a_grade_is_no_cause_if_the_rest_are_off_too():
    _, found = book(A=115, B=228, C=900, D=880)  # without C, 1,223 against 1,100
    assert found["pd_too_low"].effect_of is None


def test_a_concern_has_a_remedy_and_its_effect_has_none():
    _, found = book(B=420, C=230)
    assert found["grades_inverted"].remedy.code == "remedies.grades_inverted"
    assert book(C=670)[1]["pd_too_low"].remedy is None
