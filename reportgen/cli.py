"""The command line."""

import argparse
import logging
import sys
from collections.abc import Sequence

from reportgen.errors import InputError, PdfUnavailable
from reportgen.version import __version__

DONE, FAILED, BAD_INPUT, CHECK_OPEN, INTERRUPTED = 0, 1, 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    log, handler = logging.getLogger("reportgen"), logging.StreamHandler()
    handler.setFormatter(_Plain())
    log.addHandler(handler)
    log.setLevel(logging.WARNING if options.quiet else logging.INFO)
    try:
        return _run(options)
    except InputError as error:
        log.error("%s", error)
        return BAD_INPUT
    except PdfUnavailable as error:
        log.error("%s", error)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        log.removeHandler(handler)


def _run(options: argparse.Namespace) -> int:
    # Imported here, so that --help and --version answer at once.
    from reportgen.pipeline import execute
    from reportgen.sections.checks import verdict
    from reportgen.sections.summary import conclusion
    from reportgen.sections.view import View

    finished = execute(options.config, None, options.output, options.formats)
    view = View(finished.results)
    check_open = finished.results.verdict in ("red", "not assessed")
    lines = []
    if checks := verdict(view):
        lines = [checks.text, *(f"  {status}: {text}" for status, text in checks.lines)]
    if not options.quiet:
        lines = [conclusion(view), *lines, *(f"Wrote {path}" for path in finished.paths)]
        encoding = sys.stdout.encoding or "utf-8"
        print("\n".join(lines).encode(encoding, "replace").decode(encoding))
    elif check_open:
        logging.getLogger("reportgen").warning("%s", "\n".join(lines))
    return CHECK_OPEN if check_open else DONE


class _Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "" if record.levelno == logging.INFO else f"{record.levelname.lower()}: "
        return prefix + record.getMessage()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reportgen",
        description="Validation reports for classification and credit models.",
        epilog=(
            "Exit status: 0 done, 1 unexpected failure, 2 bad config or data, 3 the report is "
            "written and a check is red or not assessed."
        ),
    )
    parser.add_argument("--version", action="version", version=f"reportgen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="write the report that a config describes")
    run.add_argument("config", metavar="CONFIG", help="a YAML file")
    run.add_argument("-o", "--output", metavar="DIR", help="default: out/<config name>")
    run.add_argument(
        "-f", "--formats", metavar="LIST", help="any of html,pdf,xlsx; default: html,pdf"
    )
    run.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
    return parser
