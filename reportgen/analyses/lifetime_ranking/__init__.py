"""How well a lifetime PD ranks the loans at each horizon, allowing for those still open."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.lifetime_ranking import findings, metrics, section

ANALYSIS = Analysis(
    key="lifetime_ranking",
    outcome_kinds=["time_to_default"],
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.figures,
    sample_figures=metrics.of_a_sample,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
