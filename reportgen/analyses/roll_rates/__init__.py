"""Roll rates: how accounts move between buckets of arrears from one snapshot to the next."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.roll_rates import findings, metrics, section, settings

ANALYSIS = Analysis(
    key="roll_rates",
    outcome_kinds=["binary", "time_to_default"],
    settings=settings.RollRatesConfig,
    is_configured=lambda config: settings.RollRatesConfig.of(config).roll_rates is not None,
    problems=settings.problems,
    columns=lambda config: {settings.buckets_of(config).column: ("roll_rates", "column")},
    metrics=metrics.ALL,
    sample_figures=metrics.roll_figures,
    result=metrics.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
    needs_outcomes=False,
    is_about_one_sample=False,
)
