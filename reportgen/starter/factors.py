"""Finds the columns that hold a realised or an estimated LGD, CCF or EAD, and their unit."""

from dataclasses import dataclass

from reportgen.outcomes.amount.reading import look_like_percentages
from reportgen.starter.columns import Column

# Patterns for the words of a column's name.
NAMES = {
    "lgd": "lgd|loss given default|loss rate|(loss )?severity|verlustquote",
    "ccf": "ccf|(credit )?conversion factor|leq",
    "ead": "ead|(exposure|balance) at default",
}
_REALISED = "reali[sz]ed|realisierte?|actual|act|observed|obs|true|real|final|workout|ist"
_ESTIMATED = (
    r"pred\w*|est|estimated?|expected|forecast\w*|fitted|model\w*|hat|assigned|downturn|dt|"
    "prognose|challenger|benchmark"
)
POOL_WORDS = "pool|grade|bucket|band|class"
_CODES = f"{POOL_WORDS}|id|version|flag"
UNIT_WORDS = "in|pct|percent|perc|amount|amt|value|total|eur|usd|gbp"


@dataclass(frozen=True)
class Factor:
    """The columns of one factor. One that is plainly named, as `lgd` is, takes the free role."""

    realised: Column | None
    estimates: list[Column]
    plain: Column | None

    @classmethod
    def of(cls, kind: str, columns: list[Column]) -> "Factor":
        pattern = NAMES.get(kind, "amount")
        named = [c for c in columns if c.name_has(pattern) and c.cells.holds_numbers]
        named = [c for c in named if not (c.name_has(_CODES) and c.holds_whole_numbers)]
        estimates = [c for c in named if c.name_has(_ESTIMATED)]
        realised = next((c for c in named if c.name_has(_REALISED) and c not in estimates), None)
        plain = next((c for c in named if c.name_has_only(pattern, UNIT_WORDS)), None)
        if plain and realised:
            estimates.insert(0, plain)
        return cls(realised or (plain if estimates else None), estimates, plain)


def is_in_percent(column: Column) -> bool:
    """Return whether the column's LGDs or CCFs are in per cent, and lack the sign that says so."""
    return look_like_percentages(column.cells.numbers[0])
