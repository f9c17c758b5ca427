"""What the sections on a model's performance show in the body, and what they leave to the annex."""

import pandas as pd
import pytest
from helpers import document, evaluate, graded, in_annex, in_body, loans, shipped

from reportgen.charts.shapes import Heatmap
from reportgen.document.blocks import Chart, Explorer, Paragraph, Row, Table


def charts_of(blocks):
    charts = (each for block in blocks for each in getattr(block, "charts", [block]))
    return [each for each in charts if isinstance(each, Chart)]


def tables_of(blocks):
    return [block for block in blocks if isinstance(block, Table)]


@pytest.mark.parametrize(
    "key", ["discrimination", "lift", "cutoffs", "calibration", "grades", "challengers"]
)
def test_a_picture_follows_the_conclusion(key):
    lead, picture, *rest = in_body(document(shipped("flagship")), key)
    assert lead.style == "lead" and isinstance(picture, Row)
    assert len(tables_of(rest)) == (2 if key == "challengers" else 1)  # which has the swap sets


def test_every_chosen_cutoff_has_its_confusion_matrix():
    cutoffs = ["0.10", "0.20", "0.30", "0.40", "0.50"]
    report = document(evaluate(loans(0), thresholds=list(map(float, cutoffs))))
    charts = charts_of([*in_body(report, "cutoffs"), *in_annex(report, "cutoffs")])
    assert [c.title.split()[-1] for c in charts if isinstance(c.picture, Heatmap)] == cutoffs


RATING = [500, 300, 200], [10, 30, 60], [0.02, 0.1, 0.3]


def test_a_rating_system_is_not_shown_at_a_cutoff_that_nobody_chose():
    report = document(graded(*RATING))
    blocks = [block for section in report.sections for block in section.blocks]
    assert not any(isinstance(block, Explorer) for block in blocks)
    for chart in charts_of(blocks):
        assert not isinstance(chart.picture, Heatmap)
        assert not any("Cutoff" in mark.label for mark in getattr(chart.picture, "marks", []))
    assert [type(block) for block in in_body(report, "cutoffs")] == [Paragraph, Paragraph]
    assert "illustrative" in in_annex(report, "cutoffs")[0].note


def test_a_rating_system_is_shown_at_the_cutoff_that_the_config_sets():
    report = document(graded(*RATING, thresholds=[0.3]))
    assert isinstance(charts_of(in_body(report, "cutoffs"))[0].picture, Heatmap)


def test_each_grades_row_says_what_was_found():
    report = document(graded([1000] * 3, [20, 200, 200], [0.02, 0.1, 0.3]))
    (table,) = tables_of(in_body(report, "grades"))
    assert [row[-1] for row in table.rows[:3]] == ["no finding", "PD too low", "PD too high"]


def test_a_long_scale_leaves_only_its_faulty_grades_in_the_body():
    pds = {f"R{k}": k / 100 for k in range(1, 21)}
    rows = {"grade": list(pds), "all": 1000, "bad": [*range(10, 200, 10), 300]}
    model = {"type": "grade", "column": "grade", "grades": pds}
    report = document(evaluate(rows, model, target={"positives": "bad", "total": "all"}))
    (extract,), (whole,) = (tables_of(part(report, "grades")) for part in (in_body, in_annex))
    assert [row[0] for row in extract.rows] == ["R20", "All"]
    assert [row[0] for row in whole.rows] == [*pds, "All"]


def test_each_coefficients_row_says_what_was_found():
    rows = loans(0, 2000).assign(noise=[0, 1] * 1000)
    twice = rows.assign(noise=1 - rows.noise)  # with these, noise can explain nothing
    model = {"type": "logistic", "features": ["a", "noise"]}
    report = document(evaluate(pd.concat([rows, twice], ignore_index=True), model))
    (table,) = tables_of(in_body(report, "models"))
    assert [row[-1] for row in table.rows[-2:]] == ["significant at 5%", "not significant"]
