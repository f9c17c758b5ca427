"""The CCFs under each rule for outliers, and the EADs of the accounts with nothing undrawn."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analyses.conversion.result import Conversion, ConversionResult, Quantile, RuleResult
from reportgen.config.schema import Config
from reportgen.document.significance import below
from reportgen.errors import Key
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount import rule_of
from reportgen.outcomes.amount.reading import readable_amounts, unbounded_amounts
from reportgen.outcomes.amount.settings import AmountTarget, EstimateModel
from reportgen.outcomes.amount.subject import Amounts, amounts_of
from reportgen.stats.amounts import Accuracy
from reportgen.stats.disclosure import too_few_rows
from reportgen.stats.types import Floats

Ends = tuple[float, float]  # a floor and a cap
USUAL_RULES: list[Ends] = [(-math.inf, math.inf), (0, math.inf), (0, 1)]
LEVELS = [0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95]  # of the quantiles that the ECB asks for
WIDTHS = [5, 10, 25, 50, 100, 200, 500, 1000, 10_000]  # of their ranges, in percentage points


def label_of(ends: Ends) -> str:
    """Return a rule's label in metrics.csv, which follows the config: from 0 to 1, or none."""
    named = zip(("from", "to"), ends, strict=True)
    return " ".join(f"{word} {end:g}" for word, end in named if math.isfinite(end)) or "none"


@dataclass(frozen=True, eq=False)
class Rules:
    """One model's CCFs before any floor or cap."""

    amounts: Amounts
    unbounded: Floats
    own: Ends

    @classmethod
    def of(cls, sample: Group, model: str) -> "Rules":
        target, rows = AmountTarget.of(sample.config), sample.sample.rows
        unbounded = unbounded_amounts(target, sample.sample.source, rows)[0]
        return cls(amounts_of(sample, model), unbounded[sample.scores[model].scored], target.ends)

    @cached_property
    def accuracies(self) -> dict[Ends, Accuracy]:
        """The CCFs under the config's rule, and then under each of the usual ones."""
        estimated, design = self.amounts.scores.risk, self.amounts.design
        rules = dict.fromkeys([self.own, *USUAL_RULES])
        return {ends: Accuracy(self.unbounded.clip(*ends), estimated, design) for ends in rules}

    @cached_property
    def safe(self) -> list[Ends]:
        """The rules whose means may be shown: no few borrowers make the difference between them."""
        shown = [self.own]
        for ends in list(self.accuracies)[1:]:
            if not self._singles_out([*shown, ends]):
                shown.append(ends)
        return shown

    def _singles_out(self, rules: list[Ends]) -> bool:
        floors, caps = ({*each} for each in zip(*rules, strict=True))
        values, design = self.unbounded, self.amounts.design
        # A bound that all the rules share cancels when their means are subtracted.
        moved = [values < floor for floor in floors if len(floors) > 1]
        moved += [values > cap for cap in caps if len(caps) > 1]
        pattern = 2 ** np.arange(len(moved)) @ np.array(moved)
        fewest = self.amounts.config.report.min_group
        patterns = np.flatnonzero(np.bincount(pattern)).tolist()
        return any(too_few_rows(design, pattern == each, fewest) for each in patterns if each)

    def described(self, ends: Ends) -> RuleResult:
        p = measure(self.accuracies[ends].bias.above_zero_p)
        return RuleResult(
            label=label_of(ends),
            rule=rule_of(*ends),
            raised=self.amounts.count(self.unbounded < ends[0]),
            lowered=self.amounts.count(self.unbounded > ends[1]),
            is_too_low=None if p.value is None else below(p),
        )

    def quantiles(self) -> list[Quantile]:
        if not (design := self.amounts.design).rows:
            return []
        exact = np.quantile(self.unbounded, LEVELS, weights=design.weight, method="inverted_cdf")
        ranges = map(self._range_around, exact.tolist())
        return [Quantile(level=p, ends=ends) for p, ends in zip(LEVELS, ranges, strict=True)]

    def _range_around(self, value: float) -> Ends | None:
        """Return the narrowest round range that enough borrowers share with this one's CCF."""
        values, fewest = self.unbounded, self.amounts.config.report.min_group
        for width in WIDTHS:
            # Without the rounding, a CCF of 0.15 could fall in the range below it.
            start = math.floor(round(100 * value / width, 9)) * width
            low, high = start / 100, (start + width) / 100
            near = ((low <= values) & (values < high)) | (values == value)
            if not too_few_rows(self.amounts.design, near, fewest):
                return low, high
        return None


def rules_by_sample(run: Run) -> dict[tuple[str, str], Rules]:
    """Return the rules of each sample and model. Share them through `run.once`."""
    pairs = run.models_with_outcomes()
    return {(sample.sample.name, model): Rules.of(sample, model) for sample, model in pairs}


def fully_drawn(run: Run, sample: Group, model: str) -> Accuracy | None:
    """Return the realised and estimated EADs of a sample's accounts that have no CCF, if any.

    Unless the model names its own, the estimate is the drawn amount, as a CCF adds nothing to it.
    """
    if not (accounts := run.data.left_out_of(sample.sample, "nothing_undrawn")):
        return None
    target = AmountTarget.of(run.config)
    ead, _, drawn = target.parts
    named = ead, EstimateModel.of(run.config, model).ead or drawn
    realised, estimated = (readable_amounts(sample.sample.source, c, accounts.rows) for c in named)
    known = ~np.isnan(realised + estimated) & (accounts.design.weights > 0)
    return Accuracy(realised[known], estimated[known], accounts.design.take(known))


def columns(config: Config) -> dict[str, Key]:
    models = config.models.items()
    named = {name: model.ead for name, model in models if isinstance(model, EstimateModel)}
    return {column: ("models", name, "ead") for name, column in named.items() if column}


def result(run: Run) -> ConversionResult:
    return ConversionResult(
        samples=[
            Conversion(
                model=model,
                dataset=dataset,
                rules=list(map(rules.described, rules.accuracies)),
                quantiles=rules.quantiles(),
                ead_column=EstimateModel.of(run.config, model).ead,
            )
            for (dataset, model), rules in run.once(rules_by_sample).items()
            if model == run.models[0].name
        ]
    )
