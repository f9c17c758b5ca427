"""Gathering everything that a run finds into Results."""

from reportgen.config.schema import Config
from reportgen.data.loading import Data
from reportgen.data.sample import Sample
from reportgen.evaluation import describing
from reportgen.evaluation.checks import judge
from reportgen.evaluation.crossings import comparisons_of
from reportgen.evaluation.cutoffs import Settled, settle
from reportgen.evaluation.drift import Binned, feature_bins, score_bins
from reportgen.evaluation.groups import Group
from reportgen.evaluation.measuring import Measuring
from reportgen.evaluation.planes import panels_of
from reportgen.evaluation.profiles import profile_of
from reportgen.evaluation.record import record_of
from reportgen.evaluation.subjects import Ranking
from reportgen.models.scoring import ScoredModel
from reportgen.results.shapes import Binning
from reportgen.results.whole import FORMAT, Results


def evaluate(config: Config, data: Data, models: list[ScoredModel], logo: str | None) -> Results:
    groups = {sample.name: _group(sample, config, data, models) for sample in data.samples}
    # A cutoff tuned on the test sample would flatter it, so that sample is the last resort.
    tuning = groups[data.with_role("validation", "train", "test").name]
    settled = {
        name: settle(name, subject, tuning.sample.name)
        if isinstance(subject, Ranking)
        else Settled()
        for name, subject in tuning.subjects.items()
    }
    cutoffs = {name: each.cutoffs for name, each in settled.items()}
    numbers, levels = describing.features(config, data)
    fitted = {model.name: model.fitted for model in models if model.fitted}
    main = data.with_role("test", "validation", "train")
    baseline = _baseline(groups, data, config)
    features = _features(config, data, baseline is not None)
    measuring = Measuring(cutoffs, data.classes, baseline)
    results = Results(
        format=FORMAT,
        setup=describing.setup(config, data, logo),
        samples=[describing.sample(sample, data, config) for sample in data.samples],
        training_sample=data.training.name,
        main_sample=main.name,
        numbers=numbers,
        levels=levels,
        models=[describing.model(model, settled[model.name], config) for model in models],
        figures=[f for n, group in groups.items() for f in measuring.of_sample(group, features[n])],
        baseline=baseline.sample.name if baseline else None,
        binnings=_binnings(groups, baseline, features, config.report.min_group),
        profiles=[
            profile_of(
                group,
                name,
                cutoffs[name],
                data.classes,
                (group.sample, name) == (main, models[0].name),
            )
            for group in groups.values()
            for name in config.models
        ],
        comparisons=[each for group in groups.values() for each in comparisons_of(group)],
        panels=panels_of(fitted, cutoffs, data.training, config),
        # Last, when every column that is going to be read has been.
        sources=[describing.source(intake, config) for intake in data.intakes],
        record=record_of(config, data),
    )
    return results.model_copy(update={"checks": judge(results, config)})


def _baseline(groups: dict[str, Group], data: Data, config: Config) -> Group | None:
    """Folds have none: they hold the very rows of the training sample."""
    folded = config.split is not None and config.split.folds is not None
    usable = data.training.role == "train" and not folded and not config.target.classes
    return groups[data.training.name] if usable else None


def _features(config: Config, data: Data, compared: bool) -> dict[str, dict[str, Binned]]:
    """By sample and feature. Each is binned once, however many models use it."""
    used = (name for model in config.models.values() for name in model.features)
    names = [] if config.target.classes else list(dict.fromkeys(used))
    samples = dict.fromkeys(names, data.samples)
    if any(sample.source.is_census for sample in data.samples):
        from reportgen.evaluation.counted_features import feature_samples

        samples = feature_samples(names, data.samples, data.training, config)
    reference = data.samples.index(data.training)
    binned = {
        name: feature_bins(name, each, each[reference], compared, config)
        for name, each in samples.items()
    }
    return {s.name: {name: each[s.name] for name, each in binned.items()} for s in data.samples}


def _binnings(
    groups: dict[str, Group],
    baseline: Group | None,
    features: dict[str, dict[str, Binned]],
    fewest: int,
) -> list[Binning]:
    of_scores = [
        score_bins(group, baseline, model).described(name, fewest, model=model)
        for name, group in groups.items()
        for model in group.scores
        if baseline and group is not baseline
    ]
    return of_scores + [
        binned.described(name, fewest, feature=feature)
        for name, each in features.items()
        for feature, binned in each.items()
    ]


def _group(sample: Sample, config: Config, data: Data, models: list[ScoredModel]) -> Group:
    training = frozenset(
        model.name
        for model in models
        if sample.role == "train" or (model.fitted and sample is data.training)
    )
    scores = {model.name: model.scores[sample.name] for model in models}
    group = Group(sample, scores, config, training, data.period)
    if not sample.source.is_census:
        return group
    from reportgen.evaluation.counted import counted

    return counted(group)
