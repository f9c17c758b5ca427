"""Tables as exports and spreadsheets lay them out: headers, footers, merged cells and formulas."""

import tracemalloc
from datetime import date
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from helpers import PROBABILITY, SHOW_ALL, evaluate, evaluate_file, refusal, report_text, value

from reportgen.pipeline import Job

# Of the four pairs of a default and a sound loan, three are in the right order.
ROWS = [["a", 0, 0.1], ["a", 0, 0.4], ["b", 1, 0.35], ["b", 1, 0.8]]
BODY = "a,0,0.1\na,0,0.4\nb,1,0.35\nb,1,0.8\n"
CLEAN = "g,y,s\n" + BODY


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(dataset, **config):
    settings = {"target": {"column": "y", "positive": 1}, "models": {"m": PROBABILITY}}
    return Job.of(settings | {"datasets": {"d": dataset}, "report": SHOW_ALL} | config).compute()


def text(content, encoding="utf-8", config=None, **dataset):
    Path("d.csv").write_bytes(content.encode(encoding))
    return run({"path": "d.csv"} | dataset, **config or {})


def workbook(rows, edit=lambda book, sheet: None, **dataset):
    with xlsxwriter.Workbook("d.xlsx") as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
        edit(book, sheet)
    return run({"path": "d.xlsx"} | dataset)


def assert_clean(results, footer=0):
    assert (value(results, "n"), value(results, "auc")) == (4, 0.75)
    assert results.sources[0].left_out.get("footer", 0) == footer


@pytest.mark.parametrize(
    "content",
    [
        CLEAN + "\x1a",
        CLEAN.strip() + "\x1a",
        CLEAN.replace(",", " "),
        '  g    y     s\n"a b"  0   0.1 \n  a    0   0.4\n  b    1  0.35\n  b    1   0.8\n',
        "X1,X2,X3\n" + CLEAN,
        "g,y,s\nsegment,flag,fraction\n" + BODY,
        "g,y,s\n1,2,3\n" + BODY,
        "g,y,s\n0010,0020,0040\n" + BODY,
        "g,y,s\n,0/1,%\n" + BODY,
        ",y,s\n,sum,mean\ng,,\n" + BODY,
        " g | y | s\n---+---+---\n" + BODY.replace(",", " | "),
        "g,y,s\n---,---,------\n" + BODY,
        '"g" "y" "s"\n"1" "a" 0 0.1\n"2" "a" 0 0.4\n"5" "b" 1 0.35\n"7" "b" 1 0.8\n',
        "g,y,model\n,,s\n" + BODY,
        CLEAN + "c,0,#DIV/0!\nc,1,#WERT!\n",
        CLEAN.replace("b,", "b" * 200_000 + ",", 1),
        CLEAN.replace("b,", "b" * 3_000_000 + ",", 1),
    ],
    ids=range(17),
)
def test_layouts_of_text(content):
    assert_clean(text(content))


@pytest.mark.parametrize(
    ("footer", "lines"),
    [
        ("\n\nSum of amounts, book 1: 12345\nSum of amounts, book 2: 0\n", 2),
        ("(4 rows affected)", 1),
        ("TRAILER-1,4\n\x1a", 1),
        (",,\nSource: the loan book,,\n,,\n", 1),
        ('"Made on Monday, by hand"\n', 1),
    ],
)
def test_a_footer_is_skipped_and_counted(footer, lines):
    assert_clean(text(CLEAN + footer), lines)


@pytest.mark.parametrize("rest", ["b,1", "b", "A note\nb,1,0.9\n", "b,1\n\nSource: the book\n"])
def test_a_row_cut_short_is_no_footer(rest):
    assert "d.csv, line 6: " in refusal(text, CLEAN + rest)


def test_a_last_row_with_gaps_is_no_footer():
    assert text(CLEAN + "b,,\n").sources[0].left_out == {"no_outcome": 1}


def test_a_column_out_of_use_tells_a_grade_from_a_total():
    rows = [["grade", "all", "bad", "s"], ["A", 50, 1, 0.02], ["BB", 100, 2, 0.02]]
    grouped = {"target": {"positives": "bad", "total": "all"}}
    for caption, cases in (("CCC", 300), ("Tous", 150)):
        content = "\n".join(",".join(map(str, row)) for row in [*rows, [caption, 150, 3, 0.02]])
        assert value(text(content, config=grouped), "n") == cases


