"""Tell a column of borrowers' names or account numbers from a column of segments.

A borrower with a row for every month has as many rows as a small branch, so counting rows cannot
tell them apart. The header and the look of the labels can.
"""

import re
from collections.abc import Sequence

import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.dates import parse_date
from reportgen.data.header_words import BORROWER_WORDS, CONTRACT_WORDS, ID_WORDS, header_words
from reportgen.data.source_column import SourceColumn

# A column must have more labels than this to be taken for IDs. Weaker evidence needs more labels.
UNDER_A_PERSONS_HEADER, UNDER_AN_IDS_HEADER, OF_CODES, OF_BARE_NAMES = 5, 10, 20, 50
_PERSON = f"{BORROWER_WORDS}|applicant|holder|party|person"
_CONTRACT = f"{CONTRACT_WORDS}|acc|card|company|konto"
_NUMBER = f"{ID_WORDS}|nbr|reference"
_PERSONAL_HEADER = (
    rf"(.* )?(({_PERSON}) ?(\w+ )?(name|{_NUMBER})|(first|last|full|family|given|legal) ?name|"
    "surname|iban|ssn)"
)
_NUMBER_HEADER = rf"((.* )?({_PERSON}|{_CONTRACT}) ?)?({_NUMBER})"
_ID_HEADER = (
    rf"{_NUMBER_HEADER}|(.* )?({_PERSON}|{_CONTRACT}) ?(name|code)?|name|nom|nombre|nome|cif|lei|"
    "phone|e ?mail|address"
)
_SEGMENT_HEADER = (
    r"\b(agent|area|branch|broker|channel|city|cohort|country|county|date|deal|dealer|district|"
    r"grade|industry|limit|merchant|month|nace|naics|occupation|office|pool|post ?code|product|"
    r"province|purpose|rating|region|sector|segment|sic|state|store|town|vintage|zip)s?\b"
)
_ID_LABEL = (
    r"[a-z]*(?:[-_ /]?\d){7,}[a-z\d]*|[a-z]+[-_ ]?\d{5,}|\S+@\S+|[0-9a-f-]{16,}|"
    rf"({_PERSON}|{_CONTRACT})[-_ #]*\d+.*|"
    r".* (ltd|limited|inc|llc|llp|plc|corp|gmbh|ag|kg|s\.?a|b\.?v|sarl)\.?"
)


def labels_identify(column: str, labels: Sequence[str]) -> bool:
    """Whether the labels look like borrowers' names or numbers, however many rows each has."""
    header, count = " ".join(header_words(column)), len(labels)
    if re.fullmatch(_PERSONAL_HEADER, header):
        return True
    if count > UNDER_AN_IDS_HEADER and re.fullmatch(_ID_HEADER, header):
        return True
    if re.search(_SEGMENT_HEADER, header):
        return False
    names_a_person = re.fullmatch(rf"(.* )?({_PERSON})", header) is not None
    any_case = "name" in header.split()
    if count > (UNDER_A_PERSONS_HEADER if names_a_person else OF_BARE_NAMES):
        names = sum(_is_a_name(label.title() if any_case else label) for label in labels)
        if names > count / 2:
            return True
    return count > OF_CODES and sum(map(_is_an_id, labels)) > count / 2


def numbers_identify(column: str, cells: SourceColumn) -> bool:
    """Whether a column of numbers holds IDs. A count, such as `loan_num`, has small values."""
    header = " ".join(header_words(column))
    if not (re.fullmatch(_NUMBER_HEADER, header) or re.fullmatch(_PERSONAL_HEADER, header)):
        return False
    values = cells.numbers[0]
    known = values[np.isfinite(values)]
    return bool(len(known) and known.max() >= 50 and not (known % 1).any())


def _is_an_id(label: str) -> bool:
    is_an_amount = label.isdigit() and label.endswith("000")
    is_a_date = parse_date(label) or re.fullmatch(r"\d\d?[-/]\d\d?[-/]\d{4}", label)
    return re.fullmatch(_ID_LABEL, label_key(label)) is not None and not (is_an_amount or is_a_date)


def _is_a_name(label: str) -> bool:
    """Whether a label is two to four words of letters, the first and last with a capital."""
    words = re.split(r"[ ,]+", label)
    in_letters = all(re.fullmatch(r"[^\W\d_][^\d_]*", word) for word in words)
    return 2 <= len(words) <= 4 and in_letters and words[0][0].isupper() and words[-1][0].isupper()
