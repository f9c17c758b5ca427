"""How far the scores and the ranking power have moved from the baseline."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.stability import compute, findings, metrics, section

ANALYSIS = Analysis(
    key="stability",
    other_than=["multiclass"],
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
    needs_outcomes=False,
)
