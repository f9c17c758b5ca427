"""Putting the proposals into a commented config, and making sure that it runs."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reportgen.config.yaml_text import parse_yaml
from reportgen.errors import InputError
from reportgen.pipeline import Job
from reportgen.starter.choosing import Starter, starters
from reportgen.starter.proposing import Hints, Proposal


def write_starter(paths: list[Path], hints: Hints, output: Path | None) -> list[str]:
    """Writes the config, and returns what its reader must be told."""
    config = output or Path(f"{paths[0].resolve().name.split('.')[0] or 'report'}.yaml")
    if os.path.lexists(config):
        raise InputError(f"{config} exists, and is left as it is. Name another file with -o.")
    starter = _first_that_runs(list(starters(paths, hints)))
    try:
        with config.open("x", encoding="utf-8") as file:
            file.write("\n".join(_lines(starter, config.resolve().parent)) + "\n")
    except OSError as error:
        raise InputError(
            f"cannot write {config}: {error.strerror}. Name another file with -o."
        ) from None
    confirm = [f"  - {line}" for line in starter.to_confirm()]
    return [
        f"Wrote {config}.",
        *(["Confirm these proposals in it:", *confirm] if confirm else []),
        f"Then: reportgen run {config}",
    ]


def _first_that_runs(starters: list[Starter]) -> Starter:
    """If none does, what is wrong with the first is the best that can be said."""
    problems = []
    for starter in starters:
        try:
            Job.of(parse_yaml("\n".join(_lines(starter, Path())), "config")[0]).compute()
        except InputError as problem:
            problems.append(problem)
        else:
            return starter
    raise InputError(f"no config was written, because it would not run.\n  {problems[0]}")


def _lines(starter: Starter, folder: Path) -> Iterator[str]:
    def entry(name: str, proposal: Proposal, indent: str = "  ") -> Iterator[str]:
        settings = dict(proposal.settings)
        if "path" in settings:
            settings["path"] = Path(os.path.relpath(settings["path"], folder)).as_posix()
        yield from (f"{indent}# CONFIRM: {' '.join(line.split())}" for line in proposal.to_confirm)
        yield f"{indent}{_flow(name)}: {_flow(settings)}"

    yield (
        "# A starter config. Read each CONFIRM line: the data can suggest these, and only you "
        "know them."
    )
    yield from ["", "report:", "  title: Model validation report", "  # as_of: 2026-12-31", ""]
    yield from entry("target", starter.target, "")
    yield "\ndatasets:"
    for name, proposal in starter.datasets.items():
        yield from entry(name, proposal)
    if starter.needs_split:
        yield "split: {test: 0.3}  # fit on 70% of the rows, and judge on the rest"
    if starter.columns:
        yield f"\ncolumns: {_flow(starter.columns)}"
    yield from (f"# {' '.join(remark.split())}" for remark in starter.remarks)
    yield "\nmodels:  # the first is under validation; any others are its challengers"
    for name, proposal in starter.models.items():
        yield from entry(name, proposal)
    yield "\n# Uncomment what you need."
    if starter.strata:
        yield f"# strata: {_flow(starter.strata)}"
    if "positive" in starter.target.settings:
        yield "# thresholds: [{flag_rate: 0.1}]  # or the cutoff that you decide by"
        yield "# checks:  # your own limits. A red one ends the run with exit status 3"
        yield "#   - {metric: gini, amber: 0.5, red: 0.4}"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    text = str(value)
    return (
        text
        if re.fullmatch(r"[\w./][\w./-]*", text)
        else json.dumps(text, ensure_ascii=not text.isprintable())
    )
