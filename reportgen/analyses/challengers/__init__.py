"""The first model against each of the others, on the rows that both score."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.challengers import compute, findings, section, swaps

ANALYSIS = Analysis(
    key="challengers",
    counts_suffice=True,
    metrics=swaps.METRICS,
    group_figures=compute.figures,
    result=compute.result,
    drawings={"roc_comparisons"},
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
