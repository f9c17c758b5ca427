"""Plain data through the templates: one self-contained page, for a browser or for the PDF."""

import re
import traceback
from base64 import b64encode
from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from reportgen.config.report import Report
from reportgen.document.blocks import Say, status_word
from reportgen.document.colours import SIGNALS, readable
from reportgen.errors import InputError
from reportgen.render.page import Medium, Pages, Plain
from reportgen.results.whole import Setup
from reportgen.wording import TEMPLATES, capital, shipped_wording

WORDS = [code.split(".")[-1] for code in shipped_wording().entries if code.startswith("page.word.")]
FONTS = {400: "IBMPlexSans-Regular.woff2", 600: "IBMPlexSans-SemiBold.woff2"}


def to_html(
    pages: Pages, setup: Setup, medium: Medium = "html", overrides: Path | None = None
) -> str:
    content = {"document": pages.plain(medium), "medium": medium, "logo": setup.logo}
    return filled("report.html.j2", content, setup.report, pages.document.say, overrides)


def filled(
    template: str, content: Plain, report: Report, say: Say, overrides: Path | None = None
) -> str:
    """A file in `overrides` replaces ours of that name, and can extend it as reportgen/NAME."""
    ours = FileSystemLoader(TEMPLATES)
    loaders = [
        *([FileSystemLoader(overrides)] if overrides else []),
        PrefixLoader({"reportgen": ours}),
        ours,
    ]
    environment = ImmutableSandboxedEnvironment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["breakable"] = _breakable
    # As globals, these also reach the macros.
    environment.globals["words"] = {key: say(f"page.word.{key}") for key in WORDS}
    environment.globals["statuses"] = {s: capital(status_word(say, s)) for s in SIGNALS}
    context = content | {
        "report": report.model_dump(mode="json"),
        "ink": readable(report.accent),
        "fonts": {
            w: b64encode((TEMPLATES / "fonts" / name).read_bytes()).decode()
            for w, name in FONTS.items()
        },
    }
    try:
        return environment.get_template(template).render(context)
    except Exception as error:
        if overrides is None:
            raise
        raise InputError(f"{_place(error, overrides)}: {error}. Correct the template.") from None


def _place(error: Exception, overrides: Path) -> str:
    """Jinja puts a template's own file and line into the traceback."""
    frames = [
        f
        for f in traceback.extract_tb(error.__traceback__)
        if Path(f.filename).is_relative_to(overrides)
    ]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(overrides)


def _breakable(text: str) -> Markup:
    """Lets a long name wrap, by choice at an underscore, and not push a table off the page."""
    pieces = re.findall(r"[^\s_]{1,18}_*\s*|[\s_]+", text) if re.search(r"\S{19}", text) else [text]
    return Markup("<wbr>").join(pieces)
