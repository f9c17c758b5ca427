"""The columns of the estimated and the realised LGD and EAD."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from reportgen.config.fields import Settings, Text, label_key
from reportgen.config.schema import Config
from reportgen.errors import InputError, Key
from reportgen.outcomes.amount.settings import Unit


class Loss(Settings):
    lgd: Text
    ead: Text
    realised_lgd: Text
    realised_ead: Text  # it may be `ead` itself, for a loan whose exposure is known in advance
    unit: Unit = "fraction"  # of both LGDs

    @model_validator(mode="after")
    def _realised_lgd_is_no_estimate(self) -> Self:
        if label_key(self.lgd) == label_key(self.realised_lgd):
            message = "this is the column of the estimates. Name that of the realised LGDs."
            raise InputError(message, ("realised_lgd",))
        return self


class LossConfig(Config):
    loss: Loss | None = None


def loss_of(config: Config) -> Loss:
    loss = LossConfig.of(config).loss
    assert loss
    return loss


def columns(config: Config) -> dict[str, Key]:
    named = loss_of(config).model_dump(exclude={"unit"})
    return {column: ("loss", key) for key, column in named.items()}


def problems(config: Config, _: object) -> Iterator[InputError]:
    if not LossConfig.of(config).loss:
        return
    if not any(model.has_pd for model in config.models.values()):
        remedy = "Give a score its `scaling`, or the grades their PDs."
        yield InputError(f"expected loss needs a model with a PD. {remedy}", ("loss",))
    if config.target.total:
        problem = "a row of counts has no one LGD or EAD. Give a file with a row for each case."
        yield InputError(problem, ("loss",))
    elif not config.target.inputs:
        yield InputError("this needs the defaults. Add a `target`, or remove it.", ("loss",))
