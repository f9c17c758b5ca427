"""A model looks the same in every chart of a report, and every grade is named on its axis."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import PROBABILITY, document, evaluate, section, shipped, sound_book

from reportgen.charts import theme
from reportgen.charts.drawing import draw
from reportgen.charts.shapes import Forest, Panels, Plot
from reportgen.charts.text import text_width
from reportgen.document import plots
from reportgen.document.blocks import Chart, Explorer, Row, in_rows

LABELS = ["Ours", "Rival", "Third"]
AGENCY = ["AAA", *(f"{g}{s}" for g in ("AA", "A", "BBB", "BB", "B", "CCC") for s in ("+", "", "-"))]
SCALES = {
    "7": list("ABCDEFG"),
    "12": [f"Grade {k}" for k in range(1, 13)],
    "22": [*AGENCY, "CC", "C", "SD"],
    "35": [f"R{k}" for k in range(1, 36)],
    "long": [f"{k} Acceptable with care" for k in range(1, 13)],
}


def charts_in(blocks):
    for block in blocks:
        if isinstance(block, Explorer):
            yield from (block.distributions, block.roc, block.rates)
        elif isinstance(block, Row | Chart):
            yield from getattr(block, "charts", [block])


@pytest.fixture(scope="module")
def series():
    """The chart's title, the label and the style of all that a report on three models draws."""
    rows = sound_book(0, 6000).assign(z=np.random.default_rng(1).normal(size=6000).round(2))
    scale = {"A": 0.02, "B": 0.06, "C": 1}
    models = [
        PROBABILITY | {"features": ["x"], "master_scale": scale},
        {"type": "logistic", "features": ["x", "z"]},
        {"type": "lda", "features": ["x", "z"]},
    ]
    results = evaluate(
        rows,
        models={name: model | {"label": name} for name, model in zip(LABELS, models, strict=True)},
        datasets={
            "old": {"where": {"month": {"to": "2025-04"}}, "role": "train"},
            "new": {"where": {"month": {"from": "2025-05", "to": "2025-08"}}},
            "now": {"where": {"month": {"from": "2025-09"}}, "role": "monitor"},
        },
        columns={"date": {"column": "month", "by": "month"}, "exposure": "ead"},
        strata=["region"],
        thresholds=[0.1],
        costs={"false_negative": 5, "false_positive": 1},
    )
    report = document(results)
    blocks = [*report.summary, *(block for each in report.sections for block in each.blocks)]
    found = []
    for chart in charts_in(blocks):
        picture = chart.picture
        drawn = [*picture.lines, *picture.areas] if isinstance(picture, Plot) else []
        drawn += picture.points if isinstance(picture, Forest) else []
        found += [(chart.title, each.label, each.style) for each in drawn]
        if isinstance(picture, Panels):
            found += [(chart.title, panel.title, panel.style) for panel in picture.panels]
    assert len({title for title, _, _ in found}) > 15
    return found


@pytest.mark.parametrize("place", range(3))
def test_a_model_has_one_style_in_every_chart(series, place):
    own = [(title, style) for title, label, style in series if label.startswith(LABELS[place])]
    assert len({title for title, _ in own}) >= 5
    assert {style for _, style in own} == {place}


def test_nothing_else_has_a_challengers_colour_or_dash(series):
    others = {style for _, label, style in series if not label.startswith(("Rival", "Third"))}
    for part in ("color", "linestyle"):
        taken = [theme.series(style)[part] for style in range(1, 6)]
        assert not [style for style in others if theme.series(style)[part] in taken]


def test_a_sample_has_one_style_in_every_chart(series):
    styles = [
        {style for _, label, style in series if label == name} for name in ("old", "new", "now")
    ]
    assert [len(each) for each in styles] == [1, 1, 1]
    assert len(set.union(*styles)) == 3


def test_the_border_between_two_of_three_classes_is_drawn_once():
    """Drawn from each side, its dashes would fill each other's gaps."""
    blocks = section(shipped("three_classes"), "models").blocks
    lines = [line for line in next(charts_in(blocks)).picture.lines if line.label == "QDA"]
    steps = [frozenset(s) for line in lines for s in pairwise(zip(line.x, line.y, strict=True))]
    steps = [step for step in steps if len(step) == 2]
    assert len(steps) == len(set(steps)) > 50


def by_grade(names):
    bars = plots.bars({"now": [1.0] * len(names)})
    return Plot(plots.named_axis("Grade", names), plots.share_axis("Share"), areas=bars)


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("names", SCALES.values(), ids=SCALES)
def test_every_grade_is_named_in_full_and_clear_of_its_neighbours(names, wide):
    drawing = draw(by_grade(names), wide)
    texts = list(ElementTree.fromstring(drawing.svg).iterfind(".//{*}text"))
    title = next(
        text for text in texts if text.text == "Grade" and "#5b6675" not in text.get("style")
    )
    spans = {}
    for text in texts[: texts.index(title)]:
        size = float(re.search(r"([\d.]+)px", text.get("style"))[1])
        length = text_width(text.text) * 72 * size / 7.5
        x, y = float(text.get("x")), float(text.get("y"))
        left, right, foot = x - length / 2, x + length / 2, y
        if "rotate(-90" in text.get("transform", ""):  # it hangs from its end
            left, right, foot = x - 0.75 * size, x + 0.2 * size, y + length
        assert size >= 5 and drawing.box[3] < foot < float(title.get("y")) - 6
        place = min(range(len(names)), key=lambda k: abs(drawing.place(k, 0)[0] - x))
        spans.setdefault(place, []).append((left, right, text.text))
    assert [" ".join(line for _, _, line in lines) for lines in spans.values()] == names
    for one, following in pairwise(spans.values()):
        assert max(right for _, right, _ in one) < min(left for left, _, _ in following)


def test_a_chart_of_very_many_grades_takes_the_whole_width():
    few, many = (Chart(key, "", by_grade(SCALES[key])) for key in ("22", "35"))
    assert in_rows([few, few]) == [Row([few, few])]
    assert in_rows([many, many]) == [many, many]
