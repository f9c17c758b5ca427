"""The faults in the slope and in strata that go away once the failing grades have their new PDs."""

from dataclasses import replace

import numpy as np

from reportgen.analyses.recalibration.faults import Gap
from reportgen.analyses.recalibration.holdout import effective_cells
from reportgen.analyses.recalibration.result import Echoes
from reportgen.document.significance import MATERIAL_RATIO, SIGNIFICANCE_LEVEL
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.ranking import Ranking
from reportgen.stats import recalibration
from reportgen.stats.distribution import expit
from reportgen.stats.estimate import two_sided_p
from reportgen.stats.recalibration import Cells, Recalibration


def echoes_of(sample: Group, model: str, fitted: Recalibration) -> Echoes:
    main = sample.ranking(model)

    def as_proposed(ranking: Ranking) -> Cells:
        cells = effective_cells(ranking, main)
        return replace(cells, pd=expit(fitted.log_odds(cells)))

    def is_in_line(by: str, name: str) -> bool:
        ranking = sample.stratum(by, name).ranking(model)
        return bool(ranking.design.rows) and not _level(as_proposed(ranking)).fails(
            SIGNIFICANCE_LEVEL
        )

    strata = [
        (s.column, name) for s in sample.config.strata for name in sample.partitions[s.column]
    ]
    slope = measure(lambda: recalibration.platt(as_proposed(main)).slope).value
    return Echoes(
        slope=slope is not None and abs(slope - 1) < MATERIAL_RATIO,
        strata=[each for each in strata if is_in_line(*each)],
    )


def _level(cells: Cells) -> Gap:
    whole = replace(cells, groups=1, group=np.zeros_like(cells.group))
    ratio = whole.observed[0] / whole.expected(whole.pd)[0]
    return Gap(float(ratio), two_sided_p(float(whole.gaps(whole.log_odds)[0])))
