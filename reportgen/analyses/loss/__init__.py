"""Expected loss: PD × LGD × EAD against the loss that was realised."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.loss import compute, findings, metrics, section, settings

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
    section=section.build,
    page_one=section.page_one,
)
