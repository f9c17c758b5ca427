"""Watched features whose rows stay in an engine: first the baseline's edges, then the counts."""

from collections.abc import Sequence

from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.warehouse import features
from reportgen.data.warehouse.cases import Cases
from reportgen.evaluation.drift import feature_edges


def feature_samples(
    names: Sequence[str], samples: list[Sample], reference: Sample, config: Config
) -> dict[str, list[Sample]]:
    """For each feature, the samples, with the counts of that feature in place of a census."""
    if reference.source.is_census:
        numeric = features.around_quantiles(Cases(reference, config), names, config.drift_bins)
    else:
        numeric = {name: reference for name in names if reference.is_numeric(name)}
    edges = {n: feature_edges(n, numeric[n], config).exact if n in numeric else None for n in names}

    def of(sample: Sample) -> dict[str, Sample]:
        if not sample.source.is_census:
            return dict.fromkeys(names, sample)
        known = numeric if sample is reference else {}
        rest = {name: ends for name, ends in edges.items() if name not in known}
        return known | features.in_bins(Cases(sample, config), rest)

    found = list(map(of, samples))
    return {name: [each[name] for each in found] for name in names}
