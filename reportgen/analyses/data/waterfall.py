"""The way from snapshots read to cases tested, and what on it puts the outcomes in doubt."""

from collections.abc import Iterator

from reportgen.analyses.data import outcome
from reportgen.analyses.data.result import DataResult, FollowUp
from reportgen.document.blocks import Block, Cell, Paragraph, Table, number
from reportgen.document.view import View
from reportgen.results.figures import message
from reportgen.results.findings import Finding

STEPS = (
    *("empty", "footer", "total", "after_as_of", "outside_filter", "in_default", "no_outcome"),
    *("unweighted", "zero_weight", "undated", "no_id", "immature", "unobserved"),
)
MANY_LEAVERS = 0.25  # of the cases tested
MANY_BLANKS = 0.05  # of the rows read
THIN_SNAPSHOT = 0.5  # of the rows in the snapshot before it


def blocks(view: View) -> Iterator[Block]:
    """Yield the table, which has a column for each dataset, and how to read it."""
    if not (followed := view.results.of(DataResult).follow_ups):
        return
    sources = view.results.sources
    steps = [
        ("read", [each.rows_read for each in sources]),
        *((why, [each.left_out.get(why, 0) for each in sources]) for why in STEPS),
        ("unscored", [s.rows_used - f.tested for s, f in zip(sources, followed, strict=True)]),
        ("tested", [each.tested for each in followed]),
    ]
    always_shown = ["in_default", "unscored", "tested"]
    if view.results.setup.last_mature_day:
        always_shown.append("immature")
    rows: list[list[Cell]] = [
        [view.say(f"data.waterfall.{step}"), *(number(count, "count") for count in counts)]
        for step, counts in steps
        if any(counts) or step in always_shown
    ]
    heads = [view.say("data.waterfall.head"), *(view.dataset_name(s.dataset) for s in sources)]
    note = view.say("data.waterfall.note")
    yield Table(view.say("data.waterfall.title"), heads, rows, note, has_total=True)
    if len(borrowers := view.sample.class_borrowers) == 2 and borrowers[1]:
        yield Paragraph(view.say("data.defaulters", size=borrowers[1]))
    for each in followed:
        given = dict(each) | outcome.parameters(view) | {"count": each.leavers}
        given["share"] = (each.leavers or 0) / (each.tested or 1)
        yield Paragraph(" ".join(view.say(f"data.follow_up.{k}", **given) for k in _remarks(each)))


def _remarks(each: FollowUp) -> Iterator[str]:
    if not each.has_outcomes:
        yield "no_outcomes"
        return
    yield "dates"
    if each.last_mature_day:
        yield "few_leavers" if each.leavers is None else "leavers" if each.leavers else "no_leavers"
    if each.blank_events:
        yield "blank"


def find(view: View) -> Iterator[Finding]:
    rows_read = {each.dataset: each.rows_read for each in view.results.sources}
    follow_ups = view.results.of(DataResult).follow_ups
    # Datasets cut from one book lose accounts alike, so this is said once: of the main one, if so.
    for each in sorted(follow_ups, key=lambda each: each.dataset != view.results.main_sample):
        if each.leavers and (share := each.leavers / each.tested) >= MANY_LEAVERS:
            facts = {"dataset": each.dataset, "size": each.leavers, "share": share}
            yield view.finding("many_leavers", "notice", message("data.finding.leavers", **facts))
            break
    for each in follow_ups:
        name, (before, last) = each.dataset, [0, *each.latest_sizes][-2:]
        if each.pds_of_one:
            said = message("data.finding.pd_of_one", dataset=name, size=each.pds_of_one)
            yield view.finding("pd_of_one_outside_event", "caution", said)
        if not each.has_outcomes:
            continue
        if last < THIN_SNAPSHOT * before:
            said = message("data.finding.thin", dataset=name, last=last, before=before)
            yield view.finding("last_snapshot_thin", "caution", said)
        if each.blank_events >= MANY_BLANKS * rows_read[name]:
            said = message("data.finding.blank_events", dataset=name, size=each.blank_events)
            yield view.finding("events_missing", "caution", said)
