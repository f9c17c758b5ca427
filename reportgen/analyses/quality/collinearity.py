"""The variance inflation factor (VIF) of each of the first model's features."""

import math
from itertools import accumulate, pairwise

import numpy as np

from reportgen.analyses.quality.profiles import Profile
from reportgen.data.sample import Sample
from reportgen.data.source import LARGEST
from reportgen.results.figures import Measure, message
from reportgen.stats.distribution import some_rows
from reportgen.stats.quality import variance_inflation
from reportgen.stats.types import Floats

MAX_CELLS, MIN_ROWS = 2_000_000, 10_000  # a larger sample is represented by rows drawn at random
MAX_LEVELS, RARE_LEVEL = 20, 0.01  # any further or rarer levels are pooled with the commonest
MAX_TERMS, CASES_PER_TERM = 1_500, 5


def vifs(features: list[str], sample: Sample, profiled: dict[str, Profile]) -> dict[str, Measure]:
    if sample.source.is_aggregated:
        return dict.fromkeys(features, _undefined("reason.rows_in_engine"))
    readable = {name: profiled[name] for name in features if name in profiled}
    width = sum(1 if each.is_numeric else MAX_LEVELS // 4 for each in readable.values())
    most = max(MAX_CELLS // max(width, 1), MIN_ROWS)
    part = sample.take(some_rows(sample.design.rows, most)) if sample.design.rows > most else sample
    terms = {name: _terms(name, part, each.is_numeric) for name, each in readable.items()}
    found = _of_terms({name: x for name, x in terms.items() if _varies(x)}, part)
    if part is not sample:
        drawn = message("reason.rows_drawn", size=f"{most:,}")
        found = {n: m.model_copy(update={"reason": m.reason or drawn}) for n, m in found.items()}
    return {name: found.get(name, _undefined("reason.no_variation")) for name in features}


def _terms(feature: str, sample: Sample, is_numeric: bool) -> Floats:
    """Return a row for a number, or one for each level but the commonest. A gap is NaN."""
    if is_numeric:
        values = sample.source.columns[feature][sample.rows]
        return np.where(np.abs(values) <= LARGEST, values, np.nan)[None]
    labels = sample.labels(feature)
    sizes = labels.sizes(sample.design.weight)
    common = np.argsort(-sizes, kind="stable")[1:MAX_LEVELS]
    common = common[sizes[common] >= RARE_LEVEL * sizes.sum()]
    return np.where(labels.codes < 0, np.nan, labels.codes == common[:, None])


def _varies(terms: Floats) -> bool:
    return bool(terms.size and np.fmax.reduce(terms[0]) > np.fmin.reduce(terms[0]))


def _of_terms(terms: dict[str, Floats], sample: Sample) -> dict[str, Measure]:
    """Use the rows that have every feature. If most lack one, fill each gap with the mean."""
    if not terms:
        return {}
    if sum(map(len, terms.values())) > MAX_TERMS:
        return dict.fromkeys(terms, _undefined("reason.too_many_terms"))
    design, remark = sample.design, None
    complete = ~np.logical_or.reduce([np.isnan(x[0]) for x in terms.values()])
    if design.cases[complete].sum() < design.size / 2:
        terms = {name: _filled(x, design.weights) for name, x in terms.items()}
        remark = message("reason.gaps_filled")
    elif not complete.all():
        design = design.take(complete)
        terms = {name: x[:, complete] for name, x in terms.items()}
    varying = {name: np.ptp(x, axis=1) > 0 for name, x in terms.items()}
    terms = {name: terms[name][rows] for name, rows in varying.items() if rows.any()}
    ends = [0, *accumulate(map(len, terms.values()))]
    if not terms or design.size < CASES_PER_TERM * ends[-1]:
        return dict.fromkeys(terms, _undefined("reason.too_few_cases"))
    inputs = [slice(*each) for each in pairwise(ends)]
    factors = variance_inflation(np.concatenate([*terms.values()]).T, design.weights, inputs)
    dependent = _undefined("reason.exactly_dependent")
    return {
        name: dependent if math.isinf(factor) else Measure(value=factor, reason=remark)
        for name, factor in zip(terms, factors, strict=True)
    }


def _filled(terms: Floats, weights: Floats) -> Floats:
    known = ~np.isnan(terms[0])
    return np.where(known, terms, np.average(terms[:, known], 1, weights[known])[:, None])


def _undefined(code: str) -> Measure:
    return Measure(value=None, reason=message(code))
