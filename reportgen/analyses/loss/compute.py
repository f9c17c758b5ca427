"""Each model's losses on each sample, and the doubts that the data leaves about them."""

from dataclasses import dataclass

import numpy as np

from reportgen.analyses.loss import reading
from reportgen.analyses.loss.result import MIN_DEFAULTS, LossData, LossResult
from reportgen.analyses.loss.settings import loss_of
from reportgen.document.significance import MATERIAL_RATIO
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount.reading import FAR_OUT
from reportgen.stats.amounts import Accuracy
from reportgen.stats.loss import Losses
from reportgen.stats.types import Bools

MANY_UNESTIMATED = 0.05  # of the defaults, or of the other cases
TRIFLE = 0.01  # the EAD of the open workouts, as a share of the loss


@dataclass(frozen=True, eq=False)
class Book:
    """The cases of a sample that have a PD, an estimated LGD and an estimated EAD."""

    rows: Bools  # of the sample
    losses: Losses
    data: LossData


def books(run: Run) -> dict[tuple[str, str], Book]:
    """Return the book of each model that has a PD, by sample and model."""
    return {
        (group.sample.name, model): _book(group, model)
        for group, model in run.models_with_outcomes()
        if group.scores[model].scale.has_pd
    }


def result(run: Run) -> LossResult:
    return LossResult(data=[book.data for book in run.once(books).values()])


def is_unsettled(losses: Losses) -> bool:
    at_stake = losses.total(losses.held_ead * losses.is_open)
    return at_stake > TRIFLE * abs(losses.total(losses.realised))


def is_swamped(losses: Losses) -> bool:
    """Return whether a few losses, far larger than their estimated EADs, blind the t-test."""
    paired = Accuracy(losses.realised, losses.expected, losses.design)
    return paired.is_swamped(FAR_OUT * losses.ead, MATERIAL_RATIO)


def has_few_defaults(losses: Losses) -> bool:
    """Return whether too few defaults occurred, and too few were expected, for the t-test.

    Where many were expected, their absence is evidence too.
    """
    if losses.defaulters >= MIN_DEFAULTS:
        return False
    design = losses.design
    return not design.rows or design.mean(losses.pd) * design.kish_size < MIN_DEFAULTS


def _book(group: Group, model: str) -> Book:
    sample, scores, loss = group.sample, group.scores[model], loss_of(group.config)
    every = reading.read_losses(sample, scores.pds, loss)
    # A case without an estimate leaves both sides, whether or not it defaulted.
    unestimated = scores.scored & np.isnan(every.lgd * every.ead)
    rows, cases = scores.scored & ~unestimated, sample.design.cases
    losses = every if rows.all() else every.take(rows)
    classes = every.defaulted, ~every.defaulted
    data = LossData(
        model=model,
        dataset=sample.name,
        unestimated=cases[unestimated].sum(),
        is_incomplete=any(
            cases[unestimated & each].sum() > MANY_UNESTIMATED * cases[scores.scored & each].sum()
            for each in (classes if unestimated.any() else ())
        ),
        open_workouts=losses.design.cases[losses.is_open].sum(),
        is_unsettled=is_unsettled(losses),
        is_swamped=is_swamped(losses),
        has_few_defaults=has_few_defaults(losses),
        without_default=cases[rows & reading.loses_without_default(sample, loss)].sum(),
        odd_lgds=losses.design.cases[reading.is_odd(losses.realised_lgd)].sum(),
    )
    return Book(rows, losses, data)
