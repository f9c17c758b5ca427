"""Gathering everything that a run finds into Results."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.config.schema import Config
from reportgen.data.loading import Data
from reportgen.data.sample import Sample
from reportgen.evaluation import describing, summaries
from reportgen.evaluation.checks import judge
from reportgen.evaluation.crossings import comparisons_of
from reportgen.evaluation.cutoffs import Settled, settle
from reportgen.evaluation.drift import Binned, ScoreBins
from reportgen.evaluation.features import Features, features_of
from reportgen.evaluation.groups import Group, partitions_of
from reportgen.evaluation.maturity import noting_immaturity, signs_of_immaturity
from reportgen.evaluation.measuring import Measuring
from reportgen.evaluation.planes import panels_of
from reportgen.evaluation.profiles import profile_of
from reportgen.evaluation.record import record_of
from reportgen.models.scoring import Scoring
from reportgen.results.shapes import Binning
from reportgen.results.whole import FORMAT, Results


def evaluate(as_written: Config, data: Data, scoring: Scoring, logo: str | None) -> Results:
    config, models = scoring.config, scoring.models
    groups = {sample.name: _group(sample, data, scoring) for sample in data.samples}
    settled = {name: _settled(name, groups, data) for name in config.models}
    cutoffs = {name: each.cutoffs for name, each in settled.items()}
    numbers, levels = summaries.of_features(config, data)
    fitted = {model.name: model.fitted for model in models if model.fitted}
    baseline = _baseline(groups, data, config)
    features = features_of(config, data, baseline is not None)
    later = [group for group in groups.values() if group is not baseline]
    score_bins = {m: ScoreBins.settled_on(m, baseline, later) for m in config.models if baseline}
    measuring = Measuring(settled, data.classes, baseline, score_bins)
    immature = signs_of_immaturity(data, groups)
    results = Results(
        format=FORMAT,
        setup=describing.setup(config, data, logo),
        samples=[describing.sample(g, data, immature.get(name)) for name, g in groups.items()],
        training_sample=data.training.name,
        main_sample=data.main.name,
        numbers=numbers,
        levels=levels,
        models=[describing.model(model, settled[model.name], config) for model in models],
        figures=[
            noting_immaturity(figure) if name in immature else figure
            for name, group in groups.items()
            for figure in measuring.of_sample(group, features.by_sample[name])
        ],
        baseline=baseline.sample.name if baseline else None,
        binnings=list(_binnings(later, baseline, score_bins, features)),
        profiles=[
            profile_of(
                group,
                name,
                cutoffs[name],
                data.classes,
                (group.sample, name) == (data.main, models[0].name),
            )
            for group in groups.values()
            for name in config.models
        ],
        comparisons=[each for group in groups.values() for each in comparisons_of(group)],
        panels=panels_of(fitted, cutoffs, data.training, config),
        joined=[each for group in groups.values() for each in describing.joins(group)],
        untested_models=scoring.untested,
        unbinned=features.unbinned,
        leaks=features.leaks,
        # Last, when every column that is going to be read has been.
        sources=[describing.source(intake, config) for intake in data.intakes],
        record=record_of(as_written, data),
    )
    return results.model_copy(update={"checks": judge(results, as_written)})


def _settled(model: str, groups: dict[str, Group], data: Data) -> Settled:
    # A cutoff tuned on the test sample would flatter it, so that sample is the last resort.
    tuning = data.with_role("validation", "train", "test")
    if len(data.classes) > 2 or not tuning.has_outcomes:
        return Settled()
    rankings = {name: g.ranking(model) for name, g in groups.items() if g.sample.has_outcomes}
    return settle(model, rankings, tuning.name)


def _baseline(groups: dict[str, Group], data: Data, config: Config) -> Group | None:
    """Folds have none: they hold the very rows of the training sample."""
    folded = config.split is not None and config.split.folds is not None
    usable = data.training.role == "train" and not folded and not config.target.classes
    return groups[data.training.name] if usable else None


def _binnings(
    later: list[Group], baseline: Group | None, score_bins: dict[str, ScoreBins], features: Features
) -> Iterator[Binning]:
    for group in later:
        for model, bins in score_bins.items():
            assert baseline
            binned = bins.of(group.population, baseline.population)
            yield binned.described(group.sample.name, model=model)
    for name, each in features.by_sample.items():
        for feature, found in each.items():
            if isinstance(found, Binned):
                yield found.described(name, feature=feature)


def _group(sample: Sample, data: Data, scoring: Scoring) -> Group:
    training = frozenset(
        model.name
        for model in scoring.models
        if sample.role == "train" or (model.fitted and sample is data.training)
    )
    scores = {model.name: model.scores[sample.name] for model in scoring.models}
    strata = partitions_of(sample, scores, scoring.config, data.period)
    population = Group(sample.population, scores, scoring.config, training, strata)
    if not sample.with_immature:
        return _counted(population)
    judged = {model: each.take(slice(sample.design.rows)) for model, each in scores.items()}
    young = _counted(population)
    return _counted(replace(population, sample=sample, scores=judged, with_immature=young))


def _counted(group: Group) -> Group:
    """The group itself or, if its rows are in an engine, one that is filled from counts."""
    if not group.sample.source.is_census:
        return group
    from reportgen.evaluation.counted import counted

    return counted(group)
