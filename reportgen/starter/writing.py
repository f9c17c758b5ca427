"""Putting the proposals into a commented config, and making sure that it runs."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reportgen.config.data import Dataset
from reportgen.config.fields import label_key
from reportgen.data.readers import read_file
from reportgen.data.readers.request import Request
from reportgen.errors import InputError
from reportgen.pipeline import Job
from reportgen.starter import proposing
from reportgen.starter.columns import Column
from reportgen.starter.proposing import Hints, Proposal

ROLES = {
    "train": "train",
    "dev": "train",
    "val": "validation",
    "test": "test",
    "oot": "test",
    "out": "test",
    "hold": "test",
}


@dataclass(frozen=True)
class Starter:
    target: Proposal
    datasets: dict[str, Proposal]
    models: dict[str, Proposal]
    columns: dict[str, str]
    strata: list[str]  # only suggested
    remarks: list[str]

    @property
    def needs_split(self) -> bool:
        return len(self.datasets) == 1 and any(
            "features" in m.settings for m in self.models.values()
        )

    def settings(self) -> dict[str, Any]:
        blocks = {"datasets": self.datasets, "models": self.models}
        return {
            "target": self.target.settings,
            **{key: {name: p.settings for name, p in each.items()} for key, each in blocks.items()},
            "columns": self.columns,
            "split": {"test": 0.3} if self.needs_split else None,
        }

    def to_confirm(self) -> list[str]:
        return [
            line
            for p in (self.target, *self.datasets.values(), *self.models.values())
            for line in p.to_confirm
        ]


def write_starter(paths: list[Path], hints: Hints, output: Path | None) -> list[str]:
    """Writes the config, and returns what its reader must be told."""
    config = output or Path(f"{paths[0].resolve().name.split('.')[0] or 'report'}.yaml")
    if os.path.lexists(config):
        raise InputError(f"{config} exists, and is left as it is. Name another file with -o.")
    starter = _first_that_runs(list(_starters(paths, hints)))
    try:
        with config.open("x", encoding="utf-8") as file:
            file.write("\n".join(_lines(starter, config)) + "\n")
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


def _starters(paths: list[Path], hints: Hints) -> Iterator[Starter]:
    """From the fullest to the plainest."""
    sources = [read_file(path, Request({}, Dataset())) for path in paths]
    everywhere = set.intersection(*(set(map(label_key, source.columns)) for source in sources))
    columns = [
        Column(name, sources[0]) for name in sources[0].columns if label_key(name) in everywhere
    ]
    if not columns or not sources[0].rows:
        raise InputError(
            f"{paths[0]} has no rows, or no column that all the files share. Check the export."
        )
    outcome = proposing.outcome_column(columns, hints)
    target = proposing.target(outcome, hints)
    sample = next(
        (c for c in columns if len(paths) == 1 and c is not outcome and _is_sample(c)), None
    )
    identifier = next((column for column in columns if column.is_id), None)
    dated = next((column for column in columns if column.date_problem is not None), None)
    rest = [c for c in columns if c not in (outcome, sample, dated) and not c.is_id]
    starter = Starter(
        target=target,
        datasets=dict(_datasets(paths, sample, [source.sheet for source in sources])),
        models={},
        columns={
            key: c.name
            for key, c in (("id", identifier), ("date", dated))
            if c and not (key == "date" and c.date_problem)
        },
        strata=[
            c.name for c in rest if c.labels and not c.holds_numbers and len(c.labels.levels) <= 12
        ][:3],
        remarks=[
            f"To see '{dated.name}' over time, set `date_format` and `columns.date`: "
            f"{dated.date_problem}."
        ]
        if dated and dated.date_problem
        else [],
    )
    for models in _model_choices(rest, outcome, target, hints):
        yield replace(starter, models=models)
        yield replace(starter, models=models, columns={})


def _model_choices(
    columns: list[Column], outcome: Column, target: Proposal, hints: Hints
) -> Iterator[dict[str, Proposal]]:
    assert outcome.labels
    if positive := target.settings.get("positive"):
        is_positive = outcome.labels.places_in([positive]) == 0
        if supplied := proposing.supplied_models(
            columns, is_positive, outcome.labels.codes >= 0, hints
        ):
            yield from (dict(list(supplied.items())[:count]) for count in (len(supplied), 1))
            return
    elif hints.score:
        raise InputError(
            f"'{outcome.name}' has more than two labels. Name the event with --positive."
        )
    text = [c.name for c in columns if c.labels and not c.holds_numbers]
    if not (features := proposing.features(columns) or text):
        raise InputError("no column is a score, or a feature to fit on. Name one with --score.")
    note = (
        f"No score was found, so a model is fitted on up to {proposing.MOST_FEATURES} columns. "
        "Remove any that is not known before the outcome."
    )
    for kind in ["logistic"] * bool(positive) + ["lda", "naive_bayes"]:
        yield {kind: Proposal({"type": kind, "features": features}, [note])}


def _role(name: str) -> str | None:
    return next(
        (
            role
            for start, role in ROLES.items()
            for word in re.findall("[a-z]+", name.lower())
            if word.startswith(start)
        ),
        None,
    )


def _is_sample(column: Column) -> bool:
    roles = [_role(level) for level in (column.labels.levels if column.labels else ())]
    return all(roles) and roles.count("train") == 1 and roles.count("validation") <= 1


def _datasets(
    paths: list[Path], sample: Column | None, sheets: list[str | None]
) -> Iterator[tuple[str, Proposal]]:
    files = [
        {"path": str(path)} | ({"sheet": sheet} if sheet else {})
        for path, sheet in zip(paths, sheets, strict=True)
    ]
    if sample and sample.labels:
        for level in sorted(sample.labels.levels, key=lambda level: _role(level) != "train"):
            yield level, Proposal(files[0] | {"where": {sample.name: level}, "role": _role(level)})
        return
    names = [path.resolve().name.split(".")[0] or "data" for path in paths]
    train = next((index for index, name in enumerate(names) if _role(name) == "train"), 0)
    for index, name in enumerate(names):
        unique = name if names.count(name) == 1 else f"{name}_{index + 1}"
        if len(paths) > 1 and index == train:
            yield (
                unique,
                Proposal(
                    files[index] | {"role": "train"},
                    [f"'{unique}' is proposed as the training data and baseline."],
                ),
            )
        else:
            yield unique, Proposal(files[index])


def _first_that_runs(starters: list[Starter]) -> Starter:
    """If none does, what is wrong with the first is the best that can be said."""
    problems = []
    for starter in starters:
        try:
            Job.of(starter.settings()).compute()
        except InputError as problem:
            problems.append(problem)
        else:
            return starter
    raise InputError(f"no config was written, because it would not run.\n  {problems[0]}")


def _lines(starter: Starter, config: Path) -> Iterator[str]:
    def entry(name: str, proposal: Proposal, indent: str = "  ") -> Iterator[str]:
        settings = dict(proposal.settings)
        if "path" in settings:
            settings["path"] = Path(
                os.path.relpath(settings["path"], config.resolve().parent)
            ).as_posix()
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
