"""The manual against the product: its examples run, and it leaves nothing out."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml
from helpers import ROOT
from pydantic import TypeAdapter

import reportgen
from reportgen.cli import main
from reportgen.registry import KINDS, SECTION_KEYS, Config, metrics_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def in_code(page):
    """Every word that the page sets as code."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))))


@pytest.fixture
def among_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/data", tmp_path / "data"))


def test_every_config_key_and_choice_is_documented():
    schema = Config.model_json_schema()
    blocks = [schema, *schema["$defs"].values()]
    keys = {key for block in blocks for key in block.get("properties", ())}
    assert len(keys) > 80
    assert (keys | set(SECTION_KEYS)) - in_code("config.md") == set()


def test_every_metric_is_documented():
    assert {key for kind in KINDS for key in metrics_of(kind)} - in_code("running.md") == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_the_python_run(page, among_the_examples):
    for line in "".join(examples(page, "sh")).splitlines():
        if line.startswith("reportgen "):
            assert main(shlex.split(line.split(" > ")[0], comments=True)[1:]) == 0, line
    for program in examples(page, "python"):
        exec(program, {})


def test_the_yaml_is_valid():
    configs = [text for page in PAGES for text in examples(page, "yaml") if "/wording/" not in text]
    blocks = [yaml.load(text, yaml.BaseLoader) for text in configs]
    settings = [(key, value) for block in blocks for key, value in block.items()]
    assert len(settings) > 5
    for key, value in settings:
        if key == "target":
            next(kind for kind in KINDS.values() if kind.describes(value)).target(**value)
        else:
            TypeAdapter(Config.model_fields[key].rebuild_annotation()).validate_python(value)


def test_the_readmes_config_is_the_shipped_one():
    assert examples(PAGES[0], "yaml") == [(ROOT / "configs/minimal.yaml").read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"), re.M
            )
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]


def test_the_complete_config_runs_and_finds_the_planted_faults(among_the_examples):
    (config,) = examples(ROOT / "docs/example-config.md", "yaml")
    Path("annual.yaml").write_text(config, encoding="utf-8")
    results = reportgen.run("annual.yaml", formats=["xlsx"])
    failed = [each.figure for each in results.checks if each.status != "green"]
    assert {(each.metric, each.group or each.label) for each in failed} == {
        ("pd_too_low_p", "D"),
        ("gini", "broker"),
        ("csi", "utilisation"),
    }
    assert results.verdict == "red"
    assert Path("reports/2026/report.xlsx").exists()
    assert any(Path("reports/history").iterdir())


def test_the_references_are_the_sources_that_the_statistics_cite():
    code = " ".join(path.read_text("utf-8") for path in (ROOT / "reportgen/stats").glob("*.py"))
    cited = re.findall(r"([A-Z][\w-]+?)(?:'s)?(?: \(|, )(\d{4})[),]", " ".join(code.split()))
    references = (ROOT / "docs/methods.md").read_text("utf-8").split("## References")[1]
    listed = re.findall(r"^- (?:.*? )?([\w-]+) \((\d{4})\)\.", references, re.M)
    assert len(listed) > 20
    assert set(cited) == set(listed)
