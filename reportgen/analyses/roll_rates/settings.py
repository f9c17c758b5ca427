"""The column of arrears, and the edges of its buckets."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from reportgen.config.data import RisingEdges, Stratum
from reportgen.config.schema import Config
from reportgen.errors import InputError

MAX_EDGES = 12


class Buckets(Stratum):
    """A higher value is further in arrears. Each edge is the least value of a bucket."""

    edges: Annotated[RisingEdges, Field(max_length=MAX_EDGES)]


class RollRatesConfig(Config):
    roll_rates: Buckets | None = None


def buckets_of(config: Config) -> Buckets:
    buckets = RollRatesConfig.of(config).roll_rates
    assert buckets
    return buckets


def problems(config: Config, _: object) -> Iterator[InputError]:
    if RollRatesConfig.of(config).roll_rates and not (config.columns.id and config.columns.date):
        problem = (
            "this follows each account from date to date. Set `columns.id` and `columns.date`."
        )
        yield InputError(problem, ("roll_rates",))
