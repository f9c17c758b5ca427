"""Finding the outcome: a column of labels, or the counts of a grade table."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import discrimination
from reportgen.config.fields import label_key
from reportgen.errors import InputError, quoted
from reportgen.starter.columns import EARLIER, Column, named
from reportgen.starter.labels import (
    BAD,
    GOOD,
    every_label_speaks,
    labels_speak,
    main_labels,
    place_labels,
)
from reportgen.starter.proposals import Hints, Proposal
from reportgen.stats.types import Floats

_TARGET = "target|outcome|y|label|class|response|event|creditability|kredit"
_STATUS = "status|risk|performance"
_QUALIFIERS = (
    "loan|credit|account|mis|flag|ind|indicator|is|has|fully|not|true|actual|var|variable|binary|m"
)
_NOT_AN_OUTCOME = rf"{EARLIER}|pred\w*|prob\w*|pd|rate|date|num|number|times|count|amount|amt"
_COUNTED = "n|no|nr|num|number|of|count|total|observed|actual|anzahl"
_DEFAULTS = "defaults?|defaulters|defaulted|bads?|events|ausfälle|ausfaelle"
_CASES = "loans|accounts|obligors|borrowers|customers|clients|issuers|firms|cases|observations|obs"
_TOTAL = f"{_CASES}|n|count|total|anzahl"
_FREQUENCY = ("n", "count", "freq", "frequency")
MOST_GROUPS = 100  # in a file that might be a grade table


@dataclass(frozen=True)
class Outcome:
    proposal: Proposal
    columns: list[Column]
    cases: Floats | None = None  # each row's negatives and positives, if there are two classes
    frequency: Column | None = None  # how many cases a row of labels stands for

    @property
    def is_grouped(self) -> bool:
        return "total" in self.proposal.settings or self.frequency is not None

    @property
    def rate(self) -> float:
        assert self.cases is not None
        return float(self.cases[:, 1].sum() / max(self.cases.sum(), 1))

    def mean(self, values: Floats) -> float:
        """Over the cases that have a value and an outcome."""
        assert self.cases is not None
        sizes = self.cases.sum(axis=1) * ~np.isnan(values)
        return float(sizes @ np.nan_to_num(values) / max(sizes.sum(), 1))

    def auc(self, values: Floats) -> float:
        """Taking higher values as riskier. It is 0.5 where it is undefined."""
        assert self.cases is not None
        rows, positive = np.nonzero((self.cases > 0) & ~np.isnan(values)[:, None])
        auc = discrimination(positive, values[rows], self.cases[rows, positive]).auc
        return 0.5 if auc is None else auc


def find_outcome(columns: list[Column], hints: Hints) -> Outcome:
    stated = named(columns, hints.target, "--target") if hints.target else None
    if hints.total:
        if stated is None:
            raise InputError("--total needs --target, the column that counts the defaults.")
        return _counted(stated, named(columns, hints.total, "--total"))
    candidates = [stated] if stated else _candidates(columns, hints)
    for defaults, total in [] if hints.positive else _count_pairs(columns):
        if candidates in ([], [defaults]):
            return _counted(defaults, total)
    if len(candidates) != 1:
        raise _unclear(columns, candidates)
    if len((column := candidates[0]).counts) < 2:
        raise InputError(
            f"--target: '{column.name}' does not hold a few labels. Name the outcome or, if this "
            "counts defaults, name the count of cases with --total."
        )
    target = place_labels(column, hints.positive)
    found = f"'{column.name}' is proposed as the outcome, from its name or labels."
    target = target if stated else Proposal(target.settings, [found, *target.to_confirm])
    frequency = next((c for c in columns if c is not column and _is_frequency(c)), None)
    return Outcome(target, [column], _cases(column, target, frequency), frequency)


def _candidates(columns: list[Column], hints: Hints) -> list[Column]:
    """The columns with the best kind of evidence. Having two values is not evidence."""
    wanted = set(map(label_key, hints.positive))
    possible = [
        column
        for column in columns
        if len(column.counts) > 1
        and wanted <= set(map(label_key, column.counts))
        and not column.is_called(_NOT_AN_OUTCOME)
    ]
    binary = [column for column in possible if len(main_labels(column)) == 2]
    clear = [
        column
        for column in possible
        if every_label_speaks(column)
        or (labels_speak(column) and column.is_called(f"{BAD}|{_TARGET}|{_STATUS}"))
        or (column in binary and column.is_called_only(f"{_TARGET}|{GOOD}", _QUALIFIERS))
        or (column in binary and column.is_called(BAD) and not _is_a_tally(column))
    ]
    statuses = [column for column in binary if column.is_called_only(_STATUS, _QUALIFIERS)]
    # A column called `default` outranks a `loan_status`, and one called `has_bankruptcy` does not.
    if not any(labels_speak(c) or c.is_called(f"default(ed)?|bad|{_TARGET}") for c in clear):
        clear += statuses
    return clear or [c for c in possible if c.is_called_only(_TARGET, "var|variable")]


def _is_a_tally(column: Column) -> bool:
    """Mostly 0 or 1, and now and then 2, as a count of past charge-offs is."""
    return {"0", "1", "2"} <= set(map(label_key, column.counts))


def _unclear(columns: list[Column], candidates: list[Column]) -> InputError:
    few = [column for column in columns if 2 <= len(column.counts) <= 10]
    likeliest = candidates or sorted(few, key=lambda column: len(column.counts))
    among = f", such as one of {quoted(c.name for c in likeliest)}" if likeliest else ""
    source = columns[0].source
    message = (
        f"no one column of {source.name} is clearly the outcome. Name it with --target{among}."
    )
    if source.rows <= MOST_GROUPS:
        message += " In a table of counts, --target is the defaults and --total is all the cases."
    return InputError(message)


def _count_pairs(columns: list[Column]) -> list[tuple[Column, Column]]:
    """The columns that could count each group's defaults, and all its cases."""
    counts = [(c, c.numbers) for c in columns if c.numbers is not None and c.holds_counts]
    return [
        (defaults, total)
        for defaults, few in counts
        # A 0/1 `default` beside a count is a label with a frequency.
        if defaults.is_called_only(_DEFAULTS, f"{_COUNTED}|{_CASES}")
        and (np.nanmax(few) > 1 or defaults.is_called("defaults|defaulters|bads"))
        for total, many in counts
        # With only a few loans in each row, these are one borrower's history and not a group.
        if total.is_called_only(_TOTAL, _COUNTED)
        and not (few > many).any()
        and np.nanmean(many) >= 10
    ]


def _counted(defaults: Column, total: Column) -> Outcome:
    rows = np.arange(total.source.rows)
    positives, cases = (c.source.numbers(c.name, rows) for c in (defaults, total))
    line = f"Each row is proposed as a group of '{total.name}', with '{defaults.name}' positives."
    return Outcome(
        Proposal({"positives": defaults.name, "total": total.name}, [line]),
        [defaults, total],
        np.nan_to_num(np.column_stack([cases - positives, positives])),
    )


def _is_frequency(column: Column) -> bool:
    """Its name must be bare, as `loan_count` may be one borrower's number of loans."""
    return label_key(column.name) in _FREQUENCY and column.holds_counts


def _cases(column: Column, target: Proposal, frequency: Column | None) -> Floats | None:
    if "classes" in target.settings:
        return None
    assert column.labels
    positive = np.atleast_1d(target.settings["positive"]).tolist()
    negative = target.settings.get("negative") or [a for a in column.counts if a not in positive]
    cases = np.column_stack([column.labels.places_in(each) >= 0 for each in (negative, positive)])
    if frequency is None or frequency.numbers is None:
        return cases.astype(float)
    return np.asarray(cases * np.nan_to_num(frequency.numbers)[:, None])
