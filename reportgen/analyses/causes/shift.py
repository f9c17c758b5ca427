"""The shift in the first model's mean score, and each feature's part in it."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.causes.result import Method, Unit
from reportgen.analyses.features.binning import binned_features
from reportgen.data.sample import Sample
from reportgen.evaluation.bins import Binned
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.models.fitting import Fit, values_in
from reportgen.models.scores import Scores
from reportgen.stats.causes import bin_effects, mean_of
from reportgen.stats.design import MIN_CLUSTERS
from reportgen.stats.distribution import logit, some_rows
from reportgen.stats.estimate import Estimate, normal
from reportgen.stats.forecast import NEAR_CERTAIN
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

# The regression reads at most this many rows of each sample, features and bins.
MAX_ROWS, MAX_FEATURES, MAX_BINS = 50_000, 40, 1_500


@dataclass(frozen=True)
class Shift:
    unit: Unit
    total: Estimate
    method: Method | None
    effects: dict[str, float]  # by feature. One that is left out counts in the remainder

    @property
    def remainder(self) -> float:
        return round(self.total.value - sum(self.effects.values()), 12) + 0.0

    @property
    def shares(self) -> dict[str, float]:
        """Each feature's share, the largest first. A shift that may be chance has none."""
        low, high = self.total.low, self.total.high
        if low is None or high is None or low <= 0 <= high:
            return {}
        shares = {feature: effect / self.total.value for feature, effect in self.effects.items()}
        return dict(sorted(shares.items(), key=lambda each: -each[1]))


def shifts_of(run: Run) -> dict[str, Shift]:
    """Return each later sample's shift. A scorecard's is told in points, in its own section."""
    name, spec = next(iter(run.config.models.items()))
    if not (baseline := run.baseline) or not spec.features or spec.type == "scorecard":
        return {}
    later = {dataset: each for dataset, each in run.samples.items() if each is not baseline}
    pairs = {dataset: [baseline.population, each.population] for dataset, each in later.items()}
    return {dataset: _shift(run, name, pair) for dataset, pair in pairs.items()}


def _shift(run: Run, model: str, pair: list[Group]) -> Shift:
    before, now = (mean_of(*_counted(each, model)) for each in pair)
    is_small = min(each.subjects[model].design.borrowers for each in pair) < MIN_CLUSTERS
    total = normal(now.value - before.value, np.nan if is_small else now.variance + before.variance)
    unit, fitted = _unit(pair[0].scores[model]), run.models[0].fitted
    if any(each.sample.source.is_aggregated for each in pair):
        return Shift(unit, total, None, {})
    if fitted and (fit := fitted.fits.get("")) and fit.estimator.coefficients is not None:
        samples = [each.sample.take(each.scores[model].scored) for each in pair]
        return Shift(unit, total, "coefficients", _by_coefficients(fit, samples))
    return Shift(unit, total, "regression", _by_regression(run, model, pair))


def _unit(scores: Scores) -> Unit:
    if scores.scale.is_probability or scores.row_pds is not None:
        return "log_odds"
    return "grades" if scores.scale.grades and not scores.scale.has_master_scale else "points"


def _in_its_unit(scores: Scores) -> Floats:
    """Return the log-odds of PDs, or else the model's own points or the number of the grade."""
    if scores.scale.kind == "log_odds":
        return scores.risk
    if _unit(scores) != "log_odds":
        return scores.scale.shown(scores.risk)
    pds = scores.risk if scores.row_pds is None else scores.row_pds
    return logit(pds.clip(NEAR_CERTAIN, 1 - NEAR_CERTAIN))


def _counted(group: Group, model: str) -> tuple[Tally, Floats]:
    """Return a tally of the group, and the score of each entry in its unit."""
    ranking = group.ranking(model)
    if ranking.scores.row_pds is None:
        return ranking.tally, _in_its_unit(Scores(ranking.tally.scores, ranking.scores.scale))
    forecast = ranking.forecast
    return forecast.tally, _in_its_unit(replace(ranking.scores, row_pds=forecast.pd))


