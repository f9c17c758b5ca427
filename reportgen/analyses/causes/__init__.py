"""Why the Gini, the default rate and the score have moved from the baseline. It raises no alarm."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.causes import compute, explaining, metrics, section

ANALYSIS = Analysis(
    key="causes",
    outcome_kinds=["binary"],
    problems=metrics.problems,
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.stratum_figures,
    sample_figures=metrics.figures,
    result=compute.result,
    with_causes=explaining.with_causes,
    section=section.build,
    needs_outcomes=False,
)
