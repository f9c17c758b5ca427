"""An amount that a model estimates. The LGD, the CCF and the EAD are variants of this kind."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from reportgen.config.rules import settings_in_use, two_class_settings
from reportgen.config.schema import Config
from reportgen.errors import InputError
from reportgen.evaluation.comparison import Comparison
from reportgen.evaluation.metric import Format, Metric
from reportgen.evaluation.outcome_kind import Level, OutcomeKind, two_sided
from reportgen.outcomes.amount.estimates import read_estimates
from reportgen.outcomes.amount.reading import amount_reader
from reportgen.outcomes.amount.settings import AmountTarget, EstimateModel
from reportgen.outcomes.amount.subject import Amounts
from reportgen.results.figures import Message, message

T = TypeVar("T")
LARGEST_LIMIT = 1.5  # of a check on an LGD or a CCF, which may rightly exceed 1
RATIOS, SUMS = ("lgd", "ccf"), ("ead", "amount")  # the keys of the kinds, by their unit
AMOUNTS = (*RATIOS, *SUMS)
DIFFERENCES = ("bias", "mae", "rmse")  # which for a ratio are in percentage points
RANKING = Comparison("spearman", quoted="spearman", better="higher", material_gap=0.02, chance=0)
# Between models on the same cases, R² orders them as the RMSE does, and it has no unit.
ERROR = Comparison(
    "r2", quoted="r2", better="higher", material_gap=0.01,
    statistic=lambda subject: cast(Amounts, subject).accuracy.linearised_r2(),
)  # fmt: skip


def _problems(config: Config) -> Iterator[InputError]:
    yield from two_class_settings(config)
    target, roles = AmountTarget.of(config), {each.role for each in config.datasets.values()}
    for name in config.models:
        model, key = EstimateModel.of(config, name), ("models", name)
        if model.unit and not target.is_ratio:
            yield InputError("only an LGD or a CCF has a unit. Remove it.", (*key, "unit"))
        if model.ead and not target.parts:
            problem = "this is for a CCF that is computed from `ead`, `limit` and `drawn`."
            yield InputError(f"{problem} Remove it.", (*key, "ead"))
        untested = model.initial_gauc is not None and roles <= {"train", "monitor"}
        problem = "there is no test dataset to set against this. Add one, or remove it."
        yield from settings_in_use({(*key, "initial_gauc"): untested}, problem)


def in_own_unit(metrics: Sequence[Metric[T]]) -> list[Metric[T]]:
    """Return the metrics, with those whose format is `amount` in percent for an LGD or a CCF."""

    def unit(metric: Metric[T]) -> Format:
        return "points" if metric.key.removesuffix("_weighted") in DIFFERENCES else "percent"

    in_percent = [
        replace(each, format=unit(each), largest_limit=LARGEST_LIMIT, only_for=kind)
        for kind in RATIOS
        for each in metrics
        if each.format == "amount"
    ]
    return [*in_percent, *metrics]


def weighted(metrics: Sequence[Metric[T]]) -> list[Metric[T]]:
    """Return the same metrics under the keys that they have when weighted by exposure."""
    return [replace(each, key=f"{each.key}_weighted") for each in metrics]


def rule_of(floor: float, cap: float) -> Message:
    """Return the phrase for a floor and a cap on realised values. An infinite one is absent."""
    ends = {name: end for name, end in (("floor", floor), ("cap", cap)) if math.isfinite(end)}
    return message(f"amount.rule.{'_and_'.join(ends) or 'none'}", **ends)


def _definition(config: Config) -> Message:
    target = AmountTarget.of(config)
    if target.parts:
        columns = {"ead": target.ead, "limit": target.limit, "drawn": target.drawn}
        return message("amount.outcome.computed", rule=rule_of(*target.ends), **columns)
    if target.kind == "ccf":
        return message("amount.outcome.bounded", column=target.amount, rule=rule_of(*target.ends))
    return message("amount.outcome.read", column=target.amount)


def amount_kind(key: str) -> OutcomeKind:
    """Return a kind of amount. Its own wording file gives it its name."""
    return OutcomeKind(
        key=key,
        family="amount",
        describes=lambda target: target.get("kind") == key,
        target=AmountTarget,
        problems=_problems,
        reader=amount_reader,
        definition=_definition,
        models=[EstimateModel],
        scores=lambda model, sample, _: read_estimates(model, sample, is_ratio=key in RATIOS),
        counts_suffice=True,
        subject=Amounts,
        comparison=RANKING,
        further_comparisons=[ERROR],
        level=Level("estimate", expected="mean_estimated", p_value=two_sided("cautious_t_test_p")),
        mean_outcome="mean_realised",
        on_page_one=["mean_realised", "mean_estimated", "observed_over_expected", "gauc", "mae"],
        by_group=["mean_realised", "mean_estimated", "observed_over_expected", "gauc", "spearman"],
        over_time=["mean_realised", "observed_over_expected", "gauc", "mae", "psi"],
    )


# This also takes a target whose `kind` is missing or misspelt, so that the error says so.
KIND = replace(
    amount_kind("amount"),
    describes=lambda target: not target.keys().isdisjoint({"kind", "amount", "drawn"}),
)
