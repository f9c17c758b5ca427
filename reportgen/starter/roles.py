"""Finds the columns that describe a case but do not predict: ID, date, exposure and weight."""

import re
from typing import Any

import numpy as np

from reportgen.data.dates import AmbiguousDate, dates_in
from reportgen.data.header_words import BORROWER_WORDS, CONTRACT_WORDS, ID_WORDS
from reportgen.data.identifiers import labels_identify, numbers_identify
from reportgen.errors import InputError
from reportgen.starter.columns import HISTORY_WORDS, Column
from reportgen.starter.factors import Factor
from reportgen.starter.outcome import Outcome
from reportgen.starter.outcome_labels import BAD_WORDS
from reportgen.starter.proposals import Proposal

# Patterns for the words of a column's name.
_BORROWER = f"{BORROWER_WORDS}|issuer|firm|company|corporation"
_ID = "id|key|uuid|guid|gvkey|cik|ticker|symbol"
_ID_OR_NUMBER = f"{_ID}|{ID_WORDS}|name|code"
_ID_QUALIFIERS = f"{_ID_OR_NUMBER}|sk|curr|unique|chk|dgt"
_RANK = "rank|percentile|pool|band|bucket|grade|rating|score"
_ENDS_IN_ID = r"\w+[^\Waeiou]id"  # custid, but not repaid
_DATE = "date|dt|d|datum|month|period|quarter|year|fy|fyear|jahr|vintage|cohort|opened|yyyymm"
_CASE_DATE = (
    r"issued?|orig\w*|open\w*|appl\w*|approval|obs\w*|snapshot|report\w*|as ?of|vintage|cohort"
)
_OTHER_DATE = (
    rf"{BAD_WORDS}|{HISTORY_WORDS.replace('|start', '')}|birth\w*|dob|born|built|founded|"
    r"matur\w*|next|earliest|due|clos\w*|pymnt|payment|settlement|expir\w*|since"
)
# A pattern for a column's values.
_LIKE_A_DATE = r"(?i)\d{4}.?[qm]\d|q\d.?\d{4}|\d[-/.]\d+[-/.]\d|\d{4}[-/]\d|\d/\d{4}|[a-z]{3}.?\d\d"
MIN_IDS = 20
SAMPLED_LABELS = 500


def find_roles(columns: list[Column], outcome: Outcome) -> tuple[Proposal, dict[str, str]]:
    """Return the `columns` block, and the reason for leaving out each other ID, date or weight."""
    dates = {c: readable for c in columns if (readable := dates_are_readable(c)) is not None}
    identifiers = [column for column in columns if column not in dates and _is_identifier(column)]
    settings: dict[str, Any] = {}
    to_confirm = []
    if not outcome.is_grouped and (borrower := _find_borrower_id(identifiers)):
        settings["id"] = borrower.name
        to_confirm.append(f"'{borrower.name}' is proposed as the borrower.")
    target, usable = outcome.proposal.settings, [c for c in dates if dates[c]]
    # Where every case is a default, the date of default is its own.
    of_default = [c for c in usable if "kind" in target and c.name_has(BAD_WORDS)]
    if date := next(iter(of_default + possible_case_dates(usable)), None):
        settings["date"] = date.name
        advice = " If an outcome takes time to show, give the target a `window`, such as 12m."
        advice = "" if target.keys() & {"kind", "time"} else advice
        to_confirm.append(f"'{date.name}' is proposed as each case's date.{advice}")
    if exposure := _find_exposure(columns, outcome):
        settings["exposure"] = exposure.name
        to_confirm.append(f"'{exposure.name}' is proposed as the exposure.")
    left_out = {
        name: why for name, why in ids_and_dates(columns).items() if name not in settings.values()
    }
    if outcome.frequency:
        settings["weight"] = {"column": outcome.frequency.name, "kind": "frequency"}
        to_confirm.append(f"Each row is proposed to stand for '{outcome.frequency.name}' cases.")
    for column in columns:
        if column.name_has_only("weights?|wt|wgt", "sample|sampling|case|obs"):
            left_out[column.name] = "perhaps a sampling weight; if so, set `columns.weight`"
            to_confirm.append(f"No row is weighted, though there is a column '{column.name}'.")
    return Proposal(settings, to_confirm), left_out


