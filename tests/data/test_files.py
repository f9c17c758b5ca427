import hashlib
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from helpers import evaluate, evaluate_file, loans, refusal, value

CLEAN = "y,s,note\nNo,0.1,a\nNo,0.4,b\nYes,0.35,c\nYes,0.8,d\n"


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.strip(),
        CLEAN + ",,\n,,\n",
        CLEAN.replace(",", " , "),
        CLEAN.upper(),
        CLEAN.replace("No,0.1", "no,1e-1"),
        CLEAN.replace(",a", ',"two\nlines, and ""quotes"""'),
        CLEAN + "No,NA,e\nYes,#N/A,f\nYes,,g\nNo,.,h\n",
    ],
)
def test_ordinary_ways_of_saving_give_the_clean_figures(project, data):
    results = evaluate_file(project(data=data))
    assert (value(results, "n"), value(results, "auc")) == (4, 0.75)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            CLEAN.replace("0.4", "low"),
            "loans.csv, line 3, column 's': 'low' is not a number (1 row is affected)",
        ),
        (
            CLEAN.replace("0.", "1."),
            "line 2, column 's': '1.1' is not from 0 to 1 (4 rows are affected)",
        ),
        (CLEAN.replace("0.8", "inf"), "line 5, column 's': 'inf' is infinite"),
        (CLEAN.replace(",a\n", ',"a\nb"\n\n').replace("0.8", "x"), "line 7, column 's'"),
        (CLEAN.replace("0.4,b", "0.4"), "line 3: 2 cells where the header has 3"),
        (CLEAN.replace("0.4,b", "0,4,b"), "line 3: 4 cells where the header has 3"),
        (CLEAN.replace(",c", ',"c'), "line 4: a quote opens here"),
        (CLEAN.replace("note", "S"), "has 2 columns called 's'"),
        (
            CLEAN.replace("y,s", "y,ss"),
            "pd.yaml, line 5: models.m: project/loans.csv has no column 's'. Did you mean 'ss'?",
        ),
        ("y,s\n", "has no rows under its header"),
        ("", "the file is empty"),
    ],
)
def test_bad_data_is_refused_with_its_place(project, data, message):
    assert message in refusal(evaluate_file, project(data=data))


def test_a_file_that_is_not_there(project):
    message = refusal(evaluate_file, project(swap=("loans.csv", "lost.csv")))
    assert "pd.yaml, line 3: datasets.loans.path: cannot read project/lost.csv" in message


def test_bad_values_outside_the_filter_do_not_matter(project):
    config = project(
        data=CLEAN + "Maybe,junk,z\n", swap=("csv}", "csv, where: {note: [a, b, c, d]}}")
    )
    assert value(evaluate_file(config), "auc") == 0.75


def test_a_stray_word_does_not_turn_numbers_into_labels():
    rows = loans(0).astype({"a": object})
    rows.loc[7, "a"] = "unknown"
    message = refusal(evaluate, rows, {"type": "lda", "features": ["a"]})
    assert "position 7, column 'a': 'unknown' is not a number" in message


@pytest.mark.parametrize("role", ["score", "target"])
def test_an_id_column_named_by_mistake_is_not_echoed(role):
    rows = loans(0).assign(
        **{"s" if role == "score" else "y": lambda r: "MARKER" + r.index.astype(str)}
    )
    assert "MARKER" not in refusal(evaluate, rows)


def test_csv_parquet_and_dataframe_agree_to_the_last_bit(project, tmp_path):
    rows = loans(0, digits=17).assign(y=lambda r: np.where(r.y, "Yes", "No"))
    from_csv = evaluate_file(project(data=rows.to_csv(index=False)))
    rows.astype({"y": "category"}).to_parquet(tmp_path / "project/loans.parquet", row_group_size=99)
    from_parquet = evaluate_file(project(swap=(".csv", ".parquet")))
    from_frame = evaluate(rows, target={"column": "y", "positive": "Yes"}, datasets={"loans": {}})
    assert from_csv.figures == from_parquet.figures == from_frame.figures
    digest = hashlib.sha256((tmp_path / "project/loans.parquet").read_bytes()).hexdigest()
    assert from_parquet.sources[0].sha256 == digest


@pytest.mark.parametrize("kind", ["float32", "Float64", "str", "decimal"])
def test_a_score_stored_in_another_type_still_meets_its_cutoff(project, tmp_path, kind):
    scores = pd.Series([Decimal("0.10"), Decimal("0.70"), Decimal("0.90")])
    rows = pd.DataFrame(
        {
            "y": ["No", "Yes", "Yes"],
            "s": scores if kind == "decimal" else scores.astype(float).astype(kind),
        }
    )
    config = project("thresholds: [0.7]", swap=(".csv", ".parquet"))
    rows.to_parquet(tmp_path / "project/loans.parquet")
    assert value(evaluate_file(config), "tp", threshold=0.7) == 2


def test_a_file_that_is_not_parquet(project, tmp_path):
    config = project(swap=(".csv", ".parquet"))
    (tmp_path / "project/loans.parquet").write_text(CLEAN)
    assert "not a whole Parquet file" in refusal(evaluate_file, config)
