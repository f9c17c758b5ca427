"""Which features a model can be fitted on, judged on the rows that it will be fitted to."""

from dataclasses import dataclass, field

import numpy as np

from reportgen.data.sample import Sample
from reportgen.stats.types import Bools, Floats

LEAST_KEPT = 0.75  # of each class, as a row that lacks any feature is left out
MOST_IN_RARE_LEVELS = 0.02  # of the rows. Beyond it the feature goes, and not the rows
ROWS_A_TERM = 5
ROWS_FOR_THE_RANK = 20_000
GAPPY = "missing so often that the fit would lose too many rows"


@dataclass
class Screening:
    sample: Sample
    is_logistic: bool
    features: list[str]
    left_out: dict[str, str] = field(default_factory=dict)
    rare: dict[str, list[str]] = field(default_factory=dict)

    def run(self) -> None:
        self._drop_gappy_features()
        for name in list(self.features):
            if self.sample.is_numeric(name):
                self._drop_if_it_separates(name)
            else:
                self._set_rare_levels_aside(name)
        self._drop_redundant_features()

    def _drop(self, name: str, reason: str) -> None:
        self.features.remove(name)
        self.rare.pop(name, None)
        self.left_out[name] = reason

    def _known(self, name: str) -> Bools:
        if self.sample.is_numeric(name):
            return ~np.isnan(self.sample.numbers(name))
        return self.sample.labels(name).codes >= 0

    def _drop_gappy_features(self) -> None:
        known, outcome = {name: self._known(name) for name in self.features}, self.sample.outcome
        complete, sizes = np.ones(len(outcome), bool), np.bincount(outcome)
        for name in sorted(known, key=lambda name: -known[name].sum()):
            if (np.bincount(outcome, complete & known[name]) >= LEAST_KEPT * sizes).all():
                complete &= known[name]
            else:
                self._drop(name, GAPPY)
        self.sample = self.sample.take(complete)

    def _drop_if_it_separates(self, name: str) -> None:
        """An amount recovered is 0 for every good loan, though it ranks far from perfectly."""
        values, positive = self.sample.numbers(name), self.sample.outcome == 1
        if not self.is_logistic or np.ptp(values) == 0 or positive.all() or not positive.any():
            return
        ones, others = values[positive], values[~positive]
        if ones.min() >= others.max() or ones.max() <= others.min():
            self._drop(name, "some values have one outcome only: it leaks, or has too few rows")

    def _set_rare_levels_aside(self, name: str) -> None:
        """A level that the fit never sees, or sees with one outcome only, has no coefficient."""
        labels = self.sample.labels(name)
        fewest = 2 if self.is_logistic else 1
        unfit = [
            level
            for level, rows in zip(labels.levels, labels.members(), strict=True)
            if len(np.unique(self.sample.outcome[rows])) < fewest
        ]
        affected = labels.places_in(unfit) >= 0
        if affected.mean() > MOST_IN_RARE_LEVELS:
            self._drop(name, "some levels have one outcome only: it leaks, or has too few rows")
        elif len(labels.levels) - len(unfit) < 2:
            self._drop(name, "nearly constant")
        elif unfit:
            self.rare[name] = unfit
            self.sample = self.sample.take(~affected)

    def _drop_redundant_features(self) -> None:
        rows = len(self.sample.rows)
        sample = self.sample.take(np.arange(0, rows, 1 + rows // ROWS_FOR_THE_RANK))
        basis = np.full((len(sample.rows), 1), len(sample.rows) ** -0.5)
        for name in list(self.features):
            terms = _terms(sample, name)
            new, triangle = np.linalg.qr(terms - basis @ (basis.T @ terms))
            if ROWS_A_TERM * (basis.shape[1] + terms.shape[1]) > sample.design.size:
                self._drop(name, "there are too few rows to fit it as well")
            elif not terms.size or np.abs(np.diag(triangle)).min() < 1e-4:
                self._drop(name, "constant, or a copy or sum of features before it")
            else:
                basis = np.column_stack([basis, new])


def _terms(sample: Sample, name: str) -> Floats:
    """The feature's columns in the model's matrix, centred and of length 1."""
    if sample.is_numeric(name):
        terms = sample.numbers(name)[:, None]
    else:
        labels = sample.labels(name).present()
        terms = 1.0 * (labels.codes[:, None] == np.arange(1, len(labels.levels)))
    terms = terms[:, np.ptp(terms, axis=0) > 0]
    centred = terms - terms.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=0))
