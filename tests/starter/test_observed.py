import numpy as np
import pandas as pd
import pytest

PDS = [0.001, 0.003, 0.008, 0.02, 0.05, 0.1, 0.25]
TABLE = pd.DataFrame(
    {
        "Grade": list("ABCDEFG"),
        "Obligors": [500, 900, 1400, 1100, 700, 300, 100],
        "Defaults": [0, 2, 12, 25, 33, 35, 27],
    }
)
RATES = TABLE.Defaults / TABLE.Obligors


def pds_of(started):
    return [float(each) for each in started.model["grades"].values()]


@pytest.mark.parametrize(
    "values",
    [
        RATES,
        RATES.round(4),
        (100 * RATES).round(1),
        (100 * RATES).round(),
        RATES.map("{:.2%}".format),
    ],
)
def test_the_observed_rate_is_known_by_its_values(init, values):
    started = init(TABLE.assign(pd_2025=values, PD=PDS))
    assert list(started.config["models"]) == ["Grade"]
    assert pds_of(started) == PDS
    assert "observed default rate by its values" in started.reason("pd_2025")


@pytest.mark.parametrize("name", ["Observed PD", "actual_pd", "Realised PD", "ODR", "Default rate"])
def test_the_observed_rate_is_known_by_its_name(init, name):
    started = init(TABLE.assign(**{name: 1.2 * RATES}))
    assert list(started.config["models"]) == ["Grade"]
    assert started.model["grades"] == list("ABCDEFG")
    assert "observed default rate by its name" in started.reason(name)


def test_a_predicted_default_rate_is_a_forecast(init):
    assert pds_of(init(TABLE.assign(**{"Predicted default rate": PDS}))) == PDS


def test_round_pds_that_the_rates_happen_to_round_to_are_forecasts(init):
    table = TABLE[2:5].assign(PD=[0.01, 0.02, 0.05])
    assert pds_of(init(table)) == [0.01, 0.02, 0.05]


def test_among_loans_a_level_mean_needs_a_name_that_suggests_it(init, book):
    book["grade"] = np.digitize(-book.income, [-55, -45])
    means = book.groupby("grade").default.transform("mean").round(4)
    assert "by its values" in init(book.assign(avg_pd=means)).reason("avg_pd")
    assert pds_of(init(book.assign(pd=means))) == sorted(set(means))
    assert "observed default" not in init(book.assign(avg_pd=(0.8 * means).round(4))).said


def test_other_things_may_be_called_actual(init, book, random):
    others = {"actual_balance": random.random(1000), "region_default_rate": random.random(1000)}
    assert init(book.assign(**others)).model["features"] == ["income", "age", *others]
    assert init(book.assign(actual_score=book.income.round())).model["column"] == "actual_score"


def test_a_stated_score_overrules_the_name_but_not_the_values(init):
    assert init(TABLE.assign(ODR=PDS), "--score", "ODR").model["column"] == "ODR"
    started = init(TABLE.assign(ODR=RATES), "--score", "ODR")
    assert started.config is None
    assert "holds the observed default rate" in started.said


def test_the_pds_of_grades_are_not_confirmed_as_a_model_of_their_own(init):
    started = init(TABLE.assign(PD=100 * np.array(PDS)))
    assert "each with its PD from 'PD', in per cent." in started.said
    assert "'PD' is proposed" not in started.said
    assert "check the unit" in init(TABLE.assign(PD=np.array(PDS) / 100)).said
