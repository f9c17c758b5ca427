"""What a recalibration would do to each grade or band, and to the cases with no outcomes yet."""

import numpy as np

from reportgen.analyses.recalibration.echoes import echoes_of
from reportgen.analyses.recalibration.faults import Gap
from reportgen.analyses.recalibration.holdout import cells_of
from reportgen.analyses.recalibration.result import Change, Method, Proposal
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.stats.distribution import expit
from reportgen.stats.estimate import two_sided_p
from reportgen.stats.forecast import NEAR_CERTAIN
from reportgen.stats.recalibration import PD_FLOOR, Cells, Recalibration
from reportgen.stats.types import Floats


def proposal_of(
    run: Run, sample: Group, model: str, method: Method, fitted: Recalibration
) -> Proposal:
    main = sample.ranking(model)
    cells, names = cells_of(main, main), _names(main)
    totals, observed = _totals(cells, fitted), cells.observed
    is_moved = (fitted.intercepts != 0) | (method != "grades")
    is_moved[zeros := cells.group[cells.pd < NEAR_CERTAIN]] = True
    gaps = cells.scaled(1 / main.forecast.design_effect).gaps(fitted.log_odds(cells))
    still_off = [
        name
        for name, found, expected, z in zip(names, observed, totals[:, 2], gaps, strict=True)
        if expected and Gap(found / expected, two_sided_p(z) * len(names)).fails(SIGNIFICANCE_LEVEL)
    ]
    return Proposal(
        method=method,
        intercept=fitted.intercepts[0] if method in ("shift", "platt") else None,
        slope=fitted.slope,
        groups=[
            _change(name, totals[k], observed[k], bool(is_moved[k])) for k, name in enumerate(names)
        ],
        whole=_change(sample.sample.name, totals.sum(0), observed.sum()),
        current=_on_current_book(run, sample, model, fitted),
        echoes=echoes_of(sample, model, fitted) if method == "grades" else None,
        still_off=still_off,
        raises_zeros_to=PD_FLOOR if len(zeros) else None,
    )


def _names(main: Ranking) -> list[str]:
    if main.scores.scale.grades:
        return [main.grade_name(span) for span in main.grade_spans]
    return [str(band) for band in range(1, len(main.band_cuts))]


def _totals(cells: Cells, fitted: Recalibration) -> Floats:
    """Return a row for each group: its cases, and its expected positives before and after."""
    after = cells.expected(expit(fitted.log_odds(cells)))
    return np.column_stack([cells.sizes, cells.expected(cells.pd), after])


def _change(name: str, totals: Floats, observed: float | None, is_moved: bool = True) -> Change:
    size, before, after = totals
    return Change(
        name=name, size=size, before=before, after=after, observed=observed, is_moved=is_moved
    )


def _on_current_book(run: Run, sample: Group, model: str, fitted: Recalibration) -> Change | None:
    """Return the effect on the last sample that has no outcomes, or else on the immature cases."""
    main = sample.ranking(model)

    def totals(group: Group) -> Floats:
        return np.asarray(_totals(cells_of(group.ranking(model), main), fitted).sum(0))

    for book in reversed(run.samples.values()):
        if not (book.has_outcomes or book.training) and book.ranking(model).design.rows:
            return _change(book.sample.name, totals(book), None)
    if sample.population.ranking(model).design.size > main.design.size:
        return _change(sample.sample.name, totals(sample.population) - totals(sample), None)
    return None