def ids_and_dates(columns: list[Column]) -> dict[str, str]:
    """Return the reason for leaving out each column that holds IDs or dates."""
    dates = {c: readable for c in columns if (readable := dates_are_readable(c)) is not None}
    unreadable = "dates that need the dataset's `date_format` before they can be `columns.date`"
    reasons = {c.name: "an identifier" for c in columns if c not in dates and _is_identifier(c)}
    return reasons | {c.name: "a date" if readable else unreadable for c, readable in dates.items()}


def _is_identifier(column: Column) -> bool:
    """Return whether the column holds IDs, names or row numbers.

    This catches more than the test that `reportgen run` refuses a feature by, since a wrong guess
    here only leaves a column out of a proposal.
    """
    cells = column.cells
    if not cells.holds_numbers:
        if column.name_has(_ID) and cells.distinct > MIN_IDS:
            return True
        labels = column.counts or cells.spellings[:SAMPLED_LABELS].to_pylist()
        return labels_identify(column.name, list(labels))
    if column.numbers is None or not column.holds_whole_numbers:
        return False
    values = column.distinct_numbers
    if numbers_identify(column.name, column.cells):
        return True
    is_unique = len(values) == column.source.rows
    is_row_number = is_unique and (np.diff(column.numbers) == 1).all() and values[0] in (0, 1)
    return len(values) > MIN_IDS and (
        column.name_has(_ID)
        or (column.name_has(_ENDS_IN_ID) and len(values) > column.source.rows / 10)
        or column.name_has_only(_BORROWER, _ID_OR_NUMBER)
        or (is_unique and column.name_has("no|nr|number|index|row"))
        or (is_row_number and not column.name_has(_RANK))
    )


def _find_borrower_id(identifiers: list[Column]) -> Column | None:
    """Return the identifier that is most likely the borrower's, if any.

    A borrower's ID is preferred to a loan's, as one borrower may have several loans. The ID of
    anything else, such as a branch, is never chosen.
    """
    return next(iter(_named_as_ids(identifiers)), None)


def account_ids(columns: list[Column]) -> list[Column]:
    """Return the columns that may tell the accounts of a snapshot apart, the likeliest first."""
    return [column for column in _named_as_ids(columns) if column.cells.distinct > MIN_IDS]


def _named_as_ids(columns: list[Column]) -> list[Column]:
    """Return the columns named as a borrower's ID, then as a contract's, then as a plain ID."""
    patterns = [f"({kind})(id|no|nr)?" for kind in (_BORROWER, CONTRACT_WORDS, f"{_ID}|name")]
    return [c for pattern in patterns for c in columns if c.name_has_only(pattern, _ID_QUALIFIERS)]


def dates_are_readable(column: Column) -> bool | None:
    """Return whether the column's dates can be read, or None if it does not hold dates."""
    if column.cells.holds_numbers:
        suspected = column.name_has(_DATE) and column.holds_whole_numbers
    else:
        first = [text for text in column.cells.spellings[:5].to_pylist() if text]
        suspected = any(re.search(_LIKE_A_DATE, text) for text in first)
    if not suspected:
        return None
    try:
        dates_in(column.source, column.name, np.arange(column.source.rows))
    except AmbiguousDate:
        return False
    except InputError:
        return False if column.name_has("date|datum") else None
    return True


def possible_case_dates(dates: list[Column]) -> list[Column]:
    """Return the dates of origination or observation first, and none of birth or of default."""
    possible = [column for column in dates if column.varies and not column.name_has(_OTHER_DATE)]
    return sorted(possible, key=lambda column: not column.name_has(_CASE_DATE))


def _find_exposure(columns: list[Column], outcome: Outcome) -> Column | None:
    """An LGD is weighted by its realised EAD, which an open workout may lack."""
    target = outcome.proposal.settings
    if target.get("kind") == "lgd":
        ead = Factor.of("ead", columns)
        owed = ead.realised or ead.plain
        if owed and owed.numbers is not None and not (owed.numbers < 0).any():
            return owed
    elif outcome.cases is None or "time" in target:
        return None
    return next(filter(_is_exposure, columns), None)


def _is_exposure(column: Column) -> bool:
    is_named = column.name_has_only("ead|exposure", "at|default|amount|amt|total|eur|usd|gbp")
    return is_named and holds_amounts(column)


def holds_amounts(column: Column) -> bool:
    return column.numbers is not None and bool((column.numbers >= 0).all())
