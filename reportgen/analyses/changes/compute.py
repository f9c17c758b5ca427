"""Comparing one run's results with those of earlier runs."""

import math
from collections.abc import Iterator
from datetime import date

from reportgen.analyses.changes.config import setting_changes
from reportgen.analyses.weak_segments.result import BY as WEAK_SEGMENT
from reportgen.document.checked import ORDER
from reportgen.document.significance import differ
from reportgen.document.view import View
from reportgen.results import Results
from reportgen.results.checks import Bounds, CheckResult
from reportgen.results.figures import Figure, Measure, Message
from reportgen.results.history import (
    Changes,
    Movement,
    RelaxedLimit,
    RunHistory,
    SettingChange,
    StatusChange,
    TrendPoint,
)

MIRRORS = {"accuracy", "false_positive_rate"}  # of other figures, which say the same
BY_GROUP = {"observed_over_expected", "error_rate"}  # watched in groups, beside the quoted metric

Key = tuple[object, ...]
Checks = dict[Key, CheckResult]


def history_of(view: View, earlier: list[Results], unread: list[Message]) -> RunHistory:
    """Return how a run compares with the earlier ones, which are given oldest first."""
    now, report = view.results, view.results.setup.report
    earlier = [_without_small_groups(run, report.min_group) for run in earlier]
    runs = [*earlier, now]
    if report.as_of:
        runs = list({run.setup.report.as_of: run for run in runs}.values())
    changes = changes_between(earlier[-1], view) if earlier else None
    if changes and len(runs) > 1 and runs[-2] is not earlier[-1]:
        # Running twice on one date must not hide what was relaxed since the date before.
        more = [each for each in _relaxed(runs[-2], now) if each not in changes.relaxed_limits]
        changes = changes.model_copy(update={"relaxed_limits": changes.relaxed_limits + more})
    statuses = [(run.setup.report.as_of, _worst_checks(run)) for run in runs]
    since = [_status_since(check, statuses) for check in now.checks]
    trend = [_trend_point(run, view) for run in runs]
    return RunHistory(changes=changes, trend=trend, status_since=since, unread=unread)


def _without_small_groups(run: Results, min_group: int) -> Results:
    """Return an earlier run without the groups that only its own, lower `min_group` allowed."""
    sizes = (f for f in run.figures if f.groups and f.metric in ("n", "borrowers"))
    small = {(f.model, f.dataset, f.groups) for f in sizes if f.value and f.value < min_group}

    def masked(f: Figure) -> Figure:
        return f.withheld("reason.too_few_cases") if (f.model, f.dataset, f.groups) in small else f

    def unassessed(check: CheckResult) -> CheckResult:
        blank = {"figure": masked(check.figure), "status": "not assessed"}
        return check if blank["figure"] is check.figure else check.model_copy(update=blank)

    figures, checks = list(map(masked, run.figures)), list(map(unassessed, run.checks))
    return run.model_copy(update={"figures": figures, "checks": checks}) if small else run


def changes_between(before: Results, view: View) -> Changes:
    now, headline = view.results, _headline(view.results, view)
    was, checks = _worst_checks(before), _worst_checks(now)
    checked = {check.figure.identity for check in now.checks}
    watched = [f for f in now.figures if _is_watched(f, view) or f.identity in checked]
    metrics = {figure.metric for figure in watched}
    earlier = {_key(figure): figure for figure in before.figures if figure.metric in metrics}
    pairs = [(earlier[_key(f)], f) for f in watched if _key(f) in earlier]
    movements = [
        Movement(now=f, before=_measure(old), beyond_margin=_moved(old, f)) for old, f in pairs
    ]
    turns = (StatusChange(now=each, before=was[key]) for key, each in checks.items() if key in was)
    return Changes(
        since=before.setup.report.as_of,
        relaxed_limits=list(_relaxed(before, now)),
        status_changes=[each for each in turns if each.before.status != each.now.status],
        figures=[each for each in movements if each.beyond_margin or each.now in headline],
        compared=sum(old.low is not None and f.low is not None for old, f in pairs),
        sources=before.sources,
        settings=[
            *setting_changes(before.record.config, now.record.config),
            *_new_tables(before, now),
        ],
        column_labels=before.setup.column_labels,
    )


def _new_tables(before: Results, now: Results) -> Iterator[SettingChange]:
    """Yield each scorecard whose points table has other contents, even under the same name."""
    old, new = (
        {m.name: m.table.sha256[:8] for m in run.models if m.table} for run in (before, now)
    )
    for name in (name for name in new if old.get(name, new[name]) != new[name]):
        yield SettingChange(key=f"models.{name}.table (SHA-256)", before=old[name], now=new[name])


