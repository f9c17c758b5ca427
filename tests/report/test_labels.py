"""A labelled dataset or column is shown under its label, and one with no label as it was typed."""

import io
import re
import zipfile
from copy import deepcopy
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from cards import HEADER, card
from helpers import (
    document,
    evaluate,
    html_of,
    lead,
    loans,
    refusal,
    report_text,
    shipped,
    sound_book,
)

import reportgen
from reportgen.document.blocks import Table
from reportgen.registry import ANALYSES
from reportgen.render.workbook import to_workbook

pytestmark = pytest.mark.slow
OF_SNAPSHOTS = {"long_run", "migration", "overrides", "roll_rates", "vintages"}
OF_TIMES = {"lifetime", "lifetime_ranking"}
OF_AMOUNTS = {"accuracy", "amount_ranking", "workouts", "conversion"}  # see test_amount_reports.py
RAW = re.compile(r"(?i)zq_\w+")  # every name in the data and the config, in any case
COLUMNS = (
    *("y", "s", "x", "id", "region", "month", "ead", "weight", "part", "state", "points"),
    *("grade", "income", "tenure", "leak", "constant", "empty", "name", "kind"),
    *("lgd", "lost"),
)
DATASETS = {"dev": "train", "val": "validation", "oot": "test", "other": "test", "now": "monitor"}
MAPPING, RECORD = "Names in the data", "Run record"


def book(seed):
    """Loans with a fault for most findings: drift, a leak, gaps, a weak segment, defaulted rows."""
    rows, random = sound_book(seed, 5000), np.random.default_rng(seed)
    part = random.choice(list(DATASETS), len(rows))
    noise = random.normal(size=len(rows))
    rows = rows.assign(
        y=np.where(rows.region == "West", random.binomial(1, 0.25, len(rows)), rows.y),
        id=rows.id // 2,
        part=part,
        weight=random.integers(1, 3, len(rows)),
        state=random.choice(["live", "defaulted"], len(rows), p=[0.97, 0.03]),
        points=(600 - 30 * rows.x).round().where(noise < 1.3),
        grade=pd.cut(rows.s, [0, 0.03, 0.08, 1], labels=list("ABC")).astype(str),
        income=(noise + (part != "dev")).round(2),
        tenure=np.where(
            random.random(len(rows)) < np.where(part == "dev", 0.2, 0.7), "own", "rent"
        ),
        constant=1,
        lgd=0.3,
        lost=np.where(noise < 1, abs(rows.x) / 4, np.nan),
        empty=np.nan,
        name=[f"Person {k}" for k in range(len(rows))],
        kind=random.choice(list("abc"), len(rows)),
        s=rows.s.where(noise > -1.4),
    )
    return rows.assign(leak=rows.y + noise.round(2) / 100).add_prefix("zq_")


def rich_config():
    watched = ["zq_x", "zq_income", "zq_tenure", "zq_leak", "zq_empty", "zq_name"]
    pair = ["zq_x", "zq_income"]
    return {
        "report": {"as_of": date(2026, 11, 30)},
        "target": {
            **{"column": "zq_y", "positive": 1, "window": "12m"},
            "in_default": {"zq_state": "defaulted"},
        },
        "datasets": {
            f"zq_{name}": {"where": {"zq_part": name}, "role": role, "label": f"Set {name}"}
            for name, role in DATASETS.items()
        },
        "columns": {
            **{"id": "zq_id", "date": "zq_month", "exposure": "zq_ead"},
            "weight": {"column": "zq_weight", "kind": "sampling"},
            "labels": {f"ZQ_{name} ": f"Field {name}" for name in COLUMNS},
        },
        "models": {
            "pd": {
                **{"type": "probability", "column": "zq_s", "features": watched},
                "master_scale": {"A": 0.03, "B": 0.08, "C": 1},
            },
            "points": {"type": "score", "column": "zq_points", "higher_is": "safer"},
            "rating": {"type": "grade", "column": "zq_grade", "grades": list("ABC")},
            "logit": {
                **{"type": "logistic", "features": [*pair, "zq_region"]},
                "interactions": [["zq_x", "zq_region"]],
            },
            "lda": {"type": "lda", "features": pair, "fit_by": "zq_tenure"},
            "plain": {"type": "logistic", "features": pair},
            "unfit": {"type": "logistic", "features": ["zq_x", "zq_constant"]},
            "absent": {"type": "probability", "column": "zq_empty"},
        },
        "thresholds": ["max_ks"],
        "costs": {"false_negative": 10, "false_positive": 1},
        "loss": {
            "lgd": "zq_lgd",
            "ead": "zq_ead",
            "realised_lgd": "zq_lost",
            "realised_ead": "zq_ead",
        },
        "strata": ["zq_region", {"column": "zq_income", "edges": [1]}],
        "fairness": [
            {"column": "zq_region", "reference": "East"},
            {"column": "zq_x", "edges": [0], "reference": -1},
        ],
        "checks": [
            {"metric": "gini", "by": "zq_region", "red": 0.3, "dataset": ["zq_dev", "zq_oot"]},
            {"metric": "gini", "by": "zq_month", "red": 0.1},
            {"metric": "csi", "label": "zq_income", "red": 0.25},
            {"metric": "information_value", "label": "zq_x", "red": 0.02},
        ],
    }


