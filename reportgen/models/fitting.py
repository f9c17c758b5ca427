"""Fitting a model to a sample, whole or stratum by stratum, and scoring other samples with it."""

from dataclasses import dataclass
from math import prod

import numpy as np

from reportgen.config.models import Boosting, Knn, Logistic, Trainable
from reportgen.data.cells import Labels
from reportgen.data.sample import Sample
from reportgen.data.strata import few_labels, levels_of
from reportgen.errors import InputError, Key
from reportgen.models import extras, generative
from reportgen.models.encoding import Encoding, Features
from reportgen.models.estimator import CannotFit, Estimator, Training
from reportgen.models.logistic import logistic
from reportgen.models.scores import Scores, complete_rows
from reportgen.stats.types import Bools, Floats, Ints

MOST_LEVELS = 200
MOST_TERMS, MOST_CELLS = 1_000, 500_000_000


@dataclass(frozen=True)
class Fit:
    """One estimator, with what it learnt from."""

    encoding: Encoding
    estimator: Estimator
    class_sizes: list[float]
    priors: list[float]

    def risk(self, features: Features, rows: int) -> Floats:
        return self.estimator.risk(self.encoding.matrix(features, rows))


@dataclass(frozen=True)
class FittedModel:
    spec: Trainable
    numeric: frozenset[str]  # settled on the training rows, so that every sample reads alike
    classes: int
    fits: dict[str, Fit]  # by level of `fit_by`, or under "" for the whole sample

    def score(self, sample: Sample) -> Scores:
        complete, left_out = _complete(self.spec, sample, self.numeric)
        risk = np.full((len(complete), self.classes) if self.classes > 2 else len(complete), np.nan)
        usable, places = sample.take(complete), np.flatnonzero(complete)
        if self.spec.fit_by is None:
            strata: list[Ints] = [np.arange(len(places))]
        else:
            codes = usable.labels(self.spec.fit_by).places_in(list(self.fits))
            _refuse_unseen(usable, self.spec.fit_by, codes < 0)
            strata = Labels(codes, tuple(self.fits)).members()
        for fit, rows in zip(self.fits.values(), strata, strict=True):
            if len(rows):
                part = usable.take(rows) if self.spec.fit_by else usable
                features = _features(self.spec, part, self.numeric)
                for column, codes in fit.encoding.codes(features).items():
                    _refuse_unseen(part, column, codes < 0)
                risk[places[rows]] = fit.risk(features, len(rows))
        return Scores(risk, next(iter(self.fits.values())).estimator.scale, left_out)


def fit_model(spec: Trainable, sample: Sample, classes: list[str], key: Key) -> FittedModel:
    numeric = frozenset(filter(sample.is_numeric, spec.features))
    complete, left_out = _complete(spec, sample, numeric)
    if not complete.any():
        column = max(left_out, key=left_out.__getitem__)
        raise InputError(
            f"no row of '{sample.name}' has every feature: '{column}' is missing in "
            f"{left_out[column]:,.0f} cases. Remove it, or check the export.",
            key,
        )
    sample = sample.take(complete)
    for column in spec.features:
        if column not in numeric:
            few_labels(sample, column, key, MOST_LEVELS)
    parts = {"": sample}
    if spec.fit_by:
        strata = levels_of(sample, spec.fit_by, (*key, "fit_by"), MOST_LEVELS)
        parts = dict(zip(strata.levels, map(sample.take, strata.members()), strict=True))
    fits = {}
    for level, part in parts.items():
        try:
            fits[level] = _fit(spec, part, numeric, classes)
        except CannotFit as reason:
            where = f" where {spec.fit_by} is '{level}'" if spec.fit_by else ""
            message = f"cannot be fitted to '{sample.name}' ({sample.source.name}){where}: {reason}"
            raise InputError(message, key) from None
    return FittedModel(spec, numeric, len(classes), fits)


def _fit(spec: Trainable, sample: Sample, numeric: frozenset[str], classes: list[str]) -> Fit:
    design = sample.design
    sizes = design.class_sizes(sample.outcome, len(classes))
    if not sizes.all():
        raise CannotFit(f"no case has the outcome '{classes[int(sizes.argmin())]}'. Use more data.")
    features = _features(spec, sample, numeric)
    for column, values in features.items():
        if np.ptp(values.codes if isinstance(values, Labels) else values) == 0:
            raise CannotFit(f"'{column}' is constant in those rows. Remove it from the features.")
    interactions = spec.interactions if isinstance(spec, Logistic) else []
    widths = {
        c: len(v.present().levels) - 1 if isinstance(v, Labels) else 1 for c, v in features.items()
    }
    terms = sum(widths.values()) + sum(prod(widths[c] for c in names) for names in interactions)
    if terms > MOST_TERMS or terms * design.rows > MOST_CELLS:
        raise CannotFit(
            f"it has {terms:,} terms. The limit is {MOST_TERMS:,}, and {MOST_CELLS:,} of terms "
            "times rows. Use fewer features or levels."
        )
    encoding = Encoding.learn(features, interactions)
    training = Training(
        encoding.matrix(features, design.rows), sample.outcome, design, encoding, classes
    )
    del features  # as large as the matrix
    priors = np.bincount(sample.outcome, design.weights) / design.weights.sum()
    return Fit(encoding, _estimate(spec, training), sizes.tolist(), priors.tolist())


def _estimate(spec: Trainable, training: Training) -> Estimator:
    if isinstance(spec, Knn):
        return extras.knn(training, spec)
    if isinstance(spec, Boosting):
        return extras.gradient_boosting(training, spec)
    return {
        "lda": generative.lda,
        "qda": generative.qda,
        "naive_bayes": generative.naive_bayes,
        "logistic": logistic,
    }[spec.type](training)


def _features(spec: Trainable, sample: Sample, numeric: frozenset[str]) -> Features:
    return {c: sample.numbers(c) if c in numeric else sample.labels(c) for c in spec.features}


def _complete(
    spec: Trainable, sample: Sample, numeric: frozenset[str]
) -> tuple[Bools, dict[str, float]]:
    missing = {
        column: np.isnan(sample.numbers(column))
        if column in numeric
        else sample.labels(column).codes < 0
        for column in spec.inputs
    }
    return complete_rows(sample, missing)


def _refuse_unseen(sample: Sample, column: str, unseen: Bools) -> None:
    if unseen.any():
        remedy = (
            "Merge it into a level that they have, or list it under `columns.missing` to leave "
            "those rows out and count them."
        )
        problem = "is a level that the training rows never showed"
        sample.source.refuse(column, sample.rows[unseen], problem, remedy)
