"""Each feature's CSI and information value, and its bins as the results hold them."""

from collections.abc import Iterator

from reportgen.analyses.features.binning import binned_features
from reportgen.analyses.features.result import FeaturesResult
from reportgen.evaluation.bins import Binned, stability_metrics
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure

CSI = stability_metrics("csi")
IV = Metric[Binned](
    "information_value", "real", "higher", lambda b: float(b.information().sum()), only_for="binary"
)


def figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    features = run.once(binned_features)
    for feature in run.config.models[model].features:
        binned = features.by_sample[sample.sample.name].get(feature)
        reason = features.unbinned.get(feature)
        if run.baseline_of(sample):
            psi = binned.psi if binned else None
            yield from sample.figures(CSI, psi, model, reason, label=feature)
        if sample.has_outcomes and sample.subject_type is Ranking:
            yield from sample.figures([IV], binned, model, reason, label=feature)


def result(run: Run) -> FeaturesResult:
    features = run.once(binned_features)
    binnings = [
        found.described(dataset, feature=feature)
        for dataset, by_feature in features.by_sample.items()
        for feature, found in by_feature.items()
    ]
    return FeaturesResult(binnings=binnings, unbinned=features.unbinned, leaks=features.leaks)
