"""Each stage imports only those before it, wherever in a file the import stands."""

import ast

import pytest
from helpers import ROOT

ANYWHERE = ["wording", "decoding", "errors", "interrupts", "machine", "version"]
DESCRIPTIONS = ["evaluation.metric", "evaluation.outcome_kind"]
MAY_IMPORT = {
    "stats": [],
    "charts": ["wording"],
    "config": [],
    "results": ["config.report"],
    "data": ["config", "results.figures", "stats"],
    "models": ["config", "data", "results.figures", "stats"],
    "evaluation": ["config", "data", "models", "results", "stats"],
    "backends": ["config", "data", "evaluation", "models", "stats"],
    "outcomes": ["config", "data", "evaluation", "models", "results", "stats"],
    "document": ["charts.shapes", "config", *DESCRIPTIONS, "results"],
    "analyses": [
        *("backends", "charts.shapes", "config", "data", "document", "evaluation", "models"),
        *("outcomes", "results", "stats"),
    ],
    "registry": ["analyses", "config", "document", "evaluation", "outcomes", "results"],
    "findings": ["analyses.analysis", "document", "registry", "results"],
    "evaluate": [
        *("analyses.checks", "backends", "config", "data", "evaluation", "findings", "models"),
        *("registry", "results"),
    ],
    "sections": ["analyses.checks", "config.report", "document", "findings", "registry", "results"],
    "render": ["charts", "config.report", "document", "results", "sections"],
    "store": ["config.report", "findings", "registry", "results"],
    "arrays": ["stats"],
    "pipeline": [
        "document.chapters",
        "analyses.changes",
        "evaluate",
        "findings",
        "registry",
        "config",
        "data",
        "evaluation",
        "models",
        "render",
        "results",
        "store",
    ],
    "starter": [
        "analyses.features.result",
        "outcomes.amount.reading",
        "arrays",
        "config",
        "data",
        "pipeline",
        "stats",
    ],
    "recomputed": ["config.report", "evaluation.metric", "registry", "results"],
    "verifying": [
        "findings",
        "recomputed",
        "config",
        "data",
        "pipeline",
        "render",
        "results",
        "store",
    ],
    "audit": [
        "analyses.changes",
        "config",
        "registry",
        "pipeline",
        "render",
        "results",
        "sections",
        "store",
    ],
    "inventory": [
        "analyses.checks.lines",
        *("audit", "config", "data.dates", "document", "evaluation.maturity", "evaluation.metric"),
        *("registry", "render", "results", "store"),
    ],
    "progress": [],
    "running": ["config", "data", "pipeline", "render.drawer", "results"],
    "cli": [
        "audit",
        "inventory",
        "config",
        "pipeline",
        "progress",
        "render.drawer",
        "running",
        "registry",
        "results",
        "sections",
        "starter",
        "store",
        "verifying",
    ],
    "__init__": ["arrays", "results", "running", "verifying"],
    "__main__": ["cli"],
} | {name: [] for name in ANYWHERE}
ONLY_IN = {
    **dict.fromkeys(["ibis", "sqlglot", "duckdb", "psycopg", "pyspark"], "data.warehouse"),
    "matplotlib": "charts",
    "pyarrow": "data",
    "gc": "machine",
    "rich": "progress",
    "sklearn": "models.extras",
    **dict.fromkeys(["docx", "jinja2", "weasyprint", "xlsxwriter"], "render"),
}


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ("." * node.level + f"{node.module}.{alias.name}" for alias in node.names)


def within(name, places):
    return any(f"{name}.".startswith(f"{place}.") for place in places)


def against_the_flow(module, source):
    stage = module.split(".")[0]
    allowed = [stage, *MAY_IMPORT[stage], *ANYWHERE * (stage not in ("stats", "charts"))]
    # An analysis's section and findings read the results alone: no row, and no statistic.
    is_after_results = stage == "analyses" and module.endswith((".section", ".findings"))
    if is_after_results:
        allowed = [each for each in allowed if each not in ("backends", "data", "models", "stats")]
    if module.startswith("analyses.checks."):
        allowed = [
            *(each for each in allowed if each != stage),
            "analyses.analysis",
            "analyses.checks",
        ]
    for name in imports(source):
        library, _, ours = name.partition(".")
        if library in ("reportgen", "") and not within(ours, allowed):
            yield name
        if library in ONLY_IN and not within(module, [ONLY_IN[library]]):
            yield name


def test_no_import_runs_against_the_flow():
    modules = {
        ".".join(path.relative_to(ROOT / "reportgen").with_suffix("").parts): path
        for path in (ROOT / "reportgen").rglob("*.py")
    }
    found = {m: list(against_the_flow(m, path.read_text("utf-8"))) for m, path in modules.items()}
    assert len(found) > 100
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("stats.tally", "from reportgen.errors import InputError"),
        ("data.loading", "def late():\n    from reportgen import models"),
        ("analyses.lift.section", "import reportgen.stats.ranking"),
        ("sections.summary", "from ..evaluation.groups import Group"),
        ("analyses.checks.power", "from reportgen.analyses.fairness.metrics import IMPACT"),
        ("backends.sql", "import ibis"),
    ],
)
def test_one_that_did_would_be_seen(module, source):
    assert list(against_the_flow(module, source))
