"""The columns that describe a case and predict nothing: its borrower, date and exposure."""

import re
from typing import Any

import numpy as np

from reportgen.data.dates import dates_in
from reportgen.data.identifiers import labels_identify, numbers_identify
from reportgen.errors import InputError
from reportgen.starter.columns import EARLIER, Column
from reportgen.starter.labels import BAD
from reportgen.starter.outcome import Outcome
from reportgen.starter.proposals import Proposal

_BORROWER = (
    "obligor|borrower|customer|cust|client|counterparty|debtor|member|issuer|firm|company|"
    "corporation|kunde|kunden"
)
_ID = "id|key|uuid|guid|gvkey|cik|ticker|symbol"
_NUMBER = f"{_ID}|no|nr|num|number|nummer|ref|name|code"
_ENDS_IN_ID = r"\w+[^\Waeiou]id"  # custid, but not repaid
_DATE = "date|dt|d|datum|month|period|quarter|year|fy|fyear|jahr|vintage|cohort|opened|yyyymm"
_START = r"issued?|orig\w*|open\w*|appl\w*|approval|obs\w*|snapshot|report\w*|as ?of|vintage|cohort"
_ANOTHER_DATE = (
    rf"{BAD}|{EARLIER.replace('|start', '')}|birth\w*|dob|born|built|founded|matur\w*|next|"
    r"earliest|due|clos\w*|pymnt|payment|settlement|expir\w*|since"
)
_LIKE_A_DATE = r"(?i)\d{4}.?[qm]\d|q\d.?\d{4}|\d[-/.]\d+[-/.]\d|\d{4}[-/]\d|\d/\d{4}|[a-z]{3}.?\d\d"
FEWEST_IDS = 20
SAMPLED_LABELS = 500


def find_roles(columns: list[Column], outcome: Outcome) -> tuple[Proposal, dict[str, str]]:
    """The `columns` block, and the other identifiers and dates, each with why it is left out."""
    dates = {c: problem for c in columns if (problem := _date_problem(c)) is not None}
    identifiers = [column for column in columns if column not in dates and _identifies(column)]
    settings: dict[str, Any] = {}
    to_confirm = []
    if not outcome.is_grouped and (borrower := _borrower(identifiers)):
        settings["id"] = borrower.name
        to_confirm.append(f"'{borrower.name}' is proposed as the borrower.")
    if date := _date_of_the_case([column for column, problem in dates.items() if not problem]):
        settings["date"] = date.name
        to_confirm.append(
            f"'{date.name}' is proposed as each case's date. If an outcome takes time to show, "
            "give the target a `window`, such as 12m."
        )
    if outcome.cases is not None and (exposure := next(filter(_is_exposure, columns), None)):
        settings["exposure"] = exposure.name
        to_confirm.append(f"'{exposure.name}' is proposed as the exposure.")
    left_out = {column.name: "an identifier" for column in identifiers}
    left_out |= {column.name: problem or "a date" for column, problem in dates.items()}
    left_out = {name: why for name, why in left_out.items() if name not in settings.values()}
    if outcome.frequency:
        settings["weight"] = {"column": outcome.frequency.name, "kind": "frequency"}
        to_confirm.append(f"Each row is proposed to stand for '{outcome.frequency.name}' cases.")
    for column in columns:
        if column.is_called_only("weights?|wt|wgt", "sample|sampling|case|obs"):
            left_out[column.name] = "perhaps a sampling weight; if so, set `columns.weight`"
            to_confirm.append(f"No row is weighted, though there is a column '{column.name}'.")
    return Proposal(settings, to_confirm), left_out


def _identifies(column: Column) -> bool:
    cells = column.cells
    if not cells.holds_numbers:
        if column.is_called(_ID) and cells.distinct > FEWEST_IDS:
            return True
        labels = column.counts or cells.spellings[:SAMPLED_LABELS].to_pylist()
        return labels_identify(column.name, list(labels))
    if column.numbers is None or not column.holds_whole_numbers:
        return False
    values = column.distinct_numbers
    if numbers_identify(column.name, values):
        return True
    is_unique = len(values) == column.source.rows
    is_row_number = is_unique and (np.diff(column.numbers) == 1).all() and values[0] in (0, 1)
    return len(values) > FEWEST_IDS and (
        column.is_called(_ID)
        or (column.is_called(_ENDS_IN_ID) and len(values) > column.source.rows / 10)
        or column.is_called_only(_BORROWER, _NUMBER)
        or (is_unique and column.is_called("no|nr|number|index|row"))
        or (
            is_row_number
            and not column.is_called("rank|percentile|pool|band|bucket|grade|rating|score")
        )
    )


def _borrower(identifiers: list[Column]) -> Column | None:
    """A borrower's ID before a loan's, as one borrower may have several. Never a branch's."""
    for kind in (_BORROWER, "loan|account|acct|contract|facility|application", f"{_ID}|name"):
        for column in identifiers:
            if column.is_called_only(f"({kind})(id|no|nr)?", f"{_NUMBER}|sk|curr|unique|chk|dgt"):
                return column
    return None


def _date_problem(column: Column) -> str | None:
    """Empty if it holds dates that can be read, and None if it holds no dates."""
    if column.cells.holds_numbers:
        suspected = column.is_called(_DATE) and column.holds_whole_numbers
    else:
        first = [text for text in column.cells.spellings[:5].to_pylist() if text]
        suspected = any(re.search(_LIKE_A_DATE, text) for text in first)
    if not suspected:
        return None
    try:
        dates_in(column.source, column.name, np.arange(column.source.rows))
    except InputError as error:
        if "ambiguous" in error.cause or column.is_called("date|datum"):
            return "dates that need the dataset's `date_format` before they can be `columns.date`"
        return None
    return ""


def _date_of_the_case(dates: list[Column]) -> Column | None:
    """The date of origination or observation. A date of birth or of default is neither."""
    possible = [column for column in dates if column.varies and not column.is_called(_ANOTHER_DATE)]
    return min(possible, key=lambda column: not column.is_called(_START), default=None)


def _is_exposure(column: Column) -> bool:
    is_named = column.is_called_only("ead|exposure", "at|default|amount|amt|total|eur|usd|gbp")
    return is_named and column.numbers is not None and bool((column.numbers >= 0).all())
