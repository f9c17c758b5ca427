"""The names of the bins of a score or a feature."""

from collections.abc import Sequence
from itertools import pairwise

from reportgen.document import formats
from reportgen.results.bins import Bin
from reportgen.results.figures import Message, message


def bin_names(
    bins: Sequence[Bin],
    brief: bool = False,
    exact: bool = False,
    column: str = "",
    in_percent: bool = False,
) -> list[Message]:
    """Return each bin's name, with as many digits as it takes to tell the edges apart.

    A `brief` name, for a chart, does not say which of its two edges a bin includes. Beside a
    bin of one value it must: "7" and then "7 to 8" would seem to overlap. An `exact` name has
    the edges as they were typed. `column` is the feature, whose levels the config may name.
    """
    edges = sorted({end for each in bins for end in (each.low, each.high) if end is not None})

    def is_enough(digits: int) -> bool:
        errors = [abs(float(f"{edge:.{digits}g}") - edge) for edge in edges]
        gaps = [high - low for low, high in pairwise(edges)]
        return all(max(both) < gap / 4 for both, gap in zip(pairwise(errors), gaps, strict=True))

    digits = next(filter(is_enough, range(12 if exact else 3 if brief else 4, 18)))
    scale, unit = (100, "%") if in_percent else (1, "")
    shown = {edge: formats.significant(scale * edge, digits) + unit for edge in edges}
    is_loose = brief and not any(each.low is not None and each.low == each.high for each in bins)
    merged = "features.with_others" if brief else "features.with_small_groups"
    named = ((_name(each, shown, is_loose, column), each) for each in bins)
    return [message(merged, bin=name) if each.with_small else name for name, each in named]


def _name(each: Bin, shown: dict[float, str], is_loose: bool, column: str) -> Message:
    low, high = (None if end is None else shown[end] for end in (each.low, each.high))
    shape: str = each.kind
    if each.kind == "range":
        lower = "any" if low is None else "from" if each.holds_low else "over"
        upper = "any" if high is None else "to" if each.holds_high else "under"
        shape = "between" if is_loose and low and high else f"{lower}_{upper}"
        shape = "one_value" if low and low == high else shape
    return message(f"features.bin.{shape}", low=low, high=high, level=each.level, column=column)
