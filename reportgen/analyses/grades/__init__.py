"""The back-test of a rating scale: each grade's PD, their order, and concentration."""

from reportgen.analyses.analysis import Analysis
from reportgen.analyses.grades import findings, grid, metrics, section, settings

ANALYSIS = Analysis(
    key="grades",
    outcome_kinds=["binary"],
    settings=settings.GradesConfig,
    problems=settings.problems,
    counts_suffice=True,
    metrics=metrics.ALL,
    group_figures=metrics.scale_figures,
    sample_figures=lambda *at: [*metrics.grade_figures(*at), *grid.cell_figures(*at)],
    joins=grid.joins,
    result=grid.result,
    findings=findings.find,
    section=section.build,
    page_one=section.page_one,
)
