"""`columns.levels` names coded values in the documents, and changes no figure."""

import numpy as np
import pandas as pd
import pytest
from helpers import areas, evaluate, refusal, report_text, sound_book

from reportgen.config.data import level_name

NAMES = {"SEX": {1: "men", 2: "women"}}


def coded(levels, rows=12_000):
    """Simulated loans in which group 2 defaults over twice as often as its PDs say."""
    book, random = sound_book(1, rows), np.random.default_rng(2)
    book["sex"] = random.choice([1, 2], rows, p=[0.7, 0.3])
    book["y"] = (random.random(rows) < book.s * np.where(book.sex == 2, 2.5, 1)) * 1
    return evaluate(
        book,
        models={
            "m": {"type": "probability", "column": "s", "features": ["x", "sex"]},
            "fitted": {"type": "logistic", "features": ["x", "sex"]},
        },
        columns={"levels": levels, "categorical": "sex"},
        strata="sex",
        thresholds=0.1,
        fairness={"column": "sex", "reference": 1},
        checks=[{"metric": "observed_over_expected", "by": "sex", "group": 2, "red": [0.5, 1.5]}],
    )


def test_the_report_has_the_names_and_the_figures_have_the_codes():
    named = coded(NAMES)
    text = report_text(named)
    for words in "of “women”", "men (reference)", "Where sex is", "sex = women", "for sex women":
        assert words.lower() in text.lower()
    for words in "“2”", "sex is 1", "sex is 2", "sex = 1", "sex = 2", "sex 2", "for 2,":
        assert words not in text
    assert "where sex is women" in areas(named)["strata"][1]
    pd.testing.assert_frame_equal(named.metrics, coded(None).metrics)


def test_each_part_of_a_merged_group_is_named():
    names = {"sex": {"1": "men", "2.0": "women"}}
    assert level_name(names, "Sex", "2 + (small groups)") == "women + (small groups)"
    assert [level_name(names, *each) for each in [("sex", "3"), ("age", "1")]] == ["3", "1"]


@pytest.mark.parametrize(
    ("levels", "told"),
    [
        ({"sx": {1: "men"}}, "columns.levels.sx: the data has no column 'sx'"),
        ({"sex": {1: "men", 2: "Men"}}, "columns.levels.sex: 'Men' is there twice"),
    ],
)
def test_a_mistake_is_named(levels, told):
    assert told in refusal(coded, levels, rows=200)
