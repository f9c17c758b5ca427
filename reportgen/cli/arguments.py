"""The commands' arguments, and their help."""

import argparse
from datetime import date
from pathlib import Path

from reportgen.cli import commands
from reportgen.version import __version__


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="reportgen",
        description="Validation reports for classification and credit models.",
        epilog="Exit status: 0 done; 1 unexpected failure; 2 bad config or data; "
        "3 the report is written, and a check is red or not assessed (verify: a mismatch).",
    )
    top.add_argument("--version", action="version", version=f"reportgen {__version__}")
    top.set_defaults(quiet=False)
    named = top.add_subparsers(metavar="COMMAND", required=True)

    init = named.add_parser("init", help="look at data files and write a starter config")
    init.set_defaults(command=commands.init)
    init.add_argument("data", metavar="DATA", type=Path, nargs="+")
    init.add_argument("--target", metavar="COLUMN", help="the result")
    init.add_argument(
        "--positive", metavar="LABEL", action="append", default=[], help="a label for the event"
    )
    init.add_argument("--total", metavar="COLUMN", help="all cases, if --target counts defaults")
    init.add_argument("--score", metavar="COLUMN", help="the probability, score, grade or estimate")
    init.add_argument(
        "--kind", choices=["lgd", "ccf", "ead", "other"], help="what --target is, if an amount"
    )
    init.add_argument("--time", metavar="COLUMN", help="the time to default, for a lifetime PD")
    init.add_argument(
        "--names",
        metavar="LIST",
        type=lambda names: [name.strip() for name in names.split(",")],
        default=[],
        help="the columns of a file with no header, as in income,age,default",
    )
    init.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: <data name>.yaml")

    run = named.add_parser("run", help="write the report that a config describes")
    run.set_defaults(command=commands.run)
    run.add_argument("configs", metavar="CONFIG", type=Path, nargs="+", help="a YAML file")
    run.add_argument(
        "-o", "--output", metavar="DIR",
        help="default: out/<config name>. With several configs, each gets a folder in DIR",
    )  # fmt: skip
    run.add_argument(
        "-f", "--formats", metavar="LIST", help="of html,pdf,docx,xlsx; default: html,pdf"
    )
    run.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="override a setting"
    )
    run.add_argument("--dry-run", action="store_true", help="check config and data; write nothing")
    run.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
    run.add_argument(
        "--jobs", metavar="N", type=_at_least_one, help="configs run at once; default: the cores"
    )

    inventory = named.add_parser("inventory", help="list the models of finished runs, worst first")
    inventory.set_defaults(command=commands.inventory)
    inventory.add_argument(
        "folders", metavar="DIR", type=Path, nargs="+", help="a run, or a folder of runs"
    )
    inventory.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=Path,
        default=Path("out", "inventory"),
        help="default: out/inventory",
    )
    inventory.add_argument(
        "-f", "--formats", metavar="LIST", help="of html,pdf,xlsx; default: html,pdf"
    )
    inventory.add_argument(
        "--as-of",
        metavar="DATE",
        type=_day,
        default=date.today(),
        help="for what is overdue; default: today",
    )

    render = named.add_parser("render", help="write a run's documents again, without the data")
    render.set_defaults(command=commands.render)
    render.add_argument("folder", metavar="DIR")
    render.add_argument("-f", "--formats", metavar="LIST", help="default: those that it had")

    verify = named.add_parser("verify", help="recompute a run, and say whether it still holds")
    verify.set_defaults(command=commands.verify)
    verify.add_argument("folder", metavar="DIR")
    verify.add_argument("--config-folder", metavar="DIR", help="if the output has moved alone")

    compare = named.add_parser("compare", help="say what changed between two runs")
    compare.set_defaults(command=commands.compare)
    compare.add_argument("before", metavar="DIR")
    compare.add_argument("now", metavar="DIR")

    schema = named.add_parser("schema", help="print the config's JSON Schema, for editors")
    schema.set_defaults(command=commands.schema)
    schema.add_argument("--results", action="store_true", help="that of results.json instead")
    return top


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of 1 or more")
    return int(text)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a date such as 2026-12-31") from None
