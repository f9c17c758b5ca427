"""The quality of the data as the results hold it."""

from reportgen.analyses.quality.duplicates import copied_rows
from reportgen.analyses.quality.outcomes import orders
from reportgen.analyses.quality.profiles import columns_of, profiles
from reportgen.analyses.quality.result import Copies, QualityResult
from reportgen.evaluation.run import Run


def result(run: Run) -> QualityResult:
    every = [each for by_column in run.once(profiles).values() for each in by_column.items()]
    tested = [each for each in run.once(orders).values() if not isinstance(each, str)]
    return QualityResult(
        columns=columns_of(run.config),
        codes={column: list(profile.codes) for column, profile in every if profile.codes},
        copies=[each for each in run.once(copied_rows).values() if isinstance(each, Copies)],
        out_of_order=[bins for p_value, bins in tested if p_value < 1],
    )
