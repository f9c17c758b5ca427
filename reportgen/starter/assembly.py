"""Assembles a starter config from some data files, and checks that it runs."""

from dataclasses import replace
from pathlib import Path

from reportgen.errors import InputError
from reportgen.starter.amount_draft import estimate_models, find_amount
from reportgen.starter.columns import Column, find_column
from reportgen.starter.files import (
    File,
    datasets_by_file,
    datasets_by_label,
    find_sample_column,
    read_files,
    stem,
)
from reportgen.starter.fitted_model import with_a_fitted_model, without_the_feature_at_fault
from reportgen.starter.lifetime_draft import term_structure, with_a_choice_of_horizon, with_any_time
from reportgen.starter.loss_block import with_loss, without_loss
from reportgen.starter.observed_rate import find_observed_rates, holds_the_observed_rate
from reportgen.starter.outcome import Outcome, find_outcome
from reportgen.starter.outcome_labels import has_good_and_bad_labels
from reportgen.starter.proposals import Hints, Proposal, Starter
from reportgen.starter.rating_system import as_one_rating_system
from reportgen.starter.roles import find_roles, ids_and_dates
from reportgen.starter.snapshot_draft import built_outcome, snapshot_roles
from reportgen.starter.snapshot_event import Event, find_event
from reportgen.starter.supplied_models import find_supplied_models, stated_model
from reportgen.starter.trial_run import trial_job

MAX_MODELS = 4
MAX_STRATA, MAX_STRATUM_LEVELS = 3, 12


def propose(paths: list[Path], hints: Hints) -> Starter:
    """Return a starter config for these files that is known to run, or raise `InputError`."""
    files, missing = read_files(paths, hints.names)
    try:
        return _made_to_run(with_loss(_first_draft(files, hints, missing), files[0].columns))
    except InputError as problem:
        if hints.names or not files[0].names:
            raise
        raise InputError(f"{files[0].remarks[0]} --names gives them others.\n  {problem}") from None


def _first_draft(files: list[File], hints: Hints, missing: dict[str, list[str]]) -> Starter:
    """Give each column one job: outcome, sample, role, model or feature, in that order."""
    columns = []
    for column in files[0].columns:
        namesakes = (file.column(column.name) for file in files[1:])
        columns.append(replace(column, in_other_files=tuple(filter(None, namesakes))))
    if len(files) == 1 and not (hints.kind or hints.time) and (event := find_event(columns, hints)):
        return _draft_for_snapshots(files[0], event, hints, missing)
    outcome = find_amount(columns, hints) or find_outcome(columns, hints)
    outcome, by_horizon = with_any_time(outcome, columns, hints)
    score = find_column(columns, hints.score, "--score") if hints.score else None
    columns = [c for c in columns if c not in (*outcome.columns, outcome.frequency, score)]
    left_out = by_horizon | {
        c.name: "not in every file" for c in columns if len(c.in_other_files) < len(files) - 1
    }
    if len(files) == 1 and (sample := find_sample_column(columns)):
        datasets = datasets_by_label(files[0], sample)
        columns.remove(sample)
    else:
        datasets = datasets_by_file(files, outcome.columns[0].name)
    roles, unused = find_roles([c for c in columns if c.name not in left_out], outcome)
    left_out |= unused | find_observed_rates(columns, outcome)
    columns = [c for c in columns if c.name not in [*left_out, *roles.settings.values()]]
    starter = Starter(outcome.proposal, datasets, roles, missing=missing, left_out=left_out)
    return _with_models(starter, columns, score, outcome)


def _draft_for_snapshots(
    file: File, event: Event, hints: Hints, missing: dict[str, list[str]]
) -> Starter:
    score = find_column(file.columns, hints.score, "--score") if hints.score else None
    columns = [column for column in file.columns if column not in (*event.states, score)]
    roles = snapshot_roles(event, columns)
    columns = [column for column in columns if column.name not in roles.settings.values()]
    left_out = ids_and_dates(columns)
    datasets = {stem(file.path): Proposal(file.settings, file.remarks)}
    starter = Starter(event.target, datasets, roles, missing=missing, left_out=left_out)
    columns = [column for column in columns if column.name not in left_out]
    starter = _with_models(starter, columns, score, built_outcome(event, starter))
    starter = as_one_rating_system(starter, [*columns, *filter(None, [score])], event.in_default)
    in_use = {column.name for column in event.columns}
    left_out = {name: why for name, why in starter.left_out.items() if name not in in_use}
    return replace(starter, roll_rates=event.roll_rates, left_out=left_out)


def _with_models(
    starter: Starter, columns: list[Column], score: Column | None, outcome: Outcome
) -> Starter:
    """Add the supplied models, or else one to fit, and suggest some strata."""
    models, merged_pds = _choose_supplied_models(columns, score, outcome)
    if models:
        starter = _with_supplied_models(starter, models, merged_pds, columns)
    else:
        starter = with_a_fitted_model(starter, columns)
    labelled = (c for c in columns if c.numbers is None and c.name not in _in_use(models))
    if "time" in outcome.proposal.settings:  # such a file may also say how each loan ended later
        labelled = (c for c in labelled if not has_good_and_bad_labels(c))
    segments = [c.name for c in labelled if 2 <= len(c.counts) <= MAX_STRATUM_LEVELS]
    return replace(starter, strata=segments[:MAX_STRATA])


def _choose_supplied_models(
    columns: list[Column], score: Column | None, outcome: Outcome
) -> tuple[dict[str, Proposal], dict[str, str]]:
    """Return the model named by `--score`, or else the result of `find_supplied_models`."""
    if "kind" in outcome.proposal.settings:
        return estimate_models(columns, score, outcome), {}
    if "time" in outcome.proposal.settings:
        return term_structure(columns, outcome), {}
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
    return ({}, {}) if outcome.cases is None else find_supplied_models(columns, outcome)


def _with_supplied_models(
    starter: Starter, models: dict[str, Proposal], merged_pds: dict[str, str], columns: list[Column]
) -> Starter:
    """Add the first few models, and list every other column as left out."""
    chosen = with_a_choice_of_horizon(dict(list(models.items())[:MAX_MODELS]), columns)
    unused = "not needed by a supplied model; list any under its `features` to watch them"
    left_out = {
        column.name: f"a score past the first {MAX_MODELS}" if column.name in models else unused
        for column in columns
        if column.name not in _in_use(chosen)
    }
    return replace(starter, models=chosen, left_out=starter.left_out | left_out | merged_pds)


def _in_use(models: dict[str, Proposal]) -> set[str | None]:
    """Return the columns that these supplied models read."""
    every = [model.settings for model in models.values()]
    single = {each.get(key) for each in every for key in ("column", "pool", "ead", "grade")}
    return single.union(*(each.get("columns", {}).values() for each in every))


def _made_to_run(starter: Starter) -> Starter:
    """Run the config, dropping each feature or `loss` block that stops it, until it succeeds."""
    while True:
        try:
            trial_job(starter).compute()
        except InputError as problem:
            simpler = without_the_feature_at_fault(starter, problem) or without_loss(
                starter, problem
            )
            if not simpler:
                message = f"no config was written, because it would not run.\n  {problem}"
                raise InputError(message) from None
            starter = simpler
        else:
            return starter
