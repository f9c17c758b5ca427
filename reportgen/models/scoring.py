"""Fits or reads each model, and scores every sample with it."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reportgen.config.data import ColumnRoles
from reportgen.config.models import Grade, InPoints, Model, Scorecard, Supplied, Trainable
from reportgen.config.schema import Config
from reportgen.data.loading import Data
from reportgen.data.sample import Sample
from reportgen.errors import InputError, Key
from reportgen.models.fitting import FittedModel, fit_model
from reportgen.models.scores import Grades, Scores, ScoreScale, cases_by_column
from reportgen.results.figures import Message, message, reason_for

log = logging.getLogger("reportgen")
# Reads a supplied model's scores on a sample, given its settings and the names of any classes.
ScoreReader = Callable[[Any, Sample, list[str]], Scores]


@dataclass(frozen=True)
class ScoredModel:
    name: str
    scores: dict[str, Scores]  # by sample. Any immature rows follow the sample's own
    fitted: FittedModel | None

    @property
    def scale(self) -> ScoreScale:
        return next(iter(self.scores.values())).scale


@dataclass(frozen=True)
class Scoring:
    """The models that have scores, and the config that is left to evaluate."""

    config: Config  # less the untested models, and less any empty default grade
    models: list[ScoredModel]
    untested: dict[str, Message]  # the challengers that have no scores, each with the cause


class NoScores(InputError):
    """A model can score no row of a sample."""


def score_models(config: Config, data: Data, read: ScoreReader) -> Scoring:
    """Return every model's scores on every sample.

    A challenger that cannot be fitted, or that scores no row, is recorded as untested. Any other
    failure stops the run.
    """
    specs, untested = {}, {}
    models: list[ScoredModel] = []
    for name, spec in config.models.items():
        spec = _without_a_default_grade(spec, data)
        try:
            models.append(_score_model(name, spec, data, read, config.columns, is_first=not models))
            specs[name] = spec
        except InputError as problem:
            if not models or (isinstance(spec, Supplied) and not isinstance(problem, NoScores)):
                raise
            log.warning("Challenger %s is not tested: %s", name, problem)
            untested[name] = reason_for(problem)
    # Which shared thresholds a model takes depends on the other models, so fix each model's own
    # before the untested ones are removed.
    for name in specs if untested else ():
        thresholds = config.thresholds_of(name) or []
        specs[name] = specs[name].model_copy(update={"thresholds": thresholds})
    return Scoring(config.model_copy(update={"models": specs}), models, untested)


def _without_a_default_grade(spec: Model, data: Data) -> Model:
    """Return a rating without its grades whose PD is 1, if all their accounts were left out."""
    if not isinstance(spec, Grade) or any(each.grade for each in spec.thresholds or ()):
        return spec
    labels = (sample.population.labels(spec.column) for sample in data.samples)
    leaves_a_scale = 0 < len(spec.default_grades) < len(spec.grades) - 1
    if not leaves_a_scale or any(each.is_in(spec.default_grades).any() for each in labels):
        return spec
    return spec.model_copy(update={"grades": {g: p for g, p in spec.grades.items() if p != 1}})


def _score_model(
    name: str, spec: Model, data: Data, read: ScoreReader, columns: ColumnRoles, is_first: bool
) -> ScoredModel:
    """Return one model's scores. An unseen level is an error only for the first model."""
    key = ("models", name)
    log.info("%s model %s", "Reading" if isinstance(spec, Supplied) else "Fitting", name)
    fitted = None
    if isinstance(spec, Supplied):
        scores = {s.name: read(spec, s.population, data.classes) for s in data.samples}
    else:
        assert isinstance(spec, Trainable)
        fitted = fit_model(spec, data.training, data.classes, key, columns)
        scores = {
            s.name: fitted.score(s.population, strict=is_first)
            if s.fold is None
            else _out_of_fold(fitted, s, data.classes, key, columns, strict=is_first)
            for s in data.samples
        }
    for sample in data.samples:
        each = scores[sample.name]
        if not each.scored[: sample.design.rows].any():
            left_out = cases_by_column(each.lacks, sample.population.design)
            column = max(left_out, key=left_out.__getitem__)
            why, code = f"'{column}' is missing. Check the export.", "reason.scores_no_row"
            if isinstance(spec, Scorecard):
                why = f"the table has no bin for the values of '{column}'. Check its levels."
                code = "reason.no_row_in_a_bin"
            cause = message(code, dataset=sample.name, column=column)
            raise NoScores(f"no row of '{sample.name}' can be scored: {why}", key, cause, [column])
    if spec.master_scale:
        grades = _master_scale(spec)
        scores = {n: replace(s, scale=replace(s.scale, grades=grades)) for n, s in scores.items()}
    return ScoredModel(name, scores, fitted)


def _master_scale(spec: Model) -> Grades:
    names = tuple(spec.master_scale or ())
    if spec.pd_bounds:
        return Grades(names, (0, *spec.pd_bounds[:-1]), mapped=True, floors_are_pds=True)
    floors = spec.point_bounds
    if isinstance(spec, InPoints) and spec.higher_is == "safer":
        # Risk is minus the points, and a grade starts just past the safer grade's lowest score.
        floors = [math.nextafter(-points, math.inf) for points in floors]
    return Grades(names, (-math.inf, *floors), mapped=True)


def _out_of_fold(
    whole: FittedModel,
    sample: Sample,
    classes: list[str],
    key: Key,
    columns: ColumnRoles,
    strict: bool,
) -> Scores:
    """Return scores in which each fold is scored by a fit to the other folds."""
    assert sample.fold is not None
    scores = whole.score(sample, strict)
    for fold in np.unique(sample.fold):
        held_out = sample.fold == fold
        others = replace(sample.take(~held_out), name=f"all folds but number {fold + 1}")
        fitted = fit_model(whole.spec, others, classes, key, columns)
        own = fitted.score(sample.take(held_out), strict)
        assert scores.lacks and own.lacks
        scores.risk[held_out], scores.lacks.codes[held_out] = own.risk, own.lacks.codes
    return scores
