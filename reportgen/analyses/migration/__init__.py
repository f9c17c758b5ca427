"""Migration: where each grade's borrowers are at the next review."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.migration import compute, findings, metrics, moves, section

ANALYSIS = Analysis(
    key="migration",
    outcome_kinds=["binary"],
    is_configured=lambda config: any(moves.can_follow(config, name) for name in config.models),
    problems=moves.problems,
    columns=moves.columns,
    counts_suffice=True,
    metrics=metrics.ALL,
    sample_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
    needs_outcomes=False,
)
