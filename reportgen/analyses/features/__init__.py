"""Each watched feature: its drift (CSI), its information value, and whether it leaks."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.features import compute, findings, section

ANALYSIS = Analysis(
    key="features",
    other_than=["multiclass"],
    counts_suffice=True,
    metrics=[*compute.CSI, compute.IV],
    sample_figures=compute.figures,
    result=compute.result,
    findings=findings.find,
    section=section.build,
    needs_outcomes=False,
    is_about_one_sample=False,
)
