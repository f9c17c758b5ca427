"""Fairness: how each declared group fares against its reference group."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.fairness import compute, findings, metrics, section, settings

ANALYSIS = Analysis(
    key="fairness",
    outcome_kinds=["binary"],
    settings=settings.FairnessConfig,
    is_configured=lambda config: bool(settings.protected_columns(config)),
    problems=settings.problems,
    columns=settings.columns,
    metrics=metrics.OWN,
    sample_figures=metrics.figures,
    joins=compute.joins,
    result=compute.result,
    drawings={"curves"},
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
    needs_outcomes=False,
)
