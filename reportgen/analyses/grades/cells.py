"""The cells of the back-test by grade and period, as the results hold them, and their finding."""

from dataclasses import dataclass
from functools import cached_property

from reportgen.analyses.grades.result import GradesResult, Grid
from reportgen.document.significance import CONCERN_LEVEL, SIGNIFICANCE_LEVEL, below, is_material
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance

Place = tuple[str, str]  # a grade and a period


@dataclass(frozen=True)
class Cells:
    view: View
    grid: Grid

    @classmethod
    def of(cls, view: View) -> "Cells | None":
        """Return the cells, unless they would only repeat the table of grades or of periods."""
        result = view.results.optional(GradesResult)  # which older stored results lack
        grid = view.own_if_any(result.grids) if result else None
        return cls(view, grid) if grid and min(len(grid.periods), len(grid.grades)) > 1 else None

    def find(self, key: str, place: Place) -> Figure | None:
        setup = self.view.results.setup
        by = setup.grade_column, setup.date or ""
        return self.view.find(key, groups=tuple(zip(by, place, strict=True)))

    def value(self, key: str, place: Place) -> float | None:
        figure = self.find(key, place)
        return figure.value if figure else None

    @cached_property
    def tests(self) -> dict[Place, Figure]:
        """The p-value on which each cell is judged: the binomial, correlated if that is set."""
        is_correlated = self.view.results.setup.asset_correlation is not None
        key = "correlated_binomial_p" if is_correlated else "binomial_p"
        places = ((grade, period) for grade in self.grid.grades for period in self.grid.periods)
        found = {place: self.find(key, place) for place in places}
        usable = 1 in self.view.credible_sides
        return {place: p for place, p in found.items() if usable and p and p.value is not None}

    def failing(self, level: float = SIGNIFICANCE_LEVEL) -> list[Place]:
        """Return the cells whose PD is too low, allowing for their number, the clearest first."""
        failed = (place for place, p in self.tests.items() if below(p, level, len(self.tests)))
        return sorted(failed, key=lambda place: self.tests[place].value or 0)

    def fails_alone(self, place: Place) -> bool:
        """Return whether the Jeffreys test rejects a PD. With no default that is no evidence."""
        has_defaults = place in self.tests and bool(self.value("positives", place))
        return has_defaults and below(self.find("jeffreys_p", place))

    def finding(self, reported: dict[str, float]) -> Finding | None:
        """Return the finding. `reported` holds the p-values of the grades too low over all."""
        view = self.view
        if not self.tests:
            return None
        if not (failed := self.failing()):
            if view.sample.looks_immature:
                return None
            sentence = message("grades.grid.none_too_low", count=len(self.tests))
            return view.finding("no_grade_period_pd_too_low", "detail", sentence)
        ratios = {p: self.find("observed_over_expected", p) for p in self.failing(CONCERN_LEVEL)}
        grave = [place for place, ratio in ratios.items() if ratio and is_material(ratio)]
        importance: Importance = "detail"  # if the finding on the grades has said as much
        if any(reported.get(grade, 1) >= CONCERN_LEVEL for grade, _ in grave):
            importance = "concern"
        elif any(grade not in reported for grade, _ in failed):
            importance = "notice"
        return view.finding("grade_period_pd_too_low", importance, *self._sentences(failed))

    def _sentences(self, failed: list[Place]) -> list[Message]:
        worst, *others = failed
        observed, pd = (self.find(key, worst) for key in ("positive_rate", "expected_rate"))
        grade, period = worst
        first = message("grades.grid.too_low", grade=grade, when=period, observed=observed, pd=pd)
        places = [message("grades.grid.cell", grade=g, when=p) for g, p in others]
        return [first, message("grades.grid.also_too_low", places=places)] if others else [first]
