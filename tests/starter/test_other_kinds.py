"""Starter configs for an LGD, a CCF, an EAD, a lifetime PD and expected loss."""

import numpy as np
import pandas as pd
import pytest
from helpers import loss_case

ROWS = 200


@pytest.fixture
def defaults(random):
    estimate = random.uniform(0.2, 0.7, ROWS).round(3)
    realised = (estimate + random.normal(0, 0.1, ROWS)).round(3)
    ead = random.integers(1000, 90_000, ROWS)
    return pd.DataFrame({"lgd": realised, "lgd_pred": estimate, "ead": ead})


@pytest.fixture
def lives(random):
    first = random.uniform(0.02, 0.2, ROWS).round(3)
    status = random.choice(["Default", "Prepaid", "Active"], ROWS)
    columns = {"status": status, "months": random.integers(1, 40, ROWS)}
    return pd.DataFrame(columns | {"pd_12": first, "pd_24": 2 * first})


@pytest.fixture
def losses(defaults, random):
    default = random.random(ROWS) < 0.3
    pds = random.uniform(0.2, 0.4, ROWS).round(3)
    return defaults.assign(default=default * 1, pd=pds, lgd=defaults.lgd.where(default))


@pytest.mark.parametrize(
    ("realised", "estimate"), [("lgd", "lgd_pred"), ("RealisedLGD", "LGD"), ("LGD Obs", "Est. LGD")]
)
def test_an_lgd_under_its_usual_names(init, defaults, realised, estimate):
    started = init(defaults.set_axis([realised, estimate, "EAD"], axis=1))
    assert started.config["target"] == {"amount": realised, "kind": "lgd"}
    assert started.model == {"type": "estimate", "column": estimate}
    assert started.columns == {"exposure": "EAD"}


def test_percentages_pools_open_workouts_and_the_date_of_default(init, defaults):
    pool = (defaults.lgd_pred * 5).astype(int)
    status = np.where(defaults.index % 9, "Closed", "In progress")
    dated = {"default_date": ["2021-03-01", "2022-03-01"] * 100, "opened": ["2015", "2016"] * 100}
    rows = defaults.assign(lgd=defaults.lgd * 100, lgd_pred=pool / 5, pool=pool, status=status)
    started = init(rows.assign(**dated))
    target = {"amount": "lgd", "kind": "lgd", "unit": "percent"}
    assert started.config["target"] == target | {"open": {"status": ["In progress"]}}
    assert started.model == {"type": "estimate", "column": "lgd_pred", "pool": "pool"}
    assert started.columns["date"] == "default_date"
    assert "realised LGD, in per cent" in started.said


def test_a_blank_ead_does_not_cost_the_weights(init, defaults):
    assert init(defaults.assign(ead=defaults.ead.shift())).columns == {"exposure": "ead"}


def test_a_book_with_an_unknown_flag_is_no_file_of_defaults(init, losses):
    assert "with --target" in init(losses.rename(columns={"default": "k90"})).said
    assert "with --target" in init(losses[["ead", "lgd_pred"]], "--score", "lgd_pred").said


def test_an_amount_whose_names_say_nothing_needs_options(init, defaults):
    rows = defaults.set_axis(["a", "b", "c"], axis=1)
    assert "with --target" in init(rows, "--kind", "lgd").said
    assert "with --score" in init(rows, "--kind", "lgd", "--target", "a").said
    assert init(rows, "--kind", "other", "--target", "a", "--score", "b").model["column"] == "b"


def test_the_bounds_of_a_ccf_are_the_users_to_confirm(init, defaults):
    cards = {"CreditLimit": 100_000, "Balance": defaults.ead // 2, "EAD": defaults.ead}
    started = init(cards | {"ccf_estimate": defaults.lgd_pred, "ead_pred": defaults.ead + 9})
    parts = {"kind": "ccf", "ead": "EAD", "limit": "CreditLimit", "drawn": "Balance"}
    assert started.config["target"] == parts | {"bounds": {"from": "0"}}
    assert started.model["ead"] == "ead_pred"
    assert "`bounds: {from: 0}` is only a placeholder" in started.said.split("DECIDE THIS")[1]
    assert init("book.csv", "--target", "EAD").config["target"] == {"amount": "EAD", "kind": "ead"}


def test_a_lifetime_pd(init, lives):
    started = init(lives)
    labels = {"column": "status", "positive": "Default", "open": ["Active"], "repaid": ["Prepaid"]}
    assert started.config["target"] == labels | {"time": "months", "time_unit": "months"}
    assert started.model["columns"] == {"12": "pd_12", "24": "pd_24"}
    assert (
        "`allows_for_repayment: no` is only a placeholder" in started.said.split("DECIDE THIS")[1]
    )
    assert "excluded" not in started.said


def test_an_unknown_ending_is_not_taken_for_an_open_loan(init, lives):
    lives.loc[:9, "status"] = "Sold"
    assert init(lives).config["target"]["exclude"] == ["Sold"]


def test_horizons_are_put_in_the_unit_of_the_time(init, lives):
    rows = lives.assign(**{"PD 1Y": lives.pop("pd_12") * 100, "PD 2Y": lives.pop("pd_24") * 100})
    model = init(rows).model
    assert (model["columns"], model["unit"]) == ({"12": "PD 1Y", "24": "PD 2Y"}, "percent")


def test_coded_endings_need_the_default_to_be_named(init, lives):
    rows = lives.assign(event=lives.pop("status").map({"Active": 0, "Default": 1, "Prepaid": 2}))
    assert "with --positive" in init(rows).said
    target = init(rows, "--positive", "1").config["target"]
    assert (target["open"], target["repaid"]) == (["0"], ["2"])


def test_pds_by_horizon_with_no_time_are_the_users_to_choose_among(init, lives):
    rows = lives.assign(default=lives.pop("status") == "Default").drop(columns="months")
    assert "'pd_12', 'pd_24' look like one model's" in init(rows).said.split("DECIDE THIS")[1]


def test_two_rival_pds_are_no_term_structure(init, lives):
    rows = lives.assign(pd_1=lives.pop("pd_12"), pd_2=lives.pop("pd_24").to_numpy()[::-1])
    assert list(init(rows).config["models"]) == ["pd_1", "pd_2"]


def test_a_pd_beside_lgds_and_an_ead_gets_expected_loss(init, losses):
    started = init(losses)
    assert started.model == {"type": "probability", "column": "pd"}
    named = {"lgd": "lgd_pred", "ead": "ead", "realised_lgd": "lgd", "realised_ead": "ead"}
    assert started.config["loss"] == named


def test_bad_loss_data_does_not_cost_the_config(init, losses):
    started = init(losses.assign(ead=losses.ead - 5000))
    assert "loss" not in started.config
    assert "No `loss` block is written" in started.said and "is negative" in started.said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "options", "target", "models"),
    [
        ("lgd/t_test", [], {"amount": "lgd"}, ["lgd_pred", "lgd_pool_pred"]),
        ("ead/t_test", [], {"kind": "ccf"}, ["ccf_pred"]),
        ("expected_loss", ["--target", "event_asof"], {"time": "months_asof"}, ["lifetime"]),
        ("expected_loss", ["--target", "event"], {}, ["pd_life", "grade", "model_grade"]),
    ],
)
def test_real_files(init, case, options, target, models):
    config = init(loss_case(case)[1], *options).config
    assert config["target"].items() >= target.items()
    assert list(config["models"]) == models
    assert ("loss" in config) == (not target)
