"""The metrics of overrides."""

from collections.abc import Iterator
from typing import Any

from reportgen.analyses.overrides.compute import Moved, Overrides, column_of
from reportgen.analyses.overrides.result import DIRECTIONS
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric, p_value_at
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, Message, message, revealing_too_few
from reportgen.stats.confusion import confusion, positive_rate
from reportgen.stats.ranking import auc
from reportgen.stats.types import Floats

# fmt: off
HOW_OFTEN: list[Metric[Overrides]] = [
    Metric("override_rate", "percent", "lower", Overrides.rate, "scores"),
    Metric("upgrades", "count", "lower", lambda o: o.cases(o.notches < 0), "scores"),
    Metric("downgrades", "count", "lower", lambda o: o.cases(o.notches > 0), "scores"),
    Metric("override_notches", "ratio", "lower", Overrides.mean_notches, "scores"),
]
BY_EXPOSURE: Metric[tuple[Overrides, Floats]] = Metric(
    "override_exposure_rate", "percent", "lower", lambda pair: Overrides.rate_by(*pair)
)
RANKING: list[Metric[Overrides]] = [
    Metric("auc_before_override", "index", "higher", lambda o: auc(o.tally_before)),
    Metric("override_auc_gain", "difference", "higher", lambda o: o.gain.estimate()),
    Metric("override_auc_gain_p", "p", "higher", lambda o: o.gain.p_value()),
]
OUTCOMES: list[Metric[Moved]] = [
    Metric("override_positives", "count", "lower", lambda m: float(m.ranking.class_sizes[1])),
    Metric("override_default_rate", "percent", "lower",
           lambda m: positive_rate(confusion(m.ranking.tally, 0)), "mature_outcomes"),
]
AGAINST_PDS: list[Metric[Moved]] = [
    Metric("override_pd_before", "percent", "lower", Moved.pd_before),
    Metric("override_pd_after", "percent", "lower", lambda m: m.ranking.forecast.expected_rate),
    Metric("override_pd_too_low_p", "p", "higher",
           lambda m: p_value_at(m.calibration.at_least_p(), not m.ranking.design.independent),
           "mature_outcomes"),
]
# fmt: on
ALL: list[Metric[Any]] = [*HOW_OFTEN, BY_EXPOSURE, *RANKING, *OUTCOMES, *AGAINST_PDS]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if not (column := column_of(run.config, model)):
        return
    overrides = Overrides.of(group, model, column)
    unrecorded = None if overrides.is_recorded else message("reason.no_grade_before_override")
    yield from group.figures(HOW_OFTEN, overrides, model, unrecorded)
    if not group.has_outcomes:
        return
    few = revealing_too_few(run.config.report.min_group)
    # After a single override, the sign of the gain would be that borrower's outcome.
    reason = unrecorded or (few if overrides.reveals_few(overrides.overridden) else None)
    if (exposure := group.exposure(model)) is not None:
        yield from group.figures([BY_EXPOSURE], (overrides, exposure), model, reason)
    yield from group.figures(RANKING, overrides, model, reason)
    yield from _how_they_fared(group, model, overrides, reason, few)


def _how_they_fared(
    group: Group, model: str, overrides: Overrides, reason: Message | None, few: Message
) -> Iterator[Figure]:
    """The cases that kept their grade have no figures, so a small direction hides among them."""
    metrics = OUTCOMES + AGAINST_PDS * group.scores[model].scale.has_pd
    for label, sign in zip(DIRECTIONS, (-1, 1), strict=True):
        chosen = sign * overrides.notches > 0
        own = few if overrides.reveals_few(chosen) else None
        own = own if chosen.any() else message("reason.no_cases")
        moved = Moved(overrides, chosen)
        yield from group.figures(metrics, moved, model, reason or own, label=label)
