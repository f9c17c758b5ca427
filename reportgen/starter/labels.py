"""Which of an outcome's labels are the event, which are not, and which have no outcome yet."""

import re
from collections.abc import Sequence
from typing import Any

from reportgen.config.fields import label_key
from reportgen.data.numbers import is_number
from reportgen.errors import InputError, quoted, suggestion
from reportgen.starter.columns import Column, words_of
from reportgen.starter.proposals import Proposal
from reportgen.starter.scales import known_order

BAD = (
    r"bad|default(ed|er)?|dflt|(charged?|chg|writ(e|ten)) ?off|bankrupt(cy)?|insolven(t|cy)|"
    r"delinquent|dlq\w*|fraud|churn(ed)?|failed|unpaid|npl|nonperforming|ausfall|ausgefallen|"
    r"schlecht"
)
GOOD = (
    r"good|gut|(p?re)?paid|paidoff|p ?i ?f|completed|performing|solvent|survived|alive|nondefault"
)
_GOOD_WHEN_TRUE = "approved|creditability|creditworthy|kredit"
_OPEN = "current|active|open"
_NEGATION = "not?|non|never|kein"
_FLAGS = [("0", "1"), ("no", "yes"), ("n", "y"), ("f", "t"), ("nein", "ja")]
FEWEST_IN_A_CLASS = 5
RARE_EVENT = 1 / 3  # with a larger share, being the rarer label is no sign of being the event


def reads_as_bad(text: str) -> bool | None:
    """True for `Charged Off` and `not paid`, False for `non-default`, and None if it is unclear."""
    words = " ".join(words_of(text))
    bad, good, negated = (bool(re.search(rf"\b({p})\b", words)) for p in (BAD, GOOD, _NEGATION))
    if bad == good or (good and "part" in words):
        return None
    # In "Does not meet the credit policy. Status: Fully Paid", the negation is of something else.
    negated = negated and bool(re.search(rf"\b({_NEGATION}) (\w+ )?({BAD}|{GOOD})\b", words))
    return bad != negated


def labels_speak(column: Column) -> bool:
    """Whether its labels say good and bad, among any others."""
    return all(_good_and_bad(list(column.counts)))


def every_label_speaks(column: Column) -> bool:
    """An attribute may run from good through standard to bad. An outcome has no middle."""
    good, bad = _good_and_bad(main_labels(column))
    return bool(good and bad) and len(good + bad) == len(main_labels(column))


def main_labels(column: Column) -> list[str]:
    """Its labels, without the strays that are too few to be a class."""
    main = [label for label, rows in column.counts.items() if rows >= FEWEST_IN_A_CLASS]
    return main if len(main) >= 2 else list(column.counts)


def place_labels(column: Column, stated: Sequence[str]) -> Proposal:
    """The `target` block for this column. Where nothing shows the event, it is asked for."""
    labels, main = [*column.counts, *column.labels_elsewhere], main_labels(column)
    good, bad = _good_and_bad(labels)
    to_confirm = []
    if stated:
        positive = [_label_called(label, labels, column) for label in stated]
    elif not bad and len(main) > 2:
        scale = known_order(main)
        return _with_exclusions(column, {"classes": scale[1] if scale else main}, main, [])
    else:
        positive, evidence = (bad, "by its meaning") if bad else _event_of_two(column, main)
        share = sum(column.counts.get(label, 0) for label in positive) / sum(column.counts.values())
        to_confirm.append(
            f"{quoted(positive)} ({share:.1%} of rows) is proposed as the positive label, "
            f"{evidence}. It is the event that is predicted."
        )
    settings: dict[str, Any] = {"positive": positive[0] if len(positive) == 1 else positive}
    others = [label for label in labels if label not in positive]
    if len(labels) <= 2:
        return Proposal({"column": column.name} | settings, to_confirm)
    negative = (
        [label for label in others if label in good]
        or [label for label in others if label in main and label not in bad]
        or others
    )
    to_confirm.append(f"The negative labels are proposed as {quoted(negative)}.")
    return _with_exclusions(
        column, settings | {"negative": negative}, positive + negative, to_confirm
    )


def _with_exclusions(
    column: Column, settings: dict[str, Any], placed: list[str], to_confirm: list[str]
) -> Proposal:
    settings = {"column": column.name} | settings
    labels = [*column.counts, *column.labels_elsewhere]
    if not (excluded := [label for label in labels if label not in placed]):
        return Proposal(settings, to_confirm)
    rows = sum(c.counts.get(label, 0) for c in (column, *column.elsewhere) for label in excluded)
    line = (
        f"Rows with {quoted(excluded)} ({rows:,} in all) are excluded, as their outcome is open, "
        "unclear or too rare to be a class. Move each label that you can place."
    )
    return Proposal(settings | {"exclude": excluded}, [*to_confirm, line])


def _good_and_bad(labels: list[str]) -> tuple[list[str], list[str]]:
    good = [label for label in labels if reads_as_bad(label) is False]
    # Beside repaid loans, a current one has no outcome yet. Without them, it is the good one.
    current = [label for label in labels if re.fullmatch(_OPEN, label_key(label))]
    return good or current, [label for label in labels if reads_as_bad(label)]


def _label_called(name: str, labels: list[str], column: Column) -> str:
    for label in labels:
        if label_key(label) == label_key(name):
            return label
    raise InputError(f"--positive: '{column.name}' has no '{name}'. {suggestion(name, labels)}")


def _event_of_two(column: Column, labels: list[str]) -> tuple[list[str], str]:
    """The event among two labels of which neither says bad, with the evidence for it."""
    keys = tuple(map(label_key, labels))
    is_flag = keys in _FLAGS
    true_is_bad = False if column.is_called(_GOOD_WHEN_TRUE) else reads_as_bad(column.name)
    if is_flag and true_is_bad is not None:
        return [labels[true_is_bad]], "from the column's name"
    others = [label for label in labels if reads_as_bad(label) is None]
    if len(others) == 1 and not re.fullmatch(_OPEN, label_key(others[0])):
        return others, "as the other label means good"
    shares = [column.counts[label] / sum(column.counts.values()) for label in labels]
    if (is_flag or all(map(is_number, keys))) and shares[-1] <= RARE_EVENT:
        return labels[-1:], "only because it is the rarer one"
    found = " and ".join(f"'{a}' ({b:.1%} of rows)" for a, b in zip(labels, shares, strict=True))
    raise InputError(
        f"'{column.name}' holds {found}, and nothing shows which is the event, such as a default. "
        "Name it with --positive."
    )
