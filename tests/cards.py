"""A small scorecard, and simulated applicants whose scores are worked out without the product."""

import numpy as np
import pandas as pd
from helpers import evaluate

HEADER = "feature,from,to,level,points\n"
AGE = "age,,25,,10\nage,25,40,,25\nage,40,,,40\nage,,,missing,15\n"
HOME = "home,,,own,30\nhome,,,rent,5\n"
POINTS = HEADER + AGE + HOME
CARD = {"type": "scorecard", "base": 500, "closed": "left", "higher_is": "safer"}


def card(folder, table=POINTS, **settings):
    (folder / "points.csv").write_text(table, encoding="utf-8")
    return CARD | {"table": str(folder / "points.csv")} | settings


def scored(folder, rows, table=POINTS, model=None, **config):
    rows = pd.DataFrame(rows)
    rows = rows if "y" in rows else rows.assign(y=np.arange(len(rows)) % 2)
    return evaluate(rows, card(folder, table, **model or {}), **config)


def applicants(seed, rows=400):
    random = np.random.default_rng(seed)
    age = np.where(random.random(rows) < 0.1, np.nan, random.integers(18, 55, rows))
    home = random.choice(["own", "rent"], rows, p=[0.6, 0.4])
    by_age = np.select([age < 25, age < 40, age >= 40], [10, 25, 40], 15)
    score = 500.0 + by_age + np.where(home == "own", 30, 5)
    outcome = random.binomial(1, 1 / (1 + np.exp((score - 520) / 20)))
    return pd.DataFrame({"y": outcome, "age": age, "home": home, "production": score})
