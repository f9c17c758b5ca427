"""Fits a model to a sample, whole or once for each level of `fit_by`, and scores with it."""

from collections.abc import Collection
from dataclasses import dataclass
from math import prod

import numpy as np

from reportgen.config.data import ColumnRoles
from reportgen.config.models import Boosting, Knn, Logistic, Trainable
from reportgen.data.sample import Sample
from reportgen.data.source_column import Labels
from reportgen.data.strata import few_labels, levels_of, refuse_identifiers
from reportgen.errors import InputError, Key
from reportgen.models import extras, generative
from reportgen.models.encoding import Encoding, Factor, FeatureValues
from reportgen.models.estimator import CannotFit, Estimator, Training, linear
from reportgen.models.logistic import logistic
from reportgen.models.scores import Scores, cases_by_column, first_missing
from reportgen.results.figures import message
from reportgen.stats.disclosure import BorrowerCounts, few_stand_out
from reportgen.stats.types import Bools, Floats, Ints

MAX_LEVELS = 200
MAX_TERMS, MAX_CELLS = 1_000, 500_000_000


@dataclass(frozen=True)
class Fit:
    """One estimator, with a description of the rows that it was fitted on."""

    encoding: Encoding
    estimator: Estimator
    class_sizes: list[float]
    priors: list[float]
    rare_levels: frozenset[Factor]  # those with too few borrowers to be named in a report
    rare_terms: list[bool]  # for each term, whether its coefficient would disclose a few borrowers

    def risk(self, features: FeatureValues, rows: int) -> Floats:
        if (beta := self.estimator.coefficients) is not None:  # one column at a time is enough
            columns = (self.encoding.column(features, term) for term in self.encoding.terms)
            return linear(columns, beta[0], beta[1:])
        return self.estimator.risk(self.encoding.matrix(features, rows))


@dataclass(frozen=True)
class FittedModel:
    """A fitted model of the config, which has one fit for each level of `fit_by`."""

    spec: Trainable
    # The training rows decide which features are numeric, so that every sample is read alike.
    numeric: frozenset[str]
    classes: int
    fits: dict[str, Fit]  # by level of `fit_by`, or under "" for the whole sample

    def score(self, sample: Sample, strict: bool) -> Scores:
        """Return the sample's scores.

        A level that the training rows never showed is an error if `strict`. Otherwise its rows get
        no score.
        """
        lacks = _missing_inputs(self.spec, sample, self.numeric, None if strict else self)
        complete = lacks.codes < 0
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
                for column, levels in fit.encoding.levels.items():
                    labels = part.labels(column)
                    _refuse_unseen(
                        part, column, (labels.places_in(levels) < 0) & (labels.codes >= 0)
                    )
                risk[places[rows]] = fit.risk(values_in(part, fit.encoding.levels), len(rows))
        return Scores(risk, next(iter(self.fits.values())).estimator.scale, lacks)

    def unseen(self, sample: Sample, column: str) -> Bools:
        """Return the rows whose label in this column is new to the fit that would score them."""
        labels, by = sample.labels(column), self.spec.fit_by
        if column == by:
            return labels.places_in(list(self.fits)) < 0
        own_fit = sample.labels(by).places_in(list(self.fits)) if by else 0
        new = [
            (labels.places_in(fit.encoding.levels[column]) < 0) & (own_fit == k)
            for k, fit in enumerate(self.fits.values())
        ]
        return np.asarray(np.logical_or.reduce(new) & (labels.codes >= 0))


def fit_model(
    spec: Trainable, sample: Sample, classes: list[str], key: Key, columns: ColumnRoles
) -> FittedModel:
    """Fit the model to the rows that have every feature. `key` is its place in the config."""
    numeric = frozenset(filter(sample.is_numeric, spec.features))
    lacks = _missing_inputs(spec, sample, numeric)
    if not (complete := lacks.codes < 0).any():
        left_out = cases_by_column(lacks, sample.design)
        column = max(left_out, key=left_out.__getitem__)
        raise InputError(
            f"no row of '{sample.name}' has every feature: '{column}' is missing in "
            f"{left_out[column]:,.0f} cases. Remove it, or check the export.",
            key,
            message("reason.no_complete_row", column=column),
            [column],
        )
    sample = sample.take(complete)
    for column in spec.features:
        if column in numeric:
            refuse_identifiers(sample, column, key)
        else:
            few_labels(sample, column, key, MAX_LEVELS)
    parts = {"": sample}
    if spec.fit_by:
        strata = levels_of(sample, spec.fit_by, (*key, "fit_by"), MAX_LEVELS)
        parts = dict(zip(strata.levels, map(sample.take, strata.members()), strict=True))
        if any(part.design.borrowers < sample.min_group for part in parts.values()):
            cause = message("reason.small_level", column=spec.fit_by, min_group=sample.min_group)
            remedy = "A fit of their own would give them away. Merge that level into another."
            raise InputError(f"{cause} in '{sample.name}'. {remedy}", (*key, "fit_by"), cause)
    fits = {}
    for level, part in parts.items():
        try:
            fits[level] = _fit_one(spec, part, numeric, classes)
        except CannotFit as reason:
            where = f" where {spec.fit_by} is '{level}'" if spec.fit_by else ""
            failure = f"cannot be fitted to '{sample.name}' ({sample.source.name}){where}: {reason}"
            text = reason.cause(_rare_levels(spec, part, numeric), columns.label_of)
            cause = message("reason.recorded", text=text)
            raise InputError(failure, key, cause, reason.features) from None
    return FittedModel(spec, numeric, len(classes), fits)


