"""The start of a run. It imports little, so that the charts' process can be started first."""

import sys
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from reportgen.errors import explaining_lack_of_memory
from reportgen.machine import gc_paused
from reportgen.render.drawer import early_drawer

if TYPE_CHECKING:
    from reportgen.config.loading import ConfigInput
    from reportgen.data.tables import Tables
    from reportgen.results import Results


@explaining_lack_of_memory()
def run(
    config: "ConfigInput",
    data: "Tables | None" = None,
    output: str | PathLike[str] | None = None,
    formats: Sequence[str] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> "Results":
    """Validate the models that a config names, write the report, and return its figures.

    `config` is the path of a YAML file, or a dict of the same shape. `data` gives DataFrames or
    Ibis tables by dataset name, in place of the config's. `output` and `formats` override the
    config's, and `overrides` any setting, by its dotted key.

    Raises InputError for a bad config or bad data, before anything is written.
    """
    is_first = is_first_run()
    with early_drawer(is_first and may_have_charts(formats)) as drawer:
        with gc_paused(keeping=is_first):
            from reportgen.pipeline import Job

            job = Job.of(config, data, output, formats, overrides)
        results = job.compute()
        with gc_paused():
            return job.write(results, drawer)[0]


def is_first_run() -> bool:
    """Return whether the imports are still to come. Only they leave time to start a process."""
    return "reportgen.pipeline" not in sys.modules


def may_have_charts(formats: Sequence[str] | None) -> bool:
    """Return whether a page may be wanted, as far as can be told before the config is read."""
    return formats is None or any(name in str(formats).lower() for name in ("html", "pdf"))
