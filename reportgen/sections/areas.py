"""The table on page one that has a line for each area tested, the worst first.

A line gives the area's figure, its findings and its breaches of limits, and says each thing once.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from reportgen.analyses.checks import lines
from reportgen.document.blocks import Area, Cell, Light, Link, Signal, Table
from reportgen.document.checked import worst_first
from reportgen.document.view import View
from reportgen.results.checks import CheckResult
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding

WORST_FIRST: tuple[Signal, ...] = (
    *("red", "caution", "concern", "not assessed", "amber"),
    *("note", "inconclusive", "green", "no finding"),
)
MAX_NAMED = 8  # findings on the page, and as many breaches. Every area names at least one of each
MAX_IN_A_LINE = MAX_HEADLINE_FIGURES = 4
LEVEL = "observed_over_expected"


@dataclass(frozen=True)
class _Line:
    key: str
    area: Area
    findings: list[Finding]  # the gravest first
    checks: list[CheckResult]  # the worst first

    @property
    def breaches(self) -> list[CheckResult]:
        """Each of the config's checks comes once before any comes again, so that none is hidden."""
        failed = [each for each in self.checks if each.status != "green"]
        firsts = {each.check: each for each in reversed(failed)}
        return sorted(failed, key=lambda each: each is not firsts[each.check])

    @property
    def status(self) -> Signal:
        """A green check never stands over a caution or a concern."""
        found: list[Signal] = [
            *(c.status for c in self.checks),
            *(f.severity for f in self.findings),
        ]
        if self.checks:  # which a mere note does not outweigh
            found = [each for each in found if each != "note"]
        otherwise: Signal = "no finding" if self.area.is_conclusive else "inconclusive"
        return min(found, key=WORST_FIRST.index, default=otherwise)

    @property
    def gravest(self) -> list[Finding]:
        """The cautions and concerns or, if there are none, the notes. Effects follow causes."""
        found = [each for each in self.findings if each.severity != "note"] or self.findings
        return sorted(found, key=lambda each: any(map(each.follows_from, found)))

    @property
    def is_an_effect(self) -> bool:
        """Such a line follows its cause's, if that has the same status."""
        return any(each.effect_of for each in self.findings[:1])

    @property
    def is_alarmed(self) -> bool:
        return any(each.severity != "note" for each in self.findings)

    def text(self, view: View, most: int) -> str:
        """Return up to `most` findings and breaches, and then the remedies on a new line."""
        cautions = sum(each.severity == "caution" for each in self.findings)
        findings = self.gravest[: max(most, min(cautions, MAX_IN_A_LINE))]
        result = " ".join(self._sentences(view, findings, self.breaches[:most]))
        return f"{result}\n{view.remedies(findings)}".strip()

    def _sentences(
        self, view: View, findings: list[Finding], breaches: list[CheckResult]
    ) -> Iterator[str]:
        quoted = [figure for finding in findings for figure in finding.figures]
        own = self._own_sentences([*quoted, *(check.figure for check in breaches)])
        own += [] if findings or breaches else self.area.passes
        shown = quoted if self.is_alarmed else [f for sentence in own for f in sentence.figures()]
        green = [c for c in self.checks if c.status == "green" and c.figure in shown]
        checks = _Checks(view, breaches or green[:1], quoted)
        last_effects = {_section_of_cause(view, each): each for each in findings}.values()
        said = [t for f in findings for t in _told(view, f, checks, refers=f in last_effects)]
        described = [text for s in own for text in (view.say(s), *checks.on([*s.figures()]))]
        findings_lead = self.is_alarmed and self.status != "red"
        yield from [*said, *checks.others()] if findings_lead else [*checks.others(), *said]
        yield from described
        if count := len(self.gravest) - len(findings):
            yield view.say("summary.more_findings", count=count)
        if count := len(self.breaches) - len(breaches):
            yield view.say("summary.more_checks", count=count)

    def _own_sentences(self, told: list[Figure]) -> list[Message]:
        return [s for s in self.area.figures if not any(each in told for each in s.figures())]


