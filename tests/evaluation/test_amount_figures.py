"""The figures of an LGD, a CCF and an EAD, against worked examples, R and all pairs of cases."""

import numpy as np
import pandas as pd
import pytest
from amount_books import CCF, ESTIMATE, L1, L3, LGD, book, lgd_run
from helpers import SHOW_ALL, assert_same_figures, figure, loss_case, printed, value
from pytest import approx
from scipy import stats

from reportgen.registry import metrics_of
from reportgen.stats.amount_ranking import ClassTable, RankedPairs, Ranks
from reportgen.stats.amounts import Accuracy
from reportgen.stats.design import Design

EXPOSURE = {"exposure": "ead"}
RULES = {"raw": "none", "floored": {"from": 0}, "clipped": {"from": 0, "to": 1}}


def as_in_r(number):
    return approx(number, rel=1e-8, abs=1e-8)


def standard_error(results, key, degrees=np.inf):
    found = figure(results, key)
    return (found.value - found.low) / stats.t.ppf(0.975, degrees)


def table_of(counts):
    counts = np.array(counts, float)
    return ClassTable(np.arange(counts.size), counts.shape, Design(counts.size, counts.ravel()))


def test_eight_loans_worked_by_hand():
    model = ESTIMATE | {"initial_gauc": 0.95}
    results = lgd_run(L1, model, columns=EXPOSURE, report=SHOW_ALL)
    expected = {"t_test_p": 0.302887, "gauc": 11 / 13, "initial_gauc_p": 0.051420}
    expected |= {"clar": 0.859375, "spearman": 0.771140, "below_zero": 1, "above_one": 1}
    keys = ["bias", "mae", "rmse", "r2", "loss_shortfall", "loss_capture"]
    expected |= dict(zip(keys, [0.0425, 0.17, 0.212426, 0.671456, 0.105263, 0.823529], strict=True))
    by_exposure = [-0.0505, 0.1755, 0.210749, 0.646835, -0.158556, 0.834081]
    expected |= {f"{key}_weighted": each for key, each in zip(keys, by_exposure, strict=True)}
    assert {key: value(results, key) for key in expected} == printed(expected, 6)
    assert standard_error(results, "bias", 7) == printed(0.078666, 6)
    assert standard_error(results, "bias_weighted", 7) == printed(0.084606, 6)
    assert standard_error(results, "gauc") == printed(0.063661, 6)
    assert results.groups("d", "segment") == [
        *("under 5%", "10% to under 20%", "30% to under 40%", "40% to under 50%"),
        *("70% to under 80%", "90% to under 100%"),
    ]


def test_the_same_loans_as_six_pools_whose_names_are_out_of_order():
    rows = L1 | {"pool": list("fbbeeadc")}
    results = lgd_run(rows, ESTIMATE | {"pool": "pool"}, report=SHOW_ALL)
    assert value(results, "gauc") == approx(11 / 13)
    assert standard_error(results, "gauc") == printed(0.045402, 6)
    assert results.groups("d", "pool") == list("fbeadc")
    assert figure(results, "t_test_p", by="pool", group="f").note == "too few independent cases"


def test_somers_d_leaves_out_pairs_tied_on_the_estimate():
    """Djurovic publishes a D of 0.3044 for this table, whose Gini is 0.5671."""
    gauc, variance = table_of(
        [[181, 7], [237, 47], [160, 72], [98, 94], [24, 80]]
    ).gauc_and_variance
    assert 2 * gauc - 1 == printed(0.3044, 4)
    assert variance**0.5 == printed(0.0088388, 7)


def test_a_reversed_ranking_can_have_a_clar_of_one_half():
    assert table_of([[0, 1], [1, 0]]).clar() == 0.5


@pytest.mark.parametrize(
    ("rule", "t"), [("raw", 0.174908), ("floored", 0.870475), ("clipped", 0.175662)]
)
def test_five_accounts_under_each_rule(rule, t):
    results = lgd_run(L3, target=CCF | {"bounds": RULES[rule]}, report=SHOW_ALL)
    assert value(results, "t_test_p") == printed(stats.t.sf(t, 3), 6)
    assert (value(results, "n"), value(results, "fully_drawn_n")) == (4, 1)
    assert value(results, "fully_drawn_bias") == 3  # the estimate is taken to be the drawn amount
    tests = results.metrics.query("metric == 'rule_t_test_p'").set_index("label").value
    expected = {"none": 0.174908, "from 0": 0.870475, "from 0 to 1": 0.175662}
    assert tests.to_dict() == printed({k: stats.t.sf(t, 3) for k, t in expected.items()}, 6)
    if rule == "raw":
        assert value(results, "mean_realised_weighted") == approx(55 / 271)


