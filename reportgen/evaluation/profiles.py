"""The band table, curves and histogram of one model on a whole sample."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from reportgen.evaluation.backtests import Calibration
from reportgen.evaluation.figures import measure
from reportgen.evaluation.groups import Group
from reportgen.evaluation.subjects import Classification, Ranking
from reportgen.results.inputs import Cutoff
from reportgen.results.shapes import Band, Curve, Histogram, Profile, Reliability, Sweep, Transfer
from reportgen.stats import confusion as table
from reportgen.stats import cuts
from reportgen.stats.calibration import observed_over_expected
from reportgen.stats.confusion import confusion
from reportgen.stats.distribution import logit, middle, round_grid
from reportgen.stats.multiclass import confusion_matrix
from reportgen.stats.ranking import ks_cut
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
WIDEST_LOG_ODDS = 16


def profile_of(
    group: Group, model: str, cutoffs: list[Cutoff], classes: list[str], in_full: bool
) -> Profile:
    subject = group.subjects[model]
    shapes: dict[str, Any] = {}
    if isinstance(subject, Classification):
        shapes = _of_classes(subject, classes)
    elif group.sample.has_outcomes:
        shapes = _of_ranking(subject, [each.threshold for each in cutoffs], group.exposure(model))
        if in_full and subject.class_sizes.all():
            shapes["sweep"] = _sweep(subject, [each.threshold for each in cutoffs])
        if calibration := group.calibration(model):
            shapes |= {
                "reliability": _reliability(calibration),
                "degrees_of_freedom": calibration.degrees,
            }
    return Profile(
        model=model,
        dataset=group.sample.name,
        training=model in group.training,
        left_out=group.scores[model].left_out,
        **shapes,
    )


def _of_classes(subject: Classification, classes: list[str]) -> dict[str, Any]:
    matrix = confusion_matrix(subject.outcome, subject.predicted, len(classes), subject.design)
    curves = {
        label: _curve(one.tally, None)
        for label, one in zip(classes, subject.against_the_rest, strict=True)
        if 0 < subject.class_sizes[one.k] < subject.design.size
    }
    return {"matrix": matrix.tolist(), "class_curves": curves}


def _of_ranking(
    ranking: Ranking, thresholds: list[float], exposure: Floats | None
) -> dict[str, Any]:
    tally = ranking.tally
    shapes: dict[str, Any] = {
        "distinct_scores": len(tally.scores),
        "only_zero_and_one": len(tally.scores) == 2 and set(ranking.shown) == {0, 1},
    }
    at_stake = None
    if exposure is not None:
        shapes["without_exposure"] = float(ranking.design.cases[np.isnan(exposure)].sum())
        at_stake = tally.reweighted(np.nan_to_num(exposure) * ranking.design.weights)
        at_stake = at_stake if at_stake.tp[-1] else None
    shapes["bands"] = [_band(ranking, *ends, at_stake) for ends in pairwise(ranking.band_cuts)]
    if not ranking.class_sizes.all():
        return shapes
    return shapes | {
        "curve": _curve(tally, at_stake),
        "histogram": _histogram(ranking),
        "transfers": _transfers(ranking, thresholds),
    }


def _reliability(calibration: Calibration) -> list[Reliability]:
    parts = [calibration.forecast.part(*ends) for ends in pairwise(calibration.cuts)]
    return [
        Reliability(
            size=part.tally.total,
            positives=part.observed,
            expected=part.expected,
            expected_rate=part.expected_rate,
            rate=measure(partial(table.positive_rate, confusion(part.tally, 0))),
            ratio=measure(partial(observed_over_expected, part)),
        )
        for part in reversed(parts)
    ]


def _exposure_shares(at_stake: Tally | None, cut: Ints) -> dict[str, Any]:
    if at_stake is None:
        return {}
    return {
        "exposure": (at_stake.flagged[cut] / at_stake.total).tolist(),
        "positive_exposure": (at_stake.tp[cut] / at_stake.tp[-1]).tolist(),
    }


def _band(ranking: Ranking, start: int, stop: int, at_stake: Tally | None) -> Band:
    inside, so_far = confusion(ranking.tally, stop, start), confusion(ranking.tally, stop)
    gain = measure(partial(table.sensitivity, so_far))
    negatives = measure(partial(table.false_positive_rate, so_far))
    return Band(
        riskiest_score=ranking.shown[start],
        safest_score=ranking.shown[stop - 1],
        size=inside.count(table.FLAGGED),
        positives=inside.count(table.TP),
        rate=measure(partial(table.precision, inside)),
        lift=measure(partial(table.lift, inside)),
        depth=table.flag_rate(so_far).value,
        gain=gain,
        negatives_reached=negatives,
        gap=None if gain.value is None or negatives.value is None else gain.value - negatives.value,
        **_exposure_shares(at_stake, np.array(stop)),
    )


def _curve(tally: Tally, at_stake: Tally | None) -> Curve:
    cut = cuts.for_drawing(tally)
    positives, negatives = tally.class_totals()
    # With nobody flagged there is no precision, so the curve starts level with its first step.
    precision = tally.tp[np.maximum(cut, 1)] / tally.flagged[np.maximum(cut, 1)]
    return Curve(
        depth=_drawn(tally.flagged[cut] / tally.total),
        sensitivity=_drawn(tally.tp[cut] / positives),
        false_positive_rate=_drawn(tally.fp[cut] / negatives),
        precision=_drawn(precision),
        lift=_drawn(precision * tally.total / positives),
        ks_point=int(np.searchsorted(cut, ks_cut(tally))),
        **_exposure_shares(at_stake, cut),
    )


def _drawn(values: Floats) -> list[float]:
    rounded: list[float] = values.round(7).tolist()
    return rounded


def _bulk(ranking: Ranking) -> Ints:
    """The entries between which nearly all of each class lies."""
    tally = ranking.tally
    ends = [
        np.searchsorted(run[1:], run[-1] * np.array([0.005, 0.995])) for run in (tally.tp, tally.fp)
    ]
    return np.array([np.min(ends), np.max(ends)])


def _sweep(ranking: Ranking, thresholds: list[float]) -> Sweep:
    tally, costs = ranking.tally, ranking.config.costs
    span = [*ranking.shown[_bulk(ranking)], *thresholds]
    if ranking.scores.scale.is_probability:
        grid = round_grid(0, min(max(span), 1) if max(span) > 1e-200 else 1, 200)
    else:
        grid = round_grid(min(span), max(span), 200)
    grid = np.union1d(grid, thresholds)
    cut = ranking.cuts_at(grid)
    positives, negatives = tally.class_totals()
    tp, fp = tally.tp[cut], tally.fp[cut]
    fn, tn = positives - tp, negatives - fp
    figures: dict[str, Floats] = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    for key, (part, whole) in table.RATES.items():
        cells = np.column_stack([tp, fn, fp, tn])
        sizes = cells @ whole
        figures[key] = np.divide(
            cells @ part, sizes, out=np.full(len(cut), np.nan), where=sizes > 0
        )
    if costs:
        figures["cost"] = costs.false_negative * fn + costs.false_positive * fp
        figures["cost_per_case"] = figures["cost"] / tally.total
    listed = {key: np.where(np.isnan(v), np.array(None), v).tolist() for key, v in figures.items()}
    return Sweep(thresholds=grid.tolist(), figures=listed)


def _histogram(ranking: Ranking) -> Histogram:
    tally, scale = ranking.tally, ranking.scores.scale
    bulk = ranking.shown[_bulk(ranking)]
    # Small probabilities pile up against zero, unless they are spread out as log-odds.
    in_log_odds = scale.kind == "log_odds" or (scale.is_probability and 0 < bulk[1] <= bulk[0] < 1)
    values = ranking.shown
    if in_log_odds:
        values = tally.scores if scale.kind == "log_odds" else logit(values)
        values = values.clip(-WIDEST_LOG_ODDS, WIDEST_LOG_ODDS)
    low, high = sorted(values[_bulk(ranking)])
    if not scale.is_probability and high - low <= 50 and (values % 1 == 0).all():
        edges = np.arange(low - 0.5, high + 1)
    else:
        edges = round_grid(low, high, 40)
    # The values are in order, so each bin is a run of entries.
    ascending = slice(None, None, -scale.sign)
    ends = np.concatenate([[0], np.searchsorted(values[ascending], edges[1:-1]), [len(values)]])
    negatives, positives = (
        np.abs(np.diff(run[ascending][ends])) / run[-1] for run in (tally.fp, tally.tp)
    )
    return Histogram(
        axis="log_odds" if in_log_odds else "linear",
        edges=edges.tolist(),
        negatives=_drawn(negatives),
        positives=_drawn(positives),
        medians=(_median(ranking, tally.fp), _median(ranking, tally.tp)),
    )


def _median(ranking: Ranking, running: Floats) -> float:
    return float(ranking.shown[middle(running[1:])].mean())


def _transfers(ranking: Ranking, thresholds: list[float]) -> list[Transfer]:
    tables = [ranking.at(threshold).table for threshold in thresholds]
    own = ranking.tally.tp[-1] / ranking.tally.total
    nearby = [rate for rate in (own / 2, own, 2 * own) if rate < 1]
    others = [rate for rate in PREVALENCES if not np.isclose(rate, nearby, rtol=0.15).any()]
    return [
        Transfer(
            prevalence=rate,
            precision=[measure(partial(table.precision_at, each, rate)) for each in tables],
        )
        for rate in sorted(nearby + others)
    ]
