"""What the user told `init`, and what `init` proposes in return."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reportgen.errors import quoted


@dataclass(frozen=True)
class Hints:
    target: str | None = None
    positive: Sequence[str] = ()
    total: str | None = None
    score: str | None = None
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Proposal:
    """A block of the config. Whatever the data only suggests carries a line to confirm."""

    settings: dict[str, Any]
    to_confirm: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Starter:
    target: Proposal
    datasets: dict[str, Proposal]
    roles: Proposal  # the borrower, date, exposure and weight
    models: dict[str, Proposal] = field(default_factory=dict)
    missing: dict[str, list[str]] = field(default_factory=dict)  # the codes found in each column
    rare: dict[str, list[str]] = field(default_factory=dict)  # the levels that cannot be fitted
    categorical: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # each unused column, with the reason
    strata: list[str] = field(default_factory=list)  # only suggested

    @property
    def needs_split(self) -> bool:
        is_fitted = any("column" not in model.settings for model in self.models.values())
        return is_fitted and len(self.datasets) == 1

    @property
    def columns(self) -> Proposal:
        """The `columns` block, which speaks only of the columns in use."""
        missing, rare = (
            {name: codes for name, codes in each.items() if name not in self.left_out}
            for each in (self.missing, self.rare)
        )
        categorical = [name for name in self.categorical if name not in self.left_out]
        to_confirm = list(self.roles.to_confirm)
        if missing:
            to_confirm.append(
                f"These codes are proposed as missing values: {_by_column(missing)}. A model "
                "leaves out the rows that lack one of its values."
            )
        if rare:
            to_confirm.append(
                "These levels are too rare to be fitted, so they are listed as missing and their "
                f"rows are left out: {_by_column(rare)}. Merge them into others to keep the rows."
            )
        if categorical:
            to_confirm.append(f"The numbers in {_all(categorical)} are proposed as labels.")
        codes = {name: missing.get(name, []) + rare.get(name, []) for name in missing | rare}
        settings = self.roles.settings | {"missing": codes, "categorical": categorical}
        return Proposal({key: value for key, value in settings.items() if value}, to_confirm)

    def to_confirm(self) -> list[str]:
        blocks = (self.target, *self.datasets.values(), self.columns, *self.models.values())
        return [line for block in blocks for line in block.to_confirm]

    def reasons_for_leaving_out(self) -> list[str]:
        return [
            f"{_all([name for name, why in self.left_out.items() if why == reason])}: {reason}."
            for reason in dict.fromkeys(self.left_out.values())
        ]


def _all(names: list[str]) -> str:
    return quoted(names, most=len(names))


def _by_column(codes: dict[str, list[str]]) -> str:
    """Columns with the same codes are named together."""
    return "; ".join(
        f"{_all(list(same))} in {quoted(name for name in codes if tuple(codes[name]) == same)}"
        for same in dict.fromkeys(map(tuple, codes.values()))
    )
