"""Every model's scores on every sample."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from reportgen.config.models import Model, Supplied, Trainable
from reportgen.data.loading import Data
from reportgen.data.sample import Sample
from reportgen.errors import InputError, Key
from reportgen.models.fitting import FittedModel, fit_model
from reportgen.models.scores import Grades, Scale, Scores
from reportgen.models.supplied import supplied_scores

log = logging.getLogger("reportgen")


@dataclass(frozen=True)
class ScoredModel:
    name: str
    scores: dict[str, Scores]  # by sample
    fitted: FittedModel | None

    @property
    def scale(self) -> Scale:
        return next(iter(self.scores.values())).scale


def score_model(name: str, spec: Model, data: Data) -> ScoredModel:
    key = ("models", name)
    log.info("%s model %s", "Reading" if isinstance(spec, Supplied) else "Fitting", name)
    fitted = None
    if isinstance(spec, Supplied):
        scores = {s.name: supplied_scores(spec, s, data.classes) for s in data.samples}
    else:
        fitted = fit_model(spec, data.training, data.classes, key)
        scores = {
            s.name: fitted.score(s)
            if s.fold is None
            else _out_of_fold(fitted, s, data.classes, key)
            for s in data.samples
        }
    for sample, each in scores.items():
        if not each.scored.any():
            column = max(each.left_out, key=each.left_out.__getitem__)
            message = (
                f"no row of '{sample}' can be scored: '{column}' is missing. Check the export."
            )
            raise InputError(message, key)
    if bounds := spec.master_scale:
        grades = Grades(tuple(bounds), (0, *list(bounds.values())[:-1]), mapped=True)
        scores = {n: replace(s, scale=replace(s.scale, grades=grades)) for n, s in scores.items()}
    return ScoredModel(name, scores, fitted)


def _out_of_fold(whole: FittedModel, sample: Sample, classes: list[str], key: Key) -> Scores:
    """Each fold scored by a fit to the others. The whole fit says which rows can be scored."""
    assert sample.fold is not None
    spec: Trainable = whole.spec
    scores = whole.score(sample)
    for fold in np.unique(sample.fold):
        held_out = sample.fold == fold
        others = replace(sample.take(~held_out), name=f"all folds but number {fold + 1}")
        scores.risk[held_out] = (
            fit_model(spec, others, classes, key).score(sample.take(held_out)).risk
        )
    return scores
