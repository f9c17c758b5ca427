"""The inventory as rows of values, for inventory.csv and the workbook."""

from pathlib import Path

from reportgen.inventory.entries import Action, Entry
from reportgen.inventory.page import HEADLINES, remark
from reportgen.store.output import relative

Row = dict[str, str | float | None]
ACTION_COLUMNS = ("model_id", "severity", "text", "action", "owner", "due", "overdue")


def model_row(entry: Entry, folder: Path) -> Row:
    """Return a model's row. What a damaged run cannot tell is left empty, and is never 0."""
    run, before, document = entry.run, entry.before, entry.document("html")
    state = "damaged" if run.damage else "stale" if entry.staleness else "current"
    row: Row = {
        "model_id": entry.model_id,
        "model": run.model,
        "outcome_kind": run.outcome_kind,
        "tier": run.report.tier,
        "as_of": str(run.report.as_of or ""),
        "verdict": entry.verdict,
        "state": state,
        "previous_as_of": str(before.as_of or "") if before else None,
        "previous_verdict": before.verdict or "no limits" if before else None,
    }
    for column in HEADLINES:
        headline = run.headlines.get(column)
        earlier = entry.earlier(headline) if headline else None
        row[f"{column}_metric"] = headline.figure.metric if headline else ""
        row[column] = headline.value if headline else None
        row[f"previous_{column}"] = earlier.value if earlier else None
    counts = {
        "concerns": len(run.alarms),
        "open_findings": len(entry.actions),
        "overdue_findings": entry.overdue,
    }
    row |= {name: None if run.damage else count for name, count in counts.items()}
    return row | {
        "training_figures": _yes_or_no(any(h.figure.training for h in run.headlines.values())),
        "next_review": str(run.report.next_review or ""),
        "folder": relative(run.folder, folder),
        "report": relative(document, folder) if document else None,
        "note": remark(entry),
    }


def action_row(entry: Entry, action: Action) -> list[str | float | None]:
    row = dict(action.finding, model_id=entry.model_id, overdue=_yes_or_no(action.is_overdue))
    return [row[column] for column in ACTION_COLUMNS]


def _yes_or_no(answer: bool | None) -> str:
    return {True: "yes", False: "no", None: ""}[answer]