def _fit_one(spec: Trainable, sample: Sample, numeric: frozenset[str], classes: list[str]) -> Fit:
    design = sample.design
    sizes = design.class_sizes(sample.outcome, len(classes))
    if not sizes.all():
        absent = classes[int(sizes.argmin())]
        raise CannotFit(f"no case has the outcome '{absent}'", remedy="Use more data.")
    levels = {c: None if c in numeric else sample.labels(c).present().levels for c in spec.features}
    for column in (each for each in spec.features if each not in numeric):
        _refuse_a_constant(column, sample.labels(column).codes)
    interactions = spec.interactions if isinstance(spec, Logistic) else []
    widths = {column: 1 if each is None else len(each) - 1 for column, each in levels.items()}
    terms = sum(widths.values()) + sum(prod(widths[c] for c in names) for names in interactions)
    if terms > MAX_TERMS or terms * design.rows > MAX_CELLS:
        raise CannotFit(
            f"it has {terms:,} terms",
            remedy=f"The limit is {MAX_TERMS:,}, and {MAX_CELLS:,} of terms times rows. "
            "Use fewer features or levels.",
        )
    rare = _rare_levels(spec, sample, numeric)
    encoding = Encoding.learn(levels, interactions, rare)
    matrix = encoding.matrix(values_in(sample, encoding.levels), design.rows)
    for (factor, *others), values in zip(encoding.terms, matrix.T, strict=True):
        if factor.level is None and not others:
            _refuse_a_constant(factor.feature, values)
    training = Training(matrix, sample.outcome, design, encoding, classes)
    priors = np.bincount(sample.outcome, design.weights) / design.weights.sum()
    rare_terms = [few_stand_out(design, term, sample.min_group) for term in training.x.T]
    estimator = _fit_estimator(spec, training)
    return Fit(encoding, estimator, sizes.tolist(), priors.tolist(), rare, rare_terms)


def _refuse_a_constant(column: str, values: Floats | Ints) -> None:
    if np.ptp(values) == 0 or np.isnan(values).all():
        remedy = "Remove it from the features."
        raise CannotFit([(Factor(column),)], " is constant in those rows", remedy=remedy)


def _rare_levels(spec: Trainable, sample: Sample, numeric: frozenset[str]) -> frozenset[Factor]:
    """Return the levels that have too few borrowers to be named in a report."""
    rare = set()
    for column in set(spec.features) - numeric:
        labels = sample.labels(column)
        cells = len(labels.levels) + 1  # cell 0 holds the rows that have no label
        borrowers = BorrowerCounts.of_rows(labels.codes + 1, cells, sample.design, sample.min_group)
        levels = enumerate(labels.levels, 1)
        rare |= {Factor(column, level) for k, level in levels if borrowers.too_few_in([k])}
    return frozenset(rare)


def _fit_estimator(spec: Trainable, training: Training) -> Estimator:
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


def values_in(sample: Sample, categorical: Collection[str]) -> FeatureValues:
    return lambda name: sample.labels(name) if name in categorical else sample.numbers(name)


def _missing_inputs(
    spec: Trainable, sample: Sample, numeric: frozenset[str], fitted: FittedModel | None = None
) -> Labels:
    """Return the first input that each row is missing, if any.

    If `fitted` is given, a level that is new to it also counts as missing.
    """
    missing = {}
    for column in spec.inputs:
        # Boosted trees have a branch for missing values, so they can score every row.
        is_spared = isinstance(spec, Boosting) and column != spec.fit_by
        if is_spared or (column in numeric and sample.source.is_complete(column)):
            missing[column] = np.zeros(sample.design.rows, bool)
        elif column in numeric:
            missing[column] = np.isnan(sample.numbers(column))
        else:
            missing[column] = sample.labels(column).codes < 0
        if fitted and column not in numeric:
            missing[column] |= fitted.unseen(sample, column)
    return first_missing(missing)


def _refuse_unseen(sample: Sample, column: str, unseen: Bools) -> None:
    if unseen.any():
        remedy = (
            "Merge it into a level that they have, or list it under `columns.missing` to leave "
            "those rows out and count them."
        )
        problem = "is a level that the training rows never showed"
        sample.source.refuse(column, sample.rows[unseen], problem, remedy)
