"""Running every analysis on the scored samples, and gathering what they find into Results."""

from dataclasses import replace

from reportgen import registry
from reportgen.analyses.checks.compute import check_results
from reportgen.backends import with_its_backend, with_sums_by_borrower
from reportgen.backends.memory import MemoryBackend
from reportgen.config.schema import Config
from reportgen.data.loading import Data
from reportgen.data.sample import Sample
from reportgen.evaluation import describing
from reportgen.evaluation.groups import Group, partitions_of
from reportgen.evaluation.loop import FigureLoop
from reportgen.evaluation.maturity import NOT_ASSESSED, signs_of_immaturity
from reportgen.evaluation.record import record_of
from reportgen.evaluation.run import Run
from reportgen.findings import with_findings
from reportgen.models.scoring import Scoring
from reportgen.results import Results
from reportgen.results.figures import Figure
from reportgen.results.whole import FORMAT, UntestedAnalysis


def evaluate(as_written: Config, data: Data, scoring: Scoring, logo: str | None) -> Results:
    groups = [_group(sample, data, scoring) for sample in data.samples]

    def from_the_start() -> Results:
        samples = {group.sample.name: group.afresh() for group in groups}
        return _results(as_written, data, scoring, logo, samples)

    results = with_sums_by_borrower(data.samples, from_the_start)
    kind = registry.KINDS[as_written.outcome_kind]
    checks = check_results(results, as_written, kind, registry.metrics_of(kind.key))
    return with_findings(results.model_copy(update={"checks": checks}))


def _results(
    as_written: Config, data: Data, scoring: Scoring, logo: str | None, samples: dict[str, Group]
) -> Results:
    config, kind = scoring.config, registry.KINDS[as_written.outcome_kind]
    run = Run(config, kind, data, scoring.models, samples)
    untested = _untested_analyses(config, data)
    due = (each for each in registry.ANALYSES.values() if each.computes_for(config))
    analyses = [each for each in due if each.key not in untested]
    # After a sample's own figures, metrics.csv lists those by feature and then those by grade.
    loop = FigureLoop(
        run, [each.group_figures for each in analyses], [a.sample_figures for a in analyses[::-1]]
    )
    metrics, immature = registry.metrics_of(kind.key), run.once(signs_of_immaturity)

    def marked(figure: Figure) -> Figure:
        is_flattered = figure.dataset in immature and figure.value is not None
        if is_flattered and metrics[figure.metric].needs == "mature_outcomes":
            return figure.model_copy(update={"reason": NOT_ASSESSED})
        return figure

    return registry.Results(
        format=FORMAT,
        setup=describing.setup(run, logo),
        samples=[describing.sample(g, data, immature.get(name)) for name, g in samples.items()],
        training_sample=data.training.name,
        main_sample=data.main.name,
        baseline=run.baseline.sample.name if run.baseline else None,
        models=[describing.model(model, run.cutoffs[model.name], config) for model in run.models],
        untested_models=scoring.untested,
        untested_analyses=untested,
        coverage=[describing.coverage(g, model) for g in samples.values() for model in g.scores],
        joined=[
            *(each for sample in samples.values() for each in describing.joins(sample)),
            *(each for analysis in analyses for each in analysis.joins(run)),
        ],
        figures=[marked(figure) for sample in samples.values() for figure in loop.figures(sample)],
        analyses=registry.AnalysisResults(
            **{each.key: run.once(each.result) for each in analyses if each.result}
        ),
        # These come last, because reading a column can add notes to its source.
        sources=[describing.source(dataset, config) for dataset in data.datasets],
        record=record_of(as_written, data),
    )


def _untested_analyses(config: Config, data: Data) -> dict[str, UntestedAnalysis]:
    """Return the analyses that need rows, if any dataset had too many to fetch."""
    logs = filter(None, (sample.source.query_log for sample in data.samples))
    if not (reason := next((each.not_fetched for each in logs if each.not_fetched), None)):
        return {}
    return {
        key: UntestedAnalysis(reason=reason, columns=list(registry.ANALYSES[key].columns(config)))
        for key in config.analyses_of_rows
    }


def _group(sample: Sample, data: Data, scoring: Scoring) -> Group:
    config = scoring.config
    training = frozenset(
        model.name
        for model in scoring.models
        if sample.role == "train" or (model.fitted and sample is data.training)
    )
    scores = {model.name: model.scores[sample.name] for model in scoring.models}
    strata = with_sums_by_borrower(
        [sample], lambda: partitions_of(sample, scores, config, data.period)
    )
    subject = registry.KINDS[config.outcome_kind].subject
    whole = Group(sample.population, scores, config, training, strata, subject, MemoryBackend())
    if sample.with_immature:
        mature = {model: each.take(slice(sample.design.rows)) for model, each in scores.items()}
        whole = replace(whole, sample=sample, scores=mature, with_immature=with_its_backend(whole))
    return with_its_backend(whole)
