"""The probabilities, scores and grades that come with the data, as models to validate."""

import numpy as np

from reportgen.data.numbers import from_percent
from reportgen.errors import InputError
from reportgen.starter.columns import EARLIER, Column
from reportgen.starter.labels import GOOD
from reportgen.starter.missing import GRADE, SCORE
from reportgen.starter.outcome import Outcome
from reportgen.starter.proposals import Proposal
from reportgen.starter.scales import known_order, numbered_order
from reportgen.stats.types import Floats

_PROBABILITY = "pd|probs?|proba|probability|pred|predicted|prediction|phat"
_BAND = "deciles?|bands?|buckets?|bins?|rank|class|pool|quintile|percentile"
RANKING = f"{_BAND}|{GRADE}|{SCORE}"
# A rating of something other than the borrower's credit is one of the borrower's attributes.
_ATTRIBUTE = (
    "region|regional|country|city|area|branch|employer|employee|employment|job|pay|school|"
    "education|energy|property|satisfaction|review|name|source|type|reason|change|diff|loyalty|"
    r"discount|lgd|ead|ccf|ltv|prepay\w*"
)
_FROM_THE_DATA = "Say what was intended: a reversed model would look sound."
FEWEST_GRADES = 5  # for a rating to be a model, if neither its name nor its scale says so


def supplied_models(
    columns: list[Column], outcome: Outcome
) -> tuple[dict[str, Proposal], dict[str, str]]:
    """The models, likeliest first, and the PD columns that went into a grade, with the reason."""
    merged = {}
    found = {
        column: model
        for column in columns
        if is_called_a_model(column, outcome) and (model := _model(column, outcome))
    }
    for grade in [column for column in found if column.is_called(GRADE)]:
        for pd in [column for column in found if found[column].settings["type"] == "probability"]:
            if graded := _grade_with_pds(grade, pd, "unit" in found[pd].settings, outcome):
                found[grade] = graded
                del found[pd]
                merged[pd.name] = f"its values are the PDs of the grades of '{grade.name}'"
                break

    def precedence(column: Column) -> tuple[bool, bool]:
        settings = found[column].settings
        has_pds = settings["type"] == "probability" or isinstance(settings.get("grades"), dict)
        return not has_pds, column.is_called("fico|bureau|external|ext|vantage")

    return {column.name: found[column] for column in sorted(found, key=precedence)}, merged


def stated_model(column: Column, outcome: Outcome) -> Proposal:
    if model := _model(column, outcome):
        return model
    raise InputError(f"--score: '{column.name}' holds neither numbers that vary nor a few grades.")


def is_called_a_model(column: Column, outcome: Outcome) -> bool:
    if column.is_called(f"{EARLIER}|{_ATTRIBUTE}"):
        return False
    if outcome.is_grouped and column.is_called(f"{RANKING}|{_PROBABILITY}"):
        return True
    if column.is_called(GRADE):
        is_bare = column.is_called_only(GRADE, "risk|credit|internal|model|final|loan|obligor")
        is_on_a_known_scale = known_order(list(column.counts)) is not None
        is_fine = max(len(column.counts), len(column.distinct_numbers)) >= FEWEST_GRADES
        return is_bare or is_on_a_known_scale or is_fine
    is_named = column.is_called(f"{_PROBABILITY}|{SCORE}") or _is_called_p(column)
    return is_named and column.cells.holds_numbers and column.cells.distinct > 2


def _is_called_p(column: Column) -> bool:
    return column.is_called_only("p", "hat|default|bad|model")


def _model(column: Column, outcome: Outcome) -> Proposal | None:
    if not column.varies:
        return None
    is_a_scale = column.labels is not None and column.is_called(GRADE)  # such as 1, 2, 3+ and 3-
    if column.numbers is None and (is_a_scale or not column.cells.holds_numbers):
        return _grade(column, outcome) if column.labels else None
    # A score with a faulty cell is refused here, as passing over it would change the model.
    auc = outcome.auc(column.source.numbers(column.name, np.arange(column.source.rows)))
    return _probability(column, outcome, auc) or _score(column, auc)


