"""Dates as SAS, Stata and SPSS store them, and dates that stand for "no end"."""

from datetime import date
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest
from helpers import evaluate, loans, refusal, report_text, value

from reportgen.config.data import Dataset
from reportgen.data.dates import parse_date
from reportgen.data.readers import read_file
from reportgen.data.readers.request import Request

WRITERS = {"xpt": pyreadstat.write_xport, "dta": pyreadstat.write_dta, "sav": pyreadstat.write_sav}
DAYS = (date(2025, 8, 15) - date(1960, 1, 1)).days
SECONDS = DAYS * 86_400 + 34_200  # at 09:30
SPSS = (date(2025, 8, 15) - date(1582, 10, 14)).days * 86_400
CASES = [
    ("xpt", "MONYY7. YYMMN6. YYMMD7. MMYYS. YYMON7. NLDATEYM. EURDFMY7.", DAYS, "2025-08"),
    ("xpt", "YYQ6. YYQN. YYQRD. NLDATEYQ.", DAYS, "2025-Q3"),
    ("xpt", "YEAR4. year.", DAYS, "2025"),
    ("xpt", "DATE9. YYMMDD10. DDMMYYP10. E8601DA. NLDATE20. WORDDATE. MONTH.", DAYS, "2025-08-15"),
    ("xpt", "DTDATE9. E8601DN. NLDATMDT.", SECONDS, "2025-08-15"),
    ("xpt", "DTMONYY7.", SECONDS, "2025-08"),
    ("xpt", "DTYYQC.", SECONDS, "2025-Q3"),
    ("xpt", "DATETIME22.3 E8601DT19. E8601DZ. NLDATM.", SECONDS, "2025-08-15 09:30:00.000000"),
    ("xpt", "DATE9. MONYY7.", 2_936_547, "9999-12-31"),  # as SAS counts
    ("xpt", "DATE9.", 2_936_549, "9999-12-31"),  # as Python and R count
    ("xpt", "DTDATE9.", 2_936_547 * 86_400 + 86_399, "9999-12-31"),
    ("xpt", "DATE9.", -1, "1959-12-31"),
    ("xpt", "BEST12. COMMA9. YEARBAND. DATEGRP.", DAYS, str(DAYS)),
    ("xpt", "YEAR4.", 2025, "2025"),
    ("xpt", "YYMMN6.", 202508, "202508"),
    ("xpt", "YYMMDDN8.", 20250815, "20250815"),
    ("dta", "%td %d %-td %tdDD/NN/CCYY", DAYS, "2025-08-15"),
    ("dta", "%td", 2_936_549, "9999-12-31"),
    ("dta", "%tc %tC %tcDDmonCCYY_HH:MM", 1000 * SECONDS, "2025-08-15 09:30:00.000000"),
    ("dta", "%tw", 65 * 52 + 2, "2025-01-15"),
    ("dta", "%tm %tmCCYY-NN", 65 * 12 + 7, "2025-08"),
    ("dta", "%tm", -1, "1959-12"),
    ("dta", "%tq", 65 * 4 + 2, "2025-Q3"),
    ("dta", "%th", 65 * 2 + 1, "2025-07"),
    ("dta", "%ty", 2025, "2025"),
    ("dta", "%9.0g %tg", 787, "787"),
    ("sav", "DATE11 ADATE10 SDATE10", SPSS, "2025-08-15"),
    ("sav", "MOYR8", SPSS, "2025-08"),
    ("sav", "QYR8", SPSS, "2025-Q3"),
    ("sav", "MONTH3 F8.2", 8, "8"),
]


def stored(folder, suffix, shown_as, number, **dataset):
    path = Path(folder, f"a.{suffix}")
    rows = pd.DataFrame({"at": [None, float(number)], "x": 1})
    WRITERS[suffix](rows, path, variable_format={"at": shown_as})
    return read_file(path, Request({}, Dataset(**dataset))).columns["at"].text.to_pylist()


@pytest.mark.parametrize(("suffix", "formats", "number", "meant"), CASES)
def test_a_number_is_read_as_its_format_says(tmp_path, suffix, formats, number, meant):
    for name in formats.split():
        assert stored(tmp_path, suffix, name, number) == [None, meant], name


def test_date_format_sas_keeps_the_day(tmp_path):
    assert stored(tmp_path, "xpt", "YEAR4.", DAYS, date_format="sas")[1] == "2025-08-15"


def dated(values, **dataset):
    rows = loans(0, 200).assign(at=values * 100)
    return evaluate(rows, datasets={"d": dataset}, columns={"date": "at"})


@pytest.mark.parametrize(
    ("values", "date_format"),
    [
        (["2025-08-15", "9999-12-31"], None),
        (["2025-08-15 00:00:00", "9999-12-31 23:59:59.999"], None),
        ([date(2025, 8, 15), date.max], None),
        (["2025-08-15 02:00:00", "10000-01-01 00:59:59"], None),
        ([20250815, 99991231], None),
        ([202508, 999912], None),
        (["15/08/2025", "31/12/9999"], None),
        (["15AUG2025", "31DEC9999"], None),
        ([DAYS, 2_936_547], "sas"),
        ([45884, 2_958_465], "excel"),
    ],
)
def test_the_last_day_of_9999_is_a_date(values, date_format):
    results = dated(values, date_format=date_format)
    assert results.groups("d", "at") == ["2025-08", "9999-12"]
    assert "9999" in report_text(results)
    later = dated(values, date_format=date_format, where={"at": {"from": "2026-01-01"}})
    assert value(later, "n") == 100


def test_a_code_is_no_far_date():
    assert parse_date("4712-12-31").first == date(4712, 12, 31)
    assert not any(map(parse_date, ["9999", "999999", "99999999", "47121231", "4712-12"]))


@pytest.mark.parametrize(
    ("number", "advised"),
    [(DAYS, ["sas"]), (45884, ["excel"]), (787, []), (SECONDS, [])],
)
def test_only_a_setting_that_gives_a_likely_date_is_advised(number, advised):
    told = refusal(dated, [number, number + 1])
    assert [each for each in ("sas", "excel") if each in told] == advised
    assert ("2025-08-15" in told) == bool(advised)
