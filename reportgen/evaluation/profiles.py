"""The band table, curves and histogram of one model on a whole sample.

They all cut the ranking at the same steps, of `min_group` borrowers or more, so that subtracting
one from another leaves nobody alone. Only a cutoff that the config names can fall in between.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from reportgen.evaluation.backtests import Calibration
from reportgen.evaluation.figures import measure
from reportgen.evaluation.groups import Group
from reportgen.evaluation.limits import FEWEST_FOR_A_LEAK
from reportgen.evaluation.subjects import Classification, Ranking
from reportgen.models.scores import cases_by_column
from reportgen.results.inputs import Cutoff
from reportgen.results.shapes import Band, Curve, Histogram, Profile, Reliability, Sweep, Transfer
from reportgen.stats import confusion as table
from reportgen.stats import cuts
from reportgen.stats.calibration import observed_over_expected
from reportgen.stats.confusion import confusion
from reportgen.stats.distribution import logit, middle, round_grid, to_digits
from reportgen.stats.headcount import Headcount, Steps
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
    sample, scores, shapes = group.sample, group.scores[model], {}
    if sample.has_outcomes and isinstance(subject, Classification):
        shapes = _of_classes(subject, classes)
    elif sample.has_outcomes:
        shapes = _of_ranking(group, model, [cutoff.threshold for cutoff in cutoffs], in_full)
        unscored = sample.take(~scores.scored)
        if unscored.design.borrowers >= sample.min_group:
            shapes["left_out_positives"] = float(unscored.design.class_sizes(unscored.outcome)[1])
    return Profile(
        model=model,
        dataset=sample.name,
        training=model in group.training,
        left_out=cases_by_column(scores.lacks, sample.design),
        **shapes,
    )


def _of_classes(subject: Classification, classes: list[str]) -> dict[str, Any]:
    matrix = confusion_matrix(subject.outcome, subject.predicted, len(classes), subject.design)
    fewest = subject.config.report.min_group
    curves = {
        label: _curve(one.tally, Steps(Headcount.of_tally(one.tally, fewest)))
        for label, one in zip(classes, subject.against_the_rest, strict=True)
        if 0 < subject.class_sizes[one.k] < subject.design.size
    }
    return {"matrix": matrix.tolist(), "class_curves": curves}


def _of_ranking(group: Group, model: str, thresholds: list[float], in_full: bool) -> dict[str, Any]:
    ranking, exposure = group.ranking(model), group.exposure(model)
    tally, steps = ranking.tally, ranking.steps()
    steps.keep_clear_of(map(ranking.cut_at, thresholds))
    shapes: dict[str, Any] = {
        "distinct_scores": len(tally.scores),
        "only_zero_and_one": len(tally.scores) == 2 and set(ranking.shown) == {0, 1},
    }
    if not group.config.target.in_default:
        shapes["all_positive_at_the_top"] = _like_a_default_grade(ranking, steps)
    if calibration := group.calibration(model):
        shapes["reliability"] = _reliability(calibration, steps)
        shapes["degrees_of_freedom"] = calibration.degrees
    at_stake = None
    if exposure is not None:
        shapes["without_exposure"] = float(ranking.design.cases[np.isnan(exposure)].sum())
        at_stake = _AtStake.of(ranking, exposure)
    shapes["bands"] = [_band(ranking, *ends, at_stake) for ends in pairwise(ranking.band_cuts)]
    if not ranking.class_sizes.all():
        return shapes
    shapes["histogram"] = _histogram(ranking, steps)
    if in_full:
        shapes["sweep"] = _sweep(ranking, thresholds, steps)
    return shapes | {
        "curve": _curve(tally, steps, at_stake),
        "transfers": _transfers(ranking, thresholds),
    }


def _like_a_default_grade(ranking: Ranking, steps: Steps) -> float:
    """The cases at the riskiest score, if all are positive and most of those next to it are not."""
    tally = ranking.tally
    if len(tally.scores) < 3 or tally.negatives[0]:
        return 0
    cases = ranking.headcount.size(0)
    following = min(int(np.searchsorted(tally.flagged, 2 * tally.positives[0])), len(tally.scores))
    stands_apart = tally.fp[following] > tally.tp[following] - tally.tp[1]
    return cases if cases >= FEWEST_FOR_A_LEAK and stands_apart and steps.admits(1) else 0


@dataclass(frozen=True)
class _AtStake:
    """The ranking by exposure, in wider steps: one with a lone default would give its size."""

    tally: Tally
    steps: Steps

    @classmethod
    def of(cls, ranking: Ranking, exposure: Floats) -> "_AtStake | None":
        rows, fewest = ranking.tally.rows, ranking.config.report.min_group
        assert rows
        entries = len(ranking.tally.scores)
        by_class = [
            Headcount.of_rows(rows.entry, entries, rows.design, fewest, (exposure > 0) & members)
            for members in (rows.outcome, ~rows.outcome)
        ]
        tally = ranking.tally.reweighted(np.nan_to_num(exposure) * ranking.design.weights)
        if not tally.tp[-1] or any(each.too_few([(0, entries)]) for each in by_class):
            return None
        return cls(tally, Steps(*by_class))

    def shares(self, cut: Ints) -> dict[str, Any]:
        return {
            "exposure": (self.tally.flagged[cut] / self.tally.total).tolist(),
            "positive_exposure": (self.tally.tp[cut] / self.tally.tp[-1]).tolist(),
        }


def _reliability(calibration: Calibration, steps: Steps) -> list[Reliability]:
    parts = [calibration.forecast.part(*ends) for ends in pairwise(steps.moved(calibration.cuts))]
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


def _band(ranking: Ranking, start: int, stop: int, at_stake: _AtStake | None) -> Band:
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
        **(at_stake.shares(np.array(stop)) if at_stake and at_stake.steps.admits(stop) else {}),
    )


def _curve(tally: Tally, steps: Steps, at_stake: _AtStake | None = None) -> Curve:
    cut = steps.moved(np.append(ks_cut(tally), cuts.for_drawing(tally)))
    positives, negatives = tally.class_totals()
    # With nobody flagged there is no precision, so the curve starts level with its first step.
    precision = tally.tp[np.maximum(cut, cut[1])] / tally.flagged[np.maximum(cut, cut[1])]
    return Curve(
        depth=_drawn(tally.flagged[cut] / tally.total),
        sensitivity=_drawn(tally.tp[cut] / positives),
        false_positive_rate=_drawn(tally.fp[cut] / negatives),
        precision=_drawn(precision),
        lift=_drawn(precision * tally.total / positives),
        ks_point=int(np.abs(tally.tp[cut] * negatives - tally.fp[cut] * positives).argmax()),
        **(at_stake.shares(at_stake.steps.moved(cut)) if at_stake else {}),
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


def _sweep(ranking: Ranking, thresholds: list[float], steps: Steps) -> Sweep:
    tally, costs = ranking.tally, ranking.config.costs
    span = [*ranking.shown[_bulk(ranking)], *thresholds]
    if ranking.scores.scale.is_probability:
        grid = round_grid(0, min(max(span), 1) if max(span) > 1e-200 else 1, 200)
    else:
        grid = round_grid(min(span), max(span), 200)
    grid = np.union1d(grid, thresholds)
    # The cutoffs are always on the slider, so here it is their neighbours that give way.
    beside_cutoffs = Steps(ranking.headcount)
    beside_cutoffs.insist_on(map(ranking.cut_at, thresholds))
    fits = steps.admitted(ranking.cuts_at(grid)) & beside_cutoffs.admitted(ranking.cuts_at(grid))
    grid = grid[fits | np.isin(grid, thresholds)]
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


def _histogram(ranking: Ranking, steps: Steps) -> Histogram:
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
    kept = steps.admitted(ends if scale.sign < 0 else len(values) - ends)
    edges, ends = edges[kept], ends[kept]
    negatives, positives = (
        np.abs(np.diff(run[ascending][ends])) / run[-1] for run in (tally.fp, tally.tp)
    )
    return Histogram(
        axis="log_odds" if in_log_odds else "linear",
        edges=edges.tolist(),
        negatives=_drawn(negatives),
        positives=_drawn(positives),
        medians=_medians(ranking),
    )


def _medians(ranking: Ranking) -> tuple[float, float] | None:
    """Of the negatives and the positives. In full, each would be one borrower's own score."""
    tally, fewest = ranking.tally, ranking.config.report.min_group
    if min(design.borrowers for design in tally.class_designs) < fewest:
        return None
    low, high = (float(ranking.shown[middle(run[1:])].mean()) for run in (tally.fp, tally.tp))
    return (low, high) if fewest == 1 else (to_digits(low, 3), to_digits(high, 3))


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
