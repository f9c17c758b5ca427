"""How a command ends: with an exit status and some lines, and no traceback for a known error."""

import argparse
import logging

from reportgen.errors import InputError, MachineError, explaining_lack_of_memory

DONE, FAILED, BAD_INPUT, ATTENTION, INTERRUPTED = 0, 1, 2, 3, 130
CommandResult = tuple[int, list[str]]  # the exit status, and the lines for stdout
log = logging.getLogger("reportgen")


def run_command(options: argparse.Namespace) -> CommandResult:
    try:
        with explaining_lack_of_memory():
            result: CommandResult = options.command(options)
    except (InputError, MachineError) as error:
        log.error("%s", error)
        return BAD_INPUT if isinstance(error, InputError) else FAILED, []
    except KeyboardInterrupt:
        return INTERRUPTED, []
    return result
