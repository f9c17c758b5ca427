"""What the config adds in people's own words, and how it reshapes the document."""

from pathlib import Path

import pytest
from helpers import evaluate, html_of, loans, page_one, refusal, report_text

from reportgen.cli import main
from reportgen.sections.outline import compose


def test_commentary_is_markdown_and_follows_the_conclusion():
    html = html_of(
        evaluate(loans(0), report={"commentary": {"lift": "A **firm** view:\n\n- one\n- two"}})
    )
    section = html.split('<section id="lift">')[1]
    assert (
        section.index("Acting on")
        < section.index("<strong>firm</strong>")
        < section.index("<li>two</li>")
    )


def test_a_product_in_commentary_keeps_its_stars():
    report = {"commentary": {"data": "Loss is PD*LGD*EAD."}}
    assert "PD*LGD*EAD" in report_text(evaluate(loans(0), report=report))


def test_sign_off_takes_the_names_that_the_config_has():
    report = {
        "validator": "Model Risk",
        "sign_off": ["Validator", {"role": "Chair", "name": "Risk Committee"}],
    }
    assert "Date Validator Model Risk Chair Risk Committee" in report_text(
        evaluate(loans(0), report=report)
    )
    assert "Signature" not in report_text(evaluate(loans(0)))


def test_a_long_opinion_opens_on_page_one_and_stands_whole_in_its_section():
    text = report_text(evaluate(loans(0), report={"opinion": "Approved.\n\nThe reasons follow."}))
    assert (text.count("Approved."), text.count("The reasons follow.")) == (2, 1)


def test_page_one_keeps_peoples_words_readable():
    report = {
        "purpose": "For **retail** loans_and_cards",
        "opinion": "Approve if:\n- PDs rise\n- brokers go",
    }
    page_one = html_of(evaluate(loans(0), report=report)).split("Findings")[0]
    assert "For retail loans_and_cards" in page_one
    assert "<li>brokers go</li>" in page_one
    assert "承" * 499 + " …" in report_text(evaluate(loans(0), report={"opinion": "承" * 580}))


def test_sections_picks_and_orders_but_hides_no_finding():
    rows = loans(0, 3000).assign(s=lambda r: r.s / 2)
    results = evaluate(rows, report={"sections": ["lift", "data", "findings"]})
    assert [section.key for section in compose(results).sections] == ["lift", "data", "findings"]
    text = report_text(results)
    assert "Overall, the PDs are too low" in text.split("Contents")[0]
    assert "leaves out these sections: Models, Discrimination, Cutoffs, Calibration and" in text
    assert "found 'roc'" in refusal(evaluate, rows, report={"sections": ["roc"]})


def test_currency_and_accent():
    costs = {"false_negative": 5000, "false_positive": 100}
    results = evaluate(loans(0), costs=costs, report={"currency": "€", "accent": "FC0"})
    assert "A miss costs €5,000" in report_text(results)
    html = html_of(results)
    assert "solid #ffcc00" in html
    assert "color: #ffcc00" not in html  # too pale for text
    assert "is not a colour" in refusal(evaluate, loans(0), report={"accent": "red; }"})


def with_template(project, name, text):
    config = project("report: {templates: ours}")
    Path("project/ours").mkdir()
    Path("project/ours", name).write_text(text)
    return config


def test_a_template_can_extend_ours(project):
    text = """{% extends "reportgen/report.html.j2" %}
    {% block closing %}Seen by {{ report.title }}{% endblock %}"""
    assert main(["run", with_template(project, "report.html.j2", text), "-f", "html"]) == 0
    assert "Seen by Model validation report" in Path("out/pd/report.html").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n{{ documnet }}", "report.html.j2, line 2: 'documnet' is undefined"),
        ("\n\n{% if %}", "report.html.j2, line 3"),
        ("{{ document.__class__.__mro__ }}", "is unsafe"),
        ('{% include "../loans.csv" %}', "../loans.csv"),
        ('<img src="file:///logo.png">', "none is fetched"),
    ],
)
def test_a_template_that_is_wrong_or_reaches_out_is_refused(project, capsys, text, message):
    assert main(["run", with_template(project, "report.html.j2", text)]) == 2
    assert message in capsys.readouterr().err
    assert not Path("out").exists()


def test_page_one_has_the_validators_gravest_findings():
    severities = ["Low", "Low", "Low", "Medium", None, "High"]
    own = [{"text": f"Finding {k}.", "severity": each} for k, each in enumerate(severities)]
    text = page_one(evaluate(loans(0), report={"findings": own}))
    assert "the gravest 5 of 6" in text
    assert (
        "1 High Finding 5. 2 Medium Finding 3. 3 Finding 4. 4 Low Finding 0. 5 Low Finding 1."
        in text
    )
