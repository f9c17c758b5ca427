"""The decisions that follow from each cutoff, and what they cost."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.cutoffs import compute, findings, metrics, section

ANALYSIS = Analysis(
    key="cutoffs",
    outcome_kinds=["binary"],
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.group_figures,
    sample_figures=metrics.common_costs,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
