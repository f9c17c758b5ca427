"""Short ways to run the product and read its figures."""

import json
import os
import shutil
from functools import cache
from html.parser import HTMLParser
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from reportgen import InputError
from reportgen.analyses.calibration.result import ReliabilityTable
from reportgen.document.blocks import Chart, Heading, Paragraph, Row, Table
from reportgen.findings import analyses_of
from reportgen.pipeline import Job
from reportgen.registry import view_of
from reportgen.render.html import to_html
from reportgen.render.page import Pages
from reportgen.results.findings import FAULTS, Importance
from reportgen.results.inputs import OnSample
from reportgen.sections.outline import compose
from reportgen.stats.design import Design
from reportgen.stats.tally import tally

ROOT = Path(__file__).parents[1]
PROBABILITY = {"type": "probability", "column": "s"}
RISKIER = {"type": "score", "column": "s", "higher_is": "riskier"}
SAFER = RISKIER | {"higher_is": "safer"}
SHOW_ALL = {"min_group": 1}  # as `report`, for examples that are worked by hand on a few rows
KEYS = ["model", "dataset", "by", "group", "label", "threshold", "versus", "metric"]


def evaluate(rows, model=PROBABILITY, **config):
    """Results for one table, whose outcome is `y`. The model is called `m`, the dataset `d`."""
    defaults = {
        "target": {"column": "y", "positive": 1},
        "datasets": {"d": {}},
        "models": {"m": model},
    }
    config = defaults | config
    return Job.of(config, dict.fromkeys(config["datasets"], pd.DataFrame(rows))).compute()


def evaluate_file(path):
    return Job.of(path).compute()


@cache
def shipped(name):
    """The results of a config in configs/, worked out once for all the tests."""
    return evaluate_file(ROOT / f"configs/{name}.yaml")


def figure(results, metric, model=None, dataset=None, **where):
    model, dataset = model or results.models[0].name, dataset or results.main_sample
    return results.figure(metric, model, dataset, **where)


def value(results, metric, **where):
    return figure(results, metric, **where).value


def counts(results, threshold, **where):
    return [value(results, key, threshold=threshold, **where) for key in ("tp", "fn", "fp", "tn")]


def coefficients(results, model=0, fit=0):
    return {c.term: c for c in results.models[model].fits[fit].coefficients}


def refusal(function, *arguments, **keywords):
    with pytest.raises(InputError) as caught:
        function(*arguments, **keywords)
    return str(caught.value)


def tally_of(outcome, score, weight=None, sampled=False, cluster=None):
    weight = None if weight is None else np.asarray(weight, float)
    design = Design(len(score), weight, sampled, cluster)
    return tally(np.asarray(outcome) == 1, np.asarray(score, float), design)


def loans(seed, rows=600, digits=2):
    """Simulated loans with tied scores, a second model, features and a stratum."""
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, rows)).round(3)
    group = random.choice(["north", "south", "west"], rows)
    truth = 1 / (1 + np.exp(1 - 1.2 * a + 0.6 * b - 0.4 * (group == "west")))
    return pd.DataFrame(
        {
            "y": random.binomial(1, truth),
            "s": truth.round(digits).clip(0.001, 0.999),
            "a": a,
            "b": b,
            "g": group,
            "w": random.integers(0, 4, rows),
        }
    )


def assert_same_figures(ours, theirs, ignore=(), columns=("value", "low", "high")):
    ours, theirs = (r.metrics.drop(columns=list(ignore)) for r in (ours, theirs))
    # Repeating rows makes duplicates, and grouping them changes the search's random halves.
    alike = "not metric.str.startswith('duplicate_') and by != 'weak_segment'"
    ours, theirs = (each.query(alike).reset_index(drop=True) for each in (ours, theirs))
    kept = [*(key for key in KEYS if key not in ignore), *columns]
    pd.testing.assert_frame_equal(ours[kept], theirs[kept], rtol=1e-7, atol=1e-9)


def document(results):
    return compose(results)


def section(results, key):
    return next(s for s in document(results).sections if s.key == key)


def in_body(report, key):
    return next(s.blocks for s in report.sections if s.key == key)


def in_annex(report, key):
    """The blocks that a section has moved to the annex."""
    heading, blocks = Heading(report.say(f"{key}.title")), list(in_body(report, "appendix"))
    following = blocks[blocks.index(heading) + 1 :] if heading in blocks else []
    return list(takewhile(lambda block: isinstance(block, Table | Chart | Row), following))


def lead(results, key):
    first = section(results, key).blocks[0]
    assert isinstance(first, Paragraph)
    return first.text


def visible_text(html):
    class Reader(HTMLParser):
        def handle_data(self, data):
            if self.lasttag not in ("style", "script"):
                words.extend(data.split())

    words = []
    Reader().feed(html)
    return " ".join(words)


def html_of(results):
    return to_html(Pages(document(results)), results.setup)


