"""Decision boundaries of two-feature models, over outlines of where each class lies."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from reportgen.analyses.models.result import SHARES, Boundary, BoundaryPlot, ModelsResult, Outline
from reportgen.config.models import Knn
from reportgen.data.sample import Sample
from reportgen.data.source_column import Labels
from reportgen.data.strata import levels_of, strata_of
from reportgen.evaluation.run import Run
from reportgen.models.fitting import FittedModel
from reportgen.stats.distribution import level_enclosing, logit, median, round_grid, smoothed
from reportgen.stats.types import Floats

CELLS = 80
MIN_OUTLINED = 10  # an outline round fewer cases would point at them
MAX_PANELS = 6  # for one pair of features and one column of strata

FeaturePair = tuple[str, str, str]  # x, y, and the column whose levels get a panel each


def result(run: Run) -> ModelsResult:
    by_pair: dict[FeaturePair, dict[str, FittedModel]] = {}
    for name, model in ((each.name, each.fitted) for each in run.models if each.fitted):
        numbers = [column for column in model.spec.features if column in model.numeric]
        labels = [column for column in model.spec.inputs if column not in model.numeric]
        # The boundary of so few neighbours draws an island round each unusual borrower.
        if isinstance(model.spec, Knn) and model.spec.k < run.data.training.min_group:
            continue
        has_decision = run.cutoffs[name].cutoffs or model.classes > 2
        if len(numbers) == 2 and len(labels) <= 1 and has_decision:
            x, y = next((p[:2] for p in by_pair if set(p[:2]) == set(numbers)), numbers)
            strata = [each.column for each in run.config.strata[:1] if each.column not in numbers]
            for by in labels or ["", *strata]:
                by_pair.setdefault((x, y, by), {})[name] = model
    plots = [
        _panel(run, pair, group, part, models)
        for pair, models in by_pair.items()
        for group, part in _parts(run, pair, models)
    ]
    return ModelsResult(boundary_plots=plots)


def _parts(run: Run, pair: FeaturePair, models: dict[str, FittedModel]) -> list[tuple[str, Sample]]:
    """Return the level and the training rows of each panel."""
    (x, y, by), sample = pair, run.data.training
    sample = sample.take(~np.isnan(sample.numbers(x) + sample.numbers(y)))
    if not sample.design.rows:  # boosting can be fitted where no row has both
        return []
    if not by:
        return [("", sample)]
    if any(by in model.spec.inputs for model in models.values()):
        groups = levels_of(sample, by, ())
    else:
        groups = strata_of(sample, run.config.strata[0], ("strata", 0)).groups
    if len(groups.levels) > MAX_PANELS:
        return []
    parts = zip(groups.levels, map(sample.take, groups.members()), strict=True)
    return [(level, part) for level, part in parts if _can_be_outlined(part)]


def _can_be_outlined(sample: Sample) -> bool:
    return sample.design.borrowers >= max(MIN_OUTLINED, sample.min_group)


def _panel(
    run: Run, pair: FeaturePair, group: str, sample: Sample, models: dict[str, FittedModel]
) -> BoundaryPlot:
    x, y, by = pair
    xs, ys = _axis(sample, x), _axis(sample, y)
    median_y = median(sample.numbers(y), sample.design.weight)
    boundaries = []
    for name, model in models.items():
        threshold = next((each.threshold for each in run.cutoffs[name].cutoffs), None)
        margins = _margins(model, pair, group, xs, np.append(ys, median_y), threshold)
        paths = [path for margin in margins for path in _contour(xs, ys, margin[:-1], 0)]
        at = _lone_crossing(xs, margins[0][-1]) if len(margins) == 1 else None
        boundaries.append(Boundary(model=name, threshold=threshold, paths=paths, x_at_median_y=at))
    outlines = [o for k in np.unique(sample.outcome) for o in _outlines(sample, pair, k, xs, ys)]
    return BoundaryPlot(
        x=x,
        y=y,
        by=by,
        group=group,
        x_range=(xs[0], xs[-1]),
        y_range=(ys[0], ys[-1]),
        median_y=median_y,
        outlines=outlines,
        boundaries=boundaries,
    )


def _axis(sample: Sample, column: str) -> Floats:
    """Return a grid over a round range that holds the middle 98% of every class."""
    values, weights = sample.numbers(column), sample.design.weight
    ends = []
    for rows in (sample.outcome == k for k in np.unique(sample.outcome)):
        own = None if weights is None else weights[rows]
        ends.append(np.quantile(values[rows], [0.01, 0.99], weights=own, method="inverted_cdf"))
    low, high = float(np.min(ends)), float(np.max(ends))
    grid = round_grid(low - (high - low) / 12, high + (high - low) / 12, 40)
    return np.linspace(grid[0], grid[-1], CELLS)


def _margins(
    model: FittedModel, pair: FeaturePair, group: str, xs: Floats, ys: Floats, cutoff: float | None
) -> list[Floats]:
    """Return surfaces over the grid that pass through zero where the decision changes."""
    x, y, by = pair
    fit = model.fits[group if model.spec.fit_by else ""]
    across, up = (values.ravel() for values in np.meshgrid(xs, ys))
    features: dict[str, Floats | Labels] = {x: across, y: up}
    if by in model.spec.features:
        features[by] = Labels(np.zeros(len(up), int), (group,))
    risk = fit.risk(features.__getitem__, len(up)).reshape(len(ys), len(xs), -1)
    if cutoff is None:
        return [risk[..., k] - np.delete(risk, k, 2).max(axis=2) for k in range(model.classes)]
    level = np.array(min(max(cutoff, 0.0), 1.0))
    if fit.estimator.scale.kind == "log_odds":
        level = logit(level).clip(-1e6, 1e6)
    return [risk[..., 0] - level]


def _lone_crossing(xs: Floats, margin: Floats) -> float | None:
    (crossings,) = np.nonzero(np.diff(margin >= 0))
    if len(crossings) != 1:
        return None
    before, after = margin[crossings[0]], margin[crossings[0] + 1]
    return float(xs[crossings[0]] + (xs[1] - xs[0]) * before / (before - after))


def _outlines(sample: Sample, pair: FeaturePair, k: int, xs: Floats, ys: Floats) -> list[Outline]:
    members = sample.take(sample.outcome == k)
    if not _can_be_outlined(members):
        return []
    cells = [
        np.rint((members.numbers(column) - axis[0]) / (axis[1] - axis[0])).clip(-1, CELLS)
        for column, axis in ((pair[1], ys), (pair[0], xs))
    ]
    inside = np.logical_and.reduce([(cell >= 0) & (cell < CELLS) for cell in cells])
    weights = members.design.weights
    place = (cells[0] * CELLS + cells[1])[inside].astype(int)
    counts = np.bincount(place, weights[inside], CELLS**2).astype(float).reshape(CELLS, CELLS)
    # Scott's rule, and never so narrow that the cells show.
    spreads = (np.sqrt(np.cov(cell, aweights=weights, ddof=0)) for cell in cells)
    up, across = (max(float(s) * members.design.size ** (-1 / 6), 1.5) for s in spreads)
    density = smoothed(counts, (up, across))
    # A rim of zeros closes the outlines that run off the grid.
    xs, ys = (np.pad(axis, 1, "reflect", reflect_type="odd") for axis in (xs, ys))
    paths = {s: _contour(xs, ys, np.pad(density, 1), level_enclosing(density, s)) for s in SHARES}
    return [Outline(label=k, share=share, paths=paths[share]) for share in SHARES]


def _contour(xs: Floats, ys: Floats, heights: Floats, level: float) -> list[Any]:
    digits = 3 - int(np.log10(min(np.ptp(xs), np.ptp(ys))) // 1)
    lines: Any = contour_generator(xs, ys, heights).lines(level)
    return [line.round(digits).tolist() for line in lines]
