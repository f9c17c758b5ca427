"""Plain data through the templates: one self-contained page, for a browser or for the PDF."""

import re
import traceback
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from reportgen.charts.theme import FONTS
from reportgen.config.report import Report
from reportgen.document.blocks import Say, status_word
from reportgen.document.colours import SIGNALS, readable
from reportgen.errors import InputError
from reportgen.render.page import Medium, Pages, Plain
from reportgen.results.whole import Setup
from reportgen.wording import TEMPLATES, capital, shipped_wording

WORDS = [code.split(".")[-1] for code in shipped_wording().entries if code.startswith("page.word.")]


def to_html(
    pages: Pages, setup: Setup, medium: Medium = "html", templates: "Templates | None" = None
) -> str:
    templates = templates or Templates(pages.document.say)
    content = {"document": pages.plain(medium), "medium": medium, "logo": setup.logo}
    return templates.filled("report.html.j2", content, setup.report)


class Templates:
    """A file in `overrides` replaces ours of that name, and can extend it as reportgen/NAME."""

    def __init__(self, say: Say, overrides: Path | None = None) -> None:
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
        self._environment, self._overrides = environment, overrides
        # These compile while the charts are drawn. Any error comes again when they are filled.
        with suppress(Exception):
            for name in ("report.html.j2", "blocks.html.j2", "explorer.html.j2"):
                environment.get_template(name)

    def filled(self, template: str, content: Plain, report: Report) -> str:
        context = content | {
            "report": report.model_dump(mode="json"),
            "ink": readable(report.accent),
            "fonts": {
                weight: b64encode(path.with_suffix(".woff2").read_bytes()).decode()
                for weight, path in FONTS.items()
            },
        }
        try:
            return self._environment.get_template(template).render(context)
        except Exception as error:
            if self._overrides is None:
                raise
            place = _place(error, self._overrides)
            raise InputError(f"{place}: {error}. Correct the template.") from None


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