def _probability(column: Column, outcome: Outcome, auc: float) -> Proposal | None:
    assert column.numbers is not None
    low, high = column.distinct_numbers[[0, -1]]
    is_named = column.is_called(_PROBABILITY) or _is_called_p(column)
    # Without the name, only a mean near the observed rate tells a probability from a score.
    mean = outcome.mean(column.numbers)
    is_near = high <= 1 and 0.5 * outcome.rate <= mean <= 2 * outcome.rate
    # A `pd_score` or `pd_grade` from 1 to 20 is not in per cent.
    may_be_percent = column.is_called("pd|probs?|probability|pct|percent") or "%" in column.name
    top = 100 if may_be_percent and not column.is_called(RANKING) else 1
    if low < 0 or high > top or column.is_called(f"{GOOD}|bps?"):
        return None
    if not (column.is_called("pd") or ((is_named or is_near) and auc >= 0.5)):
        return None
    says_percent = "%" in column.name or column.is_called("pct|percent|perc")
    in_percent = not column.cells.has_percent_signs and (high > 1 or says_percent)
    reading = _reading_of_pds(column, in_percent, outcome)
    line = f"'{column.name}' is proposed as the probability of the positive label, {reading}"
    settings = {"type": "probability", "column": column.name}
    return Proposal(settings | ({"unit": "percent"} if in_percent else {}), [line])


def _reading_of_pds(column: Column, in_percent: bool, outcome: Outcome) -> str:
    """The end of a line to confirm: the unit, and any doubt that the outcomes cast."""
    assert column.numbers is not None
    text = "in per cent." if in_percent else "on a scale of 0 to 1."
    text += _if_reversed(outcome.auc(column.numbers))
    expected = outcome.mean(column.numbers) / (100 if in_percent else 1)
    if outcome.rate and not 0.1 < expected / outcome.rate < 10:
        text += f" It averages {expected:.3%} against {outcome.rate:.3%} observed: check the unit."
    return text


def _score(column: Column, auc: float) -> Proposal:
    if column.is_called("fico|vantage"):
        direction, evidence = "safer", f"as on that bureau scale.{_if_reversed(1 - auc)}"
    else:
        direction = "riskier" if auc >= 0.5 else "safer"
        evidence = f"as it is in this data. {_FROM_THE_DATA}"
    return Proposal(
        {"type": "score", "column": column.name, "higher_is": direction},
        [f"A higher '{column.name}' is proposed as {direction}, {evidence}"],
    )


def _grade(column: Column, outcome: Outcome) -> Proposal:
    grades = [*column.counts, *column.labels_elsewhere]
    if scale := known_order(grades):
        name, grades = scale
        evidence = f"in the order of {name}.{_if_reversed(outcome.auc(_ranks(column, grades)))}"
    elif all(any(map(str.isdigit, grade)) for grade in grades):
        grades = numbered_order(grades)
        grades = grades if outcome.auc(_ranks(column, grades)) >= 0.5 else grades[::-1]
        evidence = f"by their numbers, in the direction of this data. {_FROM_THE_DATA}"
    else:
        grades = _by_observed_rate(column, outcome) + column.labels_elsewhere
        evidence = (
            "by their rates in this data, as the scale is not a known one. Put them in the "
            "intended order: this one flatters the model."
        )
    line = f"The grades of '{column.name}' are proposed from safest to riskiest {evidence}"
    return Proposal({"type": "grade", "column": column.name, "grades": grades}, [line])


def _ranks(column: Column, grades: list[str]) -> Floats:
    assert column.labels
    places = column.labels.places_in(grades)
    return np.where(places < 0, np.nan, places)


def _by_observed_rate(column: Column, outcome: Outcome) -> list[str]:
    assert column.labels and outcome.cases is not None
    totals = [outcome.cases[rows].sum(axis=0) for rows in column.labels.members()]
    rates = [positives / max(negatives + positives, 1) for negatives, positives in totals]
    return [grade for _, grade in sorted(zip(rates, column.labels.levels, strict=True))]


def _grade_with_pds(
    grade: Column, pd: Column, in_percent: bool, outcome: Outcome
) -> Proposal | None:
    """The grade as a master scale, if the PD column holds one value for each grade."""
    if grade.labels is None or pd.numbers is None or grade.labels_elsewhere:
        return None
    values = from_percent(pd.numbers) if in_percent else pd.numbers
    pds = {}
    for name, rows in zip(grade.labels.levels, grade.labels.members(), strict=True):
        if np.ptp(values[rows]) != 0:
            return None
        pds[name] = float(values[rows[0]])
    scale = known_order(list(pds))
    order = scale[1] if scale else sorted(pds, key=pds.__getitem__)
    line = (
        f"The grades of '{grade.name}' are proposed from safest to riskiest in the order of "
        f"{scale[0] if scale else 'their PDs'}, each with its PD from '{pd.name}', "
        f"{_reading_of_pds(pd, in_percent, outcome)}"
    )
    settings = {"type": "grade", "column": grade.name, "grades": {g: pds[g] for g in order}}
    return Proposal(settings, [line])


def _if_reversed(auc: float) -> str:
    if auc >= 0.5:
        return ""
    return f" The outcomes run the other way (AUC {auc:.2f}), so check the positive label too."
