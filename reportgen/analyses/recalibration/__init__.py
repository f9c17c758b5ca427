"""Where calibration fails, the simplest recalibration that holds out of sample."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.recalibration import compute, metrics, section

ANALYSIS = Analysis(
    key="recalibration",
    outcome_kinds=["binary"],
    counts_suffice=True,
    metrics=[metrics.SHIFT, metrics.PROPOSED_PD],
    sample_figures=metrics.figures,
    result=compute.result,
    section=section.build,
)
