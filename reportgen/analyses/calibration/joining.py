"""Joins the finding on the overall level of the PDs to that on the groups that account for it."""

from dataclasses import dataclass

from reportgen.document.significance import MATERIAL_RATIO
from reportgen.document.view import View
from reportgen.results.figures import Groups, Message, message
from reportgen.results.findings import Finding

RATIO = "observed_over_expected"
# Groups account for a gap if they hold most of it, and are the smaller part of what was expected.
LEAST_OF_THE_GAP, MOST_OF_THE_EXPECTED = 2 / 3, 1 / 2


@dataclass(frozen=True)
class Totals:
    """The defaults, or the sum of an amount, against what the model predicted."""

    observed: float
    expected: float

    @classmethod
    def of(cls, view: View, places: list[Groups]) -> "Totals":
        """Return the defaults of these groups together, weighted as their ratio is."""
        pairs = [[view.value(key, groups=p) or 0 for key in (RATIO, "expected")] for p in places]
        return cls(sum(ratio * size for ratio, size in pairs), sum(size for _, size in pairs))

    @property
    def excess(self) -> float:
        return self.observed - self.expected


@dataclass(frozen=True)
class Split:
    """The totals of some groups, and of the whole that they are a part of."""

    part: Totals
    whole: Totals
    material: float = MATERIAL_RATIO  # the least gap that matters, as a share of the expected

    @property
    def share_of_the_gap(self) -> float:
        return self.part.excess / self.whole.excess if self.whole.excess else 0

    @property
    def extent(self) -> str:
        """The word for that share in the wording's keys."""
        return "all" if self.share_of_the_gap >= 0.995 else "most"

    @property
    def ratio_of_the_rest(self) -> float | None:
        expected = self.whole.expected - self.part.expected
        has_rest = expected > 1e-9 * self.whole.expected
        return (self.whole.observed - self.part.observed) / expected if has_rest else None

    @property
    def is_everywhere(self) -> bool:
        """Whether the rest is materially off on the side that the whole is, or there is no rest."""
        rest, side = self.ratio_of_the_rest, 1 if self.whole.excess > 0 else -1
        return rest is None or (rest - 1) * side >= self.material

    @property
    def part_is_like_the_rest(self) -> bool:
        if not (rest := self.ratio_of_the_rest):
            return rest is None
        return abs(self.part.observed / self.part.expected / rest - 1) < MATERIAL_RATIO

    @property
    def is_narrow(self) -> bool:
        return self.part.expected <= MOST_OF_THE_EXPECTED * self.whole.expected

    @property
    def part_is_the_cause(self) -> bool:
        """A large part holds much of any gap, so it must hold twice its own share of it."""
        least = max(LEAST_OF_THE_GAP, 2 * self.part.expected / self.whole.expected)
        return self.is_narrow and self.share_of_the_gap >= least and not self.is_everywhere

    def sentence(self, groups: int, noun: Message, whose: str) -> Message:
        """Return how much of the gap the part holds. `whose` is `sample` or `half`."""
        excess, share = self.whole.excess, self.share_of_the_gap
        side = "excess" if excess > 0 else "shortfall"
        gap = message(f"calibration.gap.{whose}.{side}", size=round(abs(excess)))
        code = f"calibration.accounts_for.{self.extent}"
        return message(
            code, count=groups, group=noun, share=share, gap=gap, rest=self.ratio_of_the_rest
        )


def unexplained_gap(findings: list[Finding]) -> Finding | None:
    """Return the finding that the PDs are too low or too high overall, if it has no cause yet."""
    overall = (each for each in findings if each.code in ("pd_too_low", "pd_too_high"))
    return next((each for each in overall if not each.effect_of), None)


def joined(findings: list[Finding], root: Finding, said: Message, gap: Finding) -> list[Finding]:
    explained, effect = root.explained_by(said), gap.caused_by(root)
    return [explained if each is root else effect if each is gap else each for each in findings]


def narrowest_cause(splits: list[tuple[Finding, Split]]) -> tuple[Finding, Split] | None:
    causes = [(each, split) for each, split in splits if split.part_is_the_cause]
    return min(causes, key=lambda pair: pair[1].part.expected, default=None)


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    """Make the overall gap an effect of the narrowest groups that account for it.

    If none do, and the PDs are as wrong outside the failing grades, those are its effect instead.
    So are the segments and periods that are hardly further off than the rest.
    """
    if not (gap := unexplained_gap(findings)):
        return findings
    whole, in_grades = Totals.of(view, [()]), f"grade_{gap.code}"
    in_groups = {
        in_grades: "grade",
        f"{gap.code}_in_strata": "segment",
        f"{gap.code}_in_periods": "period",
    }
    splits = [
        (each, Split(Totals.of(view, places_of(view, each)), whole))
        for each in findings
        if each.code in in_groups
    ]
    if found := narrowest_cause(splits):
        cause, split = found
        noun = message(f"calibration.group.{in_groups[cause.code]}")
        said = split.sentence(len(places_of(view, cause)), noun, "sample")
        return joined(findings, cause, said, gap)
    effects = [
        each
        for each, split in splits
        if split.is_everywhere and (each.code == in_grades or split.part_is_like_the_rest)
    ]
    return [each.caused_by(gap) if each in effects else each for each in findings]


def places_of(view: View, finding: Finding) -> list[Groups]:
    """Return the groups that a finding names. Of several grades, it quotes only the worst."""
    if isinstance(grades := finding.sentences[0].parameters.get("grades"), list):
        return [((view.results.setup.grade_column, str(grade)),) for grade in grades]
    return list(dict.fromkeys(each.groups for each in finding.figures if each.groups))
