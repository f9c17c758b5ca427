"""A search of the features and strata for segments in which the first model fails."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.weak_segments import compute, findings, joining, section

ANALYSIS = Analysis(
    key="weak_segments",
    outcome_kinds=["binary"],
    counts_suffice=True,  # the search is left out, and no row is fetched for it
    sample_figures=compute.figures,
    result=compute.result,
    findings=findings.find,
    with_causes=joining.with_causes,
    section=section.build,
)
