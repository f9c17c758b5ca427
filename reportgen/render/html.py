"""The document as one self-contained page, which is also what the PDF is made from."""

import re
from base64 import b64encode
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from reportgen.charts.drawing import to_svg
from reportgen.charts.shapes import Picture
from reportgen.render.tables import printed, printed_table
from reportgen.sections.blocks import Document

_PACKAGE = Path(__file__).parents[1]
# Inside the package once installed, and beside it in a checkout.
TEMPLATES = next(p / "templates" for p in (_PACKAGE, _PACKAGE.parent) if (p / "templates").is_dir())


def to_html(document: Document) -> str:
    drawn: dict[str, str] = {}

    def image(picture: Picture, wide: bool) -> str:
        # As images, charts cannot clash over ids and styles as inline SVG would.
        key = repr((picture, wide))  # page one repeats two charts
        if key not in drawn:
            drawn[key] = b64encode(to_svg(picture, wide).encode()).decode()
        return f"data:image/svg+xml;base64,{drawn[key]}"

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        kind=lambda block: type(block).__name__,
        image=image,
        breakable=_breakable,
        printed=printed,
        printed_table=printed_table,
        next_figure=count(1).__next__,
        next_table=count(1).__next__,
        numbers={section.key: index for index, section in enumerate(document.sections, 1)},
    )
    return environment.get_template("report.html.j2").render(document=document)


def _breakable(text: str) -> Markup:
    """Lets a long name wrap, by choice at an underscore, and not push a table off the page."""
    pieces = re.findall(r"[^\s_]{1,18}_*\s*|[\s_]+", text) if re.search(r"\S{19}", text) else [text]
    return Markup("<wbr>").join(pieces)
