"""Filling in a sentence's parameters: figures, numbers, lists, and the report's own terms.

The formats and the parameters that every sentence has are described in templates/wording/README.md.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, cast

from babel.dates import format_date
from babel.lists import format_list

from reportgen.document import formats
from reportgen.results.figures import Figure, Measure, Message

if TYPE_CHECKING:
    from reportgen.document.view import View

LOCALE = "en_GB"
MAX_LISTED = 8
TERMS = ("cases", "positives", "negatives", "borrowers")
# The parameters that every sentence may use without being given them.
STANDING: dict[str, Callable[["View"], object]] = {
    "cases": lambda view: view.terms.cases,
    "case": lambda view: formats.singular(view.terms.cases),
    "positives": lambda view: view.terms.positives,
    "negatives": lambda view: view.terms.negatives,
    "rate": lambda view: view.terms.rate,
    "borrowers": lambda view: view.borrowers,
    "model": lambda view: view.model.label,
    "the_model": lambda view: view.the_model,
    "sample": lambda view: view.the_sample(),
    "on_sample": lambda view: view.on_sample(view.is_training_sample),
    "subject": lambda view: view.subject,
    "series_subject": lambda view: view.series_subject,
    "min_group": lambda view: view.results.setup.report.min_group,
    "period": lambda view: view.say(f"periods.one.{view.results.setup.period}"),
    "periods": lambda view: view.say(f"periods.several.{view.results.setup.period}"),
    "predictions": lambda view: view.say(f"{view.kind.key}.predictions"),
    "horizon": lambda view: view.horizon_name(),
    "level_ratio": lambda view: view.head("observed_over_expected").lower(),
    "quantity": lambda view: view.say(f"{view.kind.key}.quantity"),
    "compared": lambda view: view.head(view.kind.comparison.metric),
    "quoted": lambda view: view.head(view.kind.comparison.quoted),
}


def day_name(day: date) -> str:
    return format_date(day, "long", LOCALE)


def listed(texts: list[str]) -> str:
    return format_list(texts, locale=LOCALE)


@dataclass(frozen=True, eq=False)
class Speaker(Mapping[str, object]):
    """Words sentences for one view. As a mapping, it gives the standing parameters on demand."""

    view: "View"

    def __getitem__(self, name: str) -> object:
        return STANDING[name](self.view)

    def __iter__(self) -> Iterator[str]:
        return iter(STANDING)

    def __len__(self) -> int:
        return len(STANDING)

    def say(self, sentence: str | Message, parameters: dict[str, Any]) -> str:
        if isinstance(sentence, Message):
            return self.say(sentence.code, sentence.parameters)
        wording, own = self.view.wording, f"{self.view.kind.key}.instead.{sentence}"
        code = own if own in wording.entries else sentence
        return wording.fill(code, ChainMap(parameters, cast(Any, self)), self._show)

    def _show(self, value: Any, spec: str) -> str:
        match value:
            case Message():
                return self.say(value, {})
            case list() | tuple():
                return self._list(value, spec)
            case Measure():
                return self._measure(value, spec)
            case date():
                return day_name(value)
            case str():
                return self._name(value, spec)
            case _:
                return self._number(value, spec)

    def _list(self, items: list[Any] | tuple[Any, ...], spec: str) -> str:
        """The format may start with the most items to name. The rest of it is each item's own."""
        first, _, rest = spec.partition(" ")
        most, spec = (int(first), rest) if first.isdigit() else (MAX_LISTED, spec)
        texts = [self._show(item, spec) for item in items]
        if len(texts) > most:
            texts[most - 1 :] = [self.say("common.others", {"count": len(texts) - most + 1})]
        return listed(texts)

    def _measure(self, measure: Measure, spec: str) -> str:
        """A figure has its metric's number format, and any other measure must be given one."""
        *given, part = ["value"] if not spec else spec.split()
        if part not in ("value", "interval", "range"):
            given, part = [part], "value"
        kind = given[0] if given else self.view.metrics[cast(Figure, measure).metric].format
        kind = cast(formats.Format, kind)
        if part == "range":
            return formats.interval(measure, kind)
        if part == "interval":
            return formats.with_interval(measure, kind)
        return formats.text(measure.value, kind, formats.decimals_of(measure, kind))

    def _name(self, name: str, spec: str) -> str:
        """Of several formats, the last is applied first, as in `quoted column`."""
        shown: dict[str, Callable[[str], str]] = {
            "quoted": "“{}”".format,
            "model": lambda model: f"“{self.view.label_of(model)}”",
            "sample": self.view.the_sample,
            "dataset": self.view.dataset_name,
            "column": self.view.column_name,
            "metric": self.view.head,
            "horizon": self.view.horizon_name,
        }
        for each in reversed(spec.split()):
            name = shown[each](name)
        return name

    def _number(self, value: float | None, spec: str) -> str:
        if spec in TERMS:
            return formats.counted(value, str(self[spec]))
        if (noun := f"common.counted.{spec}") in self.view.wording.entries:
            return self.say(noun, {"count": value})
        if not spec or spec in formats.FORMATS:
            return formats.text(value, cast(formats.Format, spec or "count"))
        special = {"share": formats.share, "typed": formats.as_typed, "limit": formats.as_limit}
        show = special.get(spec)
        return show(value) if show and value is not None else format(value, spec)
