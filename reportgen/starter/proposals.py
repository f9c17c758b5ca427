"""What the user told `init`, and what `init` proposes in return."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reportgen.errors import quoted


@dataclass(frozen=True)
class Hints:
    """The command-line options of `init` that describe the data."""

    target: str | None = None
    positive: Sequence[str] = ()
    total: str | None = None
    score: str | None = None
    names: Sequence[str] = ()
    kind: str | None = None
    time: str | None = None


@dataclass(frozen=True)
class Proposal:
    """A block of the config, with a sentence for each guess in it that the user must confirm."""

    settings: dict[str, Any]
    to_confirm: list[str] = field(default_factory=list)
    # A sentence for each setting that the data cannot even suggest, and that can turn the verdict.
    to_decide: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Starter:
    """A whole starter config, before it is written as YAML."""

    target: Proposal
    datasets: dict[str, Proposal]
    roles: Proposal  # the borrower, date, exposure and weight
    models: dict[str, Proposal] = field(default_factory=dict)
    roll_rates: Proposal = field(default_factory=lambda: Proposal({}))
    loss: Proposal = field(default_factory=lambda: Proposal({}))
    missing: dict[str, list[str]] = field(default_factory=dict)  # missing-value codes, by column
    rare: dict[str, list[str]] = field(default_factory=dict)  # levels too rare to fit, by column
    categorical: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # each unused column, with the reason
    strata: list[str] = field(default_factory=list)  # written as a comment, not switched on

    @property
    def needs_split(self) -> bool:
        """Whether a model is fitted and there is no second dataset to test it on."""
        is_fitted = any(
            "features" in model.settings and "column" not in model.settings
            for model in self.models.values()
        )
        return is_fitted and len(self.datasets) == 1

    @property
    def columns(self) -> Proposal:
        """The `columns` block, without settings for the columns that are left out."""
        missing, rare = (
            {name: codes for name, codes in each.items() if name not in self.left_out}
            for each in (self.missing, self.rare)
        )
        categorical = [name for name in self.categorical if name not in self.left_out]
        to_confirm = list(self.roles.to_confirm)
        if missing:
            to_confirm.append(
                f"These codes are proposed as missing values: {_describe_codes(missing)}. A model "
                "leaves out the rows that lack one of its values."
            )
        if rare:
            to_confirm.append(
                "These levels are too rare to be fitted, so they are listed as missing and their "
                f"rows are left out: {_describe_codes(rare)}. Merge them into others to keep the "
                "rows."
            )
        if categorical:
            to_confirm.append(f"The numbers in {_quote_all(categorical)} are proposed as labels.")
        codes = {name: missing.get(name, []) + rare.get(name, []) for name in missing | rare}
        settings = self.roles.settings | {"missing": codes, "categorical": categorical}
        return Proposal({key: value for key, value in settings.items() if value}, to_confirm)

    def to_confirm(self) -> list[str]:
        blocks = (self.target, *self.datasets.values(), self.columns, *self.models.values())
        return [
            line for block in (*blocks, self.roll_rates, self.loss) for line in block.to_confirm
        ]

    def to_decide(self) -> list[str]:
        return [line for block in (self.target, *self.models.values()) for line in block.to_decide]

    def reasons_for_leaving_out(self) -> list[str]:
        """Return a sentence for each reason, which names all the columns left out for it."""
        return [
            f"{_quote_all([c for c, why in self.left_out.items() if why == reason])}: {reason}."
            for reason in dict.fromkeys(self.left_out.values())
        ]


def _quote_all(names: list[str]) -> str:
    return quoted(names, most=len(names))


def _describe_codes(codes: dict[str, list[str]]) -> str:
    """List each column's codes in words, naming columns that have the same codes together."""
    return "; ".join(
        f"{_quote_all(list(same))} in {quoted(c for c in codes if tuple(codes[c]) == same)}"
        for same in dict.fromkeys(map(tuple, codes.values()))
    )
