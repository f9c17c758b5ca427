"""What each command does, given its parsed arguments."""

import argparse
import json
import logging
from dataclasses import fields
from pathlib import Path

from reportgen.cli.exit_status import ATTENTION, DONE, CommandResult
from reportgen.interrupts import interruptible
from reportgen.machine import gc_paused

MAX_LISTED = 200
log = logging.getLogger("reportgen")


def run(options: argparse.Namespace) -> CommandResult:
    from reportgen.render.drawer import early_drawer
    from reportgen.running import is_first_run, may_have_charts

    is_first, is_alone = is_first_run(), len(options.configs) == 1
    will_draw = is_alone and not options.dry_run and may_have_charts(options.formats)
    with early_drawer(is_first and will_draw) as drawer:
        with interruptible(), gc_paused(keeping=is_first):
            from reportgen.config.yaml_text import read_setting
            from reportgen.pipeline import Job
            from reportgen.sections import briefing

        overrides = dict(map(read_setting, options.set))
        if not is_alone:
            from reportgen.cli.several import run_several

            return run_several(options, overrides)
        with interruptible():
            job = Job.of(options.configs[0], None, options.output, options.formats, overrides)
        results = job.compute()
        if options.dry_run:
            return DONE, briefing.plan(results, job.output)
        with gc_paused(keeping=is_first):  # the process is about to end
            results, paths = job.write(results, drawer)
    needs_attention = results.verdict in ("red", "not assessed")
    headline = briefing.headline(results) if needs_attention or not options.quiet else []
    if needs_attention and options.quiet:
        log.warning("%s", "\n".join(headline))
    lines = [*headline, *(f"Wrote {p}" for p in paths)]
    return ATTENTION if needs_attention else DONE, lines


@gc_paused()
def inventory(options: argparse.Namespace) -> CommandResult:
    from reportgen.inventory.writing import write_inventory

    paths = write_inventory(options.folders, options.output, options.formats, options.as_of)
    return DONE, [f"Wrote {path}" for path in paths]


def init(options: argparse.Namespace) -> CommandResult:
    from reportgen.starter.proposals import Hints
    from reportgen.starter.writing import write_starter

    log.setLevel(logging.WARNING)  # hides the steps of its trial runs
    hints = Hints(**{each.name: getattr(options, each.name) for each in fields(Hints)})
    return DONE, write_starter(options.data, hints, options.output)


def verify(options: argparse.Namespace) -> CommandResult:
    from reportgen.store.output import Manifest
    from reportgen.verifying import examine

    found = examine(options.folder, None, options.config_folder)
    notes = [f"For information: {note}" for note in found.information]
    if not (differences := found.mismatches):
        has_manifest = Manifest.of(Path(options.folder))
        checked = "inputs, figures and files" if has_manifest else "inputs and figures"
        return DONE, [f"{options.folder} holds: its {checked} are as recorded.", *notes]
    listed = differences[:MAX_LISTED]
    if len(differences) > MAX_LISTED:
        listed.append(f"and {len(differences) - MAX_LISTED:,} more.")
    return ATTENTION, [f"{options.folder} does not hold.", *listed, *notes]


@gc_paused()
def render(options: argparse.Namespace) -> CommandResult:
    from reportgen.audit import render_again

    return DONE, [f"Wrote {path}" for path in render_again(options.folder, options.formats)]


def compare(options: argparse.Namespace) -> CommandResult:
    from reportgen.audit import compare

    return DONE, compare(options.before, options.now)


def schema(options: argparse.Namespace) -> CommandResult:
    from reportgen.registry import Config, Results

    described = Results if options.results else Config
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return DONE, [json.dumps(dialect | described.model_json_schema(), indent=2)]
