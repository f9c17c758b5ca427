"""Reads the scores, grades and probabilities that are supplied with the data."""

import math
from dataclasses import replace

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.models import Grade, InPoints, Probability, Score, Scorecard, Supplied
from reportgen.data.in_default import certainty_in
from reportgen.data.numbers import from_percent, rounded
from reportgen.data.sample import Sample
from reportgen.errors import quoted
from reportgen.models.scorecard import scorecard_scores
from reportgen.models.scores import Grades, Scores, ScoreScale, first_missing
from reportgen.stats.types import Floats


def supplied_scores(
    model: Probability | Score | Scorecard | Grade, sample: Sample, classes: list[str]
) -> Scores:
    """Return a supplied model's scores on a sample, oriented so that higher is riskier."""
    if isinstance(model, Scorecard):
        return scorecard_scores(model, sample, _scale_of_points(model))
    if isinstance(model, Score):
        scale = _scale_of_points(model)
        columns = {model.column: scale.sign * _rounded(sample.numbers(model.column), model)}
    elif isinstance(model, Grade) and model.pd:
        return _grades_with_own_pds(model, model.pd, sample)
    elif isinstance(model, Grade):
        floors = range(1, len(model.grades) + 1) if model.in_points else model.pds
        grades = Grades(tuple(model.grades), tuple(floors), tuple(model.pds))
        scale = ScoreScale("riskier" if model.in_points else "probability", grades=grades)
        columns = {model.column: _graded(sample, model.column, grades)}
    else:
        scale = ScoreScale("probability")
        by_class = {label_key(label): column for label, column in (model.columns or {}).items()}
        names = [by_class[label_key(label)] for label in classes] if by_class else model.inputs
        columns = {name: probabilities(sample, name, model) for name in names}
    lacks = first_missing({column: np.isnan(values) for column, values in columns.items()})
    if len(columns) == 1:
        return Scores(next(iter(columns.values())), scale, lacks)
    complete = lacks.codes < 0
    risk = np.where(complete[:, None], np.column_stack([columns[name] for name in names]), np.nan)
    # Each probability may have been rounded to two decimals.
    if (off := np.abs(risk.sum(axis=1) - 1) > 0.005 * len(classes) + 1e-9).any():
        problem = "and the other classes' probabilities do not add up to 1"
        sample.source.refuse(names[0], sample.rows[off], problem, "Check the model's `columns`.")
    return Scores(risk, scale, lacks)


def _grades_with_own_pds(model: Grade, column: str, sample: Sample) -> Scores:
    """Return scores that rank by grade, with each row's PD. A row that lacks either has none."""
    grades = Grades(tuple(model.grades), tuple(range(1, len(model.grades) + 1)), pds_by_row=True)
    risk, pds = _graded(sample, model.column, grades), probabilities(sample, column, model)
    lacks = first_missing({model.column: np.isnan(risk), column: np.isnan(pds)})
    risk[lacks.codes >= 0] = np.nan
    return Scores(risk, ScoreScale("riskier", grades=grades), lacks, pds)


def probabilities(sample: Sample, column: str, model: Supplied) -> Floats:
    """Return a column of probabilities as fractions. Refuse a value outside their range."""
    values = sample.numbers(column)
    top = certainty_in(sample.source, column, model)
    if (outside := (values < 0) | (values > top)).any():
        remedy = (
            "If these are percentages, give the model `unit: percent`; if points, `type: score`. "
            "List a code that means missing under `columns.missing`."
        )
        sample.source.refuse(column, sample.rows[outside], f"is not from 0 to {top}", remedy)
    values = _rounded(values, model)
    return from_percent(values) if top == 100 else values


def _rounded(values: Floats, model: Supplied) -> Floats:
    return rounded(values, model.rounded_to) if model.rounded_to else values


def _scale_of_points(model: InPoints) -> ScoreScale:
    """Return a score's scale which, given `scaling`, maps its points to log-odds of default."""
    scale = ScoreScale(model.higher_is)
    if model.scaling is None:
        return scale
    slope = math.log(2) / model.scaling.double
    intercept = -math.log(model.scaling.odds) - slope * scale.sign * model.scaling.points
    return replace(scale, to_log_odds=(intercept, slope))


def _graded(sample: Sample, column: str, grades: Grades) -> Floats:
    """Return the score of each row's grade, or NaN if it has none. Refuse an unlisted grade."""
    labels = sample.labels(column)
    places = labels.places_in(grades.names)
    if (unknown := (places < 0) & (labels.codes >= 0)).any():
        problem = f"is none of the grades {quoted(grades.names)}"
        remedy = "Add it to `grades`, or list it under `columns.missing` to leave those rows out."
        sample.source.refuse(column, sample.rows[unknown], problem, remedy)
    return np.array([*grades.floors, np.nan])[places]
