"""Proposes a model to fit when the data has no score, with a reason for each column left out."""

from dataclasses import replace

from reportgen.analyses.features.result import FeaturesResult
from reportgen.errors import InputError, quoted
from reportgen.starter.columns import HISTORY_WORDS, Column
from reportgen.starter.proposals import Proposal, Starter
from reportgen.starter.screening import Screening, with_missing_codes
from reportgen.starter.trial_run import stand_in_model, training_sample, trial_job

# Patterns for the words of a column's name.
_KNOWN_AFTER_OUTCOME = (
    r"recover(y|ies|ed)|(chg|charged?|writ(e|ten)) ?offs?(?! within)|settlement|lgd|hardship|"
    "total (pymnt|rec)|(last|next) pymnt|out prncp|last fico"
)
_CATEGORY_WORDS = (
    "sex|gender|education|marriage|marital|purpose|occupation|housing|region|state|sector|"
    "industry|branch|channel|product|type|category|code|id|zip|zipcode|postcode|naics|nace|sic"
)
_QUANTITY_WORDS = (
    "num|number|n|count|cnt|years?|months?|rating|score|rate|ratio|amount|amt|income|per"
)
MAX_FEATURES = 100
MAX_CODES = 30


def with_a_fitted_model(starter: Starter, columns: list[Column]) -> Starter:
    """Add a logistic regression, or LDA for more than two classes, on the usable columns.

    The type never depends on which model would have fitted: a feature that does not suit it is left
    out instead.
    """
    kind = "lda" if "classes" in starter.target.settings else "logistic"
    reasons = {c.name: _reason_to_exclude(c, starter.missing.get(c.name, [])) for c in columns}
    left_out = {name: reason for name, reason in reasons.items() if reason}
    usable = [column for column in columns if column.name not in left_out]
    left_out |= {c.name: f"past the first {MAX_FEATURES} features" for c in usable[MAX_FEATURES:]}
    usable = usable[:MAX_FEATURES]
    starter = replace(starter, categorical=[c.name for c in usable if _holds_category_codes(c)])
    if kind == "logistic" and usable:
        leak = "a likely leak, as it ranks the outcomes almost perfectly alone"
        left_out |= dict.fromkeys(_find_leaks(starter, usable), leak)
    features = [column.name for column in usable if column.name not in left_out]
    sample = training_sample(_with_model(starter, kind, features, left_out))
    screening = Screening(sample, kind == "logistic", features, starter.missing)
    screening.run()
    starter = replace(starter, rare=screening.rare)
    return _with_model(starter, kind, screening.features, left_out | screening.left_out)


def without_the_feature_at_fault(starter: Starter, problem: InputError) -> Starter | None:
    """Return the config without the last feature that the error is about, or None if it has none.

    This handles what only the fit itself can find, such as two features that separate the classes
    together.
    """
    for kind, model in starter.models.items():
        for name in reversed(features := model.settings.get("features", [])):
            if name in problem.columns:
                others = [feature for feature in features if feature != name]
                reason = f"the {kind} model cannot be fitted or tested with it; add it to see why"
                return _with_model(starter, kind, others, {name: reason})
    return None


def _with_model(
    starter: Starter, kind: str, features: list[str], left_out: dict[str, str]
) -> Starter:
    """Return the config with this as its only model, or raise if no feature is left."""
    left_out = starter.left_out | left_out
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


def _reason_to_exclude(column: Column, missing_codes: list[str]) -> str | None:
    """Return the reason that a column cannot be a feature, or None if it can be one."""
    if not column.varies:
        return with_missing_codes("empty or constant", missing_codes)
    is_history = column.name_has(HISTORY_WORDS) and not column.name_has("last (pymnt|fico)")
    if column.name_has(_KNOWN_AFTER_OUTCOME) and not is_history:
        return "a likely leak, as its name is of something known only after the outcome"
    if column.numbers is None and column.cells.holds_numbers and not _holds_category_codes(column):
        return "numbers among cells that are not; list any codes under `columns.missing`"
    if column.numbers is None and column.labels is None:
        return "text with too many different values"
    is_a_code = column.name_has("id|code|zip|zipcode|postcode|naics|nace|sic")
    if is_a_code and column.holds_whole_numbers and len(column.distinct_numbers) > MAX_CODES:
        return "a code with too many different values"
    return None


def _holds_category_codes(column: Column) -> bool:
    """Return whether the numbers stand for labels, as 1, 2 and 3 do in a column called marriage."""
    if column.numbers is None:  # such as 0, 1, 2 and 3+
        return column.cells.holds_numbers and 0 < len(column.counts) <= MAX_CODES
    is_named = column.name_has(_CATEGORY_WORDS) and not column.name_has(_QUANTITY_WORDS)
    return is_named and column.holds_whole_numbers and 2 < len(column.counts) <= MAX_CODES


def _find_leaks(starter: Starter, columns: list[Column]) -> list[str]:
    """Return the columns that the report would name as likely leaks of the outcome.

    A leak can stop a fit, so nothing is fitted here. The first column stands in as a supplied
    model, and all the columns are its monitored features.
    """
    model = Proposal(stand_in_model(columns[0]).settings | {"features": [c.name for c in columns]})
    results = trial_job(replace(starter, models={"stand_in": model})).compute()
    return results.of(FeaturesResult).leaks
