"""A run in a few lines, for the terminal."""

from collections.abc import Iterator
from pathlib import Path

from reportgen.document.blocks import Light, Paragraph, Table
from reportgen.document.cutoff_names import cutoff_name
from reportgen.registry import view_of
from reportgen.results import Results
from reportgen.sections import summary


def headline(results: Results) -> list[str]:
    """Return the verdict and each area's line, as page one has them."""
    view = view_of(results)
    *paragraphs, table = summary.results(view, summary.parts_of(view))
    assert isinstance(table, Table)
    rows = [
        [cell.status if isinstance(cell, Light) else getattr(cell, "text", cell) for cell in row]
        for row in table.rows
    ]
    width = max(16, *(len(str(area)) + 2 for area, _, _ in rows))
    lines = [
        f"  {area:<{width}}{status:<14}{text}".replace("\n", " ") for area, status, text in rows
    ]
    return [*(each.text for each in paragraphs if isinstance(each, Paragraph)), *lines]


def plan(results: Results, output: Path) -> list[str]:
    """Return what `--dry-run` prints."""
    return [
        view_of(results).say("briefing.plan"),
        *(f"  {step}" for step in _steps(results, output)),
    ]


def _steps(results: Results, output: Path) -> Iterator[str]:
    setup, view = results.setup, view_of(results)
    for source in results.sources:
        is_a_query = source.engine and not source.engine.for_its_size
        yield view.say("briefing.query" if is_a_query else "briefing.read", **dict(source))
    for sample in results.samples:
        yield view.say("briefing.sample", size=sample.size, name=sample.name, role=sample.role)
    for name, reason in results.untested_models.items():
        yield view.say("briefing.untested", name=name, reason=reason)
    for model in results.models:
        kind = view.type_of(model)
        step = view.say(
            "briefing.fit" if model.fits else "briefing.test", name=model.name, type=kind
        )
        cutoffs = [cutoff_name(cutoff) for cutoff in model.cutoffs]
        yield view.say("briefing.at_cutoffs", step=step, cutoffs=cutoffs) if cutoffs else step
    if columns := list(filter(None, [*setup.strata, setup.period])):
        yield view.say("briefing.strata", columns=columns)
    if results.checks:
        yield view.say("briefing.checks", count=len(results.checks))
    files = [*(f"report.{kind}" for kind in setup.report.formats), "metrics.csv", "results.json"]
    yield view.say("briefing.write", files=files, folder=str(output))
