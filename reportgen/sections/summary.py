"""Page one, which must stand alone and say each thing once."""

from collections.abc import Iterator, Mapping
from datetime import date

from reportgen.analyses.checks.lines import tally
from reportgen.document import markdown
from reportgen.document.blocks import (
    Area,
    Block,
    Commentary,
    Heading,
    Light,
    PageOne,
    Paragraph,
    Table,
    in_rows,
)
from reportgen.document.formats import abridged
from reportgen.document.view import View
from reportgen.findings import analyses_of
from reportgen.results.figures import message
from reportgen.sections import areas, findings
from reportgen.sections.sign_off import opinion_heading

MAX_OWN_FINDINGS = 5
MAX_PURPOSE, MAX_OPINION, MAX_OWN_TEXT = 220, 500, 160  # characters. The sections have the rest
Parts = Mapping[str, PageOne]


def parts_of(view: View) -> Parts:
    parts = {analysis.key: analysis.page_one(view) for analysis in analyses_of(view)}
    for key, untested in view.results.untested_analyses.items():
        sentence = message("summary.not_tested", reason=untested.reason)
        parts[key] = PageOne(area=Area(passes=[sentence], is_conclusive=False))
    return parts


def facts(view: View, parts: Parts) -> dict[str, str]:
    def day(given: date | None) -> str | None:
        return view.say("summary.day", day=given) if given else None

    report = view.results.setup.report
    model = view.say(
        "summary.model_with_id" if report.model_id else "summary.model",
        type=view.type_of(view.model),
        id=report.model_id,
    )
    given = {
        view.say("summary.fact.model"): model,
        view.say("summary.fact.purpose"): abridged(
            markdown.words(report.purpose or ""), MAX_PURPOSE
        ),
        view.say("summary.fact.tier"): report.tier,
        view.say("summary.fact.owner"): report.owner,
        view.say("summary.fact.validator"): report.validator,
        **{name: fact for part in parts.values() for name, fact in part.facts.items()},
        view.say("summary.fact.next_review"): day(report.next_review),
        view.say("summary.fact.as_of"): day(report.as_of),
    }
    return {name: fact for name, fact in given.items() if fact}


def build(view: View, parts: Parts) -> Iterator[Block]:
    yield from _validators_part(view)
    yield Heading(view.say("summary.results"))
    yield from results(view, parts)
    key = [view.say("summary.key.intervals"), *(k for part in parts.values() for k in part.key)]
    key.append(view.say("summary.key.limits" if view.results.checks else "summary.key.no_limits"))
    yield Paragraph(" ".join(key), "note")
    exhibits = [part.exhibit for part in parts.values() if part.exhibit]
    companions = [p.companion for p in parts.values() if p.companion not in (None, *exhibits[:1])]
    # Only the first row is shown, so a crowded exhibit stands alone.
    yield from in_rows([*exhibits[:1], *filter(None, companions[-1:])])[:1]


def results(view: View, parts: Parts) -> Iterator[Block]:
    """Yield the verdict and the line of each area, which the terminal prints too."""
    verdict = view.results.verdict
    table = areas.table(view, {key: part.area for key, part in parts.items()})
    lead = [tally(view) if verdict else view.say("summary.no_checks")]
    # A red area's concerns are already counted among the checks.
    if count := sum(row[1] in (Light("caution"), Light("concern")) for row in table.rows):
        lead.append(
            view.say("summary.more_alarms" if verdict == "red" else "summary.alarms", count=count)
        )
    elif verdict != "red":
        lead.append(view.say("findings.no_concern"))
    if not view.results.setup.report.opinion:
        lead.append(view.say("summary.no_opinion"))
    yield Paragraph(" ".join(lead), "lead", "checks", verdict)
    if view.is_training_sample:
        yield Paragraph(view.say("findings.training_warning"), "alert")
    yield table


def headline(view: View) -> Table:
    keys = filter(view.find, dict.fromkeys(["n", *view.kind.on_page_one, *view.kind.over_time]))
    title, *heads = view.heads("summary.headline", "title", "figure", "value")
    return Table(title, heads, [[view.head(key), view.number(key)] for key in keys], view.subject)


def _validators_part(view: View) -> Iterator[Block]:
    report = view.results.setup.report
    if report.opinion:
        opening, is_whole = markdown.opening(report.opinion, MAX_OPINION)
        yield Commentary(opening, opinion_heading(view), "" if is_whole else "sign_off")
    if own := sorted(report.findings, key=lambda each: each.gravity):
        yield Heading(view.say("findings.own.title"))
        shown = findings.own_table(view, own[:MAX_OWN_FINDINGS], MAX_OWN_TEXT)
        yield shown
        if shown != findings.own_table(view, own):
            code = "summary.own.gravest" if own[MAX_OWN_FINDINGS:] else "summary.own.shortened"
            yield Paragraph(view.say(code, shown=len(shown.rows), all=len(own)), "note", "findings")
