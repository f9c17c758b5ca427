"""Where calibration fails, the simplest recalibration that holds out of sample."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.recalibration import compute, joining, metrics, remedy, section

ANALYSIS = Analysis(
    key="recalibration",
    outcome_kinds=["binary"],
    counts_suffice=True,
    metrics=[metrics.SHIFT, metrics.PROPOSED_PD],
    sample_figures=metrics.figures,
    result=compute.result,
    with_causes=joining.with_causes,
    with_remedies=remedy.with_remedies,
    section=section.build,
)