def earlier(config):
    """Return a config with a dataset, a stratum, checks and settings that the later one lacks."""
    config = deepcopy(config)
    config["report"]["as_of"] = date(2026, 10, 31)
    config["datasets"]["zq_gone"] = {"where": {"zq_kind": "a"}, "label": "Set gone"}
    config["datasets"]["zq_val"]["role"] = "test"
    config["columns"] |= {"missing": {"zq_income": [-9]}, "categorical": ["zq_kind"]}
    config["target"]["in_default"] = {"zq_state": {"not": "live"}}
    config["strata"].append("zq_kind")
    config["checks"].append({"metric": "gini", "by": "zq_kind", "red": 0.2, "dataset": "zq_gone"})
    return config


def with_first(model):
    config = rich_config()
    config["models"] = {model: config["models"][model]}
    del config["loss"]
    return config | {"checks": config["checks"][:2]}


def three_classes():
    config = with_first("lda")
    del config["columns"]["exposure"], config["thresholds"], config["costs"], config["checks"]
    del config["datasets"]["zq_now"], config["fairness"]
    return config | {"target": {"column": "zq_kind", "classes": list("abc")}}


def grouped():
    return {
        "target": {"positives": "zq_y", "total": "zq_weight"},
        "datasets": {"zq_all": {"label": "Set all"}},
        "columns": {"labels": {f"zq_{name}": f"Field {name}" for name in COLUMNS}},
        "models": {"m": {"type": "score", "column": "zq_x", "higher_is": "riskier"}},
    }


def split():
    config = with_first("logit") | {"split": {"test": 0.3}, "checks": []}
    return config | {"datasets": {"zq_all": {"label": "Set all"}}}


def lifetime():
    model = {"type": "term_structure", "columns": {1: "zq_s"}, "allows_for_repayment": True}
    return grouped() | {
        "target": {"column": "zq_y", "positive": 1, "open": 0, "time": "zq_weight"},
        "columns": grouped()["columns"] | {"opened": "zq_month"},
        "models": {"m": model | {"grade": "zq_grade"}},
        "strata": "zq_region",
        "checks": [{"metric": "auc", "by": "zq_month", "red": 0.9}],
    }


def without_labels(config):
    config = deepcopy(config)
    del config["columns"]["labels"]
    for dataset in config["datasets"].values():
        del dataset["label"]
    return config


def run(config, folder, seed=1, formats=("xlsx",)):
    tables = dict.fromkeys(config["datasets"], book(seed))
    return reportgen.run(config | {"history": folder / "history"}, tables, folder / "out", formats)


def without_tables(report, titles):
    def kept(blocks):
        return [each for each in blocks if not (isinstance(each, Table) and each.title in titles)]

    return replace(report, sections=[replace(s, blocks=kept(s.blocks)) for s in report.sections])


