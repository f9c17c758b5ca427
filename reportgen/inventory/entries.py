"""Turns runs into the inventory's rows: each model's latest run, and how it stands on one day."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from reportgen.config.placeholders import shifted
from reportgen.config.report import OwnFinding
from reportgen.data.dates import sole_reading
from reportgen.inventory.runs import FinishedRun, Headline
from reportgen.results.figures import Measure
from reportgen.results.history import TrendPoint
from reportgen.store.output import DOCUMENTS

MONTHS_CURRENT = 12  # for a run that sets no date for its next review
WORST_FIRST = ("red", "damaged", "not assessed", "amber", "stale", "no limits", "green")


@dataclass(frozen=True)
class Action:
    """One of the validator's findings. It is open for as long as the config lists it."""

    finding: OwnFinding
    is_overdue: bool | None  # None if it has no due date that can be read


@dataclass(frozen=True)
class Entry:
    run: FinishedRun
    before: TrendPoint | None
    day: date  # of the inventory

    @property
    def model_id(self) -> str:
        """The config's `model_id`, or else the name of the run's folder or of its history."""
        return self.run.report.model_id or _home(self.run).name

    @property
    def verdict(self) -> str:
        return "damaged" if self.run.damage else self.run.verdict or "no limits"

    @property
    def staleness(self) -> str:
        """Why the run may no longer describe the model, as a key under `stale` in the wording."""
        report = self.run.report
        if self.run.damage:
            return ""
        if report.next_review:
            return "review_due" if report.next_review < self.day else ""
        if report.as_of:
            return "old" if shifted(report.as_of, MONTHS_CURRENT, "m") < self.day else ""
        return "undated"

    @property
    def status(self) -> str:
        """The verdict, except that a stale run never passes for a sound one."""
        statuses = [self.verdict, "stale"] if self.staleness else [self.verdict]
        return min(statuses, key=WORST_FIRST.index)

    @cached_property
    def actions(self) -> list[Action]:
        """The open findings: the overdue ones first, and then the gravest."""
        found = []
        for finding in [] if self.run.damage else self.run.report.findings:
            due = sole_reading(finding.due.strip()) if finding.due else None
            found.append(Action(finding, due.last < self.day if due else None))
        return sorted(found, key=lambda each: (not each.is_overdue, each.finding.gravity))

    @property
    def overdue(self) -> int:
        return sum(bool(each.is_overdue) for each in self.actions)

    def earlier(self, headline: Headline) -> Measure | None:
        """Return the same figure in the run before, if that is known."""
        figures = self.before.figures if self.before and headline.has_a_trend else {}
        return figures.get(headline.figure.metric)

    def document(self, preferred: str) -> Path | None:
        """Return the run's report, in the preferred format if it has that one."""
        paths = (self.run.folder / name for name in (f"report.{preferred}", *DOCUMENTS))
        return next((path for path in paths if path.is_file()), None)


def entries_of(runs: Iterable[FinishedRun], day: date) -> list[Entry]:
    """Return a row for each model, the worst first. Among equals, the highest tier is first."""
    by_model: dict[object, list[FinishedRun]] = {}
    for run in runs:
        key = run.folder if run.damage else run.report.model_id or _home(run)
        by_model.setdefault((key, run.outcome_kind), []).append(run)
    entries = [entry for each in by_model.values() for entry in _latest(each, day)]
    return sorted(entries, key=_gravity)


def _home(run: FinishedRun) -> Path:
    folder = run.folder.resolve()
    return folder.parent if run.is_in_a_history else folder


def _latest(runs: list[FinishedRun], day: date) -> Iterator[Entry]:
    """Yield a model's latest run. If different runs share that date, or have none, yield each.

    A history also keeps the runs that a later one of the same date replaced, so it speaks only
    where there is no output folder of that date.
    """
    last = max(run.report.as_of or date.min for run in runs)
    current = [run for run in runs if (run.report.as_of or last) == last]
    current = [run for run in current if not run.is_in_a_history] or current
    past = [run.point for run in runs if (run.report.as_of or last) < last]
    for run in {run.sha256: run for run in current}.values():
        points = [*past, *run.earlier] if run.report.as_of else run.earlier
        in_order = sorted(points, key=lambda point: point.as_of or date.min)
        yield Entry(run, in_order[-1] if in_order else None, day)


def _gravity(entry: Entry) -> tuple[object, ...]:
    tier = entry.run.report.tier
    has_trouble = bool(entry.overdue), bool(entry.run.alarms)
    by_tier = tier is None, (tier or "").rjust(10)  # so that 2 comes before 10
    order = WORST_FIRST.index(entry.status), *(not each for each in has_trouble), *by_tier
    return *order, entry.model_id, str(entry.run.folder)
