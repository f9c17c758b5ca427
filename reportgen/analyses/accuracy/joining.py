"""Joins estimates that are too low overall to the pools, strata or periods that account for it."""

from reportgen.analyses.accuracy.findings import fit_of, is_material, weightings
from reportgen.analyses.calibration.joining import Split, Totals, joined, narrowest_cause, places_of
from reportgen.document.significance import MATERIAL_SHORTFALL
from reportgen.document.view import View
from reportgen.results.figures import Groups, message
from reportgen.results.findings import Finding

GAP = "estimate_too_low"


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    """Under sampling weights nothing is joined, as the figures lack each group's weight."""
    gap = next((each for each in findings if each.code == GAP), None)
    if not gap or view.weighted:
        return findings
    nouns = {
        f"{GAP}_in_pools": fit_of(view).scheme,
        f"{GAP}_in_strata": "segment",
        f"{GAP}_in_periods": "period",
    }
    # The groups must account for the gap by exposure too, if that is material.
    material = [each for each in weightings(view) if each and _is_short(view, each)]
    splits = [
        (each, _split(view, each))
        for each in findings
        if each.code in nouns and each.severity == "concern"
        if all(_split(view, each, weighting).part_is_the_cause for weighting in material)
    ]
    if not (found := narrowest_cause(splits)) or found[1].whole.excess <= 0:
        return findings
    cause, split = found
    count, share, rest = (
        len(places_of(view, cause)),
        split.share_of_the_gap,
        split.ratio_of_the_rest,
    )
    groups = message(f"accuracy.these.{nouns[cause.code]}", count=count)
    code = f"accuracy.accounts_for.{split.extent}"
    said = message(code, count=count, groups=groups, share=share, rest=rest)
    return joined(findings, cause, said, gap)


def _is_short(view: View, weighting: str) -> bool:
    return (view.value(f"bias{weighting}") or 0) > 0 and is_material(view, weighting)


def _split(view: View, finding: Finding, weighting: str = "") -> Split:
    def totals(places: list[Groups]) -> Totals:
        def total(mean: str, place: Groups) -> float:
            size, value = (view.value(key + weighting, groups=place) or 0 for key in ("n", mean))
            return size * value

        means = "mean_realised", "mean_estimated"
        return Totals(*(sum(total(mean, place) for place in places) for mean in means))

    return Split(totals(places_of(view, finding)), totals([()]), MATERIAL_SHORTFALL)
