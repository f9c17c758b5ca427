"""Making matplotlib's SVG smaller, and quicker to draw in a PDF."""

import html
import re

from reportgen.charts.text import text_width
from reportgen.charts.theme import FONT_SIZE, POINTS_PER_INCH

_TAG = re.compile(r"<[^>]+>")
_MINIFYING = [
    (re.compile(r' id="(?:figure|axes|patch|line2d|text|[xy]tick|matplotlib\.axis)_\d+"'), ""),
    (re.compile(r' transform="rotate\(-?0 [^"]*"'), ""),
    (re.compile(r"(?<=\.\d\d)\d+"), ""),  # a hundredth of a point is finer than any printer
    (re.compile(r"\s+"), " "),
]
_STYLE = re.compile(r' style="([^"]*)"')
_ANCHORED_TEXT = re.compile(
    r'<text style="font-size: (?P<size>[\d.]+)px[^"]*(?P<anchor>; text-anchor: (?:middle|end))'
    r'[^"]*"(?P<place> x="(?P<x>[^"]*)")[^>]*>(?P<words>[^<]*)'
)


def minified(svg: str) -> str:
    """Shrink the tags, and drop matplotlib's style sheet, which would apply to the whole page."""
    open_groups: list[str] = []

    def minify_tag(tag: re.Match[str]) -> str:
        text = tag[0]
        for pattern, replacement in _MINIFYING:
            text = pattern.sub(replacement, text)
        # A group without attributes does nothing, and most are such.
        if text.startswith(("<g>", "<g ")) and not text.endswith("/>"):
            open_groups.append(text)
        opening = open_groups.pop() if text == "</g>" else text
        return "" if opening in ("<g>", "<g/>") else text

    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], count=1, flags=re.S)
    svg = _TAG.sub(minify_tag, re.sub(r">\s*\n\s*<", "><", svg))
    return svg.replace("<svg ", '<svg stroke-linejoin="round" ', 1).strip()


def without_anchors(svg: str) -> str:
    """Place centred and right-aligned text by its start, where its width is certain.

    WeasyPrint makes an object of each anchored text, and these are a quarter of a PDF's size.
    """

    def from_its_start(text: re.Match[str]) -> str:
        words = " ".join(html.unescape(text["words"]).split())
        if not text["words"].isascii():  # another font may have to draw it
            return text[0]
        width = text_width(words) * POINTS_PER_INCH * float(text["size"]) / FONT_SIZE
        start = float(text["x"]) - (width / 2 if text["anchor"].endswith("middle") else width)
        return text[0].replace(text["anchor"], "", 1).replace(text["place"], f' x="{start:.2f}"', 1)

    return _ANCHORED_TEXT.sub(from_its_start, svg)


def without_styles(svg: str) -> str:
    """Write each style as attributes, which WeasyPrint reads without its CSS parser.

    >>> without_styles('<text style="font-size: 7px; fill: red">a style="b: c"</text>')
    '<text font-size="7px" fill="red">a style="b: c"</text>'
    """

    def attributes(style: re.Match[str]) -> str:
        declared = (each.partition(": ") for each in style[1].split("; ") if each)
        return "".join(f' {name}="{value}"' for name, _, value in declared)

    return _TAG.sub(lambda tag: _STYLE.sub(attributes, tag[0]), svg)
