"""The metrics of the causes of change."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reportgen.analyses.causes.mix import Cells, cells_of
from reportgen.analyses.causes.shift import Shift, shifts_of
from reportgen.analyses.checks.settings import ChecksConfig
from reportgen.config.schema import Config
from reportgen.errors import InputError
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, message
from reportgen.stats.causes import implied_gini


def _implied_gini(ranking: Ranking) -> float:
    """A rating with a PD on each row still ranks by grade, so each grade has its mean PD."""
    forecast = ranking.forecast
    if ranking.scores.row_pds is None:
        return implied_gini(ranking.tally, forecast.pd)
    expected = np.add.reduceat(forecast.weights * forecast.pd, forecast.score_cuts[:-1])
    return implied_gini(ranking.tally, expected / np.diff(ranking.tally.flagged))


IMPLIED: Metric[Ranking] = Metric("implied_gini", "index", "higher", _implied_gini, "scores")
GINI: list[Metric[Cells]] = [
    Metric("gini_mix_effect", "difference", "higher", lambda c: c.gini[0]),
    Metric("gini_performance_effect", "difference", "higher", lambda c: c.gini[1]),
]
WITHIN: Metric[Cells] = Metric("gini_within_effect", "difference", "higher", Cells.gini_within)
RATE: list[Metric[Cells]] = [
    Metric("rate_mix_effect", "points", "lower", lambda c: c.rate[0], "mature_outcomes"),
    Metric("rate_performance_effect", "points", "lower", lambda c: c.rate[1], "mature_outcomes"),
]
SHIFT: Metric[Shift] = Metric("score_shift", "difference", 0, lambda s: s.total, "scores")
REMAINDER: Metric[Shift] = Metric(
    "score_shift_remainder", "difference", 0, lambda s: s.remainder, "scores"
)
EFFECT: Metric[float] = Metric("score_shift_effect", "difference", 0, float, "scores")
ALL: list[Metric[Any]] = [IMPLIED, *GINI, WITHIN, *RATE, SHIFT, EFFECT, REMAINDER]


def problems(config: Config, _: dict[str, Metric[Any]]) -> Iterator[InputError]:
    for index, check in enumerate(ChecksConfig.of(config).checks):
        if check.metric == IMPLIED.key:
            yield InputError(
                "implied_gini takes the PDs to be right, so it stays high when a model decays and "
                "would give a false green. Check `gini`, or `psi` where there are no outcomes.",
                ("checks", index, "metric"),
            )


def stratum_figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    """Yield a stratum's implied Gini, which says whether its cases look alike to the model."""
    is_stratum = group.by in (each.column for each in run.config.strata)
    if is_stratum and group.has_outcomes and group.scores[model].scale.has_pd:
        ranking = group.ranking(model)
        yield from group.figures([IMPLIED], ranking, model, group.reason_to_withhold(ranking))


def figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    name = sample.sample.name
    if sample.scores[model].scale.has_pd:
        yield from sample.figures([IMPLIED], sample.ranking(model), model)
    if cells := run.once(cells_of).get((name, model)):
        yield from sample.figures([*GINI, WITHIN, *RATE], cells, model)
    if model == run.models[0].name and (shift := run.once(shifts_of).get(name)):
        yield from sample.figures([SHIFT], shift, model)
        unsplit = None if shift.method else message("reason.rows_in_engine")
        for feature in run.config.models[model].features:
            reason = None if feature in shift.effects else message("reason.in_the_remainder")
            effect = shift.effects.get(feature)
            yield from sample.figures([EFFECT], effect, model, unsplit or reason, label=feature)
        yield from sample.figures([REMAINDER], shift, model, unsplit)
