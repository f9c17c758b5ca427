"""Scores and probabilities that come with the data."""

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.models import Score, Supplied
from reportgen.data.sample import Sample
from reportgen.models.scores import Scale, Scores, complete_rows
from reportgen.stats.types import Floats


def supplied_scores(model: Supplied, sample: Sample, classes: list[str]) -> Scores:
    if isinstance(model, Score):
        scale = Scale(model.higher_is)
        columns = {model.column: scale.sign * sample.numbers(model.column)}
    else:
        scale = Scale("probability")
        by_class = {label_key(label): column for label, column in (model.columns or {}).items()}
        names = [by_class[label_key(label)] for label in classes] if by_class else model.inputs
        columns = {name: _probabilities(sample, name) for name in names}
    complete, left_out = complete_rows(sample, {c: np.isnan(v) for c, v in columns.items()})
    if len(classes) == 2:
        return Scores(next(iter(columns.values())), scale, left_out)
    risk = np.where(complete[:, None], np.column_stack([columns[name] for name in names]), np.nan)
    # Each probability may have been rounded to two decimals.
    if (off := np.abs(risk.sum(axis=1) - 1) > 0.005 * len(classes) + 1e-9).any():
        problem = "and the other classes' probabilities do not add up to 1"
        sample.source.refuse(names[0], sample.rows[off], problem, "Check the model's `columns`.")
    return Scores(risk, scale, left_out)


def _probabilities(sample: Sample, column: str) -> Floats:
    values = sample.numbers(column)
    if (outside := (values < 0) | (values > 1)).any():
        remedy = (
            "Divide percentages by 100, list a code that means missing under `columns.missing`, "
            "or give points `type: score`."
        )
        sample.source.refuse(column, sample.rows[outside], "is not from 0 to 1", remedy)
    return values
