"""Where one model's ROC curve lies above another's."""

import numpy as np

from reportgen.evaluation.groups import Group
from reportgen.evaluation.subjects import Ranking
from reportgen.results.shapes import Comparison, Stretch
from reportgen.stats.ranking import sensitivity_at

GRID = np.arange(1001) / 1000


def comparisons_of(group: Group) -> list[Comparison]:
    first = next(iter(group.scores))
    comparisons = []
    for versus, pair in group.pairs.items() if group.sample.has_outcomes else ():
        a, b = pair.model, pair.versus
        if not (isinstance(a, Ranking) and isinstance(b, Ranking) and a.class_sizes.all()):
            continue
        gap = sensitivity_at(a.tally, GRID) - sensitivity_at(b.tally, GRID)
        lead = np.sign(gap.round(12))
        # A stretch runs on through points where the curves only touch.
        apart = np.flatnonzero(lead)
        runs = np.split(apart, np.flatnonzero(np.diff(lead[apart])) + 1) if len(apart) else []
        stretches = [
            Stretch(
                start=GRID[run[0]], end=GRID[run[-1]], leader=first if lead[run[0]] > 0 else versus
            )
            for run in runs
        ]
        comparisons.append(
            Comparison(
                model=first,
                versus=versus,
                dataset=group.sample.name,
                stretches=stretches,
                share_higher=float(np.mean(lead > 0)),
                share_lower=float(np.mean(lead < 0)),
            )
        )
    return comparisons
