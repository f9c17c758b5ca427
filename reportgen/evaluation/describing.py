"""Describing the inputs: sources, samples and fits."""

import math
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import numpy as np

from reportgen.config.models import Fitted, Grade, InPoints, Logistic, Scorecard
from reportgen.config.schema import Config
from reportgen.data import filters
from reportgen.data.dataset import ExcludedCases, LoadedDataset
from reportgen.data.loading import Data
from reportgen.data.sample import Sample
from reportgen.data.strata import SMALL
from reportgen.evaluation.cutoffs import ModelCutoffs
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.record import recorded_report
from reportgen.evaluation.run import Run
from reportgen.models.encoding import Factor, term_name
from reportgen.models.estimator import INTERCEPT
from reportgen.models.fitting import Fit
from reportgen.models.scores import cases_by_column
from reportgen.models.scoring import ScoredModel
from reportgen.results import inputs
from reportgen.results.whole import Setup
from reportgen.stats.disclosure import too_few_rows
from reportgen.stats.estimate import two_sided_p


def setup(run: Run, logo: str | None) -> Setup:
    config, data = run.config, run.data
    columns, split, costs = config.columns, config.split, config.costs
    return Setup(
        report=recorded_report(config),
        logo=logo,
        outcome_kind=config.outcome_kind,
        target=config.target.total or ", ".join(config.target.inputs),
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
        costs=costs.stated if costs else None,
        window=config.target.window,
        last_mature_day=data.dataset_of(data.main).last_mature_day,
        event=[filters.clauses(rule) for rule in config.target.event or ()],
        in_default=filters.describe(config.target.default_rule, columns.label_of) or None,
        outcome=run.kind.definition(config),
        horizon=run.kind.horizon(config),
        column_labels={
            c: columns.label_of(c) for c in config.columns_in_use if columns.label_of(c) != c
        },
        level_names=columns.levels or {},
    )


def source(dataset: LoadedDataset, config: Config) -> inputs.SourceInfo:
    name, read = dataset.sample.name, dataset.sample.source
    file, sha256, engine = PurePath(config.datasets[name].path or "").name, read.sha256, None
    if read.read_as == inputs.DATAFRAME:
        file = "DataFrame"
    if query_log := read.query_log:
        file, sha256 = query_log.title, read.sha256 or query_log.fingerprint
        engine = inputs.EngineUse.model_validate(query_log, from_attributes=True)
        engine = engine.model_copy(update={"for_its_size": bool(read.sha256)})
    notes = {column: cells.notes for column, cells in read.columns.items() if cells.notes}
    return inputs.SourceInfo(
        dataset=name,
        file=file,
        engine=engine,
        read_as=read.read_as,
        column_notes={c: sorted(notes[c], key=str) for c in sorted(notes)},
        sha256=sha256,
        where=filters.describe(config.datasets[name].where),
        rows_read=read.count() + sum(read.skipped.values()),
        left_out=dataset.left_out,
        rows_used=dataset.rows_used,
        marked_by=dataset.marked_by,
        set_aside=[_set_aside(why, rows, config) for why, rows in dataset.set_aside.items()],
        label=config.datasets[name].label,
        last_mature_day=dataset.last_mature_day if config.target.event else None,
        conditions=filters.conditions(config.datasets[name].where),
    )


def _set_aside(reason: Any, rows: ExcludedCases, config: Config) -> inputs.SetAside:
    positives = rows.positives if rows.design.has_borrowers(config.report.min_group) else None
    return inputs.SetAside(reason=reason, cases=rows.design.size, positives=positives)


def sample(whole: Group, data: Data, immaturity: inputs.Immaturity | None) -> inputs.SampleInfo:
    each, config, scored = whole.sample, whole.config, next(iter(whole.scores.values())).scored
    if too_few_rows(each.design, ~scored, each.min_group):
        each = each.take(scored)  # or these counts, less the model's, would give the few away
    design, scored_rows = each.design, whole.sample.take(scored)
    classes, sizes, shares = len(data.classes) if each.has_outcomes else 0, [], []
    if classes:
        weights = np.bincount(each.outcome, design.weight, classes)
        sizes = design.class_sizes(each.outcome, classes).tolist()
        shares = (weights / weights.sum()).tolist()
    years = scored_rows.design.year
    return inputs.SampleInfo(
        name=each.name,
        role=each.role,
        size=design.size,
        has_outcomes=each.has_outcomes,
        class_sizes=sizes,
        class_shares=shares,
        borrowers=int(design.borrowers) if design.is_clustered else None,
        class_borrowers=[
            int(scored_rows.design.take(scored_rows.outcome == k).borrowers)
            for k in range(classes)
            if scored_rows.design.is_clustered
        ],
        training_rows=0 if config.split else _rows_in_training(whole.sample, data.training),
        immaturity=immaturity,
        years=1 if years is None else int(np.count_nonzero(np.bincount(years))),
        label=None if config.split else config.datasets[each.name].label,
    )


