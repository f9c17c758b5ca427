"""An analysis is one package and one line, and an outcome kind one module and one line.

The folder `added` holds one of each, with its wording. They go into a copy of the product.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, visible_text

LINES = {
    "analyses/__init__.py": ('    "checks",\n', '    "tenure",\n'),
    "outcomes/__init__.py": ('    "multiclass",\n', '    "rate",\n'),
}


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    folder = tmp_path_factory.mktemp("product")
    for name in ("reportgen", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(Path(__file__).parent / "added", folder, dirs_exist_ok=True)
    for name, (anchor, line) in LINES.items():
        path = folder / "reportgen" / name
        path.write_text(path.read_text().replace(anchor, line + anchor))
    return folder


@pytest.fixture
def command(product, tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "reportgen", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(product)},
            capture_output=True,
            encoding="utf-8",
        )

    return run


def book():
    """Simulated loans. Their LGD is estimated worse in the south, and in the last month."""
    random, rows = np.random.default_rng(0), 1200
    region = random.choice(["north", "south", "west"], rows)
    month = random.choice([f"2025-{number:02}" for number in range(1, 5)], rows)
    estimate = random.uniform(0.2, 0.6, rows)
    noise = 0.05 + 0.1 * (region == "south") + 0.1 * (month == "2025-04")
    lgd = estimate + random.normal(0, noise)
    columns = {"region": region, "month": month, "estimate": estimate, "flat": 0.4, "lgd": lgd}
    return pd.DataFrame(columns | {"bad": random.binomial(1, estimate), "years": 1 + 2 * estimate})


def outputs(command, folder, rows, config):
    rows.to_csv(folder / "book.csv", index=False)
    (folder / "run.yaml").write_text("datasets: {book: book.csv}\nstrata: region\n" + config)
    done = command("run", "run.yaml", "-o", "out", "-f", "html,xlsx")
    assert done.returncode == 3, done.stderr  # a check is red
    verified = command("verify", "out")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    metrics = pd.read_csv(folder / "out/metrics.csv").fillna({"group": ""})
    values = metrics.query("model == 'm'").set_index(["metric", "group"]).value.sort_index()
    results = json.loads((folder / "out/results.json").read_bytes())
    return values, results, visible_text((folder / "out/report.html").read_text("utf-8"))


def test_an_analysis_gets_its_setting_metric_finding_chart_and_check(command, tmp_path):
    config = """
target: {column: bad, positive: 1}
models: {m: {type: probability, column: estimate}}
tenure: {column: years, least: 2}
checks: [{metric: mean_tenure, by: region, red: 2}]
report: {commentary: {tenure: The bank is young.}}
"""
    values, results, text = outputs(command, tmp_path, rows := book(), config)
    assert values["mean_tenure", ""] == pytest.approx(rows.years.mean())
    assert values["mean_tenure", "west"] == pytest.approx(rows.query("region=='west'").years.mean())
    assert [check["status"] for check in results["checks"]] == ["red"] * 3
    finding = next(each for each in results["findings"] if each["code"] == "short_tenure")
    assert finding["text"] == f"The mean tenure is only {rows.years.mean():.3f} years."
    assert finding["text"] in text.split("Contents")[0]
    assert "Mean tenure by region" in text
    assert "The bank is young." in text


def test_an_outcome_kind_gets_strata_periods_challengers_checks_and_history(command, tmp_path):
    config = """
target: {realised: lgd}
columns: {date: month}
models: {m: {type: guess, column: estimate}, flat: {type: guess, column: flat}}
checks: [{metric: mae, by: region, red: 0.12}]
history: history
report: {as_of: 2025-0%d-28}
"""
    rows = book()
    rows.loc[:4, "lgd"] = np.nan
    outputs(command, tmp_path, rows[:1000], config % 5)
    values, results, text = outputs(command, tmp_path, rows, config % 6)
    error = (rows.lgd - rows.estimate).abs()
    assert values["n", ""] == 1195
    for group, expected in [*error.groupby(rows.region), *error.groupby(rows.month)]:
        assert values["mae", group] == pytest.approx(expected.mean())
    assert values["mae_difference", ""] == pytest.approx((error - (rows.lgd - 0.4).abs()).mean())
    statuses = {check["figure"]["groups"][0][1]: check["status"] for check in results["checks"]}
    assert statuses == {"north": "green", "south": "red", "west": "green"}
    concerns = {f["analysis"]: f["text"] for f in results["findings"] if f["severity"] != "note"}
    assert concerns.keys() == {"strata", "periods"}
    assert "south" in concerns["strata"]
    assert "2025-04" in concerns["periods"]
    assert len(results["history"]["trend"]) == 2
    assert re.findall(r"\b(?:AUC|Gini|positives?|PDs?|classes)\b", text) == []


def test_an_outcome_kind_gets_stability_and_the_level_of_each_stratum(command, tmp_path):
    config = """
target: {realised: lgd}
split: {test: 0.5}
models: {m: {type: guess, column: estimate, features: [years]}}
checks: [{metric: psi, red: 0.0001}]
"""
    rows = book()
    rows.loc[rows.region == "west", "lgd"] += 0.1
    values, results, text = outputs(command, tmp_path, rows, config)
    # The feature rises with the estimate, so that the two have the same bins.
    assert values["csi", ""].item() == pytest.approx(values["psi", ""].item())
    (finding,) = [f for f in results["findings"] if f["code"] == "guess_too_low_in_strata"]
    assert "the guesses are too low in one segment" in finding["text"]
    assert "Shift in the guesses" in text
    assert re.findall(r"\b(?:AUC|Gini|positives?|PDs?|classes|IV|WoE)\b", text) == []
