"""The configs that might suit some files, from the fullest to the plainest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from reportgen.config.data import Dataset
from reportgen.config.fields import label_key
from reportgen.data.readers import read_file
from reportgen.data.readers.request import Request
from reportgen.errors import InputError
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

    def to_confirm(self) -> list[str]:
        return [
            line
            for p in (self.target, *self.datasets.values(), *self.models.values())
            for line in p.to_confirm
        ]


def starters(paths: list[Path], hints: Hints) -> Iterator[Starter]:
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
