"""Vintage curves: the defaults of the accounts that were opened together, by their age."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.vintages import compute, findings, metrics, section

ANALYSIS = Analysis(
    key="vintages",
    outcome_kinds=["binary", "time_to_default"],
    is_configured=lambda config: bool(config.columns.opened and config.target.event),
    problems=compute.problems,
    columns=lambda config: {compute.opened_column(config): ("columns", "opened")},
    metrics=metrics.ALL,
    sample_figures=metrics.vintage_figures,
    result=metrics.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
    needs_outcomes=False,
    is_about_one_sample=False,
)
