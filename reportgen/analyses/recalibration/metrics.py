"""The metrics of recalibration."""

from collections.abc import Iterator

from reportgen.analyses.recalibration import compute
from reportgen.analyses.recalibration.result import Change
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, message

SHIFT: Metric[Ranking] = Metric(
    "recalibration_shift", "difference", 0, lambda r: r.forecast.level.estimate(), "mature_outcomes"
)
PROPOSED_PD: Metric[Change] = Metric("proposed_pd", "percent", "lower", lambda c: c.pds[1])


def figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    scale = sample.scores[model].scale
    if not (sample.has_outcomes and scale.has_pd):
        return
    ranking = sample.ranking(model)
    yield from sample.figures([SHIFT], ranking, model, sample.reason_to_withhold(ranking))
    found = run.once(compute.result)
    if found.proposal and (found.model, found.dataset) == (model, sample.sample.name):
        yield from sample.figures([PROPOSED_PD], found.proposal.whole, model)
        for grade in found.proposal.groups if scale.grades else ():
            reason = None if grade.size else message("reason.empty_grade")
            within = ((grade_column(run.config), grade.name),)
            yield from sample.figures([PROPOSED_PD], grade, model, reason, within)