def texts_in(part):
    """Yield each text of a block or a chart. A figure is shown by its value and reason alone."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict):
        yield from texts_in([*part, *part.values()])
    elif isinstance(part, list | tuple):
        yield from (text for each in part for text in texts_in(each))
    elif hasattr(part, "__dataclass_fields__"):
        yield from texts_in([getattr(part, name) for name in part.__dataclass_fields__])


def raw_names_in(results):
    """Return each text that has a raw name, outside the table of names and the run record."""
    report = without_tables(document(results), (MAPPING, RECORD))
    texts = [*texts_in(report), *(finding.text for finding in results.findings)]
    # The workbook adds the notes on undefined figures. Its sheet of metrics is left empty.
    workbook = to_workbook(report, results.model_copy(update={"figures": []}))
    strings = zipfile.ZipFile(io.BytesIO(workbook)).read("xl/sharedStrings.xml").decode()
    return sorted({text for text in [*texts, *re.split("<[^>]*>", strings)] if RAW.search(text)})


def table(results, title):
    blocks = (block for each in document(results).sections for block in each.blocks)
    return next((each for each in blocks if isinstance(each, Table) and each.title == title), None)


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")
    run(earlier(rich_config()), folder, seed=2)
    return run(rich_config(), folder, formats=["html", "docx"]), folder / "out"


def test_no_raw_name_reaches_the_analyses_of_snapshots():
    shown = set()
    for results in map(shipped, ("monthly_monitoring", "rating_review")):
        report = without_tables(document(results), (MAPPING, RECORD))
        text = " ".join(texts_in([block for each in report.sections for block in each.blocks]))
        labels = results.record.config["columns"]["labels"]
        assert [name for name in labels if ("_" in name or name == "dpd") and name in text] == []
        shown |= {each.key for each in report.sections}
    assert shown >= OF_SNAPSHOTS


def test_no_raw_name_reaches_a_report_with_every_analysis(rich):
    results, _ = rich
    shown = {each.key for each in document(results).sections}
    of_other_data = OF_SNAPSHOTS | OF_TIMES | OF_AMOUNTS
    assert set(ANALYSES) - shown == {"classification", "scorecard", *of_other_data}
    assert set(results.untested_models) == {"unfit", "absent"}
    assert raw_names_in(results) == []


@pytest.mark.parametrize("name", ["report.html", "report.docx"])
def test_a_finished_file_has_each_raw_name_once(rich, name):
    results, folder = rich
    if name.endswith("docx"):
        text = zipfile.ZipFile(folder / name).read("word/document.xml").decode()
    else:
        text = (folder / name).read_text("utf-8")
    assert sorted(RAW.findall(text)) == sorted(row[-1] for row in table(results, MAPPING).rows)


@pytest.mark.parametrize(
    "config",
    [
        with_first("points"),
        with_first("rating"),
        with_first("logit"),
        three_classes(),
        split(),
        grouped(),
        lifetime(),
    ],
    ids=["score", "grades", "fitted", "classes", "split", "grouped", "lifetime"],
)
def test_no_raw_name_reaches_another_kind_of_report(config, tmp_path):
    assert raw_names_in(run(config, tmp_path)) == []


def test_no_raw_name_reaches_a_scorecard(tmp_path):
    table = HEADER + "zq_x,-3,0,,20\nzq_x,0,,,0\nzq_kind,,,a,1\nzq_kind,,,b,5\n"
    models = {"card": card(tmp_path, table, column="zq_points")}
    results = run(with_first("points") | {"models": models}, tmp_path)
    assert {"production_score_differs", "values_in_no_bin"} < {f.code for f in results.findings}
    assert raw_names_in(results) == []


@pytest.mark.parametrize("config", [rich_config(), with_first("points")], ids=["rich", "score"])
def test_a_name_with_no_label_is_shown_as_typed(config, tmp_path):
    names = RAW.findall(" ".join(raw_names_in(run(without_labels(config), tmp_path))))
    assert {"zq_oot", "zq_points"} <= set(names)
    assert [name for name in names if name != name.lower()] == []


def test_terms_and_rules_are_labelled(rich):
    text = " ".join(texts_in(document(rich[0])))
    assert "Field x × Field region = North" in text
    assert "Field region = East" in text
    assert "already in default (Field state is defaulted)" in text
    assert "where Field part is oot" in text
    assert "'Field constant' is constant" in text
    assert "datasets.Set val.role" in text


def test_the_annex_maps_each_label_in_use_to_its_name():
    columns = {"labels": {"S": "Probability", "a": "Not in use"}}
    results = evaluate(loans(1), datasets={"d": {"label": "Loan book"}}, columns=columns)
    assert table(results, MAPPING).rows == [
        ["Loan book", "Dataset", "d"],
        ["Probability", "Column", "s"],
    ]
    assert table(evaluate(loans(1)), MAPPING) is None


def test_labels_change_no_figure_and_no_history(tmp_path):
    config = with_first("logit")
    relabelled = deepcopy(config)
    relabelled["datasets"]["zq_oot"]["label"] = "Renamed"
    relabelled["columns"]["labels"] = {"zq_region": "Area", "zq_name": "Not in use"}
    run(without_labels(config), tmp_path)
    metrics = (tmp_path / "out/metrics.csv").read_bytes()
    for each in (config, relabelled):
        results = run(each, tmp_path)
        changes = results.history.changes
        assert (tmp_path / "out/metrics.csv").read_bytes() == metrics
        assert changes.settings == changes.relaxed_limits == changes.status_changes == []
        assert not any(figure.beyond_margin for figure in changes.figures)
        assert table(results, "Data that changed") is None


def test_a_label_that_passes_to_another_column_does_not_hide_the_change(tmp_path):
    for column in ("zq_x", "zq_income"):
        config = grouped() | {"columns": {"labels": {column: "Score"}}}
        config["models"]["m"]["column"] = column
        results = run(config, tmp_path)
    (change,) = results.history.changes.settings
    assert (change.key, change.before, change.now) == ("models.m.column", "zq_x", "Score")


@pytest.mark.parametrize(
    ("label", "phrase"),
    [
        ("Out-of-time 2025", "The Out-of-time 2025 sample has"),
        ("Development sample", "The Development sample has"),
        ("IFRS 9 book", "The IFRS 9 book has"),
        ("Retail portfolio 2025", "The Retail portfolio 2025 has"),
        ("The back book", "The back book has"),
        ("Asset finance", "The Asset finance sample has"),
        ("Unsecured personal loans, second half of 2025", "The Unsecured personal loans, second"),
    ],
)
def test_a_label_makes_good_english(label, phrase):
    assert lead(evaluate(loans(1), datasets={"d": {"label": label}}), "data").startswith(phrase)


def test_the_samples_of_a_split_keep_their_roles():
    results = evaluate(loans(1), datasets={"test": {"label": "Loan book"}}, split={"test": 0.3})
    assert lead(results, "data").startswith("The test sample has")
    assert "Loan book" in report_text(results)


def test_a_label_stays_text():
    labelled = {
        "datasets": {"d": {"label": "<i>{cases}</i>"}},
        "columns": {"labels": {"g": "<u>$x$"}},
    }
    results = evaluate(loans(1), strata="g", **labelled)
    assert not re.search("<i>{|<u>", html_of(results))
    assert "the <i>{cases}</i> sample" in report_text(results)


def test_an_unused_column_need_be_in_only_one_table_and_is_not_read(tmp_path):
    config = {
        "target": {"column": "y", "positive": 1},
        "datasets": {"old": {"role": "train"}, "new": {}},
        "models": {"m": {"type": "probability", "column": "s"}},
    }
    tables = {"old": loans(1), "new": loans(2).assign(extra=1)}
    plain, labelled = (
        reportgen.run(config | {"columns": {"labels": labels}}, tables, tmp_path, ["xlsx"])
        for labels in ({}, {"extra": "Extra", "a": "Extra"})
    )
    assert labelled.sources == plain.sources


@pytest.mark.parametrize(
    ("labels", "told"),
    [
        (
            "incom: Income",
            "line 8: columns.labels.incom: the data has no column 'incom'. Did you mean 'income'",
        ),
        ("s: Same\n    g: same", "would both be called"),
        ("s: G", "line 8: columns.labels.s: 'g' and 's' would both be called 'G'"),
        ("s: One\n    S: Two", "line 9: columns.labels.S: 'S' has two labels"),
        ("s: ' '", "line 8: columns.labels.s: this label is blank"),
    ],
)
def test_a_wrong_label_is_named_with_its_line(tmp_path, labels, told):
    loans(1).assign(income=1).to_csv(tmp_path / "loans.csv", index=False)
    (tmp_path / "pd.yaml").write_text(
        "target: {column: y, positive: 1}\ndatasets:\n  d: loans.csv\n"
        "models: {m: {type: probability, column: s}}\nstrata: [g]\n"
        f"columns:\n  labels:\n    {labels}\n"
    )
    assert told in refusal(reportgen.run, tmp_path / "pd.yaml", output=tmp_path / "out")


@pytest.mark.parametrize("first", [{"label": "Old"}, {}])
def test_two_datasets_cannot_be_called_the_same(first):
    datasets = {"old": first | {"role": "train"}, "new": {"label": "old"}}
    assert "'old' and 'new' would both be called 'old'" in refusal(
        evaluate, loans(1), datasets=datasets
    )
