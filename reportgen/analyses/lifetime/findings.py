"""Whether the cumulative PDs are too low or too high: overall, or in some grade or vintage."""

from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.analyses.lifetime.result import Backtest, LifetimeResult
from reportgen.document.breakdown import RATIO, Breakdown
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_RATIO, below, side_of
from reportgen.document.view import View
from reportgen.results.figures import MISSING, Figure, Message, message
from reportgen.results.findings import Finding, Importance

SIDES = {1: "low", -1: "high"}
FEW_DEFAULTS = 50  # below this, intervals cover less often than they claim: docs/lifetime-pd.md
MANY_UNTIMED = 0.05  # of the defaults, or of the other loans


@dataclass(frozen=True)
class Test:
    """The test of one group's mean PD, or the whole sample's, at one horizon."""

    observed: Figure
    predicted: Figure
    ratio: Figure
    p: Figure

    @property
    def excess(self) -> float:
        """How far observed / expected is above 1. Defaults against PDs of 0 are far above it."""
        return (
            (self.observed.value or 0) * 1e9 if self.ratio.value is None else self.ratio.value - 1
        )

    def is_off(self, side: int, tests: int) -> bool:
        return self.excess * side >= MATERIAL_RATIO and below(self.p, tests=tests)

    def told(self, code: str, **more: object) -> Message:
        figures = {"observed": self.observed, "predicted": self.predicted, "ratio": self.ratio}
        return message(code, at=self.p.label, **figures, **more)


def backtest_of(view: View) -> Backtest:
    return view.own(view.results.of(LifetimeResult).backtests)


def tests_of(view: View, **where: str) -> list[Test]:
    """Return the tests at the horizons that the group has reached, the shortest first."""
    keys = "cumulative_default_rate", "expected_rate", RATIO, "level_p"
    found = (
        Test(*(view.figure(key, label=label, **where) for key in keys))
        for label in backtest_of(view).horizons
    )
    return [each for each in found if each.p.value is not None]


def off_on(side: int, tests: list[Test]) -> list[Test]:
    return [each for each in tests if each.is_off(side, len(tests))]


def columns_of(view: View) -> dict[str, str]:
    """Return what the groups of each `by` are: grades, vintages, cohorts or strata."""
    backtest, setup = backtest_of(view), view.results.setup
    kinds = {
        backtest.grades_by: "grades",
        backtest.vintages_by: "cohorts" if setup.event else "vintages",
    }
    return {
        by: kinds.get(by, "strata") for by in (*kinds, *setup.strata, setup.date) if by is not None
    }


def groups_of(view: View, by: str) -> list[str]:
    return view.results.groups(view.sample.name, by, view.model.name)


def find(view: View) -> Iterator[Finding]:
    yield from _doubts(view)
    if overall := tests_of(view):
        yield level(view, overall)
        yield from _of_groups(view, overall)


def _doubts(view: View) -> Iterator[Finding]:
    backtest, tested = backtest_of(view), [each.p.label for each in tests_of(view)]
    if backtest.is_unit_in_doubt:
        sentence = message("lifetime.unit_in_doubt", horizons=backtest.horizons)
        yield view.finding("time_unit_in_doubt", "caution", sentence)
    if backtest.untimed_share >= MANY_UNTIMED:
        sentence = message("lifetime.untimed", share=backtest.untimed_share)
        yield view.finding("default_times_missing", "caution", sentence)
    if backtest.others_untimed_share >= MANY_UNTIMED:
        sentence = message("lifetime.others_untimed", share=backtest.others_untimed_share)
        yield view.finding("follow_up_times_missing", "caution", sentence)
    if untested := [label for label in backtest.horizons if label not in tested]:
        sentence = message("lifetime.not_reached", horizons=untested)
        yield view.finding("horizon_not_reached", "notice" if tested else "caution", sentence)
    if tested and (size := backtest.defaulters[tested[-1]]) < FEW_DEFAULTS:
        code = "lifetime.few.borrowers" if view.sample.borrowers else "lifetime.few.cases"
        caveat = message("lifetime.few.caveat", fewest=FEW_DEFAULTS)
        yield view.finding(
            "few_of_a_class", "caution", message(code, count=size, at=tested[-1]), caveat
        )
    if unlike := [label for label in tested if label in backtest.unlike_pds]:
        at = unlike[-1]
        means = {
            "followed": backtest.unlike_pds[at],
            "predicted": view.figure("expected_rate", label=at),
        }
        yield view.finding(
            "followed_cases_differ", "caution", message("lifetime.unlike", at=at, **means)
        )


