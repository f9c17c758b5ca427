"""Realised amounts against their estimates: the level, overall and by pool, and the errors."""

from reportgen.analyses.accuracy import compute, findings, joining, metrics, section
from reportgen.analyses.analysis import Analysis
from reportgen.outcomes.amount import AMOUNTS

ANALYSIS = Analysis(
    key="accuracy",
    outcome_kinds=AMOUNTS,
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.group_figures,
    sample_figures=metrics.sample_figures,
    joins=compute.joins,
    result=compute.result,
    drawings={"fits": {"__all__": {"bands", "histogram"}}},
    findings=findings.find,
    with_causes=joining.with_causes,
    section=section.build,
    page_one=section.page_one,
    conventions=section.conventions,
)
