"""Every sentence lives under templates/wording: none is missing, none unused, and a user can
reword any of them."""

import ast
import re

import pytest
from helpers import ROOT, refusal, visible_text

import reportgen
from reportgen import registry
from reportgen.document.names import STANDING
from reportgen.wording import Wording, placeholders, shipped_wording

ENTRIES = shipped_wording().entries
FILES = "|".join({code.split(".")[0] for code in ENTRIES})
CODE = re.compile(rf"(?:{FILES}|\*)(?:\.[a-z0-9_*]+)+")
NOT_A_CODE = re.compile(
    r".*\.(css|csv|html|j2|json|pdf|xlsx)|[*.]+|\*\.(yaml|edited.*|type_of_model|instead\.\*)"
)
SOURCES = [ast.parse(path.read_bytes()) for path in (ROOT / "reportgen").rglob("*.py")]
PAGES = [*(ROOT / "templates").glob("*.*"), *(ROOT / "templates/scripts").iterdir()]
METRICS = [metric for kind in registry.KINDS for metric in registry.metrics_of(kind).values()]


def codes_in(node):
    """The codes that an expression spells out, with * for each part that varies."""
    if isinstance(node, ast.JoinedStr):
        texts = ["".join(p.value if isinstance(p, ast.Constant) else "*" for p in node.values)]
        parts = [p.value for p in node.values if isinstance(p, ast.FormattedValue)]
        texts += [code for part in parts for code in codes_in(part)]
    elif isinstance(node, ast.Constant):
        texts = [] if "*" in str(node.value) else [str(node.value)]
    elif isinstance(node, ast.Call) and name_of(node) == "heads":
        prefix, *keys = (getattr(each, "value", "*") for each in node.args)
        texts = [f"{prefix}.{key if isinstance(key, str) else '*'}" for key in keys]
    else:
        return [code for child in ast.iter_child_nodes(node) for code in codes_in(child)]
    # A code that is built wholly from variables would match every entry, and some are file names.
    return [text for text in texts if CODE.fullmatch(text) and not NOT_A_CODE.fullmatch(text)]


def name_of(call):
    return getattr(call.func, "attr", getattr(call.func, "id", ""))


def matching(code, entries):
    pattern = re.compile(re.escape(code).replace(r"\*", r"\w+"))
    return [each for each in entries if pattern.fullmatch(each)]


def missing(sources, entries):
    codes = {code for source in sources for code in codes_in(source)}
    return sorted(code for code in codes if not matching(code, entries))


def unused(sources, entries):
    codes = {code for source in sources for code in codes_in(source)}
    used = {entry for code in codes for entry in matching(code, entries)}
    used |= {metric.wording(part) for metric in METRICS for part in ("label", "definition")}
    used |= {code for code in entries if code.partition(".instead.")[2] in used}
    used |= {f"{kind}.type_of_model" for kind in registry.KINDS}
    pages = "".join(path.read_text("utf-8") for path in PAGES)
    words = set(re.findall(r"words\.(\w+)", pages))
    used -= {code for code in used if code.startswith("page.word.")}
    used |= {f"page.word.{word}" for word in words}
    inventory = (ROOT / "templates/inventory.html.j2").read_text("utf-8")
    used |= {f"inventory.word.{word}" for word in re.findall(r'(?:heads\.|")(\w+)', inventory)}
    nouns = {
        spec.split()[-1] for entry in entries.values() for _, spec in placeholders(entry) if spec
    }
    counted = {code for code in entries if code.startswith("common.counted.")}
    return sorted(entries.keys() - (used - counted) - {f"common.counted.{noun}" for noun in nouns})


def unfilled(sources, entries):
    """The parameters that a sentence has, and that a call which words it does not give."""
    calls = (node for each in sources for node in ast.walk(each) if isinstance(node, ast.Call))
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        if name_of(call) in ("say", "message") and len(call.args) == 1 and None not in given:
            first = call.args[0]
            for code in [] if isinstance(first, ast.Call) else codes_in(first):
                for each in matching(code, entries):
                    needed = {name for name, _ in placeholders(entries[each])}
                    needed |= {"count"} if isinstance(entries[each], dict) else set()
                    yield from ((each, name) for name in sorted(needed - given - STANDING.keys()))


def test_no_sentence_is_missing():
    assert missing(SOURCES, ENTRIES) == []
    assert [metric.key for metric in METRICS if metric.wording("label") not in ENTRIES] == []


def test_no_sentence_is_unused():
    assert unused(SOURCES, ENTRIES) == []


def test_every_parameter_is_given():
    assert list(unfilled(SOURCES, ENTRIES)) == []


def test_each_of_those_faults_would_be_seen():
    source = [ast.parse("view.say('grades.a' if x else 'grades.b', size=1)")]
    entries = {"grades.a": "{size} {cases} of {total}", "grades.c": "Spare."}
    assert missing(source, entries) == ["grades.b"]
    assert unused(source, entries) == ["grades.c"]
    assert list(unfilled(source, entries)) == [("grades.a", "total")]


def test_a_reason_can_be_worded_without_a_report():
    """metrics.csv words them, and has no terms, model or sample to fill in."""
    reasons = {code: entry for code, entry in ENTRIES.items() if code.startswith("reason.")}
    names = {name for entry in reasons.values() for name, _ in placeholders(entry)}
    assert names & STANDING.keys() <= {"min_group"}


def test_a_sentence_has_forms_for_one_and_for_several_and_can_capitalise_a_parameter():
    wording = Wording({"x": {"one": "{Name} has one grade.", "other": "{name} has {count}."}})
    assert wording.fill("x", {"name": "a", "count": 1}) == "A has one grade."
    assert wording.fill("x", {"name": "{count}", "count": 2}) == "{count} has 2."


@pytest.fixture
def reworded(project, tmp_path):
    def run(text, file="challengers.yaml"):
        config = project("report: {templates: house, terms: {cases: loans}}")
        (tmp_path / "project/house/wording").mkdir(parents=True, exist_ok=True)
        (tmp_path / "project/house/wording" / file).write_text(text, encoding="utf-8")
        reportgen.run(config, formats=["html"])
        return (tmp_path / "out/pd/report.html").read_text(encoding="utf-8")

    return run


def test_a_bank_can_reword_a_sentence_and_its_text_stays_text(reworded):
    html = reworded("none: <b>No benchmark</b> for these {cases} in {sample}.")
    assert "<b>No benchmark</b> for these loans in the loans sample." in visible_text(html)
    assert reportgen.verify("out/pd") == []


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("title: x\nnon: y", "line 2: non: the report has no sentence 'challengers.non'. Did you"),
        ("none: No {casse}.", "line 1: none: this sentence has no parameter 'casse'. Did you mean"),
        ("none: No {cases.__class__}", "this sentence has no parameter 'cases.__class__'"),
        ("none: No {cases", "line 1: none: a brace is not matched"),
        ("none: {cases}", "Put one that starts with { in quotes"),
        ("none: No {cases:percent}.", "line 1: none: 'cases' cannot be shown in this way"),
        ("just words", "should hold lines of the form"),
    ],
)
def test_a_mistake_in_a_banks_wording_is_named_with_its_line(reworded, text, told):
    message = refusal(reworded, text)
    assert "challengers.yaml" in message
    assert told in message
