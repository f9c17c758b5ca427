"""Filling in a sentence's parameters: figures, numbers, lists, and the report's own terms.

The formats and the parameters that every sentence has are described in templates/wording/README.md.
"""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, cast

from babel.dates import format_date
from babel.lists import format_list

from reportgen.document import formats
from reportgen.evaluation.metric import Metric
from reportgen.results.figures import Figure, Measure, Message
from reportgen.wording import Wording

LOCALE = "en_GB"
MAX_LISTED = 8
TERMS = ("cases", "positives", "negatives", "borrowers")


def day_name(day: date) -> str:
    return format_date(day, "long", LOCALE)


def listed(texts: list[str]) -> str:
    return format_list(texts, locale=LOCALE)


@dataclass(frozen=True, eq=False)
class Speaker:
    wording: Wording
    outcome_kind: str  # whose wording file may have a sentence `instead` of the usual one
    metrics: Mapping[str, Metric[Any]]
    standing: Mapping[str, object]  # the parameters that a sentence need not be given
    name_formats: Mapping[str, Callable[[str], str]]  # as in `{x:column}`
    level_name: Callable[[str, str], str]  # for `{x:level}`, given the sentence's `column`

    def say(self, sentence: str | Message, parameters: dict[str, Any]) -> str:
        if isinstance(sentence, Message):
            return self.say(sentence.code, sentence.parameters)
        own = f"{self.outcome_kind}.instead.{sentence}"
        code = own if own in self.wording.entries else sentence

        def show(value: Any, spec: str) -> str:
            if isinstance(value, str) and spec.endswith("level"):
                value = self.level_name(parameters.get("column", ""), value)
            return self._show(value, spec.removesuffix("level"))

        return self.wording.fill(code, ChainMap(parameters, cast(Any, self.standing)), show)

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
        if spec == "points":  # a gap between two rates, which "%" would make look relative
            return formats.with_interval(measure, "percent").replace("%", "")
        *given, part = ["value"] if not spec else spec.split()
        if part not in ("value", "interval", "range"):
            given, part = [part], "value"
        kind = given[0] if given else self.metrics[cast(Figure, measure).metric].format
        kind = cast(formats.Format, kind)
        if part == "range":
            return formats.interval(measure, kind)
        if part == "interval":
            return formats.with_interval(measure, kind)
        return formats.text(measure.value, kind, formats.decimals_of(measure, kind))

    def _name(self, name: str, spec: str) -> str:
        """Of several formats, the last is applied first, as in `quoted column`."""
        for each in reversed(spec.split()):
            name = self.name_formats[each](name)
        return name

    def _number(self, value: float | None, spec: str) -> str:
        if spec in TERMS:
            return formats.counted(value, str(self.standing[spec]))
        if (noun := f"common.counted.{spec}") in self.wording.entries:
            return self.say(noun, {"count": value})
        if not spec or spec in formats.FORMATS:
            return formats.text(value, cast(formats.Format, spec or "count"))
        special = {"share": formats.share, "typed": formats.as_typed, "limit": formats.as_limit}
        show = special.get(spec)
        return show(value) if show and value is not None else format(value, spec)
