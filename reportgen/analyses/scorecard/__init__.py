"""A scorecard: whether production follows its points table, and where its points have shifted."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.scorecard import compute, findings, metrics, section

ANALYSIS = Analysis(
    key="scorecard",
    outcome_kinds=["binary"],
    is_configured=lambda config: bool(config.scorecards),
    columns=compute.columns,
    metrics=metrics.ALL,
    sample_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
    needs_outcomes=False,
    is_about_one_sample=False,
)
