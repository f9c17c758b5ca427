"""Whether any grade's PD is too low or too high, and whether the grades are in order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from reportgen.analyses.grades.cells import Cells
from reportgen.document.significance import CONCERN_LEVEL, SIGNIFICANCE_LEVEL, below, is_material
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance


def find(view: View) -> list[Finding]:
    """Return the findings on the grades of the view's model, the most important first."""
    found = [*_pds(view), _order(view)] if view.model.grades else []
    cells = Cells.of(view)
    if cells and (in_periods := cells.finding(_wrong_pds(view).get("low", {}))):
        if cells.failing():  # so a pass over all periods together would read as a contradiction
            found = [each for each in found if each.code != "no_grade_pd_too_low"]
        found.append(in_periods)
    return sorted(found, key=lambda finding: -get_args(Importance).index(finding.importance))


def by_grade(view: View, key: str) -> dict[str, Figure]:
    """Return a metric's figure for each grade, safest first, or none if the model lacks it."""
    by = view.results.setup.grade_column
    grades = view.results.groups(view.sample.name, by, view.model.name, key)
    return {grade: view.figure(key, by=by, group=grade) for grade in grades}


def values_by_grade(view: View, key: str) -> dict[str, float]:
    """Return a metric's value for each grade that has one."""
    return {grade: f.value for grade, f in by_grade(view, key).items() if f.value is not None}


def _rejected(view: View, test: str) -> dict[str, float]:
    """Return the significant p-values, which already allow for the number of grades."""
    return {grade: p for grade, p in values_by_grade(view, test).items() if p < SIGNIFICANCE_LEVEL}


def _wrong_pds(view: View) -> dict[str, dict[str, float]]:
    """Return the grades whose PD is too `low` and too `high`, as far as the sample can show it."""
    sides = ["low" if side > 0 else "high" for side in view.credible_sides]
    return {side: failed for side in sides if (failed := _rejected(view, f"pd_too_{side}_p"))}


def _inversions(view: View) -> dict[str, str]:
    """Return each grade whose default rate is below that of the next safer one, with that one."""
    rates = values_by_grade(view, "positive_rate")
    return {grade: safer for safer, grade in pairwise(rates) if rates[grade] < rates[safer]}


def flags(view: View) -> Iterator[tuple[str, str]]:
    """Yield a grade and a code for each thing that the back-test found in a grade."""
    for side, failed in _wrong_pds(view).items():
        yield from ((grade, f"pd_too_{side}") for grade in failed)
    tests = by_grade(view, "inversion_p")
    for grade in _inversions(view):
        p = tests[grade]
        yield grade, "inverted" if below(p) else "untested_dip" if p.value is None else "chance_dip"


def concentration_test(view: View) -> Message | None:
    """Return the result of the ECB's test for a rise in concentration, if it was run."""
    if not (p := view.find("concentration_p")) or p.value is None:
        return None
    return message(f"grades.concentration_test.{'rose' if below(p) else 'within_chance'}", p=p)


def _pds(view: View) -> Iterator[Finding]:
    wrong, ratios = _wrong_pds(view), by_grade(view, "observed_over_expected")
    for side, failed in wrong.items():
        worst = min(failed, key=failed.__getitem__)
        observed, pd = (by_grade(view, key)[worst] for key in ("positive_rate", "expected_rate"))
        facts = {"grades": list(failed), "grade": worst, "observed": observed, "pd": pd}
        sentence = message(f"grades.pd_too_{side}", count=len(failed), **facts)
        # Too high a PD is the prudent error: only the overall level raises an alarm for it.
        matters = side == "low" and any(is_material(ratios[grade]) for grade in failed)
        is_concern = matters and failed[worst] < CONCERN_LEVEL
        yield view.finding(f"grade_pd_too_{side}", "concern" if is_concern else "notice", sentence)
    if not view.model.has_pd or view.sample.looks_immature or "low" in wrong:
        return
    if not (tested := values_by_grade(view, "pd_too_low_p")):
        yield view.finding("grade_pds_not_tested", "notice", message("grades.none_tested"))
        return
    correlated, untested = view.results.setup.asset_correlation, len(ratios) - len(tested)
    sentence = message("grades.none_too_low_correlated" if correlated else "grades.none_too_low")
    gaps = message("grades.some_untested", count=untested, total=len(ratios)) if untested else None
    yield view.finding("no_grade_pd_too_low", "result", sentence, gaps)


def _order(view: View) -> Finding:
    inversions = _inversions(view)
    if failed := _rejected(view, "inversion_p"):
        grade, *others = sorted(failed, key=failed.__getitem__)
        safer, rates = inversions[grade], by_grade(view, "positive_rate")
        facts = {"grade": grade, "observed": rates[grade], "safer": safer, "other": rates[safer]}
        more = message("grades.also_inverted", count=len(others), grades=others) if others else None
        importance: Importance = "concern" if failed[grade] < CONCERN_LEVEL else "notice"
        sentence = message("grades.inverted", **facts)
        return view.finding("grades_inverted", importance, sentence, more)
    if not view.figure("positives").value:
        reading = "not_tested"
    elif not inversions:
        reading = "monotonic"
    else:
        is_tested = next(iter(inversions)) in values_by_grade(view, "inversion_p")
        reading = "chance_dip" if is_tested else "untested_dip"
    sentence = message(f"grades.order.{reading}", count=len(inversions), grades=list(inversions))
    return view.finding(f"grade_order_{reading}", "detail", sentence)
