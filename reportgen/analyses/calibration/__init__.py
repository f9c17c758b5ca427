"""Whether the PDs match the observed default rates."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.calibration import compute, findings, joining, metrics, section

ANALYSIS = Analysis(
    key="calibration",
    outcome_kinds=["binary"],
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    with_causes=joining.with_causes,
    section=section.build,
    page_one=section.page_one,
)
