"""Proposes the `loss` block, where a PD stands beside estimated and realised LGDs and EADs."""

from dataclasses import replace

from reportgen.errors import InputError
from reportgen.starter.columns import Column
from reportgen.starter.factors import Factor, is_in_percent
from reportgen.starter.proposals import Proposal, Starter


def with_loss(starter: Starter, columns: list[Column]) -> Starter:
    """Return the config with expected loss, if a supplied model has PDs and the columns allow."""
    lgd, ead = Factor.of("lgd", columns), Factor.of("ead", columns)
    exposure = next(iter(ead.estimates), ead.plain)
    if not (lgd.realised and lgd.estimates and exposure and _has_pds(starter)):
        return starter
    estimate, owed = lgd.estimates[0], ead.realised or exposure
    lines = [
        f"'{estimate.name}' and '{exposure.name}' are proposed as the estimated LGD and EAD, and "
        f"'{lgd.realised.name}' and '{owed.name}' as the realised. The PD, the outcome and the "
        "losses must cover the same horizon."
    ]
    named = {"lgd": estimate, "ead": exposure, "realised_lgd": lgd.realised, "realised_ead": owed}
    settings = {key: column.name for key, column in named.items()}
    if is_in_percent(estimate) or is_in_percent(lgd.realised):
        settings["unit"] = "percent"
        lines.append("The LGDs are proposed as in per cent.")
    left_out = {
        name: why for name, why in starter.left_out.items() if name not in settings.values()
    }
    return replace(starter, loss=Proposal(settings, lines), left_out=left_out)


def without_loss(starter: Starter, problem: InputError) -> Starter | None:
    """Return the config with the error in place of its `loss` block, or None if it has no block."""
    if not starter.loss.settings:
        return None
    line = f"No `loss` block is written, because it would not run: {problem}"
    return replace(starter, loss=Proposal({}, [line]))


def _has_pds(starter: Starter) -> bool:
    return "total" not in starter.target.settings and any(
        each["type"] == "probability" or "pd" in each or isinstance(each.get("grades"), dict)
        for each in (model.settings for model in starter.models.values())
    )
