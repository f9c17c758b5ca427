"""Observed against predicted cumulative default: by horizon, grade and vintage."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.lifetime import causes, compute, findings, groups, metrics, section

ANALYSIS = Analysis(
    key="lifetime",
    outcome_kinds=["time_to_default"],
    columns=groups.columns,
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.figures,
    sample_figures=metrics.of_a_sample,
    joins=groups.joins,
    result=compute.result,
    drawings={"curves"},
    findings=findings.find,
    with_causes=causes.with_causes,
    section=section.build,
    page_one=section.page_one,
    conventions=section.conventions,
)
