"""The command line. Each command imports what it needs, so that --help answers at once."""

import argparse
import json
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from reportgen.errors import InputError, PdfUnavailable
from reportgen.progress import reporting
from reportgen.version import __version__

DONE, FAILED, BAD_INPUT, ATTENTION, INTERRUPTED = 0, 1, 2, 3, 130
Outcome = tuple[int, list[str]]  # the exit status, and the lines for stdout


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    with reporting(options.quiet) as log:
        try:
            outcome: Outcome = options.command(options)
        except (InputError, PdfUnavailable) as error:
            log.error("%s", error)
            return BAD_INPUT if isinstance(error, InputError) else FAILED
        except KeyboardInterrupt:
            return INTERRUPTED
    status, lines = outcome
    if lines and not options.quiet and sys.stdout:
        encoding = sys.stdout.encoding or "utf-8"
        print("\n".join(lines).encode(encoding, "replace").decode(encoding))
    return status


def _run(options: argparse.Namespace) -> Outcome:
    from reportgen.config.yaml_text import read_setting
    from reportgen.pipeline import Job
    from reportgen.sections import briefing

    overrides = dict(map(read_setting, options.set))
    job = Job.of(options.config, None, options.output, options.formats, overrides)
    results = job.compute()
    if options.dry_run:
        return DONE, briefing.plan(results, job.output)
    paths = job.write(results)
    needs_attention = results.verdict in ("red", "not assessed")
    if needs_attention and options.quiet:
        logging.getLogger("reportgen").warning("%s", "\n".join(briefing.checks(results)))
    lines = [*briefing.headline(results), *briefing.checks(results), *(f"Wrote {p}" for p in paths)]
    return ATTENTION if needs_attention else DONE, lines


def _init(options: argparse.Namespace) -> Outcome:
    from reportgen.starter.proposing import Hints
    from reportgen.starter.writing import write_starter

    logging.getLogger("reportgen").setLevel(logging.WARNING)  # its trial runs are not news
    hints = Hints(options.target, options.positive, options.score)
    return DONE, write_starter(options.data, hints, options.output)


def _schema(options: argparse.Namespace) -> Outcome:
    from reportgen.config.schema import Config

    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema"
    } | Config.model_json_schema()
    return DONE, [json.dumps(schema, indent=2)]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reportgen",
        description="Validation reports for classification and credit models.",
        epilog="Exit status: 0 done; 1 unexpected failure; 2 bad config or data; "
        "3 the report is written, and a check is red or not assessed.",
    )
    parser.add_argument("--version", action="version", version=f"reportgen {__version__}")
    parser.set_defaults(quiet=False)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    init = commands.add_parser("init", help="look at data files and write a starter config")
    init.set_defaults(command=_init)
    init.add_argument("data", metavar="DATA", type=Path, nargs="+")
    init.add_argument("--target", metavar="COLUMN", help="the outcome")
    init.add_argument("--positive", metavar="LABEL", help="the outcome's label for the event")
    init.add_argument("--score", metavar="COLUMN", help="the probability, score or grade")
    init.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: <data name>.yaml")

    run = commands.add_parser("run", help="write the report that a config describes")
    run.set_defaults(command=_run)
    run.add_argument("config", metavar="CONFIG", help="a YAML file")
    run.add_argument("-o", "--output", metavar="DIR", help="default: out/<config name>")
    run.add_argument("-f", "--formats", metavar="LIST", help="of html,pdf,xlsx; default: html,pdf")
    run.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="override a setting"
    )
    run.add_argument("--dry-run", action="store_true", help="check config and data; write nothing")
    run.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")

    schema = commands.add_parser("schema", help="print the config's JSON Schema, for editors")
    schema.set_defaults(command=_schema)
    return parser
