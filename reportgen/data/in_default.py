"""Find the accounts that were already in default, which are left out of every test."""

from collections.abc import Mapping

import numpy as np

from reportgen.config.conditions import Rule
from reportgen.config.fields import label_key
from reportgen.config.models import Grade, Model, Probability
from reportgen.config.schema import Config
from reportgen.data.filters import meeting
from reportgen.data.outcomes import OPPOSITES
from reportgen.data.sample import Exclusion
from reportgen.data.snapshots import calendar_of
from reportgen.data.source import Source
from reportgen.data.weights import weights_of_rows
from reportgen.errors import InputError, Key
from reportgen.stats.types import Floats, Ints

KEY = ("target", "in_default")
NEAR_CERTAIN, HIGH_VOTE, COARSE_VOTE = 0.95, 0.75, 0.1  # PDs, for `_ones_mark_default`
Selections = Mapping[str, tuple[Source, Ints]]  # by dataset


def already_in_default(config: Config, selections: Selections) -> dict[str, list[Exclusion]]:
    """Return each dataset's rows that meet `event` or `in_default` or else have a PD of 1."""
    target = config.target
    if target.event:
        for rule in target.event:
            require_labels(rule, selections, ("target", "event"))
        return {
            name: [
                Exclusion(rows[meets[rows]], list(rule))
                for rule, meets in zip(
                    target.event, calendar_of(source, config).events, strict=True
                )
            ]
            for name, (source, rows) in selections.items()
        }
    if rule := target.default_rule:
        advice = " If no account is in default, say `in_default: none`."
        require_labels(rule, selections, KEY, advice)
        return {
            name: [Exclusion(meeting(source, rows, rule, KEY, strict=False), list(rule))]
            for name, (source, rows) in selections.items()
        }
    if target.in_default or config.outcome_kind != "binary":
        return {name: [] for name in selections}
    return with_a_pd_of_one(config, selections)


def with_a_pd_of_one(config: Config, selections: Selections) -> dict[str, list[Exclusion]]:
    """Return each dataset's rows that a supplied model marks as in default."""
    found: dict[str, list[Exclusion]] = {name: [] for name in selections}
    for model in config.models.values():
        if isinstance(model, Grade | Probability):
            for name, rows in _rows_with_pd_of_one(model, config, selections).items():
                found[name].append(Exclusion(rows, model.inputs))
    return found


def certainty_in(source: Source, column: str, model: Model) -> int:
    """Return the number that stands for a probability of 1 in this column: 1 or 100.

    Values with a percent sign were divided by 100 when they were read.
    """
    cells = source.columns[column]
    return 100 if model.in_percent and not cells.has_percent_signs else 1


def require_labels(rule: Rule, selections: Selections, key: Key, advice: str = "") -> None:
    """Refuse a label that no dataset holds as a typo, unless its column is a flag never set."""
    errors = []
    for source, rows in selections.values():
        try:
            meeting(source, rows, rule, key)
        except InputError as error:
            if not _is_an_unset_flag(source, rule):
                errors.append(error)
    if len(errors) == len(selections):  # some datasets may lack the label, but not all
        raise InputError(f"{errors[0]}{advice}", key)


def _is_an_unset_flag(source: Source, rule: Rule) -> bool:
    """Whether the rule looks for a label such as 1 or yes in a column of only 0 or no."""
    (column, labels), *others = rule.items()
    if others or not isinstance(labels, list):
        return False
    opposites = {OPPOSITES.get(label_key(label)) for label in labels}
    return set(map(label_key, source.labels(column).levels)) <= opposites


def _rows_with_pd_of_one(
    model: Grade | Probability, config: Config, selections: Selections
) -> dict[str, Ints]:
    column = model.pd if isinstance(model, Grade) and model.pd else model.inputs[0]
    if isinstance(model, Grade) and not model.pd:
        return {
            name: rows[source.labels(column).take(rows).is_in(model.default_grades)]
            for name, (source, rows) in selections.items()
            if model.default_grades
        }
    if not any(
        (source.columns[column].numbers[0] == certainty_in(source, column, model)).any()
        for source, _ in selections.values()
    ):
        return {}
    pds, cases = {}, []
    for name, (source, rows) in selections.items():
        pds[name] = source.numbers(column, rows) / certainty_in(source, column, model)
        weights = weights_of_rows(config, source, rows)
        cases.append(np.ones(len(rows)) if weights is None else np.nan_to_num(weights))
    if not _ones_mark_default(np.concatenate([*pds.values()]), np.concatenate(cases)):
        return {}
    return {name: rows[pds[name] == 1] for name, (_, rows) in selections.items()}


def _ones_mark_default(pds: Floats, cases: Floats) -> bool:
    """Whether the PDs of 1 are a marker of default, and not the top of the model's own range."""

    def between(low: float, high: float) -> float:
        return float(cases[(pds >= low) & (pds < high)].sum())

    ones, zeros = float(cases[pds == 1].sum()), float(cases[pds == 0].sum())
    if (pds > 1).any() or ones == between(0, 2):  # a PD over 1 is refused later
        return False
    enough = min(ones, max(ones / 10, 3))  # so that no stray PD decides it
    high, near_certain = between(HIGH_VOTE, NEAR_CERTAIN), between(NEAR_CERTAIN, 1)
    if near_certain >= enough and high >= enough / 2:  # the range runs all the way up to 1
        return False
    # A forest's or k-NN's vote shares pile up at 0 too, and come near 1 or move in coarse steps.
    is_coarse = between(0, COARSE_VOTE) == zeros
    return not (zeros >= 0.01 * between(0, 2) and (high + near_certain >= enough or is_coarse))