def test_a_column_out_of_use_shows_a_total_of_one_default():
    content = "id,y,s,ead\n1,0,0.1,10\n2,0,0.4,25\n3,1,0.3,40\nTotal,1,0.27,75\n"
    assert value(text(content), "n") == 3


def test_a_bad_first_row_is_no_second_header():
    assert "line 2, column 's'" in refusal(text, "g,y,s\na,0,low\n" + BODY)


@pytest.mark.parametrize("content", [BODY, CLEAN, BODY.replace(",", "  "), "HDR,20260131\n" + BODY])
def test_names_for_a_file_with_no_header(content):
    assert_clean(text(content, names=["g", "y", "s"]))


def test_a_missing_header_and_too_few_names_are_explained():
    message = refusal(text, BODY)
    assert "has no header" in message
    assert "3 columns in the dataset's `names`" in message
    assert "has 3 columns, and this names 2" in refusal(text, BODY, names=["y", "s"])


@pytest.mark.parametrize("label", ["≥90", "€5", "é", "Ωmega", "≤ 30 – 60"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_label_outside_ascii_meets_the_config(project, tmp_path, label, encoding):
    config = Path(project(swap=("Yes", f'"{label}"')))
    config.write_bytes(config.read_text().encode(encoding))
    data = f"y,s\nNo,0.1\nNo,0.4\n{label},0.35\n{label},0.8\n"
    (tmp_path / "project/loans.csv").write_bytes(data.encode())
    assert_clean(evaluate_file(config))


def test_a_label_read_as_windows_1252_is_shown():
    polish = CLEAN.replace("a,", "Łomża,")
    shown = report_text(text(polish, "cp1250", {"strata": ["g"]}))
    assert "One label reads “£om¿a”" in shown
    assert "One label reads" not in report_text(text(polish, config={"strata": ["g"]}))


@pytest.mark.parametrize(
    ("last_row", "groups"),
    [("NA,0,0.2,NA", {"a", "b", "missing"}), ("NA,0,0.2,7", {"a", "b", "NA"})],
)
def test_na_is_missing_only_in_a_file_that_writes_it_for_numbers(last_row, groups):
    content = "g,y,s,unused\n" + BODY.replace("\n", ",5\n") * 40 + last_row
    figures = text(content, config={"strata": ["g"]}).figures
    assert {figure.group for figure in figures if figure.by == "g"} == groups


def test_na_in_quotes_is_a_label_where_gaps_are_bare():
    content = "g,y,s\n" + BODY.replace("a,", '"NA",').replace("b,1,0.8", "NA,1,0.8") + "b,0,NA\n"
    figures = text(content, config={"strata": ["g"]}).figures
    sizes = {f.group: f.value for f in figures if (f.by, f.metric) == ("g", "n")}
    assert sizes == {"NA": 2, "b": 1, "missing": 1}


def test_na_stays_a_label_where_the_config_names_it():
    assert_clean(text(CLEAN.replace("a,", "NA,") + "c,0,NA\n", where={"g": ["NA", "b"]}))


@pytest.mark.parametrize("spellings", [("True", "False", 1, 0), (1, 0, "TRUE", "FALSE")])
def test_true_and_false_meet_one_and_zero(spellings):
    for name, flags in (("a", spellings[:2]), ("b", spellings[2:])):
        rows = {"y": [0, 1] * 30, "s": 0.5, "owner": [flags[0]] * 20 + [flags[1]] * 40}
        pd.DataFrame(rows).to_csv(f"{name}.csv", index=False)
    datasets = {"a": {"path": "a.csv", "role": "train"}, "b": "b.csv"}
    results = run({}, datasets=datasets, models={"m": PROBABILITY | {"features": ["owner"]}})
    assert [figure.value for figure in results.figures if figure.metric == "csi"] == [0]


def test_true_among_probabilities_is_no_number():
    assert "'True' is not a number" in refusal(text, CLEAN + "b,1,True\n")


@pytest.mark.parametrize(
    ("condition", "rows"), [(["b"], 3), ("a", 3), (["a", "b"], 1), ({"from": "b"}, 3)]
)
def test_where_not_keeps_the_rest_and_the_blanks(condition, rows):
    both = {"target": {"column": "y", "positive": 1, "negative": 0}}
    results = text(CLEAN + ",1,0.5\n", config=both, where={"g": {"not": condition}})
    assert value(results, "n") == rows
    assert results.sources[0].where.startswith("g is not ")


def test_where_not_notices_a_misspelt_label():
    assert "has no 'bb'" in refusal(text, CLEAN, where={"g": {"not": "bb"}})


def test_a_no_break_space_in_the_config_is_named(project):
    config = project("report:\n  title:\xa0Loans\n  paper: A4")
    assert "no-break spaces" in refusal(evaluate_file, config)


def as_of(spelling):
    rows = {"y": [0, 1], "s": [0.1, 0.2]}
    return evaluate(rows, report={"as_of": spelling}).setup.report.as_of


@pytest.mark.parametrize(
    "spelling",
    [
        "31/12/2026",
        "12/31/2026",
        "31.12.26",
        "2026/12/31",
        "20261231",
        "31DEC2026",
        "31-Dec-26",
        "December 31, 2026",
    ],
)
def test_as_of_in_any_plain_spelling(spelling):
    assert as_of(spelling) == date(2026, 12, 31)


@pytest.mark.parametrize(
    "spelling", ["01/02/2026", "31/12/26", "2026", "Dec 2026", "46022", "2026-31-12"]
)
def test_as_of_is_never_guessed(spelling):
    assert "Write it as 2026-12-31" in refusal(as_of, spelling)


HEADED = [["g", "y", "s"], *ROWS]


def test_layouts_of_a_sheet():
    assert_clean(workbook([["", "X1", "Y"], *HEADED]))
    assert_clean(workbook(ROWS, names=["g", "y", "s"]))
    assert_clean(workbook([*HEADED, [], ["Source: the loan book"], ["", "", "See note 1."]]), 2)
    assert_clean(workbook([*HEADED, ["Summe", 2, 0.4125]]))


def test_a_chart_sheet_is_passed_over():
    def add_chart(book, sheet):
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Sheet1!$C$2:$C$5"})
        book.add_chartsheet().set_chart(chart)

    assert_clean(workbook(HEADED, add_chart))


@pytest.mark.parametrize("stray", [None, "XFD1048576"])
def test_a_merged_cell_fills_its_rows(stray):
    def merge(book, sheet):
        sheet.merge_range("B3:B5", "a")
        if stray:
            sheet.write(stray, "x")

    rows = [[], ["", "g", "y", "s"], *(["", "", *row[1:]] for row in ROWS)]
    assert value(workbook(rows, merge, where={"g": "a"}), "n") == 3


def test_a_row_that_is_merged_in_every_column_in_use_is_one_case():
    def merge(book, sheet):
        sheet.merge_range("B5:B6", 1)
        sheet.merge_range("C5:C6", 0.8)

    assert_clean(workbook([*HEADED, ["a second line of text"]], merge))


@pytest.mark.slow
def test_a_stray_cell_far_away_costs_no_memory_and_moves_no_row():
    def scatter(book, sheet):
        sheet.write("Z1048576", "x")
        book.add_worksheet().write_column("XFD1048575", ["x", "y"])

    workbook(HEADED)  # for its imports
    tracemalloc.start()
    results = workbook(HEADED, scatter)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert value(results, "auc") == 0.75
    assert peak < 20e6
    rows = [[], [], *HEADED, ["b", 1, "low"]]
    assert "row 8, column 's'" in refusal(workbook, rows, scatter)


def test_a_long_code_is_read_as_typed():
    rows = [["g", "y", "s"], *([20250100001, *row[1:]] for row in ROWS), [20250100002, 0, 0.5]]
    assert_clean(workbook(rows, where={"g": 20250100001}))


def test_formulas_that_were_never_calculated():
    rows = [["g", "y", "s"], *([*row[:2], f"={row[2]}*1"] for row in ROWS)]
    expected = "row 2, column 's': this formula was never calculated (4 rows are affected)"
    assert expected in refusal(workbook, rows)
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("d.xlsx")
    assert expected in refusal(run, "d.xlsx")


def test_formulas_with_results_or_out_of_use_are_no_obstacle():
    def calculated(book, sheet):
        for index, (_, outcome, _) in enumerate(ROWS, 1):
            sheet.write_formula(index, 1, f"={outcome}*1", None, outcome)

    assert_clean(workbook(HEADED, calculated))
    assert_clean(workbook([["g", "y", "s"], *(["=1+1", *row[1:]] for row in ROWS)]))
