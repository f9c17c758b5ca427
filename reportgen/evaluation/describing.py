"""Describing the inputs: sources, samples, features and fits."""

import math
from pathlib import PurePath

import numpy as np

from reportgen.config.models import Fitted, Grade, Logistic, Score
from reportgen.config.schema import Config
from reportgen.data import filters
from reportgen.data.loading import Data, Intake
from reportgen.data.readers.frames import IN_MEMORY
from reportgen.data.sample import Sample
from reportgen.data.strata import pooled
from reportgen.evaluation.cutoffs import Settled
from reportgen.evaluation.groups import grade_column
from reportgen.evaluation.record import recorded_report
from reportgen.models.estimator import INTERCEPT
from reportgen.models.fitting import Fit
from reportgen.models.scoring import ScoredModel
from reportgen.results import inputs
from reportgen.results.whole import Setup
from reportgen.stats.design import bessel
from reportgen.stats.distribution import median
from reportgen.stats.estimate import two_sided_p


def setup(config: Config, data: Data, logo: str | None) -> Setup:
    columns, split, costs = config.columns, config.split, config.costs
    return Setup(
        report=recorded_report(config),
        logo=logo,
        target=config.target.inputs[-1],
        classes=data.classes,
        grouped=config.target.total is not None,
        weight=columns.weight.column if columns.weight else None,
        weight_kind=columns.weight.kind if columns.weight else None,
        id=columns.id,
        exposure=columns.exposure,
        strata=[stratum.column for stratum in config.strata],
        date=columns.date.column if columns.date else None,
        period=data.period,
        grade_column=grade_column(config),
        asset_correlation=config.asset_correlation,
        empty_bin_floor=config.stability.floor,
        held_out=split.test if split else None,
        folds=split.folds if split else None,
        seed=split.seed if split else None,
        flag_when=config.flag_when,
        bands=config.bands,
        costs=(costs.false_negative, costs.false_positive) if costs else None,
    )


def source(intake: Intake, config: Config) -> inputs.SourceInfo:
    name, read = intake.sample.name, intake.sample.source
    file = (
        inputs.DATAFRAME
        if read.read_as == IN_MEMORY
        else PurePath(config.datasets[name].path or "").name
    )
    sha256, engine = read.sha256, None
    if ledger := read.ledger:
        file, sha256 = ledger.title, ledger.fingerprint
        engine = inputs.EngineUse.model_validate(ledger, from_attributes=True)
    return inputs.SourceInfo(
        dataset=name,
        file=file,
        engine=engine,
        read_as=read.read_as,
        column_notes={
            c: sorted(cells.notes) for c, cells in sorted(read.columns.items()) if cells.notes
        },
        sha256=sha256,
        where=filters.describe(config.datasets[name]),
        rows_read=read.count(),
        left_out=intake.left_out,
        rows_used=read.count(intake.sample.rows),
    )


def sample(each: Sample, data: Data, config: Config) -> inputs.SampleInfo:
    design, classes = each.design, len(data.classes)
    weights = np.bincount(each.outcome, design.weight, classes)
    sizes = design.class_sizes(each.outcome, classes)
    return inputs.SampleInfo(
        name=each.name,
        role=each.role,
        size=design.size,
        class_sizes=sizes.tolist() if each.has_outcomes else [],
        class_shares=(weights / weights.sum()).tolist() if each.has_outcomes else [],
        borrowers=None if design.cluster is None else int(design.cluster.max()) + 1,
        class_borrowers=[
            len(np.unique(design.cluster[each.outcome == k]))
            for k in range(classes)
            if design.cluster is not None and each.has_outcomes
        ],
        training_rows=0 if config.split else _rows_in_training(each, data.training),
    )


def _rows_in_training(each: Sample, training: Sample) -> int:
    ours, theirs = each.source, training.source
    same_file = ours.sha256 and (ours.sha256, ours.read_as) == (theirs.sha256, theirs.read_as)
    same_table = ours is theirs or same_file
    if each is training or training.role != "train" or not same_table:
        return 0
    if each.source.rows != training.source.rows:
        return 0
    return each.source.count(each.rows[np.isin(each.rows, training.rows, kind="table")])


