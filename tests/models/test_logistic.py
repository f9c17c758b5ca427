import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from helpers import SHOW_ALL, coefficients, evaluate, loans, refusal, value
from pytest import approx


def logistic(*features, **more):
    return {"type": "logistic", "features": list(features)} | more


def column(results, name):
    return [getattr(c, name) for c in coefficients(results).values()]


def test_there_is_no_hidden_penalty():
    results = evaluate(
        {"x": [0] * 4 + [1] * 4, "y": [1, 0, 0, 0, 1, 1, 1, 0]}, logistic("x"), report=SHOW_ALL
    )
    assert column(results, "estimate") == approx([-np.log(3), 2 * np.log(3)])
    assert column(results, "standard_error") == approx([(4 / 3) ** 0.5, (8 / 3) ** 0.5])


@pytest.mark.parametrize("rows", [300, 120_000])
def test_against_statsmodels_with_text_and_interactions(rows):
    frame = loans(0, rows)
    results = evaluate(frame, logistic("g", "a", "b", interactions=[["a", "g"]]))
    expected = smf.logit("y ~ g + a * g + b", frame).fit(disp=0, tol=1e-12)
    order = ["Intercept", "g[T.south]", "g[T.west]", "a", "b", "a:g[T.south]", "a:g[T.west]"]
    assert list(coefficients(results))[-2:] == ["a × g = south", "a × g = west"]
    assert column(results, "estimate") == approx(expected.params[order].tolist(), rel=1e-7)
    assert column(results, "standard_error") == approx(expected.bse[order].tolist(), rel=1e-6)
    assert column(results, "p") == approx(expected.pvalues[order].tolist(), rel=1e-4)
    assert results.models[0].fits[0].statistics["aic"] == approx(expected.aic)


def test_clustered_errors_against_statsmodels():
    rows = loans(0).assign(id=lambda r: r.index // 3)
    results = evaluate(rows, logistic("a"), columns={"id": "id"})
    options = {"groups": rows.id, "use_correction": False}
    expected = smf.logit("y ~ a", rows).fit(disp=0, cov_type="cluster", cov_kwds=options)
    assert column(results, "standard_error") == approx((expected.bse * (200 / 199) ** 0.5).tolist())


@pytest.mark.filterwarnings("ignore:cov_type not fully supported")
def test_sampling_weights_against_statsmodels():
    rows = loans(0).assign(w=lambda r: r.w + 0.5)
    results = evaluate(rows, logistic("a"), columns={"weight": {"column": "w", "kind": "sampling"}})
    model = smf.glm("y ~ a", rows, family=sm.families.Binomial(), var_weights=rows.w)
    expected = model.fit(cov_type="HC0", tol=1e-12)
    assert column(results, "estimate") == approx(expected.params.tolist())
    assert column(results, "standard_error") == approx((expected.bse * (600 / 599) ** 0.5).tolist())


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2, 3]], ids=["full", "partial"])
def test_separation_is_named(x):
    message = refusal(evaluate, {"x": x, "y": [0, 0, 1, 1]}, logistic("x"))
    assert "no finite logistic fit" in message
    assert "by 'x'" in message


@pytest.mark.parametrize("level", ["aaa", "zzz"], ids=["baseline", "other"])
@pytest.mark.parametrize("seed", range(5))
def test_a_level_with_one_class_is_named(level, seed):
    rows = loans(seed)
    rows.loc[rows.index[rows.y == seed % 2][: seed + 1], "g"] = level
    assert f"by 'g = {level}'." in refusal(evaluate, rows, logistic("a", "b", "g"))


def test_separation_by_two_features_together():
    rows = loans(0).assign(y=lambda r: (r.a + r.b > 0.0005) * 1)
    assert "a combination of 'a', 'b'" in refusal(evaluate, rows, logistic("a", "b"))


def test_a_wild_value_is_no_separation():
    rows = loans(0)
    wild = pd.concat([rows, pd.DataFrame({"a": [999_999_999], "y": [1]})])
    expected = smf.logit("y ~ a", rows).fit(disp=0).params.tolist()
    assert column(evaluate(wild, logistic("a")), "estimate") == approx(expected)


def test_units_do_not_matter():
    rows = loans(0)
    rescaled = rows.assign(a=rows.a * 1e9 + 2e10, b=rows.b * 1e-6)
    ours, theirs = (column(evaluate(r, logistic("a", "b")), "z") for r in (rows, rescaled))
    assert ours[1:] == approx(theirs[1:])


def test_ranking_is_on_log_odds_where_probabilities_round_to_one():
    train = pd.DataFrame({"x": [0] * 4 + [1] * 4, "y": [1, 0, 0, 0, 1, 1, 1, 0], "part": "train"})
    test = pd.DataFrame({"x": [38, 39, 40, 41], "y": [0, 0, 1, 1], "part": "test"})
    datasets = {part: {"where": {"part": part}, "role": part} for part in ("train", "test")}
    assert value(evaluate(pd.concat([train, test]), logistic("x"), datasets=datasets), "auc") == 1
