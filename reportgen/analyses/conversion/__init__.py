"""What a CCF needs beyond other amounts: the rule for outliers, and the fully drawn accounts."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.conversion import compute, findings, metrics, section

ANALYSIS = Analysis(
    key="conversion",
    outcome_kinds=["ccf"],
    columns=compute.columns,
    counts_suffice=True,
    metrics=metrics.ALL,
    sample_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
