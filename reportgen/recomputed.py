"""Compares a stored run with the same run computed again.

Every figure that the run stored must match. A figure that it did not store is only information.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from reportgen.config.report import Report
from reportgen.evaluation.metric import EFFECTIVE_SIZE
from reportgen.registry import ANALYSES
from reportgen.results import Results
from reportgen.results.figures import COLUMNS, Figure

TOLERANCE = 1e-9  # relative. Another processor may round the last digits another way
# By release: the metrics that it computed under a name which now means something else.
RENAMED = {"0.1.0": {"initial_auc_p": "ungraded_auc_p"}}
INTERVAL = "gives another interval to"
DRAWINGS: dict[str, Any] = {"analyses": {key: each.drawings for key, each in ANALYSES.items()}}
# Apart from the figures, these parts of the results must be the same in every release.
COUNTS: dict[str, Any] = {
    "samples": {"__all__": {"size", "class_sizes"}},
    "analyses": {key: each.counts for key, each in ANALYSES.items()},
    "models": {"__all__": {"fits": {"__all__": {"coefficients": {"__all__": {"estimate"}}}}}},
}
NOT_RECOMPUTED: dict[str, Any] = {
    "figures": True,
    "record": True,
    "history": True,
    "chapters": True,
    "sources": {"__all__": {"sha256", "file"}},
    "setup": {"logo": True, "report": {*Report.PATHS, "chapters"}},
}


@dataclass(frozen=True)
class Differences:
    mismatches: list[str] = field(default_factory=list)
    information: list[str] = field(default_factory=list)


def differences_between(stored: Results, fresh: Results, unmasked: Results | None) -> Differences:
    """Return the mismatches between stored and recomputed results, and the notes for information.

    Another release may withhold a figure, or change an interval's method or a table's layout. It
    may not give a stored figure another value. A figure that it withholds, or moves to hide a small
    group, is looked for in `unmasked`: the same run under `min_group: 1`.
    """
    release = stored.record.versions.get("reportgen", "")
    is_same_release = release == fresh.record.versions["reportgen"]
    found = Differences(list(_of_inputs(stored, fresh)))
    recomputed = {_place(figure): figure for figure in fresh.figures}
    hidden = {_place(figure): figure for figure in unmasked.figures} if unmasked else {}
    news: dict[str, list[Figure]] = {}
    for old in stored.figures:
        new = recomputed.pop(_place(old), None)
        if name := RENAMED.get(release, {}).get(old.metric):
            new = recomputed.get(_place(old.model_copy(update={"metric": name})), new)
        if not (change := _change(old, new)):
            continue
        if change == "differs" and new and new.reason == EFFECTIVE_SIZE != old.reason:
            change = "tests, at another effective size,"
        elif change not in ("adds", INTERVAL) and _place(old) in hidden:
            holds = _change(old, hidden[_place(old)]) in ("", INTERVAL)
            change = "confirms, but no longer shows," if holds else "differs"
        if change == "differs" or (is_same_release and change != "adds"):
            found.mismatches.append(
                f"Figure {_place(old)} is {_shown(old)} in results.json, and {_shown(new)} when "
                "recomputed."
            )
        else:
            news.setdefault(change, []).append(old)
    news["adds"] = [*news.get("adds", ()), *recomputed.values()]
    found.information.extend(
        f"This release {change} {len(figures):,} of the figures: {_metrics(figures)}."
        for change, figures in news.items()
        if figures
    )
    miscounted = _parts_that_differ(stored, unmasked, include=COUNTS) if unmasked else []
    if unmasked and _has_a_wrong_status(stored, unmasked):
        miscounted.append("checks")
    others = _parts_that_differ(stored, fresh, exclude=NOT_RECOMPUTED | DRAWINGS)
    for part in dict.fromkeys(miscounted + others):
        if is_same_release or part in miscounted:
            found.mismatches.append(f"Part '{part}' of results.json differs when recomputed.")
        else:
            found.information.append(f"This release gives part '{part}' of results.json otherwise.")
    if any(_parts_that_differ(stored, fresh, include=DRAWINGS)):
        found.information.append("This release draws some curves otherwise.")
    if stored.verdict != fresh.verdict and not is_same_release:
        found.information.append(f"The checks were {stored.verdict}, and are now {fresh.verdict}.")
    if found.mismatches and not is_same_release:
        found.information.append(
            f"The run is of release {release}. The changelog lists the figures corrected since."
        )
    return found


def _has_a_wrong_status(stored: Results, fresh: Results) -> bool:
    """Return whether a check that is assessed in both runs has a different status in each."""
    now = {(each.check, _place(each.figure)): each for each in fresh.checks}
    pairs = ((old, now.get((old.check, _place(old.figure)))) for old in stored.checks)
    return any(
        old.status != new.status and "not assessed" not in (old.status, new.status)
        for old, new in pairs
        if new
    )


def _of_inputs(stored: Results, fresh: Results) -> Iterator[str]:
    for old, new in zip(stored.sources, fresh.sources, strict=False):
        # From an engine the hash is of the counts returned, and each release asks for its own.
        is_comparable = (
            not old.engine
            or old.engine.for_its_size
            or (stored.record.versions.get("reportgen") == fresh.record.versions["reportgen"])
        )
        if old.rows_read != new.rows_read or (is_comparable and old.sha256 != new.sha256):
            yield (
                f"Input {old.file} (dataset {old.dataset}) differs: it had {old.rows_read:,} rows "
                f"and SHA-256 {old.sha256}, and has {new.rows_read:,} and {new.sha256}."
            )
    tables = {model.name: model.table for model in fresh.models}
    for model in stored.models:
        if model.table and (now := tables.get(model.name)) and now.sha256 != model.table.sha256:
            yield (
                f"Input {model.table.file} (the points table of model {model.name}) differs: it "
                f"had SHA-256 {model.table.sha256}, and has {now.sha256}."
            )


def _change(old: Figure, new: Figure | None) -> str:
    """Return what recomputing does to a stored figure, as a verb, or "" if it does nothing."""
    if new is None or (new.value is None and old.value is not None):
        return "cannot confirm, as it regroups or withholds them,"
    if old.value is None:
        return "" if new.value is None else "adds"
    if not _same(old.value, new.value):
        return "differs"
    return "" if _same((old.low, old.high), (new.low, new.high)) else INTERVAL


def _metrics(figures: Iterable[Figure], most: int = 8) -> str:
    names = list(dict.fromkeys(figure.metric for figure in figures))
    return ", ".join(names[:most]) + (" and others" if names[most:] else "")


def _parts_that_differ(stored: Results, fresh: Results, **parts: Any) -> list[str]:
    old, new = stored.model_dump(exclude_unset=True, **parts), fresh.model_dump(**parts)
    for each in old, new:
        each |= {f"analyses.{key}": result for key, result in each.pop("analyses", {}).items()}
    return [part for part in old if not _same(old[part], new[part])]


def _place(figure: Figure) -> str:
    # A cutoff that a rule chose may differ in its last digits too.
    values = {column: getattr(figure, column) for column in COLUMNS[:7]}
    values["threshold"] = figure.threshold is not None and f"{figure.threshold:.9g}"
    where = ", ".join(f"{column} {value}" for column, value in values.items() if value)
    return f"{figure.metric} ({where})"


def _shown(figure: Figure | None) -> str:
    if figure is None or figure.value is None:
        return "absent" if figure is None else "undefined"
    ends = (
        f" ({figure.low:.10g} to {figure.high:.10g})"
        if None not in (figure.low, figure.high)
        else ""
    )
    return f"{figure.value:.10g}{ends}"


def _same(old: Any, new: Any) -> bool:
    """Return whether two values agree within the tolerance. A key added in `new` is ignored."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _same(old[key], new[key]) for key in old)
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=TOLERANCE, abs_tol=1e-13)
    return bool(old == new)
