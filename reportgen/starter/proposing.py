"""The settings of a starter config. Whatever the data only suggests carries a line to confirm."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from reportgen.arrays import discrimination
from reportgen.config.fields import label_key
from reportgen.data.strata import in_reading_order
from reportgen.errors import InputError, quoted, suggestion
from reportgen.starter.columns import Column
from reportgen.stats.types import Bools, Floats

OUTCOME_NAMES = [
    ("default", "bad", "target", "outcome", "ausfall"),
    ("y", "label", "class", "churn", "fraud", "event", "status", "flag", "risk", "credit"),
]
EVENTS = {"bad", "default", "defaulted", "charged off", "fraud", "1", "yes", "y", "true", "ja"}
GOOD_NEWS = ("good", "paid", "repaid", "approved", "survived")
MOST_FEATURES = 20


@dataclass(frozen=True)
class Hints:
    target: str | None = None
    positive: str | None = None
    score: str | None = None


@dataclass(frozen=True)
class Proposal:
    settings: dict[str, Any]
    to_confirm: list[str] = field(default_factory=list)


def named(columns: list[Column], name: str, option: str) -> Column:
    for column in columns:
        if label_key(column.name) == label_key(name):
            return column
    advice = suggestion(name, (column.name for column in columns))
    raise InputError(f"{option}: {columns[0].source.name} has no column '{name}'. {advice}")


def outcome_column(columns: list[Column], hints: Hints) -> Column:
    if hints.target:
        column = named(columns, hints.target, "--target")
        if column.labels is None:
            raise InputError(
                f"--target: '{column.name}' does not hold a few labels. Name the outcome."
            )
        return column

    def merit(column: Column) -> tuple[bool, ...]:
        assert column.labels
        levels = set(map(label_key, column.labels.levels))
        two = len(levels) == 2
        has_positive = label_key(hints.positive or "") in levels
        return (
            has_positive,
            *(
                column.is_called(*names) and (two or bool(levels & EVENTS - {"1"}))
                for names in OUTCOME_NAMES
            ),
            two and bool(levels & EVENTS),
        )

    ranked = sorted((column for column in columns if column.labels), key=merit, reverse=True)
    two_labels = [c.name for c in ranked if c.labels and len(c.labels.levels) == 2]
    best = ranked[0] if ranked else None
    # Labels alone, such as yes and no, single a column out only if no other has two.
    clear = best and (any(merit(best)[:-1]) or two_labels == [best.name])
    if not best or not clear or any(merit(other) == merit(best) for other in ranked[1:]):
        among = f", such as one of {quoted(two_labels)}" if two_labels else ""
        message = f"no one column of {columns[0].source.name} is clearly the outcome."
        raise InputError(f"{message} Name it with --target{among}.")
    return best


def target(column: Column, hints: Hints) -> Proposal:
    counts, to_confirm = column.counts, []
    if not hints.target:
        to_confirm.append(f"'{column.name}' is proposed as the outcome, from its name or labels.")
    if hints.positive:
        positive = next(
            (label for label in counts if label_key(label) == label_key(hints.positive)), ""
        )
        if not positive:
            raise InputError(
                f"--positive: '{column.name}' has no '{hints.positive}'. "
                f"{suggestion(hints.positive, counts)}"
            )
    else:
        known = [label for label in counts if label_key(label) in EVENTS]
        if len(counts) > 2 and (not known or column.holds_numbers):
            return Proposal({"column": column.name, "classes": sorted(counts)}, to_confirm)
        # In a column called "repaid", or one coded 1 and 2, a 1 is no sign of the event.
        unclear = column.is_called(*GOOD_NEWS) or set(map(label_key, counts)) == {"1", "2"}
        positive = known[0] if known and not unclear else next(iter(counts))
        share = counts[positive] / sum(counts.values())
        to_confirm.append(
            f"'{positive}' ({share:.1%} of rows) is proposed as the positive label: the event "
            "that is predicted."
        )
    settings: dict[str, Any] = {"column": column.name, "positive": positive}
    if len(counts) > 2:
        settings["negative"] = [label for label in counts if label != positive]
        to_confirm.append(
            f"{quoted(settings['negative'])} count as negative. Move any with no outcome yet to "
            "`exclude`."
        )
    return Proposal(settings, to_confirm)


def supplied_models(
    columns: list[Column], positive: Bools, known: Bools, hints: Hints
) -> dict[str, Proposal]:
    """The likeliest model under validation first."""
    found = {}
    chosen = named(columns, hints.score, "--score") if hints.score else None
    for column in [chosen] if chosen else columns:
        if proposal := _supplied(column, positive, known, insist=chosen is not None):
            found[column.name] = proposal
    if chosen and not found:
        chosen.source.numbers(chosen.name, np.arange(chosen.source.rows))  # says what is wrong
        raise InputError(
            f"--score: '{chosen.name}' holds neither numbers that vary nor a few grades."
        )
    order = ["probability", "score", "grade"]
    return dict(sorted(found.items(), key=lambda item: order.index(item[1].settings["type"]))[:4])


def _supplied(column: Column, positive: Bools, known: Bools, insist: bool) -> Proposal | None:
    name, values = column.name, column.numbers
    called_pd = column.is_called("pd", "prob", "pred", "p", "phat")
    if values is None:
        is_grade = (
            column.labels
            and not column.holds_numbers
            and (insist or column.is_called("grade", "rating"))
        )
        return _grade(column, positive, known) if is_grade else None
    if not (insist or called_pd or column.is_called("score", "points", "rating", "grade", "fico")):
        return None
    auc = _auc(positive, values, known)
    low, high = np.nanmin(values), np.nanmax(values)
    if low >= 0 and high <= (100 if called_pd else 1) and auc >= 0.5:
        settings = {"type": "probability", "column": name} | (
            {"unit": "percent"} if high > 1 else {}
        )
        unit = ", in per cent" if high > 1 else ""
        return Proposal(
            settings, [f"'{name}' is proposed as the probability of the positive label{unit}."]
        )
    direction = "riskier" if auc >= 0.5 else "safer"
    return Proposal(
        {"type": "score", "column": name, "higher_is": direction},
        [
            f"A higher '{name}' is proposed as {direction}, as it is in this data. Say what was "
            "intended: a reversed model would look sound."
        ],
    )


def _grade(column: Column, positive: Bools, known: Bools) -> Proposal:
    assert column.labels
    labels = in_reading_order(column.labels)
    ranks = np.where(labels.codes < 0, np.nan, labels.codes)
    grades = list(labels.levels)[:: 1 if _auc(positive, ranks, known) >= 0.5 else -1]
    note = (
        f"The grades of '{column.name}' are proposed in this order, safest first. Add their PDs "
        "for a back-test."
    )
    return Proposal({"type": "grade", "column": column.name, "grades": grades}, [note])


def _auc(positive: Bools, values: Floats, known: Bools) -> float:
    rows = known & ~np.isnan(values)
    auc = discrimination(positive[rows], values[rows]).auc
    return 0.5 if auc is None else auc


def features(columns: list[Column]) -> list[str]:
    """Numbers that are no copy or sum of those before them."""
    chosen: list[Column] = []
    for column in columns:
        if column.numbers is not None and len(chosen) < MOST_FEATURES:
            x = np.column_stack(
                [each.numbers[:20_000] for each in [*chosen, column] if each.numbers is not None]
            )
            x = x[~np.isnan(x).any(axis=1)]
            if (
                len(x) > 10 * x.shape[1]
                and x.std(axis=0).all()
                and np.linalg.eigvalsh(np.atleast_2d(np.corrcoef(x.T)))[0] > 1e-6
            ):
                chosen.append(column)
    return [column.name for column in chosen]
