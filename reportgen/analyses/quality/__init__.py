"""Data quality: gaps and odd values by column, copied rows, collinearity, and risk out of order."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.quality import compute, findings, metrics, section

ANALYSIS = Analysis(
    key="quality",
    counts_suffice=True,
    metrics=metrics.ALL,
    sample_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    needs_outcomes=False,
    is_about_one_sample=False,
)
