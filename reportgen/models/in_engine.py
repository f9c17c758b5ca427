"""`supplied_scores` for rows that stay in an engine: as much there as sets their order."""

from typing import Any

from reportgen.config.models import Grade, Model, Probability
from reportgen.data.numbers import from_percent
from reportgen.data.warehouse.cases import Cases
from reportgen.data.warehouse.values import rounded
from reportgen.models.scores import Scale, Scores
from reportgen.stats.types import Floats


def risk_in_engine(model: Model, cases: Cases, of_census: Scores) -> Any:
    census, column = cases.census, model.inputs[0]
    if isinstance(model, Grade):
        return census.coded(column, census.keys[column], cases.sample.rows, of_census.risk)
    number = census.in_engine[column].number
    if model.rounded_to:
        number = rounded(number, model.rounded_to)
    return number if of_census.scale.sign > 0 else -number


def returned_scores(model: Model, risk: Floats, scale: Scale) -> Scores:
    in_percent = isinstance(model, Probability) and model.unit == "percent"
    return Scores(from_percent(risk) if in_percent else risk, scale)
