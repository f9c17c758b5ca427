"""Finds the outcome: a column of labels, or the two count columns of a grade table."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import discrimination
from reportgen.config.fields import label_key
from reportgen.errors import InputError, quoted
from reportgen.starter.columns import HISTORY_WORDS, Column, find_column
from reportgen.starter.outcome_labels import (
    BAD_WORDS,
    GOOD_WORDS,
    has_good_and_bad_labels,
    has_only_good_and_bad_labels,
    main_labels,
    propose_target,
)
from reportgen.starter.proposals import Hints, Proposal
from reportgen.stats.types import Floats

# Patterns for the words of a column's name.
_TARGET = "target|outcome|y|label|class|response|event|creditability|kredit"
_STATUS = "status|risk|performance"
_QUALIFIERS = (
    "loan|credit|account|mis|flag|ind|indicator|is|has|fully|not|true|actual|var|variable|binary|m"
)
_NOT_AN_OUTCOME = rf"{HISTORY_WORDS}|pred\w*|prob\w*|pd|rate|date|num|number|times|count|amount|amt"
_COUNT_WORDS = "n|no|nr|num|number|of|count|total|observed|actual|anzahl"
_DEFAULTS = "defaults?|defaulters|defaulted|bads?|events|ausfälle|ausfaelle"
_CASES = "loans|accounts|obligors|borrowers|customers|clients|issuers|firms|cases|observations|obs"
_TOTAL = f"{_CASES}|n|count|total|anzahl"
_FREQUENCY = ("n", "count", "freq", "frequency")
MAX_GRADE_TABLE_ROWS = 100


@dataclass(frozen=True)
class Outcome:
    """The proposed `target` block, with what is needed to judge other columns against it."""

    proposal: Proposal
    columns: list[Column]
    cases: Floats | None = None  # each row's negatives and positives, if there are two classes
    frequency: Column | None = None  # the column that says how many cases each row stands for

    @property
    def is_grouped(self) -> bool:
        """Whether a row stands for several cases, as in a grade table."""
        return "total" in self.proposal.settings or self.frequency is not None

    @property
    def rate(self) -> float:
        assert self.cases is not None
        return float(self.cases[:, 1].sum() / max(self.cases.sum(), 1))

    def mean(self, values: Floats) -> float:
        """Return the mean of these values over the cases that have both a value and an outcome."""
        assert self.cases is not None
        sizes = np.where(np.isnan(values), 0, self.cases.sum(axis=1))
        return float(sizes @ np.nan_to_num(values) / max(sizes.sum(), 1))

    def auc(self, values: Floats) -> float:
        """Return the AUC of these values with higher as riskier, or 0.5 if it is undefined."""
        assert self.cases is not None
        rows, positive = np.nonzero((self.cases > 0) & ~np.isnan(values)[:, None])
        auc = discrimination(positive, values[rows], self.cases[rows, positive]).auc
        return 0.5 if auc is None else auc


def find_outcome(columns: list[Column], hints: Hints) -> Outcome:
    """Return the outcome that the user named or that the data clearly shows, or else raise."""
    stated = find_column(columns, hints.target, "--target") if hints.target else None
    if hints.total:
        if stated is None:
            raise InputError("--total needs --target, the column that counts the defaults.")
        return _grouped_outcome(stated, find_column(columns, hints.total, "--total"))
    candidates = [stated] if stated else outcome_candidates(columns, hints)
    for defaults, total in [] if hints.positive else count_pairs(columns):
        if candidates in ([], [defaults]):
            return _grouped_outcome(defaults, total)
    if len(candidates) != 1:
        raise _unclear_outcome_error(columns, candidates)
    if len((column := candidates[0]).counts) < 2:
        raise InputError(
            f"--target: '{column.name}' does not hold a few labels. Name the outcome or, if this "
            "counts defaults, name the count of cases with --total. For an amount, add --kind."
        )
    target = propose_target(column, hints.positive)
    found = f"'{column.name}' is proposed as the outcome, from its name or labels."
    target = target if stated else Proposal(target.settings, [found, *target.to_confirm])
    frequency = next((c for c in columns if c is not column and _is_frequency(c)), None)
    return Outcome(target, [column], _class_counts(column, target, frequency), frequency)


def outcome_candidates(columns: list[Column], hints: Hints) -> list[Column]:
    """Return the columns with the strongest evidence, in name or labels, of being the outcome.

    Merely having two values is not evidence.
    """
    wanted = set(map(label_key, hints.positive))
    possible = [
        column
        for column in columns
        if len(column.counts) > 1
        and wanted <= set(map(label_key, column.counts))
        and not column.name_has(_NOT_AN_OUTCOME)
    ]
    binary = [column for column in possible if len(main_labels(column)) == 2]
    clear = [
        column
        for column in possible
        if has_only_good_and_bad_labels(column)
        or (has_good_and_bad_labels(column) and column.name_has(f"{BAD_WORDS}|{_TARGET}|{_STATUS}"))
        or (column in binary and column.name_has_only(f"{_TARGET}|{GOOD_WORDS}", _QUALIFIERS))
        or (column in binary and column.name_has(BAD_WORDS) and not _is_a_count(column))
    ]
    statuses = [column for column in binary if column.name_has_only(_STATUS, _QUALIFIERS)]
    # A column called `default` beats a `loan_status`, but `has_bankruptcy` only ties with it.
    if not any(
        has_good_and_bad_labels(c) or c.name_has(f"default(ed)?|bad|{_TARGET}") for c in clear
    ):
        clear += statuses
    return clear or [c for c in possible if c.name_has_only(_TARGET, "var|variable")]


def _is_a_count(column: Column) -> bool:
    """Return whether it holds 0, 1 and 2, as a count of past charge-offs does and a flag cannot."""
    return {"0", "1", "2"} <= set(map(label_key, column.counts))


def _unclear_outcome_error(columns: list[Column], candidates: list[Column]) -> InputError:
    """Return the error that asks for `--target`, and lists the likeliest columns."""
    few_labels = [column for column in columns if 2 <= len(column.counts) <= 10]
    likeliest = candidates or sorted(few_labels, key=lambda column: len(column.counts))
    among = f", such as one of {quoted(c.name for c in likeliest)}" if likeliest else ""
    source = columns[0].source
    message = (
        f"no one column of {source.name} is clearly the outcome. Name it with --target{among}."
    )
    if source.rows <= MAX_GRADE_TABLE_ROWS:
        message += " In a table of counts, --target is the defaults and --total is all the cases."
    return InputError(message)


def count_pairs(columns: list[Column]) -> list[tuple[Column, Column]]:
    """Return the pairs of columns that could count each group's defaults and all its cases."""
    counts = [(c, c.numbers) for c in columns if c.numbers is not None and c.holds_counts]
    return [
        (defaults, total)
        for defaults, default_counts in counts
        # A 0/1 `default` beside a count is a label with a frequency.
        if defaults.name_has_only(_DEFAULTS, f"{_COUNT_WORDS}|{_CASES}")
        and (np.nanmax(default_counts) > 1 or defaults.name_has("defaults|defaulters|bads"))
        for total, case_counts in counts
        # With only a few loans in each row, these are one borrower's history and not a group.
        if total.name_has_only(_TOTAL, _COUNT_WORDS)
        and not (default_counts > case_counts).any()
        and np.nanmean(case_counts) >= 10
    ]


