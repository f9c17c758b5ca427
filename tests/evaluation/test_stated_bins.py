"""Features in the bins of a scorecard, or of `columns.bins`."""

from math import log

import pytest
from cards import HEADER, card
from helpers import RISKIER, before_and_after, evaluate, loans, refusal, value
from pytest import approx

from reportgen.document.bin_names import bin_names

BEFORE = {"age": [24] * 20 + [25] * 50 + [40] * 30, "y": [1] * 10 + [0] * 50 + [1] * 20 + [0] * 20}
AFTER = {"age": [24] * 30 + [25] * 50 + [40] * 20, "y": [0, 1] * 50}
RANGES = HEADER + "age,,25,,10\nage,25,40,,25\nage,40,,,40\n"
WATCHING = RISKIER | {"features": ["age"]}


def shares(results):
    bins = results.analyses.features.binning("test", "age").bins
    return {str(name): each.share for name, each in zip(bin_names(bins), bins, strict=True)}


@pytest.mark.parametrize("source", ["columns", "scorecard"])
def test_stated_bins_give_the_csi_and_the_information_value(tmp_path, source):
    model = card(tmp_path, RANGES) if source == "scorecard" else WATCHING
    columns = {"bins": {"AGE": [25, 40]}} if source == "columns" else {}
    results = before_and_after(BEFORE, AFTER, model, columns=columns)
    assert shares(results) == {"under 25": 0.3, "from 25, under 40": 0.5, "40 and over": 0.2}
    assert value(results, "csi", label="age") == approx(2 * 0.1 * log(1.5))
    counts = [(10 / 70, 10 / 30), (40 / 70, 10 / 30), (20 / 70, 10 / 30)]
    expected = sum((good - bad) * log(good / bad) for good, bad in counts)
    assert value(results, "information_value", label="age", dataset="train") == approx(expected)


def test_a_scorecard_brings_its_side_its_codes_and_the_values_in_no_bin(tmp_path):
    table = HEADER + "age,18,25,,1\nage,25,,,2\nage,,,-1,3\nage,,,missing,4\n"
    after = {"age": [25, 26, -1, -9, None, 18, 25, 25, 25, 25] * 10, "y": AFTER["y"]}
    model = card(tmp_path, table, closed="right")
    results = before_and_after(BEFORE, after, model, columns={"missing": {"age": -9}})
    assert shares(results) == {
        **{"over 18, up to 25": 0.5, "over 25": 0.1},
        **{"-1": 0.1, "(missing)": 0.2, "(in no bin)": 0.1},
    }


def test_the_configs_bins_overrule_a_scorecards(tmp_path):
    results = before_and_after(BEFORE, AFTER, card(tmp_path, RANGES), columns={"bins": {"age": 30}})
    assert shares(results) == {"under 30": 0.8, "30 and over": 0.2}


def test_a_feature_of_labels_is_not_tested():
    results = evaluate(loans(1), RISKIER | {"features": "g"}, columns={"bins": {"g": [1]}})
    assert "holds labels" in str(results.analyses.features.unbinned["g"])


@pytest.mark.parametrize(
    ("columns", "told"),
    [
        ({"bins": {"age": [40, 25]}}, "columns.bins.age: list the edges from low to high"),
        ({"bins": {"b": [0]}}, "columns.bins.b: no model has 'b' among its `features`"),
        ({"bins": {"age": [0]}, "categorical": "age"}, "also listed as `categorical`"),
        ({"bins": {"age": list(range(100))}}, "The limit is 99 edges"),
    ],
)
def test_wrong_bins_are_refused(columns, told):
    assert told in refusal(evaluate, loans(1), WATCHING, columns=columns)