@dataclass
class _Checks:
    """The checks that a line has yet to mention. Each follows the sentence with its figure."""

    view: View
    pending: list[CheckResult]
    quoted: list[Figure]  # by the line's findings, and so not to be given again

    def on(self, figures: list[Figure]) -> list[str]:
        # Within one group or feature, and among tests of the PD, it is the same fault.
        of_one_fault = (f for f in figures if f.groups or f.label or f.metric == LEVEL)
        places = list(map(_place, of_one_fault))
        due = [c for c in self.pending if c.figure in figures or _place(c.figure) in places]
        self.pending = [each for each in self.pending if each not in due]
        return self._worded(due)

    def others(self) -> list[str]:
        return self._worded(self.pending)

    def _worded(self, checks: list[CheckResult]) -> list[str]:
        """The checks that are not assessed for one reason share a sentence."""
        alike: dict[object, list[CheckResult]] = {}
        for place, each in enumerate(checks):
            is_open = each.status == "not assessed" and each.reason
            alike.setdefault(each.reason if is_open else place, []).append(each)
        return [self._sentence(each) for each in alike.values()]

    def _sentence(self, checks: list[CheckResult]) -> str:
        if len(checks) > 1:
            return lines.not_assessed(self.view, checks)
        if checks[0].status == "green":
            return lines.passed(self.view, checks[0])
        return lines.not_green(self.view, checks[0], self.quoted)


def _root(view: View, finding: Finding) -> Finding | None:
    return next(filter(finding.follows_from, view.results.findings), None)


def _section_of_cause(view: View, finding: Finding) -> str:
    """Return the section of the fault that a finding is an effect of, or else its own."""
    return (_root(view, finding) or finding).analysis


def _told(view: View, finding: Finding, checks: _Checks, refers: bool) -> list[str]:
    """Return a finding with its checks and cause. An effect is brief, and may refer to its root."""
    sentences = finding.sentences[:1] if _root(view, finding) else finding.sentences
    said = [view.word(finding.model_copy(update={"sentences": sentences, "cause": None}))]
    if refers and (section := _section_of_cause(view, finding)) != finding.analysis:
        said.append(view.say("summary.same_fault", section=view.say(f"{section}.title")))
    cause = [view.at(finding.model, finding.dataset).say(finding.cause)] if finding.cause else []
    return [*said, *checks.on(finding.figures), *cause]


def table(view: View, offered: Mapping[str, Area | None]) -> Table:
    """Return the table, given each analysis's area. One that has none gets a line for a fault."""
    areas = {key: area for key, area in offered.items() if area}
    quoted = {f.metric for area in areas.values() for s in area.figures for f in s.figures()}
    performance = view.find(view.kind.comparison.quoted)
    is_covered = performance and any(area.covers(performance) for area in areas.values())
    if view.sample.has_outcomes and view.kind.comparison.quoted not in quoted and not is_covered:
        areas = {view.kind.key: _headline(view)} | areas

    def home(figure: Figure) -> str:
        covering = (key for key, area in reversed(areas.items()) if area.covers(figure))
        owner = view.metrics[figure.metric].owner
        return next(covering, owner if owner in areas or owner in offered else next(iter(areas)))

    checks = [(home(check.figure), check) for check in worst_first(view)]
    every = [
        _Line(
            key,
            areas.get(key, Area()),
            [finding for finding in view.results.findings if finding.analysis == key],
            [check for place, check in checks if place == key],
        )
        for key in {**areas, **offered}
    ]
    shown = [line for line in every if line.key in areas or line.findings or line.breaches]
    most = max(MAX_NAMED // (sum(bool(each.findings or each.breaches) for each in shown) or 1), 1)
    rows: list[list[Cell]] = [
        [
            _link(view, line, has_section=line.key in offered),
            Light(line.status),
            line.text(view, min(most, MAX_IN_A_LINE)),
        ]
        for line in sorted(
            shown, key=lambda line: (WORST_FIRST.index(line.status), line.is_an_effect)
        )
    ]
    return Table("", view.heads("summary.head", "area", "status", "result"), rows)


def _link(view: View, line: _Line, has_section: bool) -> Link:
    """A line whose section is not in the report leads to the list of its checks or findings."""
    name = view.say(f"{line.key}.title" if has_section else "summary.performance")
    if line.key in view.results.untested_analyses:
        return Link(name, "findings")
    if has_section and line.key in (view.results.setup.report.sections or [line.key]):
        return Link(name, line.key)
    return Link(name, "checks" if line.checks else "findings" if line.findings else "")


def _headline(view: View) -> Area:
    """Return the area of an outcome kind that no analysis of its own describes."""
    figures = list(filter(None, map(view.find, view.kind.on_page_one)))[:MAX_HEADLINE_FIGURES]
    sentences = [message("summary.figure", metric=each.metric, figure=each) for each in figures]
    return Area(sentences, is_conclusive=all(each.value is not None for each in figures))


def _place(figure: Figure) -> tuple[object, ...]:
    return figure.model, figure.dataset, figure.groups, figure.label
