"""The settings of the document: its appearance, and the text that the validator adds."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from reportgen.config.fields import Day, Many, Or, Settings, ShortFor, Some, Text
from reportgen.errors import InputError

Format = Literal["html", "pdf", "docx", "xlsx"]
GRAVITY = {"critical": 0, "severe": 0, "high": 1, "major": 1, "medium": 2, "low": 3, "minor": 3}

ShortText = Annotated[Text, Field(max_length=200)]
Prose = Annotated[Text, Field(max_length=20_000)]
Paper = Annotated[Literal["A4", "Letter"], BeforeValidator(lambda name: str(name).title())]


class Terms(Settings):
    """The report's words for what a row is and for what can happen to it."""

    cases: ShortText = "cases"
    positives: ShortText = "positives"
    negatives: ShortText = "negatives"
    rate: ShortText = "positive rate"
    borrowers: ShortText | None = None  # the word for what `columns.id` identifies, if IDs repeat


class OwnFinding(Settings):
    """A finding that the validator writes in the config."""

    text: Prose
    severity: ShortText | None = None
    action: Prose | None = None
    owner: ShortText | None = None
    due: ShortText | None = None

    @property
    def gravity(self) -> int:
        """The severity's rank, from 0 for the most severe. An unknown word counts as medium."""
        words = re.findall(r"\w+", (self.severity or "").lower())
        return min((GRAVITY[word] for word in words if word in GRAVITY), default=2)


class Chapter(Settings):
    title: ShortText
    file: Text
    after: str | None = None


class Signatory(Settings):
    role: ShortText
    name: ShortText | None = None


def _signatories(given: Any) -> Any:
    """Expand `sign_off: yes` to the usual signatories, and `sign_off: no` to none."""
    if str(given).lower() in ("true", "yes"):
        return ["Validator", "Model owner"]
    return [] if str(given).lower() in ("false", "no") else given


def _colour(given: str) -> str:
    """Return a hexadecimal colour in the form #rrggbb."""
    digits = given.removeprefix("#").lower()
    if len(digits) not in (3, 6) or set(digits) - set("0123456789abcdef"):
        raise InputError(f"'{given}' is not a colour. Write it in quotes, as '#14456e'.")
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


class Report(Settings):
    """The `report` block. `registry.Report` limits its section keys to those that exist."""

    # These name files that set the documents' look, and change no figure.
    PATHS: ClassVar = ("logo", "templates", "word_template")

    title: ShortText = "Model validation report"
    as_of: Day | None = None
    formats: Some[Format] = Field(default=["html", "pdf"], exclude=True)  # not stored in results
    terms: Terms = Field(default_factory=Terms)
    model_id: ShortText | None = None
    tier: ShortText | None = None
    next_review: Day | None = None
    owner: ShortText | None = None
    validator: ShortText | None = None
    purpose: Prose | None = None
    opinion: Prose | None = None
    findings: Many[Annotated[OwnFinding, ShortFor("text")]] = Field(default_factory=list)
    commentary: dict[str, Prose] = Field(default_factory=dict)
    chapters: Many[Chapter] = Field(default_factory=list, max_length=20)
    sign_off: Annotated[
        Many[Annotated[Signatory, ShortFor("role")]],
        BeforeValidator(_signatories),
        Or(("boolean",)),
    ] = Field(default_factory=list)
    logo: Text | None = None
    accent: Annotated[Text, AfterValidator(_colour)] = "#14456e"
    paper: Paper = "A4"
    currency: Annotated[Text, Field(max_length=8)] | None = None
    sections: Some[str] | None = None
    templates: Text | None = None
    word_template: Text | None = None
    min_group: Annotated[int, Field(ge=1, le=1000)] = 5