def _by_coefficients(fit: Fit, samples: list[Sample]) -> dict[str, float]:
    """Return each coefficient times the change in its term's mean, summed by feature.

    An interaction is shared equally among its features.
    """
    assert fit.estimator.coefficients is not None
    encoding, effects = fit.encoding, dict[str, float]()
    by_features: dict[tuple[str, ...], list[int]] = {}
    for index, term in enumerate(encoding.terms):
        by_features.setdefault(tuple(factor.feature for factor in term), []).append(index)
    for names, terms in by_features.items():
        own, means = replace(encoding, terms=[encoding.terms[k] for k in terms]), []
        for each in samples:
            matrix = own.matrix(values_in(each, own.levels), len(each.rows))
            means.append(np.average(matrix, 0, each.design.weight))
        effect = float(fit.estimator.coefficients[1:][terms] @ (means[1] - means[0]))
        effects |= {name: effects.get(name, 0) + effect / len(names) for name in names}
    rare = (term for term, is_rare in zip(encoding.terms, fit.rare_terms, strict=True) if is_rare)
    return _without(effects, {factor.feature for term in rare for factor in term})


def _without(effects: dict[str, float], hidden: set[str]) -> dict[str, float]:
    """Drop the features whose effect would give away a withheld coefficient.

    The smallest of the others goes too, or the remainder would give it away instead.
    """
    shown = {name: effect for name, effect in effects.items() if name not in hidden}
    if len(hidden) == 1 and shown:
        del shown[min(shown, key=lambda name: abs(shown[name]))]
    return shown


def _by_regression(run: Run, model: str, pair: list[Group]) -> dict[str, float]:
    """Return each bin's effect on the score times the change in its share, summed by feature."""
    by_sample = run.once(binned_features).by_sample
    before, now = (by_sample[each.sample.name] for each in pair)
    if not (names := _most_drifted(run.config.models[model].features, now)):
        return {}
    scored = [np.flatnonzero(each.scores[model].scored) for each in pair]
    rows = [each[some_rows(len(each), MAX_ROWS)] for each in scored]
    samples = [each.sample.take(own) for each, own in zip(pair, rows, strict=True)]
    scores = [each.scores[model].take(own) for each, own in zip(pair, rows, strict=True)]
    by_bin = bin_effects(
        np.concatenate(list(map(_in_its_unit, scores))),
        np.concatenate([each.design.weights / each.design.weights.sum() for each in samples]),
        np.repeat([0, 1], list(map(len, rows))),
        [np.concatenate([_places(now[name], each) for each in samples]) for name in names],
        [len(now[name].bins) for name in names],
    )
    unscored = [each.sample.take(np.flatnonzero(~each.scores[model].scored)) for each in pair]
    return {
        name: float(own @ (_shares(now[name], unscored[1]) - _shares(before[name], unscored[0])))
        for name, own in zip(names, by_bin, strict=True)
    }


def _most_drifted(features: list[str], binned: dict[str, Binned]) -> list[str]:
    """Return as many features as the regression can take, those with the highest CSI first."""
    csi = {name: psi.terms.sum() for name in features if (b := binned.get(name)) and (psi := b.psi)}
    names = sorted(csi, key=lambda name: -csi[name])[:MAX_FEATURES]
    return names[: int((np.cumsum([len(binned[name].bins) for name in names]) <= MAX_BINS).sum())]


def _places(binned: Binned, sample: Sample) -> Ints:
    assert binned.places
    return binned.places(sample).astype(int)


def _shares(binned: Binned, unscored: Sample) -> Floats:
    """Return each bin's share of the cases that have a score."""
    weights = binned.bin_weights.weights
    weights = weights - np.bincount(_places(binned, unscored), unscored.design.weight, len(weights))
    return np.asarray(weights / weights.sum())
