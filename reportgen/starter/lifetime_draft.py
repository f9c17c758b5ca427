"""Proposes a time to default and a term structure, where PDs are given for several horizons."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from reportgen.config.fields import label_key
from reportgen.errors import InputError, quoted
from reportgen.starter.columns import Column, find_column, words_of
from reportgen.starter.missing_codes import GRADE_WORDS
from reportgen.starter.outcome import Outcome
from reportgen.starter.proposals import Hints, Proposal
from reportgen.starter.rating_scales import known_order

# Patterns for the words of a column's name, or of a label.
_PD = "c?pd|probs?|probability"
_TIME = "time|duration|days|months|years|ttd"
_UNTIL_THE_END = "in|to|event|default|exit|end|or|survival|survived|observed|obs|follow|up|followup"
_REPAID = r"(p?re)?paid|paidoff|p?repay\w*|payoff|completed|closed|matured|settled|redeemed|getilgt"
_OPEN = r"\b(open|active|current|live|alive|performing|ongoing|censored|offen|0)\b"
_UNITS = {"years": "y|yrs?|years?", "months": "m|mo|mths?|months?|mob", "days": "d|days?"}
_MONTHS_IN = {"years": 12, "months": 1, "days": 12 / 365}
_MEANINGS = {
    "open": "proposed as still running when last seen",
    "repaid": "proposed as repaid",
    "exclude": "excluded, as it is unclear how they ended. Move each label that you can place",
}
REPAYMENT = (
    "`allows_for_repayment: no` is only a placeholder. Write yes if the PDs are the share of all "
    "loans that will default, and no if they assume that no loan is repaid. A wrong `no` makes "
    "sound PDs look too low."
)
MAX_HORIZON = 600  # a larger number in a name is a year, such as 2025
MAX_FALLING = 0.01  # the share of rows. With more, the columns are other models or yearly PDs


def with_any_time(
    outcome: Outcome, columns: list[Column], hints: Hints
) -> tuple[Outcome, dict[str, str]]:
    """Return the outcome with its time, if it has one, and the reason for leaving out any PD."""
    if not (time := _find_time(columns, outcome, hints)):
        return outcome, {}
    if hints.time or not _has_whole_life_pd(columns, outcome):
        return _with_time(outcome, time), {}
    reason = f"PDs for part of a loan's life; test them with --time {time.name}"
    return outcome, {column.name: reason for column in _find_horizons(columns)}


def with_a_choice_of_horizon(
    models: dict[str, Proposal], columns: list[Column]
) -> dict[str, Proposal]:
    """Return the models, with a warning if several are one curve that meets a single outcome."""
    names = [each.name for each in _find_horizons(columns) if each.name in models]
    if len(names) < 2:
        return models
    line = (
        f"{quoted(names)} look like one model's PDs at several horizons, but all are tested "
        "against the same outcome. Keep only the one for its horizon, or else write a "
        "`term_structure`, as in docs/lifetime-pd.md."
    )
    return models | {names[0]: replace(models[names[0]], to_decide=[line])}


def _find_horizons(columns: list[Column]) -> dict[Column, int]:
    """Return the PDs that are named for a horizon, as `pd_24` is, if they rise with it.

    Of several models' curves, as in `pd_24` and `old_pd_24`, it is the first of the longest.
    """
    by_model: dict[tuple[str, ...], dict[Column, int]] = {}
    for column in (c for c in columns if c.name_has(_PD) and c.cells.holds_numbers):
        numbers = re.findall(r"\d+", column.name)
        if len(numbers) == 1 and 0 < int(numbers[0]) <= MAX_HORIZON:
            units = "|".join(_UNITS.values())
            words = re.findall(r"[^\W\d_]+", column.name.lower())
            model = tuple(word for word in words if not re.fullmatch(units, word))
            by_model.setdefault(model, {})[column] = int(numbers[0])
    found = max(by_model.values(), key=len, default={})
    in_order = sorted(found, key=lambda c: found[c] * _MONTHS_IN[_unit_of(c) or "months"])
    curves = [column.cells.numbers[0] for column in in_order]
    falls = any(np.mean(later < earlier) > MAX_FALLING for earlier, later in pairwise(curves))
    return {} if falls else {column: found[column] for column in in_order}


def _unit_of(column: Column) -> str | None:
    return next((unit for unit, words in _UNITS.items() if column.name_has(words)), None)


def _find_time(columns: list[Column], outcome: Outcome, hints: Hints) -> Column | None:
    """Return the column of the time to default, if the user names it or the PDs call for one."""
    if hints.time:
        return find_column(columns, hints.time, "--time")
    is_labelled = "column" in outcome.proposal.settings and not outcome.is_grouped
    if hints.score or not is_labelled or len(_find_horizons(columns)) < 2:
        return None
    # Beside a mere default flag, the months on book are more likely an attribute.
    event, time = outcome.columns[0], _TIME
    time += "|mob|months on books?|age" if len(event.counts) > 2 else ""
    own = set(words_of(event.name))  # `months_asof` goes with `event_asof`
    qualifiers = "|".join([_UNTIL_THE_END, *map(re.escape, own)])
    found = [c for c in columns if c.name_has_only(time, qualifiers) and _holds_times(c)]
    return max(found, key=lambda c: len(own & set(words_of(c.name))), default=None)


def _holds_times(column: Column) -> bool:
    return len(column.distinct_numbers) > 2 and column.distinct_numbers[0] >= 0


def _has_whole_life_pd(columns: list[Column], outcome: Outcome) -> bool:
    """Return whether every loan has ended and one PD covers its life, so that no time is needed."""
    others = _other_labels(outcome)
    has_ended = not (others["open"] or others["exclude"])
    return has_ended and any(c.name_has(_PD) and c.name_has("life|lifetime") for c in columns)


def _with_time(outcome: Outcome, time: Column) -> Outcome:
    """Return the outcome with its time, and with each other label as still open or as repaid."""
    event, before = outcome.columns[0], outcome.proposal
    if "positive" not in before.settings:
        raise InputError(
            f"'{event.name}' holds {quoted(event.counts)}, and nothing shows which is the "
            "default. Name it with --positive."
        )
    others = {key: labels for key, labels in _other_labels(outcome).items() if labels}
    settings = {"column": event.name, "positive": before.settings["positive"], "time": time.name}
    settings |= {"time_unit": unit} if (unit := _unit_of(time)) else {}
    # The last lines to confirm are about the negative and the excluded labels, which now go.
    kept = len(before.to_confirm) - len(before.settings.keys() & {"negative", "exclude"})
    lines = [
        *before.to_confirm[:kept],
        f"'{time.name}' is proposed as the time to default, to repayment or to the last sight.",
        *(f"Loans with {quoted(each)} are {_MEANINGS[key]}." for key, each in others.items()),
    ]
    return replace(outcome, proposal=Proposal(settings | others, lines), columns=[event, time])


def _other_labels(outcome: Outcome) -> dict[str, list[str]]:
    """Among codes, 0 is open by the custom of survival data, and any other means repaid."""
    event, positive = (
        outcome.columns[0],
        np.atleast_1d(outcome.proposal.settings.get("positive", [])),
    )
    labels = [
        each for each in (*event.counts, *event.labels_in_other_files) if each not in positive
    ]
    repaid = [
        each
        for each in labels
        if re.search(rf"\b({_REPAID})\b", " ".join(words_of(each)))
        or (len(labels) > 1 and re.fullmatch("[1-9]", label_key(each)))
    ]
    rest = [each for each in labels if each not in repaid]
    running = [each for each in rest if len(rest) == 1 or re.search(_OPEN, label_key(each))]
    return {"open": running, "repaid": repaid, "exclude": [a for a in rest if a not in running]}


def term_structure(columns: list[Column], outcome: Outcome) -> dict[str, Proposal]:
    """Return the one model that the PDs by horizon make, or raise if there are none."""
    time = outcome.columns[-1]
    if not (horizons := _find_horizons(columns)):
        raise InputError(
            "--time needs cumulative PDs that rise with the horizon. Name each column for its "
            "horizon, as in pd_12 and pd_24."
        )
    named = {}
    for column, horizon in horizons.items():
        own, wanted = _unit_of(column), _unit_of(time)
        scale = _MONTHS_IN[own] / _MONTHS_IN[wanted] if own and wanted else 1
        named[f"{horizon * scale:g}"] = column.name
    in_percent = any(np.nanmax(c.cells.numbers[0]) > 1 for c in horizons)
    settings = {"type": "term_structure", "columns": named, "allows_for_repayment": "no"}
    settings |= {"unit": "percent"} if in_percent else {}
    lines = [
        f"{quoted(named.values())} are proposed as cumulative PDs "
        f"{'in per cent' if in_percent else 'on a scale of 0 to 1'}, at {', '.join(named)} in "
        f"the unit of '{time.name}'."
    ]
    grades = (c for c in columns if c.name_has_only(GRADE_WORDS, "risk|credit|internal|loan"))
    if grade := next((c for c in grades if known_order(list(c.counts))), None):
        settings["grade"] = grade.name
        lines.append(f"'{grade.name}' is proposed as the grade at the start.")
    return {"lifetime": Proposal(settings, lines, [REPAYMENT])}
