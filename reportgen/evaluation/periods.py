"""A model's ranking on part of a sample's time: several periods together, or chosen rows."""

import numpy as np

from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.models.scores import Scores
from reportgen.stats.types import Ints


def date_column(whole: Group) -> str:
    """Return the column of a sample's periods, or "" if it has no periods with outcomes."""
    dates = whole.config.columns.date
    return dates.column if dates and whole.has_outcomes and dates.column in whole.strata else ""


def rows_in(whole: Group, periods: list[str]) -> Ints:
    return np.concatenate([whole.partitions[date_column(whole)][name] for name in periods])


def rankings_on(whole: Group, model: str, parts: dict[str, Ints]) -> dict[str, Ranking]:
    """Return a model's ranking of each of these sets of rows, which their dates must decide."""
    return whole.backend.rankings(whole, model, date_column(whole), parts) if parts else {}


def ranking_in(whole: Group, model: str, periods: list[str]) -> Ranking:
    """Return a model's ranking of the mature cases of these periods, taken together."""
    if whole.config.counts_every_value or not whole.sample.source.is_aggregated:
        return rankings_on(whole, model, {"": rows_in(whole, periods)})[""]
    parts = [whole.stratum(date_column(whole), name).ranking(model) for name in periods]
    outcome = np.concatenate([each.outcome for each in parts])
    scores = Scores(np.concatenate([each.scores.risk for each in parts]), parts[0].scores.scale)
    design = parts[0].design.followed_by([each.design for each in parts[1:]])
    return Ranking(outcome, scores, design, whole.config, is_whole=False)
