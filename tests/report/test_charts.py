"""Drawing one chart: where things land in the SVG, and what is left untouched."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import matplotlib
import pytest
from fontTools.ttLib import TTFont
from helpers import ROOT
from matplotlib.font_manager import fontManager
from pytest import approx

from reportgen.charts.drawing import draw
from reportgen.charts.shapes import Axis, Heatmap, Line, Panel, Panels, Plot
from reportgen.charts.svg import without_anchors
from reportgen.charts.text import shorten, text_width
from reportgen.charts.theme import FONTS

PAGE_FONT = TTFont(ROOT / "templates/fonts/IBMPlexSans-Regular.woff2")
LONG = "A challenger fitted to the retail mortgage book of the northern region, version "


def points_wide(text):
    """From the font that the page embeds, at 7.5 points. Any other character is one em wide."""
    glyphs, advances = PAGE_FONT.getBestCmap(), PAGE_FONT["hmtx"]
    return sum(advances[glyphs[ord(c)]][0] if ord(c) in glyphs else 1000 for c in text) * 0.0075


def plot(labels):
    lines = [Line(label, [0, 1], [10, 30], style) for style, label in enumerate(labels)]
    return Plot(Axis("across", (0, 1), "percent"), Axis("up", (10, 30)), lines)


def texts(drawing):
    found = ElementTree.fromstring(drawing.svg).iterfind(".//{*}text")
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in found}


@pytest.mark.parametrize("text", ["WWW", "illi", "Доход 12.5%", "住宅ローン"])
def test_text_is_measured_in_the_font_of_the_page(text):
    assert text_width(text) * 72 == approx(points_wide(text))


def test_a_long_label_keeps_both_ends_and_fills_its_room():
    shown = shorten(LONG + "2", 1.5)
    assert re.fullmatch("A chall.*….*version 2", shown)
    assert 108 - 7.5 < points_wide(shown) <= 108


@pytest.mark.parametrize("rows", [2, 12])
@pytest.mark.parametrize("space", [" ", "_"])
def test_long_names_of_bins_keep_the_middle_that_tells_them_apart(rows, space):
    names = [
        f"Savings account of {k}00 or more at this bank".replace(" ", space) for k in range(rows)
    ]
    panel = Panel("Sample", [0.1] * rows, [(None, None)] * rows, [None] * rows, 0)
    drawing = draw(Panels(Axis("Rate", (0, 1)), names, [panel], "Seen", "PD"), wide=False)
    found = list(ElementTree.fromstring(drawing.svg).iterfind(".//{*}text"))
    lines = [
        each for each in found if each.get("x") == found[0].get("x") or "end" in each.get("style")
    ]
    assert "".join(each.text for each in lines).replace(" ", "") == "".join(names).replace(" ", "")
    assert all(float(b.get("y")) - float(a.get("y")) > 7.5 for a, b in pairwise(lines))
    assert all(points_wide(each.text) <= float(each.get("x")) for each in lines)


@pytest.mark.parametrize("name", ["m", "WWWWWW", "住宅ローン", "_$x^2$ <b>", LONG])
def test_six_legend_labels_neither_overlap_nor_leave_the_chart(name):
    placed = texts(draw(plot([f"{name}#{k}" for k in range(6)]), wide=False))
    boxes = sorted((y, x, x + points_wide(text)) for text, (x, y) in placed.items() if "#" in text)
    assert len(boxes) == 6
    assert all(left > 0 and right < 3.3 * 72 for _, left, right in boxes)
    for (row, _, right), (next_row, next_left, _) in pairwise(boxes):
        assert next_row > row + 7.5 or next_left > right + 17  # a key is 17 points wide


def test_tick_labels_stand_at_their_values():
    drawing = draw(plot(["m"]), wide=False)
    (left, top, right, bottom), placed = drawing.box, texts(drawing)
    assert placed["20%"][0] == approx(left + 0.2 * (right - left), abs=0.02)
    assert placed["20%"][1] > bottom
    assert placed["15"][1] == approx(bottom - 0.25 * (bottom - top), abs=3)
    assert placed["15"][0] < left


def test_the_callers_matplotlib_neither_changes_nor_is_changed(caplog):
    charts = [plot(["m"]), Heatmap(["a"], ["a"], [[1]], [[("12", "all")]], "Down", "Across")]
    plain, fonts = [draw(chart, wide=False).svg for chart in charts], list(fontManager.ttflist)
    with matplotlib.rc_context({"font.family": "serif", "font.sans-serif": ["DejaVu Sans"]}):
        assert [draw(chart, wide=False).svg for chart in charts] == plain
        assert matplotlib.rcParams["font.sans-serif"] == ["DejaVu Sans"]
    assert "Report Sans" not in {font.name for font in fonts}
    assert set(re.findall('font-family: ([^;"]*)', "".join(plain))) == {"'Report Sans', sans-serif"}
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize("path", FONTS.values(), ids=list(FONTS))
def test_the_pdf_and_the_page_have_the_same_font(path):
    for_pdf, for_page = TTFont(path), TTFont(path.with_suffix(".woff2"))
    assert for_pdf.getBestCmap() == for_page.getBestCmap()
    assert for_pdf["hmtx"].metrics == for_page["hmtx"].metrics


@pytest.mark.parametrize(("anchor", "start"), [("middle", 94), ("end", 88)])
def test_for_the_pdf_anchored_text_is_placed_by_its_start(anchor, start):
    """A digit is 0.6 em wide."""
    text = '<text style="font-size: 10px{}" x="{}" y="5">{}</text>'
    anchored = f"; text-anchor: {anchor}"
    assert without_anchors(text.format(anchored, 100, 42)) == text.format("", f"{start}.00", 42)
    assert without_anchors(text.format(anchored, 100, "東京")) == text.format(anchored, 100, "東京")
