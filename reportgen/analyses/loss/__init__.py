"""Expected loss: PD × LGD × EAD against the loss that was realised."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.loss import compute, findings, joining, metrics, section, settings

ANALYSIS = Analysis(
    key="loss",
    outcome_kinds=["binary"],
    settings=settings.LossConfig,
    is_configured=lambda config: settings.LossConfig.of(config).loss is not None,
    problems=settings.problems,
    columns=settings.columns,
    metrics=metrics.ALL,
    sample_figures=metrics.figures,
    result=compute.result,
    findings=findings.find,
    with_causes=joining.with_causes,
    section=section.build,
    page_one=section.page_one,
)
