"""The reliability table."""

from itertools import pairwise

import numpy as np

from reportgen.analyses.calibration.result import CalibrationResult, PdBand, ReliabilityTable
from reportgen.evaluation.calibration import Calibration
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.run import Run
from reportgen.stats.calibration import observed_over_expected
from reportgen.stats.confusion import confusion, positive_rate


def result(run: Run) -> CalibrationResult:
    with_pds = [
        (each, model)
        for each, model in run.models_with_outcomes()
        if each.scores[model].scale.has_pd
    ]
    return CalibrationResult(reliability_tables=[_reliability_table(run, *at) for at in with_pds])


def _reliability_table(run: Run, sample: Group, model: str) -> ReliabilityTable:
    calibration = Calibration.of(sample, model)
    ranking = sample.ranking(model)
    wanted = np.arange(len(calibration.cuts)) if calibration.by_grade else calibration.cuts
    band_cuts = run.safe_cuts(sample, model).moved(wanted)
    bands = [
        PdBand(
            size=part.tally.total,
            positives=part.observed,
            expected=part.expected,
            expected_rate=part.expected_rate,
            rate=measure(positive_rate, confusion(part.tally, 0)),
            ratio=measure(observed_over_expected, part),
        )
        for part in (ranking.forecast_between(*ends) for ends in pairwise(band_cuts))
    ]
    name, df = sample.sample.name, calibration.degrees_of_freedom
    return ReliabilityTable(model=model, dataset=name, bands=bands[::-1], degrees_of_freedom=df)
