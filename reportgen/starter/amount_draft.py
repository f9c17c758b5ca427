"""Proposes the target and the models for a file of defaults, with their LGD, CCF or EAD."""

import re
from typing import Any

import numpy as np

from reportgen.config.fields import label_key
from reportgen.errors import InputError, quoted
from reportgen.starter.columns import Column, find_column, words_of
from reportgen.starter.factors import NAMES, POOL_WORDS, UNIT_WORDS, Factor, is_in_percent
from reportgen.starter.outcome import Outcome, count_pairs, outcome_candidates
from reportgen.starter.outcome_labels import FLAGS
from reportgen.starter.proposals import Hints, Proposal

# Patterns for the words of a column's name, or of a label.
_OPEN = "open|ongoing|in (progress|workout|recovery)|unresolved|incomplete|pending|offen|laufend"
_CLOSED = "closed|resolved|completed?|finished"
_WORKOUT = "workout|recovery|resolution|case|status|state|is|flag"
_AT_THE_START = f"{UNIT_WORDS}|credit|card|at|start|ref|reference|obs|observation|date|before|t|m"
MAX_POOLS = 20
BOUNDS = (
    "`bounds: {from: 0}` is only a placeholder for your rule for extreme CCFs. Write {from: 0} to "
    "floor them at 0, {from: 0, to: 1} to cap them too, or none."
)


def find_amount(columns: list[Column], hints: Hints) -> Outcome | None:
    """Return the amount that the user named, or one that has estimates and no rival outcome."""
    stated = find_column(columns, hints.target, "--target") if hints.target else None
    score = find_column(columns, hints.score, "--score") if hints.score else None
    workout, is_open = _find_open_workouts(columns)
    columns = [column for column in columns if column is not workout]
    for kind in [hints.kind] if hints.kind else _likely_kinds(columns, stated, score, hints):
        if found := _target(kind, columns, stated, score):
            settings, lines = found.proposal.settings, found.proposal.to_confirm
            if workout:
                settings |= {"open": {workout.name: is_open}}
                lines.append(f"Workouts whose '{workout.name}' is {quoted(is_open)} are left out.")
            return Outcome(found.proposal, [*found.columns, *filter(None, [workout])])
    if hints.kind:
        raise InputError(f"--kind {hints.kind}: name the realised values with --target.")
    return None


def _likely_kinds(
    columns: list[Column], stated: Column | None, score: Column | None, hints: Hints
) -> list[str]:
    if hints.positive or hints.total or hints.time:
        return []
    if stated:
        is_amount = stated.cells.holds_numbers and not (stated.labels and stated.holds_counts)
        return [kind for kind in NAMES if is_amount and stated.name_has(NAMES[kind])]
    # A PD suggests a whole book, whose default flag has a name that is not known here.
    has_pd = any(column.name_has("pd") for column in columns)
    if has_pd or outcome_candidates(columns, hints) or count_pairs(columns):
        return []
    if score:
        return [kind for kind in NAMES if score.name_has(NAMES[kind])]
    return [kind for kind in NAMES if Factor.of(kind, columns).estimates]


def _target(
    kind: str, columns: list[Column], stated: Column | None, score: Column | None
) -> Outcome | None:
    factor = Factor.of(kind, [column for column in columns if column is not score])
    if not (column := stated or factor.realised or (factor.plain if score else None)):
        return _computed_ccf(columns) if kind == "ccf" else None
    name = "amount" if kind == "other" else kind.upper()
    unit, reading = _unit(column, kind)
    line = f"'{column.name}' is proposed as the realised {name}{reading}."
    return Outcome(Proposal({"amount": column.name, "kind": kind} | unit, [line]), [column])


def _computed_ccf(columns: list[Column]) -> Outcome | None:
    ead = Factor.of("ead", columns)
    owed = ead.realised or ead.plain
    limit, drawn = (
        next((c for c in columns if c.name_has_only(name, _AT_THE_START)), None)
        for name in ("limit|commitment|line", "drawn|balance|bal|outstanding|utili[sz]ed")
    )
    if not (owed and limit and drawn):
        return None
    settings = {"kind": "ccf", "ead": owed.name, "limit": limit.name, "drawn": drawn.name}
    formula = (
        f"The realised CCF is proposed as ('{owed.name}' - '{drawn.name}') / ('{limit.name}' - "
        f"'{drawn.name}'), with the last two taken before the default."
    )
    proposal = Proposal(settings | {"bounds": {"from": 0}}, [formula], [BOUNDS])
    return Outcome(proposal, [owed, limit, drawn])


def _unit(column: Column, kind: str) -> tuple[dict[str, str], str]:
    """Return the setting of an LGD's or a CCF's unit, and the phrase in which to confirm it."""
    if kind not in ("lgd", "ccf") or column.cells.has_percent_signs:
        return {}, ""
    if is_in_percent(column):
        return {"unit": "percent"}, ", in per cent"
    return {}, ", on a scale of 0 to 1"


def _find_open_workouts(columns: list[Column]) -> tuple[Column | None, list[str]]:
    """Return the column that marks the workouts that have not ended, and its labels for them."""
    for column in columns:
        labels = list(column.counts)
        found = [each for each in labels if re.fullmatch(_OPEN, " ".join(words_of(each)))]
        if found and column.name_has(_WORKOUT):
            return column, found
        for name, flag in ((_OPEN, 1), (_CLOSED, 0)):
            if tuple(map(label_key, labels)) in FLAGS and column.name_has_only(name, _WORKOUT):
                return column, [labels[flag]]
    return None, []


def estimate_models(
    columns: list[Column], score: Column | None, outcome: Outcome
) -> dict[str, Proposal]:
    """Return a model for each estimate, or raise if there is none: no amount is ever fitted."""
    kind = outcome.proposal.settings["kind"]
    factor = Factor.of(kind, columns)
    if not (found := [score] if score else factor.estimates or [*filter(None, [factor.plain])]):
        raise InputError(
            f"no column is a clear estimate of '{outcome.columns[0].name}'. Name it with --score."
        )
    is_computed = "limit" in outcome.proposal.settings
    eads = Factor.of("ead", columns).estimates if is_computed else []
    return {column.name: _estimate(column, kind, columns, eads) for column in found}


def _estimate(column: Column, kind: str, columns: list[Column], eads: list[Column]) -> Proposal:
    unit, reading = _unit(column, kind)
    settings: dict[str, Any] = {"type": "estimate", "column": column.name} | unit
    lines = [f"'{column.name}' is proposed as an estimate{reading}."]
    if pool := next((c for c in columns if c is not column and _is_pool_of(c, column)), None):
        settings["pool"] = pool.name
        lines.append(f"'{pool.name}' is proposed as its pool, as each level has one estimate.")
    if eads:
        settings["ead"] = eads[0].name
        lines.append(f"'{eads[0].name}' is proposed as its EAD, for accounts with nothing undrawn.")
    return Proposal(settings, lines)


def _is_pool_of(pool: Column, estimate: Column) -> bool:
    if not (pool.name_has(POOL_WORDS) and pool.labels and 1 < len(pool.counts) <= MAX_POOLS):
        return False
    values = estimate.cells.numbers[0]
    return all(len(np.unique(values[rows])) == 1 for rows in pool.labels.members())
