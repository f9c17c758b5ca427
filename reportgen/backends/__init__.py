"""The two sources of a sample's numbers, behind the interface `evaluation.groups.Backend`.

The SQL back end is imported only on demand, as Ibis takes longer to import than a small report.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from reportgen.config.schema import Config
from reportgen.data.sample import Sample, SampleWithPds
from reportgen.evaluation.groups import Group
from reportgen.models.scores import Scores
from reportgen.stats.stability import Edges

T = TypeVar("T")
# Returns the samples of one feature, in enough detail to bin it at these edges. Given none, they
# are enough to choose a number's edges, or to bin a label.
FeatureSamples = Callable[[Edges | None], Sequence[SampleWithPds]]


def with_sums_by_borrower(samples: Sequence[Sample], work: Callable[[], T]) -> T:
    """Return the result of some work. It is repeated if an engine has to sum by borrower for it."""
    if not any(sample.source.is_aggregated for sample in samples):
        return work()
    from reportgen.data.warehouse.borrowers import settled
    from reportgen.data.warehouse.frequency_table import FrequencyTable

    counted = (each.source for each in samples if isinstance(each.source, FrequencyTable))
    tables = dict.fromkeys(filter(None, (each.in_engine.borrowers for each in counted)))
    return settled(tables, work) if tables else work()


def with_its_backend(group: Group) -> Group:
    """Return the group, with the SQL back end if its rows are in an engine."""
    if not group.sample.source.is_aggregated:
        return group
    from reportgen.backends.sql import CellBackend, SqlBackend

    if group.config.counts_every_value:
        return replace(group, backend=CellBackend())
    backend = SqlBackend.counting(group)
    # This is asked first, because a period in which no borrower repeats needs no other sum.
    with_sums_by_borrower([group.sample], lambda: backend.clustered_segments(len(group.scores)))
    return replace(group, backend=backend)


def feature_samples(
    features: Sequence[str],
    samples: Sequence[Sample],
    scores: Mapping[Sample, Scores],
    config: Config,
) -> dict[str, FeatureSamples]:
    """Return, for each feature, a function that gives its samples. The first is the baseline.

    `scores` are the first model's, on the samples whose PDs are wanted.
    """
    pds = {each: s.pds for each, s in scores.items()}
    rows = [SampleWithPds(sample, pds.get(sample)) for sample in samples]
    if not any(sample.source.is_aggregated for sample in samples):
        return dict.fromkeys(features, lambda _: rows)
    from reportgen.backends.sql_features import count_features

    return count_features(features, rows, scores, config)
