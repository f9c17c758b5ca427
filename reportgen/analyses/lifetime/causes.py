"""Why the cumulative PDs are off overall: the reading of repayment, or a few groups."""

import math

from reportgen.analyses.calibration.joining import Split, Totals
from reportgen.analyses.lifetime.findings import (
    SIDES,
    columns_of,
    groups_of,
    name_of,
    off_on,
    tests_of,
)
from reportgen.document.significance import MATERIAL_RATIO
from reportgen.document.view import View
from reportgen.results.figures import Message, message
from reportgen.results.findings import Finding


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    """Explain the overall gap, if something does so at every horizon at which it is material."""
    sides = {f"lifetime_pd_too_{word}": side for side, word in SIDES.items()}
    if not (gap := next((each for each in findings if each.code in sides), None)):
        return findings
    horizons = [each.p.label for each in off_on(sides[gap.code], tests_of(view))]
    prefix = f"pd_too_{SIDES[sides[gap.code]]}_in_"
    on_groups = [each for each in findings if prefix in each.code]
    explained = _by_repayment(view, gap, horizons) or _by_groups(view, gap, horizons, on_groups)
    return [explained or gap if each is gap else each for each in findings]


def _by_repayment(view: View, gap: Finding, horizons: list[str]) -> Finding | None:
    """Return the gap as one that a wrong `allows_for_repayment` would give, if it is."""
    other, own = (
        [_distance(view, key, label) for label in horizons]
        for key in ("other_reading_rate", "cumulative_default_rate")
    )
    if max(other) >= MATERIAL_RATIO or other[-1] >= own[-1] / 2:
        return None
    explained = gap.explained_by(message("lifetime.cause.repayment"))
    return explained.mended_by(message("lifetime.remedy.repayment"))


def _distance(view: View, key: str, label: str) -> float:
    """Return how far a rate is from the mean PD, as a share of that PD."""
    rate, predicted = (view.value(each, label=label) for each in (key, "expected_rate"))
    return abs(rate / predicted - 1) if rate is not None and predicted else math.inf


def _by_groups(
    view: View, gap: Finding, horizons: list[str], on_groups: list[Finding]
) -> Finding | None:
    """Return the gap with the groups without which it is not material, if there are such.

    It is their effect only if they hold most of it. Otherwise it waits for them to be mended.
    """
    causes: dict[str, tuple[Finding, Split]] = {}
    for label in horizons:
        splits = [(each, _split(view, each, label)) for each in on_groups]
        if not (narrow := [(each, split) for each, split in splits if _closes_the_gap(split)]):
            return None
        causes[label] = max(narrow, key=lambda pair: pair[1].share_of_the_gap)
    rests = [
        message("lifetime.rest", at=label, ratio=split.ratio_of_the_rest, groups=_names(view, each))
        for label, (each, split) in causes.items()
    ]
    explained = gap.explained_by(message("lifetime.cause.groups", rests=rests))
    if all(split.part_is_the_cause for _, split in causes.values()):
        return explained.caused_by(causes[horizons[-1]][0])
    return explained.mended_by(message("lifetime.remedy.groups"))


def _closes_the_gap(split: Split) -> bool:
    return split.is_narrow and split.share_of_the_gap > 0 and not split.is_everywhere


def _named(finding: Finding) -> tuple[str, list[str]]:
    """Return the column and the groups that a finding names."""
    figures = [each for each in finding.figures if each.groups]
    return figures[0].by, list(dict.fromkeys(each.group for each in figures))


def _names(view: View, finding: Finding) -> list[Message]:
    by, groups = _named(finding)
    return [name_of(group, by, columns_of(view)[by]) for group in groups]


def _split(view: View, finding: Finding, label: str) -> Split:
    by, named = _named(finding)
    return Split(_defaults(view, by, named, label), _defaults(view, by, groups_of(view, by), label))


def _defaults(view: View, by: str, groups: list[str], label: str) -> Totals:
    """Return the defaults by a horizon, in those of these groups that have reached it."""
    observed = expected = 0.0
    for group in groups:
        rate = view.find("cumulative_default_rate", by=by, group=group, label=label)
        if rate and rate.value is not None:
            size = view.value("weighted_n" if view.weighted else "n", by=by, group=group) or 0
            observed += size * rate.value
            expected += size * (view.value("expected_rate", by=by, group=group, label=label) or 0)
    return Totals(observed, expected)
