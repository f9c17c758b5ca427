"""A model to fit where the data has no score, and the reason for each column that it omits."""

from dataclasses import replace

from reportgen.errors import InputError, quoted
from reportgen.starter.columns import EARLIER, Column
from reportgen.starter.proposals import Proposal, Starter
from reportgen.starter.screening import GAPPY, Screening
from reportgen.starter.trial import job_of, training_sample

_AFTER_THE_OUTCOME = (
    r"recover(y|ies|ed)|(chg|charged?|writ(e|ten)) ?offs?(?! within)|settlement|lgd|hardship|"
    "total (pymnt|rec)|(last|next) pymnt|out prncp|last fico"
)
_CODED = (
    "sex|gender|education|marriage|marital|purpose|occupation|housing|region|state|sector|"
    "industry|branch|channel|product|type|category|code|id|zip|zipcode|postcode|naics|nace|sic"
)
_MEASURED = "num|number|n|count|cnt|years?|months?|rating|score|rate|ratio|amount|amt|income|per"
_CONSTANT = "empty or constant"
MOST_FEATURES = 100
MOST_CODES = 30


def with_a_fitted_model(starter: Starter, columns: list[Column]) -> Starter:
    """Logistic regression for two classes and LDA for more, whatever else would have fitted."""
    kind = "lda" if "classes" in starter.target.settings else "logistic"
    left_out = {column.name: why for column in columns if (why := _why_no_feature(column))}
    usable = [column for column in columns if column.name not in left_out]
    left_out |= {c.name: f"past the first {MOST_FEATURES} features" for c in usable[MOST_FEATURES:]}
    usable = usable[:MOST_FEATURES]
    starter = replace(starter, categorical=[c.name for c in usable if _holds_codes(c)])
    if kind == "logistic" and usable:
        leak = "a likely leak, as it ranks the outcomes almost perfectly alone"
        left_out |= dict.fromkeys(_leaks(starter, usable), leak)
    features = [column.name for column in usable if column.name not in left_out]
    sample = training_sample(_fitting(starter, kind, features, left_out))
    screening = Screening(sample, kind == "logistic", features)
    screening.run()
    starter = replace(starter, rare=screening.rare)
    return _fitting(starter, kind, screening.features, left_out | screening.left_out)


def without_the_feature_at_fault(starter: Starter, problem: InputError) -> Starter | None:
    """For what only the fit itself can find, such as two features that separate together."""
    for kind, model in starter.models.items():
        for name in reversed(features := model.settings.get("features", [])):
            if f"'{name}'" in str(problem) or f"'{name} = " in str(problem):
                others = [feature for feature in features if feature != name]
                reason = f"the {kind} model cannot be fitted or tested with it; add it to see why"
                return _fitting(starter, kind, others, {name: reason})
    return None


def _fitting(starter: Starter, kind: str, features: list[str], left_out: dict[str, str]) -> Starter:
    left_out = starter.left_out | {
        name: _with_codes(why, starter.missing.get(name, [])) for name, why in left_out.items()
    }
    if not features:
        reasons = "".join(f"\n  {quoted([name])}: {why}" for name, why in left_out.items())
        raise InputError(
            f"no column is a score, or a feature to fit on. Name one with --score.{reasons}"
        )
    line = (
        f"No score was found, so a model of type {kind} is fitted. Remove any feature that is not "
        "known before the outcome, or that you may not use."
    )
    model = Proposal({"type": kind, "features": features}, [line])
    return replace(starter, models={kind: model}, left_out=left_out)


def _with_codes(reason: str, codes: list[str]) -> str:
    """The config lists no codes for an unused column, so a wrong guess would go unseen."""
    if codes and reason in (GAPPY, _CONSTANT):
        return f"{reason}, with {quoted(codes)} taken for missing"
    return reason


def _why_no_feature(column: Column) -> str | None:
    if not column.varies:
        return _CONSTANT
    is_history = column.is_called(EARLIER) and not column.is_called("last (pymnt|fico)")
    if column.is_called(_AFTER_THE_OUTCOME) and not is_history:
        return "a likely leak, as its name is of something known only after the outcome"
    if column.numbers is None and column.cells.holds_numbers and not _holds_codes(column):
        return "numbers among cells that are not; list any codes under `columns.missing`"
    if column.numbers is None and column.labels is None:
        return "text with too many different values"
    is_a_code = column.is_called("id|code|zip|zipcode|postcode|naics|nace|sic")
    if is_a_code and column.holds_whole_numbers and len(column.distinct_numbers) > MOST_CODES:
        return "a code with too many different values"
    return None


def _holds_codes(column: Column) -> bool:
    """Whether its numbers stand for labels, as 1, 2 and 3 do in a column called marriage."""
    if column.numbers is None:  # such as 0, 1, 2 and 3+
        return column.cells.holds_numbers and 0 < len(column.counts) <= MOST_CODES
    is_named = column.is_called(_CODED) and not column.is_called(_MEASURED)
    return is_named and column.holds_whole_numbers and 2 < len(column.counts) <= MOST_CODES


def _leaks(starter: Starter, columns: list[Column]) -> list[str]:
    """As the report names them. A leak can stop a fit, so one column stands in as the model."""
    first = columns[0]
    stand_in = (
        {"type": "grade", "grades": list(first.counts)}
        if first.numbers is None
        else {"type": "score", "higher_is": "riskier"}
    )
    watching = Proposal(stand_in | {"column": first.name, "features": [c.name for c in columns]})
    return job_of(replace(starter, models={"stand_in": watching})).compute().leaks
