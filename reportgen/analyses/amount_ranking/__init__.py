"""How well the estimates rank the realised amounts, and whether that has worsened."""

from reportgen.analyses.amount_ranking import compute, findings, metrics, section
from reportgen.analyses.analysis import Analysis
from reportgen.outcomes.amount import AMOUNTS

ANALYSIS = Analysis(
    key="amount_ranking",
    outcome_kinds=AMOUNTS,
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.figures,
    result=compute.result,
    drawings={"rankings": {"__all__": {"by_count", "by_exposure"}}},
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