def assert_t_tests(results, expected, by):
    groups = [{"by": by, "group": group} for group in results.groups("d", by)]
    for where, test in zip(
        [{}, *groups], [expected["portfolio"], *expected["groups"]], strict=True
    ):
        for key in ("n", "mean_realised", "mean_estimated"):
            assert value(results, key, **where) == as_in_r(test[key])
        assert value(results, "t_test_p", **where) == as_in_r(test["p"])


def assert_gauc(results, expected):
    assert value(results, "gauc") == as_in_r(expected["gauc"])
    assert value(results, "clar") == as_in_r(expected["clar"])
    assert value(results, "initial_gauc_p") == as_in_r(expected["p"])
    assert standard_error(results, "gauc") == as_in_r(expected["s"])
    table = [row.counts for row in results.analyses.amount_ranking.rankings[0].rows]
    assert table == [row for row in expected["table"] if any(row)]


def assert_accuracy(results, expected):
    names = {"mean_error": "bias", "loss_capture_ratio": "loss_capture"}
    for suffix, figures in (("", expected["by_count"]), ("_weighted", expected["weighted"])):
        error = standard_error(results, f"bias{suffix}", value(results, "n") - 1)
        assert error == as_in_r(figures["mean_error_se"])
        for key in figures.keys() - {"mean_error_se", "squared_correlation"}:
            assert value(results, names.get(key, key) + suffix) == as_in_r(figures[key]), key
    assert value(results, "spearman") == as_in_r(expected["spearman"])


def test_real_lgds_agree_with_r():
    tests, rows = loss_case("lgd/t_test")
    model = ESTIMATE | {"column": "lgd_pred", "initial_gauc": 0.52}
    results = lgd_run(rows, model, columns=EXPOSURE, report=SHOW_ALL)
    assert_t_tests(results, tests, "segment")
    assert_gauc(results, loss_case("lgd/gauc")[0])
    assert_accuracy(results, loss_case("lgd/accuracy")[0])


def test_real_lgd_pools_agree_with_r():
    tests, rows = loss_case("lgd_pools/t_test")
    model = ESTIMATE | {"column": "lgd_pool_pred", "pool": "lgd_pool", "initial_gauc": 0.55}
    results = lgd_run(rows, model, report=SHOW_ALL)
    assert_t_tests(results, tests, "pool")
    assert_gauc(results, loss_case("lgd_pools/gauc")[0])


@pytest.mark.parametrize("rule", RULES)
def test_real_ccfs_agree_with_r(rule):
    tests, rows = loss_case(f"ccf_{rule}/t_test")
    model = ESTIMATE | {"column": "ccf_pred", "ead": "ead_pred", "initial_gauc": 0.62}
    results = lgd_run(rows, model, target=CCF | {"bounds": RULES[rule]}, report=SHOW_ALL)
    assert_t_tests(results, tests, "segment")
    assert_gauc(results, loss_case("ccf/gauc")[0])
    assert_accuracy(results, loss_case(f"ccf_{rule}/accuracy")[0])
    own = results.analyses.conversion.samples[0].rules[0]
    assert (own.raised, own.lowered) == (tests["n_raised"], tests["n_lowered"])
    fully_drawn = loss_case("ead/t_test")[0]["no_undrawn"]
    for key in ("n", "mean_realised", "mean_estimated"):
        assert value(results, f"fully_drawn_{key}") == as_in_r(fully_drawn[key])
    assert value(results, "fully_drawn_t_test_p") == as_in_r(fully_drawn["p"])


def test_real_eads_agree_with_r():
    tests, rows = loss_case("ead/t_test")
    model, target = ESTIMATE | {"column": "ead_pred"}, {"amount": "ead", "kind": "ead"}
    results, expected = lgd_run(rows, model, target=target), tests["all"]
    assert value(results, "mean_realised") == as_in_r(expected["mean_realised"])
    t = value(results, "bias") / standard_error(results, "bias", expected["n"] - 1)
    assert t == as_in_r(expected["t"])


def by_all_pairs(realised, estimated, weights):
    """Spearman's correlation, the loss capture ratio and R², straight from their definitions."""
    gaps, order = np.subtract.outer(realised, realised), np.subtract.outer(estimated, estimated)
    r, e = np.sign(gaps) @ weights, np.sign(order) @ weights
    spearman = weights @ (r * e) / np.sqrt((weights @ r**2) * (weights @ e**2))
    capture = weights @ (gaps * np.sign(order)) @ weights / (weights @ abs(gaps) @ weights)
    spread = weights @ (realised - np.average(realised, weights=weights)) ** 2
    return np.array([spearman, capture, 1 - weights @ (realised - estimated) ** 2 / spread])


