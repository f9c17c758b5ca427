"""Putting the document together: page one, a section for each analysis, and the closing parts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from reportgen import registry
from reportgen.document.blocks import (
    Block,
    Chart,
    Commentary,
    Document,
    Heading,
    InAnnex,
    NotTested,
    Paragraph,
    Row,
    Section,
    Table,
)
from reportgen.document.view import View
from reportgen.findings import analyses_of
from reportgen.results import Results
from reportgen.sections import appendix, findings, glossary, sign_off, summary
from reportgen.wording import Wording

ANNEX = "appendix"  # its key in the config


def compose(results: Results, wording: Wording | None = None, with_annex: bool = True) -> Document:
    """Return the document. Without an annex, each section keeps its own full tables."""
    view, report = registry.view_of(results, wording), results.setup.report
    chosen = list(dict.fromkeys(report.sections or registry.SECTION_KEYS))
    made = {each.key: list(each.section(view)) for each in analyses_of(view)}
    annexed = {key: made[key] for key in chosen if key in made and with_annex and ANNEX in chosen}
    body = [_section(view, key, _in_body(view, made[key], key in annexed)) for key in made]
    # A section that the config leaves out still has its findings told, and its absence too.
    points = findings.joined(view)
    untested = [b.text for blocks in made.values() for b in blocks if isinstance(b, NotTested)]
    omitted = [each.title for each in body if each.blocks and each.key not in chosen]
    closing = [
        _section(view, "findings", findings.build(view, points, untested, omitted)),
        sign_off.build(view),
        _section(view, ANNEX, [*_in_annex(view, annexed), *appendix.build(view)]),
    ]
    sections = {each.key: _with_commentary(view, each) for each in body + closing}
    parts = summary.parts_of(view)
    page_one, annex = list(summary.build(view, parts)), sections[ANNEX]
    shown = [block for each in sections.values() if each.key in chosen for block in each.blocks]
    sections[ANNEX] = replace(
        annex, blocks=[*annex.blocks, *glossary.build(view, page_one + shown)]
    )
    return Document(
        title=report.title,
        facts=summary.facts(view, parts),
        summary=page_one,
        headline=summary.headline(view),
        sections=[each for each in _in_order(view, sections, chosen) if each.blocks],
        say=view.say,
        cautions=[point.text for point in points if point.signal == "caution"],
        source=view.say(
            "page.source_dated" if report.as_of else "page.source",
            title=report.title,
            day=report.as_of,
        ),
    )


def _section(view: View, key: str, blocks: Iterable[Block]) -> Section:
    return Section(key, view.say(f"{key}.title"), list(blocks))


def _in_body(view: View, blocks: list[Block], has_annex: bool) -> Iterator[Block]:
    """Yield what stays in a section. Without an annex, that includes its full tables."""
    moved = [each.block for each in blocks if isinstance(each, InAnnex)]
    yield from (each for each in blocks if not isinstance(each, NotTested | InAnnex))
    if not has_annex:
        yield from moved
    elif titles := [title for each in moved for title in _titles(each)]:
        yield Paragraph(view.say("appendix.see", titles=titles), "note", ANNEX)


def _titles(block: Table | Chart | Row) -> list[str]:
    return [each.title for each in block.charts] if isinstance(block, Row) else [block.title]


def _in_annex(view: View, sections: dict[str, list[Block]]) -> Iterator[Block]:
    for key, blocks in sections.items():
        if moved := [each.block for each in blocks if isinstance(each, InAnnex)]:
            yield Heading(view.say(f"{key}.title"))
            yield from moved


def _with_commentary(view: View, section: Section) -> Section:
    """Commentary follows the conclusion. It is kept even where the figures have nothing to say."""
    if not (text := view.results.setup.report.commentary.get(section.key)):
        return section
    commentary = Commentary(text, view.say("common.commentary"))
    return replace(section, blocks=[*section.blocks[:1], commentary, *section.blocks[1:]])


def _in_order(view: View, sections: dict[str, Section], chosen: list[str]) -> Iterator[Section]:
    """Yield the chosen sections and the chapters. By default these follow the last analysis."""
    last = next((key for key in chosen[::-1] if key in registry.ANALYSES), "summary")
    for key in ["summary", *chosen]:
        if key in sections:
            yield sections[key]
        for number, chapter in enumerate(view.results.chapters, 1):
            if key == (chapter.after or last):
                text = Commentary(chapter.text, heading="", pictures=chapter.pictures)
                yield Section(f"chapter_{number}", chapter.title, [text])