def level(view: View, tests: list[Test]) -> Finding:
    """Return the finding on the whole sample. It quotes the longest horizon at which it holds."""
    for side, word in SIDES.items():
        if off := off_on(side, tests):
            is_concern = any(below(each.p, CONCERN_LEVEL, len(tests)) for each in off)
            return view.finding(
                f"lifetime_pd_too_{word}",
                "concern" if is_concern else "notice",
                message(f"lifetime.too_{word}", horizons=[each.p.label for each in off]),
                off[-1].told("lifetime.rates"),
            )
    gaps = [each.p.label for each in tests if below(each.p, tests=len(tests))]
    conclusion = message("lifetime.small_gap" if gaps else "lifetime.no_gap", horizons=gaps)
    return view.finding("lifetime_pd_level", "result", tests[-1].told("lifetime.rates"), conclusion)


def _of_groups(view: View, overall: list[Test]) -> Iterator[Finding]:
    """Every group at every horizon is one family of tests, with Bonferroni's correction."""
    columns = columns_of(view)
    tests = {
        by: [each for group in groups_of(view, by) for each in tests_of(view, by=by, group=group)]
        for by in columns
    }
    count, whole = sum(map(len, tests.values())), {each.p.label: each for each in overall}
    for by, kind in columns.items():
        for side, word in SIDES.items():
            told = _told_elsewhere(view, by, side)
            off = [
                each
                for each in tests[by]
                if each.is_off(side, count)
                and each.p.group not in told
                and _is_further_off(each, whole.get(each.p.label), side)
            ]
            if off:
                is_concern = side > 0 and any(below(each.p, CONCERN_LEVEL, count) for each in off)
                importance: Importance = "concern" if is_concern else "notice"
                code = f"lifetime_pd_too_{word}_in_{kind}"
                yield view.finding(code, importance, _naming(off, kind, word))


def _told_elsewhere(view: View, by: str, side: int) -> list[str]:
    """Return the groups that the sections on strata and periods find off at the headline."""
    if by not in (*view.results.setup.strata, view.results.setup.date):
        return []
    breakdown = Breakdown(view, by)
    too_low = breakdown.miscalibrated(1)
    return too_low if side > 0 else [] if too_low else breakdown.miscalibrated(-1)


def _is_further_off(own: Test, whole: Test | None, side: int) -> bool:
    """Where the whole sample's PDs are off, a group's must be further off still to be named.

    If the overall gap is material, so must the further one be, or one fault would be told twice.
    """
    if whole is None or whole.ratio.value is None or side_of(whole.ratio, 1) != side:
        return True
    further = (own.excess - whole.excess) * side
    if whole.excess * side >= MATERIAL_RATIO and further < MATERIAL_RATIO * whole.ratio.value:
        return False
    return side_of(own.ratio, whole.ratio.value) == side


def _naming(off: list[Test], kind: str, word: str) -> Message:
    """Return the sentence that quotes each group at its surest horizon, the surest group first."""
    surest: dict[str, Test] = {}
    for each in sorted(off, key=lambda each: each.p.value or 0):
        surest.setdefault(each.p.group, each)
    column = off[0].p.by
    figures = [
        each.told("lifetime.in_group", group=name_of(group, column, kind))
        for group, each in surest.items()
    ]
    return message(f"lifetime.groups_too_{word}", figures=figures)


def name_of(group: str, by: str, kind: str) -> Message:
    return message(f"lifetime.name.{MISSING if group == MISSING else kind}", group=group, column=by)
