"""Turns each dataset's table into a sample, and applies the config's split."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from reportgen.config.data import Period
from reportgen.config.schema import Config
from reportgen.data.dataset import ExcludedCases, LoadedDataset, Selection
from reportgen.data.dates import choose_unit, dates_in
from reportgen.data.filters import select
from reportgen.data.in_default import already_in_default
from reportgen.data.outcomes import ReaderFactory
from reportgen.data.sample import Sample
from reportgen.data.source import Source
from reportgen.data.splits import split_sample
from reportgen.errors import InputError, gathered


@dataclass(frozen=True)
class Data:
    """The datasets of a run, and the samples that were made from them."""

    classes: list[str]
    datasets: list[LoadedDataset]
    samples: list[Sample]
    period: Period | None

    def with_role(self, *roles: str) -> Sample:
        """Return the first sample with one of these roles, taken in order.

        A sample that has outcomes is preferred to any that has none.
        """
        found = [sample for role in roles for sample in self.samples if sample.role == role]
        return max(found, key=lambda sample: sample.has_outcomes)

    def dataset_of(self, sample: Sample) -> LoadedDataset:
        """Return the dataset that a sample is, or that it was split from."""
        return next((d for d in self.datasets if d.sample.name == sample.name), self.datasets[0])

    def left_out_of(self, sample: Sample, reason: str) -> ExcludedCases | None:
        """Return the cases that a sample's dataset set aside. A split's go with its main sample."""
        dataset = self.dataset_of(sample)
        is_owner = sample is dataset.sample or sample is self.main
        return dataset.set_aside.get(reason) if is_owner else None

    @property
    def training(self) -> Sample:
        """The sample that models are fitted on. A single dataset serves, whatever its role."""
        declared = (sample for sample in self.samples if sample.role == "train")
        return next(declared, None) or self.with_role("validation", "test")

    @property
    def main(self) -> Sample:
        """The sample on which the report draws its conclusions."""
        return self.with_role("test", "validation", "monitor", "train")


def load(config: Config, sources: Mapping[str, Source], reader_for: ReaderFactory) -> Data:
    """Return the samples, having applied each dataset's filter and read its outcomes."""
    chosen = gathered(
        config.datasets,
        lambda n: (sources[n], select(sources[n], config.datasets[n], ("datasets", n))),
    )
    defaulted = already_in_default(config, chosen)
    selections = [Selection(config, name, *chosen[name], defaulted[name]) for name in chosen]
    target = config.target
    known = [
        (each.source, each.rows[each.needs_outcome]) for each in selections if each.has_outcomes
    ]
    reader = reader_for(config, known) if known else None
    datasets = [each.load(reader) for each in selections]
    samples = [dataset.sample for dataset in datasets]
    period = None
    if dates := config.columns.date:
        populations = [sample.population for sample in samples]
        spans = [span for s in populations for span in dates_in(s.source, dates.column, s.rows)[1]]
        period = choose_unit(dates, spans, of_snapshots=bool(target.event))
    pa.default_memory_pool().release_unused()  # or Arrow keeps it from numpy
    event = target.positives or ", ".join(target.positive or ["positive"])
    unread = [f"not {event}", event] if config.outcome_kind == "binary" else []
    data = Data(reader.names if reader else unread, datasets, samples, period)
    _require_mature_rows(config, data)
    return replace(data, samples=_split(samples[0], config)) if config.split else data


def _require_mature_rows(config: Config, data: Data) -> None:
    """Refuse a training sample with no mature row, unless it is only a baseline for stability."""
    sample = data.training
    if not sample.has_outcomes and not config.may_lack_outcomes(sample.name):
        raise InputError(
            f"no row of '{sample.name}' has had its {config.target.window}: all are dated after "
            f"{data.dataset_of(sample).last_mature_day}. Use older rows, or check `window` and "
            "`observed_to`.",
            ("target", "window"),
        )


def _split(whole: Sample, config: Config) -> list[Sample]:
    """Return the samples of a split. Immature rows form a separate sample, for stability only."""
    assert config.split
    samples = split_sample(replace(whole, with_immature=None), config.split)
    if (population := whole.with_immature) is None:
        return samples
    immature = population.take(np.arange(whole.design.rows, population.design.rows))
    return [*samples, replace(immature, name="immature", role="monitor")]