def statements(results):
    """The findings, and then the passes and descriptions that only the sections give."""
    view = view_of(results)
    return results.findings + [
        each.model_copy(update={"analysis": analysis.key, "text": view.word(each)})
        for analysis in analyses_of(view)
        for each in view.findings_of(analysis.key)
        if each.importance not in FAULTS
    ]


def areas(results):
    """The status and the text of each line of page one's table, by its section's key."""
    *_, table = (each for each in document(results).summary if isinstance(each, Table))
    return {
        getattr(name, "section", name): (light.status, text) for name, light, text in table.rows
    }


def findings(results, least="concern"):
    """The texts of the findings of this importance or more, the most important first."""
    rank = get_args(Importance).index
    return [each.text for each in statements(results) if rank(each.importance) >= rank(least)]


def codes(results, least="concern"):
    """The codes of the same findings."""
    texts = findings(results, least)
    return [each.code for each in statements(results) if each.text in texts]


def shape(results, model=None, dataset=None):
    """All that the analyses hold on one model and sample beyond its figures, as one object."""
    here = model or results.models[0].name, dataset or results.main_sample
    tables = [each for _, result in results.analyses if result for _, each in result]
    parts = [part for each in tables if isinstance(each, list) for part in each]
    own = [p for p in [*results.coverage, *parts] if isinstance(p, OnSample)]
    fields = {}
    for part in (p for p in own[::-1] if (p.model, p.dataset) == here):
        fields |= {"reliability": part.bands} if isinstance(part, ReliabilityTable) else dict(part)
    return SimpleNamespace(**fields)


def shapes(results):
    return [shape(results, each.model, each.dataset) for each in results.coverage]


def binnings(results):
    return results.analyses.stability.binnings + results.analyses.features.binnings


def statuses(results):
    return [judged.status for judged in results.checks]


def page_one(results):
    return visible_text(html_of(results).split('id="end-of-summary"')[0])


def sound_book(seed, rows=5000):
    """Simulated loans whose PDs are right: about 6% default, and the Gini is about 0.5."""
    random = np.random.default_rng(seed)
    x = random.normal(size=rows)
    pds = 1 / (1 + np.exp(3.1 - x))
    return pd.DataFrame(
        {
            "y": random.binomial(1, pds),
            "s": pds,
            "x": (x + random.normal(size=rows)).round(3),
            "id": np.arange(rows),
            "region": random.choice(["East", "North", "West"], rows),
            "month": (np.datetime64("2025-01") + random.integers(0, 12, rows)).astype(str),
            "ead": random.lognormal(10, 1, rows).round(),
        }
    )


def report_text(results):
    return visible_text(html_of(results))


def graded(cases, defaults, pds=None, **config):
    """Results for a table with a row for each grade: A, B and so on."""
    names = list("ABCDEFGHIJ"[: len(cases)])
    grades = dict(zip(names, pds, strict=True)) if pds else names
    model = {"type": "grade", "column": "grade", "grades": grades} | config.pop("model", {})
    rows = {"grade": names, "all": cases, "bad": defaults}
    return evaluate(rows, model, target={"positives": "bad", "total": "all"}, **config)


def before_and_after(before, after, model=RISKIER, **config):
    """Results for a baseline and a later sample. Any column not given is filled in."""
    parts = [
        pd.DataFrame(rows).assign(part=name) for name, rows in (("train", before), ("test", after))
    ]
    rows = pd.concat(parts, ignore_index=True)
    filled = {"y": np.arange(len(rows)) % 2, "s": 0.5}
    rows = rows.assign(**{name: values for name, values in filled.items() if name not in rows})
    datasets = {name: {"where": {"part": name}, "role": name} for name in ("train", "test")}
    return evaluate(rows, model, **{"datasets": datasets} | config)


def loss_case(name):
    """R's values for a case of loss/reference.json, and the data that they are for."""
    folder = Path(os.environ.get("REPORTGEN_REFERENCE", ""), "loss")
    if not (folder / "reference.json").exists():
        pytest.skip("REPORTGEN_REFERENCE does not name a folder that holds loss/reference.json")
    case = json.loads((folder / "reference.json").read_text("utf-8"))["cases"][name]
    return case["values"], pd.read_csv(folder / "data" / case["file"])


def printed(number, decimals):
    """Equal to a published figure, to its last digit."""
    return pytest.approx(number, abs=0.5 * 10**-decimals, rel=0)


def program(name):
    """The path of a program that a test needs. Only away from CI may it be missing."""
    path = shutil.which(name)
    if path is None and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    return path or name


def pdf_pages(path, first=None):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages[:first]]


def contents(folder):
    """The files that a person sees in a folder, and in those inside it."""
    paths = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def loans_csv(seed, rows=600):
    return loans(seed, rows).replace({"y": {0: "No", 1: "Yes"}}).to_csv(index=False)
