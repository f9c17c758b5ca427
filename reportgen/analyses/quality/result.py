"""What the results hold of the quality of the data, beside its figures."""

from reportgen.results.bins import Bin
from reportgen.results.figures import Frozen

CODE = "code"  # the `by` of the figures of each special code


class Copies(Frozen):
    """The rows of a sample that equal another in every column compared."""

    dataset: str
    compared: list[str]
    rows: int
    repeated: int  # the distinct rows that have a copy
    by_chance: float  # the equal pairs to expect if the columns were independent


class OutOfOrder(Frozen):
    """The two bins of a feature that run most clearly against its trend, each with its rate."""

    dataset: str
    feature: str
    rises: bool  # whether the baseline's risk rises with the feature
    lower: Bin
    upper: Bin


class QualityResult(Frozen):
    columns: list[str]
    codes: dict[str, list[str]]  # the special codes of each column that has any
    copies: list[Copies]
    out_of_order: list[OutOfOrder]
