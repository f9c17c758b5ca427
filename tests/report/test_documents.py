import re
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import (
    ROOT,
    SHOW_ALL,
    evaluate,
    html_of,
    lead,
    loans,
    report_text,
    shipped,
    visible_text,
)

from reportgen.document import formats
from reportgen.document.blocks import Chart, Paragraph, Row
from reportgen.render.exports import to_csv, to_json
from reportgen.sections.outline import compose

AWKWARD = [
    "<1y",
    "R&D",
    "A/B",
    "A B",
    "北京",
    "$5k_$9k",
    "<script>x</script>",
    "_hidden",
    "=HYPERLINK(1)",
]


def chart_texts(html):
    charts = map(ElementTree.fromstring, re.findall(r'<svg role="img".*?</svg>', html, re.S))
    return {text.text for chart in charts for text in chart.iterfind(".//{*}text")}


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda p: p.stem)
def test_every_shipped_config_makes_a_whole_page(config):
    results = shipped(config.stem)
    document = compose(results)
    html = html_of(results)
    for section in document.sections[:-1]:
        assert isinstance(section.blocks[0], Paragraph)
        assert section.blocks[0].style == "lead"
    links = re.findall(r'(?:src|href)="([^"]*)"', html.split("<script>")[0])
    assert all(link.startswith("data:") or f'id="{link[1:]}"' in html for link in links)
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    assert not re.search(r"\b(None(?! of )|nan|inf)\b", visible_text(html))


def test_the_charts_of_a_two_class_report():
    blocks = [b for s in compose(evaluate(loans(0), thresholds=[0.3])).sections for b in s.blocks]
    charts = [
        c for b in blocks for c in (b.charts if isinstance(b, Row) else [b]) if isinstance(c, Chart)
    ]
    assert {chart.title for chart in charts} >= {
        "ROC curve",
        "Precision against recall",
        "Kolmogorov-Smirnov (KS) chart",
        "Score distribution by outcome",
        "Cumulative gain",
        "Cumulative lift",
        "Decisions at cutoff 0.30",
        "Rates against the cutoff",
    }


def test_users_text_stays_text():
    rows = loans(0, rows=900).assign(g=AWKWARD * 100)
    models = {name: {"type": "probability", "column": "s"} for name in ("_a$b$", "<b>\x07")}
    results = evaluate(rows, models=models, strata=["g"], report={"title": "</title><img src=x>"})
    html = html_of(results)
    assert "<script>x" not in html
    assert "<img src=x" not in html
    assert all(name in visible_text(html) for name in AWKWARD)
    assert {*AWKWARD, "_a$b$"} <= chart_texts(html)
    assert ",'=HYPERLINK(1)," in to_csv(results)
    assert ",=HYPERLINK" not in to_csv(results)


def test_no_id_is_in_any_output():
    rows = loans(0).assign(id=lambda r: "MARKER" + (r.index // 2).astype(str))
    results = evaluate(rows, {"type": "lda", "features": ["a", "b"]}, columns={"id": "id"})
    html = html_of(results)
    assert "MARKER" not in "".join([html, *chart_texts(html), to_csv(results), to_json(results)])


def test_the_report_does_not_grow_with_the_rows():
    small, large = (evaluate(loans(0, rows, digits=12)) for rows in (10_000, 200_000))
    assert len(to_json(large)) < 1.3 * len(to_json(small))
    assert len(html_of(large)) < 1.3 * len(html_of(small))


def test_banded_ks_is_labelled_apart_from_the_exact_one():
    rows = {"y": [1, 0, 0, 0], "s": [0.9, 0.8, 0.2, 0.1]}
    text = report_text(evaluate(rows, bands=2, report=SHOW_ALL))
    assert "the banded KS, is 66.7%; the exact KS, over every score, is 100.0%" in text


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (lambda r: r.s, "significantly better than chance"),
        (lambda r: 1 - r.s, "the wrong way round"),
        (lambda r: np.random.default_rng(1).random(len(r)), "not shown to rank better than chance"),
        (0.5, "the same score"),
    ],
)
def test_the_conclusion_says_no_more_than_the_interval(score, words):
    assert words in lead(evaluate(loans(0).assign(s=score)), "discrimination")


@pytest.mark.parametrize(
    ("number", "kind", "text"),
    [
        (0.99997, "percent", "99.997%"),
        (0.00004, "percent", "0.004%"),
        (0.0276, "percent", "2.76%"),
        (0.99996, "index", "0.99996"),
        (-0.0001, "index", "0.000"),
        (-0.5, "index", "−0.500"),
        (2.1e-5, "difference", "0.000021"),
        (0.0004, "p", "<0.001"),
        (1947.04, "score", "1,947"),
        (None, "percent", "n/a"),
    ],
)
def test_rounding_never_turns_some_into_none_or_all(number, kind, text):
    assert formats.text(number, kind) == text


def test_cautions_about_a_second_test_sample_are_heard():
    rows = loans(0, 2000).assign(part=["small"] * 30 + ["large"] * 1970)
    results = evaluate(
        rows, datasets={name: {"where": {"part": name}} for name in ("large", "small")}
    )
    (few,) = [f for f in results.findings if (f.dataset, f.severity) == ("small", "caution")]
    assert few.text.startswith("The small sample: ")
    assert f"only {rows.y[:30].sum()} positives" in few.text
    assert few.text in compose(results).cautions


@pytest.mark.parametrize(
    ("plural", "one"),
    [("losses", "loss"), ("delinquencies", "delinquency"), ("business loans", "business loan")],
)
def test_one_of_the_users_terms(plural, one):
    assert formats.counted(1, plural) == f"1 {one}"


def test_the_glossary_defines_only_what_the_chosen_sections_show():
    def defined(*sections):
        results = evaluate(loans(1), report={"sections": [*sections, "appendix"]})
        return {row[0] for row in compose(results).sections[-1].blocks[-1].rows}

    assert {"Gini", "Brier score"} <= defined("discrimination", "calibration")
    assert {"Gini", "Brier score"} & defined("discrimination") == {"Gini"}
