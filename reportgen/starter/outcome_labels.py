"""Sorts an outcome's labels into positive (the event), negative and excluded (no outcome yet)."""

import re
from collections.abc import Sequence
from typing import Any

from reportgen.config.fields import label_key
from reportgen.data.numbers import is_number
from reportgen.errors import InputError, quoted, suggestion
from reportgen.starter.columns import Column, words_of
from reportgen.starter.proposals import Proposal
from reportgen.starter.rating_scales import known_order

BAD_WORDS = (
    r"bad|default(ed|er)?|dflt|(charged?|chg|writ(e|ten)) ?off|bankrupt(cy)?|insolven(t|cy)|"
    r"delinquent|dlq\w*|fraud|churn(ed)?|failed|unpaid|npl|nonperforming|ausfall|ausgefallen|"
    r"schlecht"
)
GOOD_WORDS = (
    r"good|gut|(p?re)?paid|paidoff|p ?i ?f|completed|performing|solvent|survived|alive|nondefault"
)
_GOOD_WHEN_TRUE = "approved|creditability|creditworthy|kredit"
_OPEN = "current|active|open"
_NEGATION = "not?|non|never|kein"
FLAGS = [("0", "1"), ("no", "yes"), ("n", "y"), ("f", "t"), ("nein", "ja")]  # false, true
MIN_IN_A_CLASS = 5
# The rarer label is taken for the event only if it has at most this share of the rows.
RARE_EVENT_SHARE = 1 / 3


def means_bad(text: str) -> bool | None:
    """Return True for `Charged Off` or `not paid`, False for `non-default`, and None if unclear."""
    words = " ".join(words_of(text))
    bad, good = (bool(re.search(rf"\b({p})\b", words)) for p in (BAD_WORDS, GOOD_WORDS))
    if bad == good or (good and "part" in words):
        return None
    # In "Does not meet the credit policy. Status: Fully Paid", the negation is of something else.
    negated = bool(re.search(rf"\b({_NEGATION}) (\w+ )?({BAD_WORDS}|{GOOD_WORDS})\b", words))
    return bad != negated


def has_good_and_bad_labels(column: Column) -> bool:
    """Return whether at least one label means good and at least one means bad."""
    return all(_good_and_bad(list(column.counts)))


def has_only_good_and_bad_labels(column: Column) -> bool:
    """Return whether both meanings occur, and every main label has one of them.

    This tells an outcome from an attribute, which may run from good through standard to bad.
    """
    good, bad = _good_and_bad(main_labels(column))
    return bool(good and bad) and len(good + bad) == len(main_labels(column))


def main_labels(column: Column) -> list[str]:
    """Return the labels that have enough rows to be a class, or all of them if under two do."""
    main = [label for label, rows in column.counts.items() if rows >= MIN_IN_A_CLASS]
    return main if len(main) >= 2 else list(column.counts)


def propose_target(column: Column, stated: Sequence[str]) -> Proposal:
    """Propose the `target` block for this column, given any labels named by `--positive`.

    If nothing shows which label is the event, the error asks the user to name it.
    """
    labels, main = [*column.counts, *column.labels_in_other_files], main_labels(column)
    good, bad = _good_and_bad(labels)
    to_confirm = []
    if stated:
        positive = [_find_label(label, labels, column) for label in stated]
    elif not bad and len(main) > 2:
        scale = known_order(main)
        return _with_exclusions(column, {"classes": scale[1] if scale else main}, main, [])
    else:
        positive, evidence = (bad, "by its meaning") if bad else _guess_event(column, main)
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
    settings["negative"] = negative
    return _with_exclusions(column, settings, positive + negative, to_confirm)


def _with_exclusions(
    column: Column, settings: dict[str, Any], classified: list[str], to_confirm: list[str]
) -> Proposal:
    """Complete a `target` block by listing under `exclude` every label that has no class."""
    settings = {"column": column.name} | settings
    labels = [*column.counts, *column.labels_in_other_files]
    if not (excluded := [label for label in labels if label not in classified]):
        return Proposal(settings, to_confirm)
    in_each_file = column, *column.in_other_files
    rows = sum(each.counts.get(label, 0) for each in in_each_file for label in excluded)
    line = (
        f"Rows with {quoted(excluded)} ({rows:,} in all) are excluded, as their outcome is open, "
        "unclear or too rare to be a class. Move each label that you can place."
    )
    return Proposal(settings | {"exclude": excluded}, [*to_confirm, line])


def _good_and_bad(labels: list[str]) -> tuple[list[str], list[str]]:
    """Return the labels that mean good, and those that mean bad."""
    good = [label for label in labels if means_bad(label) is False]
    # If some loans are repaid, a current loan has no outcome yet. If none is, current means good.
    current = [label for label in labels if re.fullmatch(_OPEN, label_key(label))]
    return good or current, [label for label in labels if means_bad(label)]


def _find_label(name: str, labels: list[str], column: Column) -> str:
    for label in labels:
        if label_key(label) == label_key(name):
            return label
    raise InputError(f"--positive: '{column.name}' has no '{name}'. {suggestion(name, labels)}")


def _guess_event(column: Column, labels: list[str]) -> tuple[list[str], str]:
    """Return the event among two labels of which neither means bad, and the evidence for it."""
    keys = tuple(map(label_key, labels))
    is_flag = keys in FLAGS
    true_is_bad = False if column.name_has(_GOOD_WHEN_TRUE) else means_bad(column.name)
    if is_flag and true_is_bad is not None:
        return [labels[1] if true_is_bad else labels[0]], "from the column's name"
    others = [label for label in labels if means_bad(label) is None]
    if len(others) == 1 and not re.fullmatch(_OPEN, label_key(others[0])):
        return others, "as the other label means good"
    shares = [column.counts[label] / sum(column.counts.values()) for label in labels]
    if (is_flag or all(map(is_number, keys))) and shares[-1] <= RARE_EVENT_SHARE:
        return labels[-1:], "only because it is the rarer one"
    found = " and ".join(f"'{a}' ({b:.1%} of rows)" for a, b in zip(labels, shares, strict=True))
    raise InputError(
        f"'{column.name}' holds {found}, and nothing shows which is the event, such as a default. "
        "Name it with --positive."
    )
