"""Telling a column of names or account numbers from a column of segments.

A borrower with a row for every month has as many rows as a small branch, so counting rows cannot
tell them apart. The header and the look of the labels can.
"""

import re
from collections.abc import Sequence

from reportgen.config.fields import label_key

FEWEST_LABELS = 10  # with no more, only the header can show that a column identifies
FEWEST_BARE_NAMES = 50  # as there are that many states and regions with names of two words
_PARTY = (
    "account|acct|acc|applicant|application|borrower|card|client|company|contract|counterparty|"
    "cust|customer|debtor|facility|holder|loan|member|obligor|party|person|kunde|kunden|konto"
)
_MARK = "id|key|name|no|nr|num|number|nummer|ref|reference"
_ALWAYS = (
    rf"({_PARTY}) ?({_MARK})|(first|last|full|family|given|legal) ?name|surname|id|iban|ssn|e ?mail"
)
_WITH_MANY_LABELS = rf"{_PARTY}|{_MARK}|nom|nombre|nome|cif|lei|phone|address"
_SEGMENTS = (
    r"\b(agent|area|branch|broker|channel|city|cohort|country|county|date|dealer|district|"
    r"industry|merchant|month|nace|naics|occupation|office|post ?code|product|province|purpose|"
    r"region|sector|segment|sic|state|store|town|vintage|zip)"
)
_IDENTIFIER = (
    r".*\d{7}.*|[a-z]+[-_ ]?\d{5,}|\S+@\S+|[0-9a-f-]{16,}|"
    rf"({_PARTY})[-_ #]*\d+.*|.* (ltd|limited|inc|llc|llp|plc|corp|gmbh|ag|kg|s\.?a|b\.?v|sarl)\.?"
)


def is_named_like_an_id(column: str) -> bool:
    return re.fullmatch(_ALWAYS, _words(column)) is not None


def holds_identifiers(column: str, labels: Sequence[str]) -> bool:
    """Whether the labels look like borrowers' names or numbers, however many rows each has."""
    header = _words(column)
    if is_named_like_an_id(column):
        return True
    if len(labels) <= FEWEST_LABELS or re.search(_SEGMENTS, header):
        return False
    if re.fullmatch(_WITH_MANY_LABELS, header):
        return True
    numbers = sum(
        re.fullmatch(_IDENTIFIER, label_key(label)) is not None and not _is_a_date(label)
        for label in labels
    )
    names = sum(map(_is_a_name, labels)) if len(labels) > FEWEST_BARE_NAMES else 0
    return max(numbers, names) > len(labels) / 2


def _words(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).casefold().replace("#", " no")
    return " ".join(re.findall(r"[^\W_]+", spaced))


def _is_a_date(label: str) -> bool:
    return re.fullmatch(r"(19|20)\d\d(0\d|1[0-2])[0-3]\d", label) is not None


def _is_a_name(label: str) -> bool:
    """Two to four words of letters, the first and the last with a capital."""
    words = re.split(r"[ ,]+", label)
    in_letters = all(re.fullmatch(r"[^\W\d_][^\d_]*", word) for word in words)
    return 2 <= len(words) <= 4 and in_letters and words[0][0].isupper() and words[-1][0].isupper()