def features(
    config: Config, data: Data
) -> tuple[list[inputs.NumberSummary], list[inputs.LevelSummary]]:
    """How the features of the fitted models differ between the classes of the training sample."""
    training, fewest = data.training, config.report.min_group
    columns = dict.fromkeys(c for model in config.fitted.values() for c in model.features)
    if not columns:
        return [], []
    by_class = [training.take(training.outcome == k) for k in range(len(data.classes))]
    numbers = [
        inputs.NumberSummary(
            feature=column, by_class=[_numbers(part, column, fewest) for part in by_class]
        )
        for column in filter(training.is_numeric, columns)
    ]
    text = [column for column in columns if not training.is_numeric(column)]
    return numbers, [
        level for column in text for level in _levels(training, column, len(by_class), fewest)
    ]


def _numbers(part: Sample, column: str, fewest: int) -> inputs.ClassSummary:
    values = part.numbers(column)
    known = ~np.isnan(values)
    design, values = part.design.take(known), values[known]
    mean = deviation = middle = None
    if design.size >= max(fewest, 2):
        mean, middle = design.mean(values), median(values, design.weight)
        deviation = math.sqrt(design.mean((values - mean) ** 2) * bessel(design.size))
    return inputs.ClassSummary(
        mean=mean,
        deviation=deviation,
        median=middle,
        zeros=float(design.cases[values == 0].sum()),
        missing=part.design.size - design.size,
    )


def _levels(training: Sample, column: str, classes: int, fewest: int) -> list[inputs.LevelSummary]:
    labels = pooled(training.labels(column).present(), training, fewest)
    levels = [*labels.levels, None]
    codes = labels.codes % len(levels)
    sizes = np.bincount(codes, training.design.cases, len(levels))
    cells = np.bincount(
        codes * classes + training.outcome, training.design.weight, len(levels) * classes
    )
    shares = cells.reshape(-1, classes) / cells.reshape(-1, classes).sum(axis=0)
    return [
        inputs.LevelSummary(feature=column, level=level, size=size, share_of_class=share.tolist())
        for level, size, share in zip(levels, sizes, shares, strict=True)
        if size
    ]


def model(scored: ScoredModel, settled: Settled, config: Config) -> inputs.ModelInfo:
    spec = config.models[scored.name]
    fits = scored.fitted.fits if scored.fitted else {}
    return inputs.ModelInfo(
        name=scored.name,
        label=spec.label or scored.name,
        type=spec.type,
        scale=scored.scale.kind,
        inputs=spec.features if isinstance(spec, Fitted) else spec.inputs,
        features=spec.features,
        has_pd=scored.scale.has_pd,
        scaling=spec.scaling.model_dump() if isinstance(spec, Score) and spec.scaling else None,
        grades=spec.grades if isinstance(spec, Grade) else dict.fromkeys(spec.master_scale or ()),
        master_scale=spec.master_scale is not None,
        initial_auc=spec.initial_auc,
        fit_by=spec.fit_by if isinstance(spec, Fitted) else None,
        interactions=spec.interactions if isinstance(spec, Logistic) else [],
        settings=spec.model_dump(include={"k", "trees", "depth", "learning_rate"}),
        parameters=sum(fit.estimator.parameters or 0 for fit in fits.values()) or None,
        fits=[_fit(group, fit) for group, fit in fits.items()],
        cutoffs=settled.cutoffs,
        default_cutoffs=settled.by_default,
        unsettled_rules=settled.unsettled,
        significant_digits=spec.rounded_to,
    )


def _fit(group: str, fit: Fit) -> inputs.FitInfo:
    estimates, errors = fit.estimator.coefficients, fit.estimator.standard_errors
    terms = (
        [] if estimates is None else zip([INTERCEPT, *fit.encoding.names], estimates, strict=True)
    )
    return inputs.FitInfo(
        group=group,
        class_sizes=fit.class_sizes,
        priors=fit.priors,
        baselines={name: levels[0] for name, levels in fit.encoding.levels.items()},
        coefficients=[
            _coefficient(term, estimate, math.nan if errors is None else errors[index])
            for index, (term, estimate) in enumerate(terms)
        ],
        statistics=fit.estimator.statistics,
    )


def _coefficient(term: str, estimate: float, error: float) -> inputs.Coefficient:
    if not error > 0:
        return inputs.Coefficient(term=term, estimate=estimate)
    z = estimate / error
    return inputs.Coefficient(
        term=term, estimate=estimate, standard_error=error, z=z, p=two_sided_p(z)
    )
