"""Putting a starter config together from some files, and making sure that it runs."""

from dataclasses import replace
from pathlib import Path

from reportgen.errors import InputError
from reportgen.starter.columns import Column, named
from reportgen.starter.files import (
    File,
    datasets_by_file,
    datasets_by_label,
    read_files,
    sample_column,
)
from reportgen.starter.fitted import with_a_fitted_model, without_the_feature_at_fault
from reportgen.starter.observed import holds_the_observed_rate, observed_rates
from reportgen.starter.outcome import Outcome, find_outcome
from reportgen.starter.proposals import Hints, Proposal, Starter
from reportgen.starter.roles import find_roles
from reportgen.starter.supplied import stated_model, supplied_models
from reportgen.starter.trial import job_of

MOST_MODELS = 4
MOST_STRATA, MOST_IN_A_STRATUM = 3, 12


def propose(paths: list[Path], hints: Hints) -> Starter:
    files, missing = read_files(paths, hints.names)
    try:
        return _that_runs(_starter(files, hints, missing))
    except InputError as problem:
        if hints.names or not files[0].names:
            raise
        raise InputError(f"{files[0].remarks[0]} --names gives them others.\n  {problem}") from None


def _starter(files: list[File], hints: Hints, missing: dict[str, list[str]]) -> Starter:
    columns = [
        replace(column, elsewhere=tuple(filter(None, (f.column(column.name) for f in files[1:]))))
        for column in files[0].columns
    ]
    outcome = find_outcome(columns, hints)
    score = named(columns, hints.score, "--score") if hints.score else None
    columns = [c for c in columns if c not in (*outcome.columns, outcome.frequency, score)]
    left_out = {c.name: "not in every file" for c in columns if len(c.elsewhere) < len(files) - 1}
    if len(files) == 1 and (sample := sample_column(columns)):
        datasets = datasets_by_label(files[0], sample)
        columns.remove(sample)
    else:
        datasets = datasets_by_file(files, outcome.columns[0].name)
    roles, unused = find_roles([c for c in columns if c.name not in left_out], outcome)
    left_out |= unused | observed_rates(columns, outcome)
    columns = [c for c in columns if c.name not in [*left_out, *roles.settings.values()]]
    starter = Starter(outcome.proposal, datasets, roles, missing=missing, left_out=left_out)
    models, merged = _supplied(columns, score, outcome)
    if models:
        starter = _with_supplied_models(starter, models, merged, columns)
    else:
        starter = with_a_fitted_model(starter, columns)
    segments = [
        column.name
        for column in columns
        if column.numbers is None
        and 2 <= len(column.counts) <= MOST_IN_A_STRATUM
        and column.name not in models
    ]
    return replace(starter, strata=segments[:MOST_STRATA])


def _supplied(
    columns: list[Column], score: Column | None, outcome: Outcome
) -> tuple[dict[str, Proposal], dict[str, str]]:
    if outcome.cases is None and score:
        raise InputError(
            f"'{outcome.columns[0].name}' has more than two labels. Name the event with --positive."
        )
    if score and holds_the_observed_rate(score, outcome):
        raise InputError(
            f"--score: '{score.name}' holds the observed default rate, so it would pass every "
            "test by construction. Name a forecast."
        )
    if score:
        return {score.name: stated_model(score, outcome)}, {}
    return ({}, {}) if outcome.cases is None else supplied_models(columns, outcome)


def _with_supplied_models(
    starter: Starter, models: dict[str, Proposal], merged: dict[str, str], columns: list[Column]
) -> Starter:
    chosen = dict(list(models.items())[:MOST_MODELS])
    unused = "not needed by a supplied model; list any under its `features` to watch them"
    left_out = {
        column.name: f"a score past the first {MOST_MODELS}" if column.name in models else unused
        for column in columns
        if column.name not in chosen
    }
    return replace(starter, models=chosen, left_out=starter.left_out | left_out | merged)


def _that_runs(starter: Starter) -> Starter:
    while True:
        try:
            job_of(starter).compute()
        except InputError as problem:
            if not (plainer := without_the_feature_at_fault(starter, problem)):
                message = f"no config was written, because it would not run.\n  {problem}"
                raise InputError(message) from None
            starter = plainer
        else:
            return starter
