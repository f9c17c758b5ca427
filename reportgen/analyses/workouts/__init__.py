"""The workouts that are still open, and what they could do to the result."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.workouts import compute, findings, metrics, section
from reportgen.outcomes.amount import AMOUNTS
from reportgen.outcomes.amount.settings import AmountTarget

ANALYSIS = Analysis(
    key="workouts",
    outcome_kinds=AMOUNTS,
    is_configured=lambda config: bool(AmountTarget.of(config).open),
    counts_suffice=True,
    metrics=metrics.ALL,
    sample_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