def joins(whole: Group) -> Iterator[inputs.JoinedGroup]:
    dataset = whole.sample.name
    for by, partition in whole.strata.items():
        for group, parts in partition.parts.items():
            yield inputs.JoinedGroup(dataset=dataset, by=by, group=group, parts=parts)
    for model, scores in whole.scores.items():
        if scores.scale.grades and whole.has_outcomes:
            ranking, by = whole.ranking(model), grade_column(whole.config)
            for span in ranking.grade_spans:
                if len(span) > 1:
                    name, parts = ranking.grade_name(span), ranking.grades_by_size(span)
                    yield inputs.JoinedGroup(
                        dataset=dataset, model=model, by=by, group=name, parts=parts
                    )


def coverage(whole: Group, model: str) -> inputs.Coverage:
    sample, scores, positives = whole.sample, whole.scores[model], None
    if whole.has_outcomes and whole.subject_type is Ranking:
        unscored = sample.take(~scores.scored)
        if unscored.design.has_borrowers(sample.min_group):
            positives = float(unscored.design.class_sizes(unscored.outcome)[1])
    return inputs.Coverage(
        model=model,
        dataset=sample.name,
        training=model in whole.training,
        left_out=cases_by_column(scores.lacks, sample.design),
        left_out_positives=positives,
    )


def _rows_in_training(each: Sample, training: Sample) -> int:
    ours, theirs = each.source, training.source
    same_file = ours.sha256 and (ours.sha256, ours.read_as) == (theirs.sha256, theirs.read_as)
    same_table = ours is theirs or same_file
    if each is training or training.role != "train" or not same_table or ours.rows != theirs.rows:
        return 0
    return each.source.count(each.rows[np.isin(each.rows, training.rows, kind="table")])


def model(scored: ScoredModel, cutoffs: ModelCutoffs, config: Config) -> inputs.ModelInfo:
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
        scaling=spec.scaling.model_dump() if isinstance(spec, InPoints) and spec.scaling else None,
        grades=spec.grades if isinstance(spec, Grade) else dict.fromkeys(spec.master_scale or ()),
        master_scale=spec.master_scale is not None,
        initial_auc=spec.initial_auc,
        fit_by=spec.fit_by if isinstance(spec, Fitted) else None,
        interactions=spec.interactions if isinstance(spec, Logistic) else [],
        settings=spec.model_dump(include={"k", "trees", "depth", "learning_rate"}),
        parameters=sum(fit.estimator.parameters or 0 for fit in fits.values()) or None,
        fits=[_fit(group, fit, config) for group, fit in fits.items()],
        cutoffs=cutoffs.cutoffs,
        default_cutoffs=cutoffs.by_default,
        unresolved_rules=cutoffs.unresolved,
        significant_digits=spec.rounded_to,
        table=_table_file(spec) if isinstance(spec, Scorecard) else None,
    )


def _table_file(card: Scorecard) -> inputs.TableFile:
    name, bins = (
        PurePath(card.table.path).name,
        sum(len(c.points) for c in card.points.characteristics),
    )
    return inputs.TableFile(file=name, sha256=card.points.sha256, bins=bins)


def _fit(group: str, fit: Fit, config: Config) -> inputs.FitInfo:
    estimates, errors = fit.estimator.coefficients, fit.estimator.standard_errors
    names = [] if estimates is None else [INTERCEPT, *fit.encoding.names]
    named = config.columns.label_of, config.columns.level_name
    labels = [None, *(term_name(term, (), *named) for term in fit.encoding.terms)]
    shown = [k for k, is_rare in enumerate([False, *fit.rare_terms][: len(names)]) if not is_rare]
    return inputs.FitInfo(
        group=group,
        class_sizes=fit.class_sizes,
        priors=fit.priors,
        baselines={
            name: SMALL if Factor(name, levels[0]) in fit.rare_levels else levels[0]
            for name, levels in fit.encoding.levels.items()
        },
        coefficients=[
            _coefficient(
                names[k], labels[k], estimates[k], math.nan if errors is None else errors[k]
            )
            for k in shown
            if estimates is not None
        ],
        statistics=fit.estimator.statistics,
        withheld_terms=len(names) - len(shown),
    )


def _coefficient(term: str, label: str | None, estimate: float, error: float) -> inputs.Coefficient:
    if not error > 0:
        return inputs.Coefficient(term=term, label=label, estimate=estimate)
    z = estimate / error
    return inputs.Coefficient(
        term=term, label=label, estimate=estimate, standard_error=error, z=z, p=two_sided_p(z)
    )
