"""Reads the outcome column. Classes are numbered from 0. Of two classes, 1 is the positive one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product
from typing import Protocol

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.schema import Config
from reportgen.config.target import Target
from reportgen.data.filters import absent_labels
from reportgen.data.source import Source
from reportgen.errors import InputError, quoted, raise_together
from reportgen.stats.types import Bools, Ints, Outcomes

BLANK, EXCLUDED = -1, -2
# Usual positive labels, each with the label that can only be its negative.
OPPOSITES = {"1": "0", "yes": "no", "y": "n", "bad": "good"}


class OutcomeReader(Protocol):
    """The interface through which an outcome kind reads its outcome."""

    @property
    def names(self) -> list[str]:
        """The names of the classes, if the outcome has classes."""

    def outcomes(self, source: Source, rows: Ints) -> Outcomes:
        """Return the outcome of each of these rows. One with several parts is a record array."""

    def unknown(self, outcomes: Outcomes) -> dict[str, Bools]:
        """Return the rows that have no outcome, by the code of the reason."""

    def is_positive(self, source: Source, rows: Ints) -> Bools | None:
        """Return which of these left-out rows are positives, if the kind has positives."""


# Makes a reader from each dataset's rows that should have outcomes. Grouped tables need none.
ReaderFactory = Callable[[Config, list[tuple[Source, Ints]]], OutcomeReader | None]


@dataclass(frozen=True)
class ClassLabels:
    """The labels that make up each class, and those to leave out."""

    column: str
    classes: list[list[str]]
    exclude: list[str]

    @property
    def names(self) -> list[str]:
        return [", ".join(labels) or "(none seen)" for labels in self.classes]

    def outcomes(self, source: Source, rows: Ints) -> Ints:
        labels = source.labels(self.column).take(rows)
        meaning = {label_key(label): k for k, group in enumerate(self.classes) for label in group}
        meaning |= dict.fromkeys(map(label_key, self.exclude), EXCLUDED)
        meanings = [meaning.get(label_key(level)) for level in labels.levels]
        if (unlisted := labels.lookup([m is None for m in meanings], False)).any():
            problem = f"is none of the labels {quoted(label for c in self.classes for label in c)}"
            keys = "`negative` (or say `negative: rest`)" if len(self.classes) == 2 else "`classes`"
            remedy = f"Correct it, or list it in the target under {keys} or `exclude`."
            source.refuse(self.column, rows[unlisted], problem, remedy)
        return labels.lookup([np.int8(m or 0) for m in meanings], np.int8(BLANK))

    def unknown(self, outcomes: Outcomes) -> dict[str, Bools]:
        return {"no_outcome": outcomes == BLANK, "excluded_outcome": outcomes == EXCLUDED}

    def is_positive(self, source: Source, rows: Ints) -> Bools | None:
        if len(self.classes) > 2:
            return None
        return source.labels(self.column).take(rows).is_in(self.classes[-1])


def read_class_labels(config: Config, selections: list[tuple[Source, Ints]]) -> ClassLabels | None:
    """Return the labels of each class, decided once for all datasets, or None for grouped data."""
    target = config.target
    if (column := target.column) is None:
        return None
    for source, _ in selections:
        if source.is_identifying(column) or source.columns[column].distinct > 100:
            raise InputError(
                f"column '{column}' of {source.name} has {source.columns[column].distinct:,} "
                "distinct values, so it holds no outcome. Name the column with the labels.",
                ("target", "column"),
            )
    spelling = {
        label_key(level): level
        for source, _ in selections[::-1]
        for level in source.labels(column).levels
    }
    events = target.classes or target.positive or []
    # Of several positive labels one is enough: a rare status may be absent this month.
    any_event = any(label_key(label) in spelling for label in events)
    if target.classes or not (any_event or _only_negatives(target, selections)):
        key = ("target", "classes" if target.classes else "positive")
        absent = [label for label in events if label_key(label) not in spelling]
        advice = "" if target.classes else " If no case is positive, also name the `negative`."
        problems = absent_labels(selections[0][0], column, absent, key)
        raise_together(InputError(f"{problem}{advice}", key) for problem in problems)
    if target.classes:
        return ClassLabels(column, [[label] for label in target.classes], target.exclude)
    others = _other_labels(column, selections, events + target.exclude)
    if target.negative == ["rest"]:
        absent = [label for label in events + target.exclude if label_key(label) not in spelling]
        raise_together(_misspelt(absent, others))
    if target.negative is None:
        negative = others[:1]  # the commonest. Any other is refused when it is read
    else:
        negative = sorted(others) if target.negative == ["rest"] else target.negative
    return ClassLabels(column, [negative, events], target.exclude)


def _only_negatives(target: Target, selections: list[tuple[Source, Ints]]) -> bool:
    """Return whether every label is negative or excluded.

    A book with no positive label then really has no defaults, and the config is not at fault.
    """
    assert target.column
    opposites = [OPPOSITES.get(label_key(label), "") for label in target.positive or ()]
    negatives = opposites if target.negative in (None, ["rest"]) else target.negative or []
    return not _other_labels(target.column, selections, negatives + target.exclude)


def _misspelt(absent: list[str], rest: list[str]) -> Iterator[InputError]:
    """Yield an error for each absent label that resembles one of the `rest`.

    Under `negative: rest`, the rows of a misspelt label would otherwise count as negatives.
    """
    for label, other in product(absent, rest):
        ours, theirs = label_key(label), label_key(other)
        # Paid and unpaid, or 30 and 90 days late, are different labels and not misspellings.
        other_digits = re.findall(r"\d", ours) != re.findall(r"\d", theirs)
        related = other_digits or ours in theirs or theirs in ours
        if not related and get_close_matches(ours, [theirs], cutoff=0.85):
            yield InputError(
                f"no row has '{label}', and '{other}' would count as a negative. Correct the label "
                "or, if both are right, list the negatives in place of `rest`.",
                ("target",),
            )


def _other_labels(
    column: str, selections: list[tuple[Source, Ints]], known: list[str]
) -> list[str]:
    """Return the labels in these rows apart from the known ones, the commonest first."""
    counts = Counter[str]()
    spelling: dict[str, str] = {}
    for source, rows in selections:
        labels = source.labels(column).take(rows)
        sizes = labels.sizes(None if source.repeats is None else source.repeats[rows])
        for level, count in zip(labels.levels, sizes.tolist(), strict=True):
            if count and (key := label_key(level)) not in map(label_key, known):
                counts[key] += count
                spelling.setdefault(key, level)
    return [spelling[key] for key, _ in counts.most_common()]