def _key(figure: Figure) -> Key:
    """Return what identifies a figure across runs. A rule's cutoff moves, but keeps its rule."""
    return *_scope(figure), figure.group, figure.rules or figure.threshold


def _scope(f: Figure) -> Key:
    return f.metric, f.by, f.model, f.dataset, f.label, f.versus


def _measure(figure: Figure) -> Measure:
    return Measure(value=figure.value, low=figure.low, high=figure.high, reason=figure.reason)


def _headline(run: Results, view: View) -> list[Figure]:
    model, keys = run.models[0].name, ("n", *view.kind.over_time)
    return [figure for key in keys if (figure := run.find(key, model, run.main_sample))]


def _trend_point(run: Results, view: View) -> TrendPoint:
    figures = {figure.metric: _measure(figure) for figure in _headline(run, view)}
    return TrendPoint(as_of=run.setup.report.as_of, figures=figures, verdict=run.verdict)


def _is_watched(figure: Figure, view: View) -> bool:
    """Return whether to compare a figure. Among thousands, hundreds would move by chance."""
    tested, quoted = view.kind.comparison.metric, view.kind.comparison.quoted
    if figure.by == WEAK_SEGMENT:  # which is measured on another half in each run
        return False
    if figure.groups:
        is_plain = figure.threshold is None and not figure.label and figure.model == view.model.name
        return is_plain and figure.metric in {quoted, *BY_GROUP}
    return figure.metric == quoted or figure.metric not in {tested, *MIRRORS}


def _moved(before: Figure, now: Figure) -> bool:
    """A whole sample's figure also moves if it becomes defined or undefined."""
    if before.value is None or now.value is None:
        return (before.value is None) != (now.value is None) and not now.groups
    return differ(before, now)


def _worst_checks(run: Results) -> Checks:
    """Return the worst check of each checked figure."""
    return {_key(c.figure): c for c in sorted(run.checks, key=lambda c: -ORDER.index(c.status))}


def _status_since(check: CheckResult, runs: list[tuple[date | None, Checks]]) -> date | None:
    """Return the date on which a check took its present status from another, if it ever did."""
    key, since = _key(check.figure), None
    for as_of, checks in reversed(runs):
        if key not in checks or checks[key].status != check.status:
            return since if key in checks else None
        since = as_of
    return None


def _relaxed(before: Results, now: Results) -> Iterator[RelaxedLimit]:
    """Yield each check that was loosened or removed. Losing a stratum or a period is neither."""
    by_scope: dict[Key, list[CheckResult]] = {}
    by_group: dict[Key, list[CheckResult]] = {}
    for check in now.checks:
        by_scope.setdefault(_scope(check.figure), []).append(check)
        by_group.setdefault((_scope(check.figure), check.figure.group), []).append(check)
    metrics = {check.figure.metric for check in before.checks}
    present = {(_scope(f), f.group) for f in now.figures if f.metric in metrics}
    relaxed: dict[int, list[tuple[CheckResult, CheckResult | None]]] = {}
    for old in before.checks:
        scope, group = _scope(old.figure), old.figure.group
        # Rules that agree on a cutoff share a figure, and may part in the next run.
        cutoffs = {old.figure.threshold, *old.figure.rules}
        rivals = by_group.get((scope, group)) if (scope, group) in present else by_scope.get(scope)
        matching = [c for c in rivals or () if cutoffs & {c.figure.threshold, *c.figure.rules}]
        if now.untested_analyses and not matching:  # whose checks have no cutoff
            matching = [c for c in rivals or () if c.figure.value is c.figure.threshold is None]
        reds, ambers = [each.red for each in matching], [each.amber for each in matching]
        if not (_is_enforced(old.red, reds) and _is_enforced(old.amber, reds + ambers)):
            relaxed.setdefault(old.check, []).append((old, next(iter(matching), None)))
    for each in relaxed.values():
        yield RelaxedLimit(before=each[0][0], now=each[0][1], figures=len(each))


def _is_enforced(old: Bounds | None, new: list[Bounds | None]) -> bool:
    """Return whether the new bounds together are at least as strict as the old, on both sides."""
    if old is None:
        return True
    low = max((each.low for each in new if each and each.low is not None), default=-math.inf)
    high = min((each.high for each in new if each and each.high is not None), default=math.inf)
    return (old.low is None or low >= old.low) and (old.high is None or high <= old.high)