@pytest.mark.parametrize("seed", range(3))
def test_each_standard_error_is_that_of_the_numerical_derivatives(seed):
    rows = book(seed, 80).round(1)
    realised, estimated, weights = rows.lgd.to_numpy(), rows.e.to_numpy(), rows.ead.to_numpy()
    design = Design(80).weighted_by(weights)
    pairs = RankedPairs(Ranks.of(realised), Ranks.of(estimated), design)
    ours = pairs.spearman(), pairs.loss_capture(), Accuracy(realised, estimated, design).r2()
    expected = by_all_pairs(realised, estimated, weights)
    nudged = [by_all_pairs(realised, estimated, weights * (1 + 1e-6 * row)) for row in np.eye(80)]
    errors = np.linalg.norm(np.array(nudged) - expected, axis=0) * 1e6 * np.sqrt(80 / 79)
    margins = errors * stats.t.ppf(0.975, [np.inf, np.inf, 79])
    assert [each.value for each in ours] == approx(expected)
    assert [each.value - each.low for each in ours] == approx(margins, rel=1e-4)


def test_repeated_borrowers_have_the_clustered_t_test():
    rows = book(1, 240).assign(id=np.arange(240) // 3)
    results = lgd_run(rows, columns={"id": "id"})
    means = rows.groupby("id")[["lgd", "e"]].mean()
    expected = stats.ttest_rel(means.lgd, means.e, alternative="greater").pvalue
    assert value(results, "t_test_p") == approx(expected)


RICH = {
    "target": LGD | {"open": {"state": "open"}},
    "datasets": {"d": {"where": {"half": 0}, "role": "train"}, "later": {"where": {"half": 1}}},
    "models": {"m": ESTIMATE | {"features": ["drawn"]}, "rival": ESTIMATE | {"column": "rival"}},
    "strata": "region",
    "report": {"as_of": "2026-12-31"},
}
COLUMNS = EXPOSURE | {"date": "year"}
RICH_CCF = RICH | {"target": CCF | {"bounds": {"from": 0}, "open": {"state": "open"}}}
RICH_EAD = RICH | {"target": {"amount": "ead", "kind": "ead", "open": {"state": "open"}}}


@pytest.mark.parametrize("config", [RICH, RICH_CCF, RICH_EAD], ids=["lgd", "ccf", "ead"])
def test_frequency_weights_are_repeated_rows_in_any_order(config):
    rows = book(2)
    weight = {"weight": {"column": "w", "kind": "frequency"}}
    repeated = rows.loc[rows.index.repeat(rows.w)].sample(frac=1, random_state=0)
    ours = lgd_run(rows, columns=COLUMNS | weight, **config)
    assert_same_figures(ours, lgd_run(repeated, columns=COLUMNS, **config))


@pytest.mark.parametrize("config", [RICH, RICH_CCF], ids=["lgd", "ccf"])
def test_these_configs_reach_the_whole_catalogue(config):
    rows = book(3).assign(id=np.arange(600) // 4)
    columns = COLUMNS | {"id": "id", "weight": {"column": "w", "kind": "sampling"}}
    target = config["target"] | {"window": "12m", "observed_to": "2025-12"}
    results = lgd_run(rows, columns=columns, **config | {"target": target})
    figures = results.metrics.dropna(subset="value")
    catalogue = metrics_of(results.setup.outcome_kind)
    absent = {key for key in catalogue if catalogue[key].owner != "quality"} - set(figures.metric)
    assert absent == (set() if config is RICH else {"open_share_weighted"})
    figures = figures.dropna(subset="low")
    assert ((figures.low <= figures.value) & (figures.value <= figures.high)).all()


def test_percentages_give_the_figures_of_fractions():
    rows = pd.DataFrame(L1)
    in_percent = rows.assign(lgd=(100 * rows.lgd).round(), e=(100 * rows.e).round())
    unit = {"unit": "percent"}
    assert_same_figures(lgd_run(rows), lgd_run(in_percent, ESTIMATE | unit, target=LGD | unit))


def test_over_twenty_pools_are_tested_as_a_continuous_model():
    rows = book(4).assign(pool=np.arange(600) % 21)
    plain, pooled = lgd_run(rows), lgd_run(rows, ESTIMATE | {"pool": "pool"})
    assert value(pooled, "gauc") == value(plain, "gauc")
    assert pooled.groups("d", "segment") == plain.groups("d", "segment") != []


def test_without_a_stated_value_the_initial_gauc_is_the_development_samples():
    rows, datasets = book(5), RICH["datasets"]
    results = lgd_run(rows, datasets=datasets)
    stated = ESTIMATE | {"initial_gauc": value(results, "gauc", dataset="d")}
    expected = value(lgd_run(rows, stated, datasets=datasets), "initial_gauc_p")
    assert value(results, "initial_gauc_p") == approx(expected)
    assert abs(value(results, "gauc_drop_p") - 0.5) < abs(expected - 0.5)
