"""Joins the finding on the overall level of the PDs to that on the groups that account for it."""

from dataclasses import dataclass

from reportgen.document.significance import MATERIAL_RATIO
from reportgen.document.view import View
from reportgen.results.figures import Figure, Groups, Message, message
from reportgen.results.findings import Finding

RATIO = "observed_over_expected"
# Groups account for a gap if they hold most of it, and are the smaller part of what was expected.
LEAST_OF_THE_GAP, MOST_OF_THE_EXPECTED = 2 / 3, 1 / 2


@dataclass(frozen=True)
class Defaults:
    observed: float
    expected: float

    @classmethod
    def of(cls, view: View, places: list[Groups]) -> "Defaults":
        """Return the defaults of these groups together, weighted as their ratio is."""
        pairs = [[view.value(key, groups=p) or 0 for key in (RATIO, "expected")] for p in places]
        return cls(sum(ratio * size for ratio, size in pairs), sum(size for _, size in pairs))

    @property
    def excess(self) -> float:
        return self.observed - self.expected


def join(view: View, findings: list[Finding]) -> list[Finding]:
    """Make the overall gap an effect of the narrowest groups that account for it.

    If none do, and the PDs are as wrong outside the failing grades, those are its effect instead.
    """
    overall = next((f for f in findings if f.code in ("pd_too_low", "pd_too_high")), None)
    if not overall:
        return findings
    whole = Defaults.of(view, [()])
    in_groups = (f"grade_{overall.code}", f"{overall.code}_in_strata", f"{overall.code}_in_periods")
    parts = [(f, Defaults.of(view, _places(view, f))) for f in findings if f.code in in_groups]
    if narrow := [(f, part) for f, part in parts if _accounts_for(part, whole)]:
        cause, part = min(narrow, key=lambda each: each[1].expected)
        changed = (
            cause.adding(_share_of_the_gap(view, cause, part, whole)),
            overall.caused_by(cause),
        )
        return [changed[0] if f is cause else changed[1] if f is overall else f for f in findings]
    effects = [
        f for f, part in parts if f.code == in_groups[0] and _is_off(_rest(part, whole), whole)
    ]
    return [each.caused_by(overall) if each in effects else each for each in findings]


def _places(view: View, finding: Finding) -> list[Groups]:
    """Return the groups that a finding names. Of several grades, it quotes only the worst."""
    if isinstance(grades := finding.sentences[0].parameters.get("grades"), list):
        return [((view.results.setup.grade_column, str(grade)),) for grade in grades]
    return [figure.groups for figure in finding.figures if _is_of_a_group(figure)]


def _is_of_a_group(figure: Figure) -> bool:
    return figure.metric == RATIO and bool(figure.groups)


def _rest(part: Defaults, whole: Defaults) -> Defaults:
    return Defaults(whole.observed - part.observed, whole.expected - part.expected)


def _is_off(rest: Defaults, whole: Defaults) -> bool:
    """Return whether the rest is materially off on the side that the whole is, or there is none."""
    is_empty = rest.expected < 1e-9 * whole.expected
    return (
        is_empty or rest.excess / rest.expected * (1 if whole.excess > 0 else -1) >= MATERIAL_RATIO
    )


def _accounts_for(part: Defaults, whole: Defaults) -> bool:
    return (
        part.excess / whole.excess >= LEAST_OF_THE_GAP
        and part.expected <= MOST_OF_THE_EXPECTED * whole.expected
        and not _is_off(_rest(part, whole), whole)
    )


def _share_of_the_gap(view: View, cause: Finding, part: Defaults, whole: Defaults) -> Message:
    rest, share = _rest(part, whole), part.excess / whole.excess
    gap = message(
        f"calibration.gap.{'excess' if whole.excess > 0 else 'shortfall'}",
        size=round(abs(whole.excess)),
    )
    return message(
        f"calibration.accounts_for.{'all' if share >= 0.995 else 'most'}",
        count=len(_places(view, cause)),
        share=share,
        gap=gap,
        rest=rest.observed / rest.expected,
    )