def _grouped_outcome(defaults: Column, total: Column) -> Outcome:
    rows = np.arange(total.source.rows)
    positives, cases = (c.source.numbers(c.name, rows) for c in (defaults, total))
    line = f"Each row is proposed as a group of '{total.name}', with '{defaults.name}' positives."
    return Outcome(
        Proposal({"positives": defaults.name, "total": total.name}, [line]),
        [defaults, total],
        np.nan_to_num(np.column_stack([cases - positives, positives])),
    )


def _is_frequency(column: Column) -> bool:
    """Return whether the column counts the cases that each row stands for.

    Its name must have no other word, as `loan_count` may be one borrower's number of loans.
    """
    return label_key(column.name) in _FREQUENCY and column.holds_counts


def _class_counts(column: Column, target: Proposal, frequency: Column | None) -> Floats | None:
    """Return each row's number of negatives and of positives, or None for over two classes."""
    if "classes" in target.settings:
        return None
    assert column.labels
    positive = np.atleast_1d(target.settings["positive"]).tolist()
    negative = target.settings.get("negative") or [a for a in column.counts if a not in positive]
    cases = np.column_stack([column.labels.is_in(each) for each in (negative, positive)])
    if frequency is None or frequency.numbers is None:
        return cases.astype(float)
    return np.asarray(cases * np.nan_to_num(frequency.numbers)[:, None])
