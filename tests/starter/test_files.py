import numpy as np
import pandas as pd
from helpers import evaluate_file


def test_a_file_with_no_header_is_said_to_have_none(init, book):
    book.to_csv("book.data", header=False, index=False)
    started = init("book.data")
    assert started.config is None
    assert "book.data has no header" in started.said
    assert "--target, such as one of 'column_1'" in started.said
    started = init("book.data", "--target", "column_1")
    assert started.config["datasets"]["book"]["names"] == ["column_1", "column_2", "column_3"]
    assert "has no header" in started.said
    started = init("book.data", "--names", "default, income, age")
    assert started.model["features"] == ["income", "age"]
    assert "has 3 columns" in init("book.data", "--names", "default,income").said


def test_spaces_and_two_header_rows_are_read(init, book):
    book.to_csv("book.asc", sep=" ", index=False)
    rows = [[None, "X1", "X2"], list(book), *book.to_numpy().tolist()]
    pd.DataFrame(rows).to_excel("book.xlsx", header=False, index=False, engine="openpyxl")
    for file in ("book.asc", "book.xlsx"):
        assert init(file).model["features"] == ["income", "age"]


def test_a_later_file_may_have_a_new_grade_and_no_outcomes(init, book):
    book.assign(grade=np.where(book.income > 50, "A", "C")).to_csv("dev.csv", index=False)
    book.assign(grade=[*"ABCC"] * 250).drop(columns="default").to_csv("new.csv", index=False)
    assert init("new.csv dev.csv").model["grades"] == ["A", "B", "C"]
    roles = {sample.name: sample.role for sample in evaluate_file("first.yaml").samples}
    assert roles == {"dev": "train", "new": "monitor"}
