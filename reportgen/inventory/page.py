"""The inventory as text and plain data, for its template."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import quote

from reportgen.document import formats
from reportgen.document.significance import differ
from reportgen.document.speaker import day_name, listed
from reportgen.inventory.entries import MONTHS_CURRENT, Entry
from reportgen.inventory.runs import FinishedRun, Headline
from reportgen.render.page import Medium, Plain
from reportgen.store.output import relative
from reportgen.wording import capital, shipped_wording

HEADLINES = ("performance", "level", "stability")
MOST_DECIMALS = 3
LONGEST_TEXT = 320  # characters of a finding. Its report has the rest


def say(code: str, /, **parameters: Any) -> str:
    return shipped_wording().fill(code, parameters)


def plain(entries: Sequence[Entry], day: date, folder: Path, medium: Medium) -> Plain:
    """Return what the template shows, with links that lead from `folder` to the reports."""
    prefix, words = "inventory.word.", shipped_wording().entries
    return {
        "medium": medium,
        "heads": {code.removeprefix(prefix): say(code) for code in words if prefix in code},
        "dated": say("inventory.dated", day=day_name(day)),
        "lead": _lead(entries),
        "key": say("inventory.key", months=MONTHS_CURRENT),
        "models": [_model(entry, folder, medium) for entry in entries],
        "actions": _actions(entries),
    }


def remark(entry: Entry) -> str:
    """Return why a run cannot be relied on, if it cannot."""
    if entry.run.damage:
        return say(f"inventory.damage.{entry.run.damage}")
    if not entry.staleness:
        return ""
    reason = say(f"inventory.stale.{entry.staleness}", months=MONTHS_CURRENT)
    if entry.status != "stale":
        return reason
    return f"{reason} {say('inventory.stale_verdict', status=_word(entry.verdict))}"


def _word(status: str) -> str:
    return say(f"inventory.status.{status.replace(' ', '_')}")


def _lead(entries: Sequence[Entry]) -> str:
    counts = Counter(entry.status for entry in entries)
    parts = [say(f"inventory.count.{s.replace(' ', '_')}", count=n) for s, n in counts.items()]
    said = [say("inventory.lead.statuses", count=len(entries), parts=listed(parts))]
    if count := sum(
        bool(each.run.alarms) for each in entries if each.run.verdict in (None, "green")
    ):
        said.append(say("inventory.lead.alarms", count=count))
    if count := sum(bool(each.staleness) and each.status != "stale" for each in entries):
        said.append(say("inventory.lead.also_stale", count=count))
    if count := sum(len(each.actions) for each in entries):
        overdue = sum(each.overdue for each in entries)
        late = say(
            "inventory.lead.overdue" if overdue else "inventory.lead.none_overdue", count=overdue
        )
        said.append(say("inventory.lead.actions", count=count, overdue=late))
    return " ".join(said)


def _model(entry: Entry, folder: Path, medium: Medium) -> Plain:
    run, before, document = entry.run, entry.before, entry.document(medium)
    report, headlines = run.report, run.headlines
    return {
        "id": entry.model_id,
        "name": run.model or relative(run.folder, folder),
        "link": _link(document, folder) if document else "",
        "tier": report.tier or "",
        "status": _light(entry.status),
        "before": _light(before.verdict or "no limits") if before else None,
        "before_date": str(before.as_of or "") if before else "",
        "as_of": str(report.as_of or ""),
        "figures": [_figure(headlines[c], entry) if c in headlines else None for c in HEADLINES],
        "open": "" if run.damage else str(len(entry.actions)),
        "overdue": say("inventory.overdue", count=entry.overdue) if entry.overdue else "",
        "next_review": str(report.next_review or ""),
        "is_review_due": entry.staleness == "review_due",
        "remark": remark(entry),
        "breach": formats.abridged(run.worst_check, LONGEST_TEXT),
        "alarms": _alarms(run),
    }


def _alarms(run: FinishedRun) -> str:
    """Return the gravest caution or concern, or only their number where a check is quoted."""
    if not (count := len(run.alarms)):
        return ""
    if run.worst_check:
        return say("inventory.alarms", count=count)
    more = [say("inventory.more_alarms", count=count - 1)] if count > 1 else []
    return " ".join([formats.abridged(run.alarms[0], LONGEST_TEXT), *more])


def _link(document: Path, folder: Path) -> str:
    path = Path(relative(document, folder))
    return path.as_uri() if path.is_absolute() else quote(path.as_posix())


def _light(status: str) -> Plain:
    return {"key": status.replace(" ", "-"), "word": capital(_word(status))}


def _figure(headline: Headline, entry: Entry) -> Plain:
    """Return a figure and its trend. Only a change beyond the margins is called up or down."""
    now, kind = headline.figure, headline.format
    if headline.value is None:
        return {"label": headline.label, "value": formats.UNDEFINED, "beneath": ""}
    decimals, beneath = min(formats.decimals_of(now, kind), MOST_DECIMALS), []
    earlier = entry.earlier(headline)
    if earlier and earlier.value is not None:
        direction = "up" if headline.value > earlier.value else "down"
        trend = direction if differ(earlier, now) else "level"
        value = formats.text(earlier.value, kind, decimals)
        beneath.append(say(f"inventory.trend.{trend}", value=value))
    if now.training:
        beneath.append(say("inventory.training"))
    value = formats.text(headline.value, kind, decimals)
    return {"label": headline.label, "value": value, "beneath": ", ".join(beneath)}


def _actions(entries: Sequence[Entry]) -> list[Plain]:
    pairs = [(entry, action) for entry in entries for action in entry.actions]
    pairs.sort(key=lambda pair: (not pair[1].is_overdue, pair[1].finding.gravity))
    return [
        {name: formats.abridged(text or "", LONGEST_TEXT) for name, text in action.finding}
        | {"id": entry.model_id, "is_overdue": action.is_overdue}
        for entry, action in pairs
    ]
