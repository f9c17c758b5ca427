"""A simulated book of loans whose PDs are right, but for a planted pocket. It needs only numpy."""

import numpy as np

LABELLED = {"product": 3, "channel": 5, "region": 12}  # and how many levels each has
EFFECTS = {"bureau": -0.7, "burden": 0.4, "usage": 0.3, "tenure": -0.2, "enquiries": 0.15}


def corner(x):
    return (x["usage"] > 0.7) & (x["age"] < -0.85)


# Each fault's pockets: where, and the factor on the PD. With no factor, the ranking is flat.
FAULTS = {
    "two ranges, doubled": [(corner, 2)],
    "two ranges, flat ranking": [(corner, None)],
    "one range, doubled": [(lambda x: x["age"] > 1.4, 2)],
    "the main input's worst 25%, doubled": [(lambda x: x["bureau"] < -0.67, 2)],
    "a level, doubled": [(lambda x: x["region"] == 7, 2)],
    "a level, flat ranking": [(lambda x: x["region"] == 7, None)],
    "two levels, doubled": [(lambda x: np.isin(x["region"], [2, 9]), 2)],
    "missing values, doubled": [(lambda x: np.isnan(x["income"]), 2)],
    "a level and a range, doubled": [(lambda x: (x["channel"] == 3) & (x["burden"] > 0.6), 2)],
    "a middle band, doubled": [(lambda x: (x["age"] > -0.1) & (x["age"] < 0.15), 2)],
    "two ranges, halved": [(lambda x: (x["usage"] > 0.3) & (x["age"] < -0.4), 0.5)],
    "1% of loans, doubled": [(lambda x: (x["age"] > 1.28) & (x["other_1"] > 1.28), 2)],
    "1% of loans, four times": [(lambda x: (x["age"] > 1.28) & (x["other_1"] > 1.28), 4)],
    "25% of loans, 1.5 times": [(lambda x: x["burden"] > 0.67, 1.5)],
    "a tail of 1.5%, tripled": [(lambda x: x["age"] < -2.17, 3)],
    "two pockets": [(corner, 2), (lambda x: x["region"] == 7, None)],
}


def expit(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def features(rows, count, random):
    """Seven named numbers, three labelled features, and as many other numbers as it takes."""
    names = [*EFFECTS, "age", "income", *(f"other_{k}" for k in range(count - 10))]
    x = {name: random.standard_normal(rows) for name in names}
    for name in ("burden", "usage", "enquiries"):
        x[name] = 0.95 * x[name] - 0.31 * x["bureau"]
    x["enquiries"] = np.floor(np.exp(0.7 * x["enquiries"]))
    x["income"] = np.where(random.random(rows) < 0.06, np.nan, np.exp(10.3 + 0.5 * x["income"]))
    return x | {name: random.integers(0, levels, rows) for name, levels in LABELLED.items()}


def model_pds(x):
    return expit(sum(effect * x[name] for name, effect in EFFECTS.items()) - 4.2)


def true_pds(x, pds, pockets):
    true = pds.copy()
    for where, factor in pockets:
        inside = where(x)
        true[inside] = np.minimum(factor * pds[inside], 1) if factor else pds[inside].mean()
    return true


def book(rows, pockets=(), seed=0, count=20):
    """Return the features by name, the model's PDs and the outcomes. About 3% default."""
    random = np.random.default_rng(seed)
    x = features(rows, count, random)
    pds = model_pds(x)
    return x, pds, random.random(rows) < true_pds(x, pds, pockets)


def jaccard(one, other):
    return (one & other).sum() / (one | other).sum()
