"""The text of a starter config: YAML, with comments that say what to confirm."""

import json
import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reportgen.starter.proposals import Proposal, Starter

WIDTH = 100
TESTS = {"kind": "t_test_p", "time": "z_test_p"}  # by the key that marks such a target


def config_text(starter: Starter, folder: Path) -> str:
    """Return the config, with its paths relative to the folder that it will be saved in."""
    return "\n".join(_lines(starter, folder)) + "\n"


def _lines(starter: Starter, folder: Path) -> Iterator[str]:
    yield "# A starter config. Read each CONFIRM line: the data can only suggest these settings."
    yield from ["", "report:", "  title: Model validation report", "  # as_of: 2026-12-31", ""]
    yield from _block("target", starter.target)
    yield "\ndatasets:"
    for name, dataset in starter.datasets.items():
        path = Path(os.path.relpath(dataset.settings["path"], folder)).as_posix()
        yield from _block(name, Proposal(dataset.settings | {"path": path}, dataset.to_confirm), 1)
    if starter.needs_split:
        yield "split: {test: 0.3}  # fit on 70% of the rows, and judge on the rest"
    if (columns := starter.columns).settings or columns.to_confirm:
        yield ""
        yield from _block("columns", columns)
    yield "\nmodels:  # the first is under validation; any others are its challengers"
    for name, model in starter.models.items():
        yield from _block(name, model, 1)
    for name, block in {"roll_rates": starter.roll_rates, "loss": starter.loss}.items():
        if block.settings or block.to_confirm:
            yield ""
            yield from _block(name, block)
    if starter.left_out:
        yield "\n# Columns left out"
        for line in starter.reasons_for_leaving_out():
            yield from _comment(f"- {line}", "")
    yield "\n# Uncomment what you need."
    if starter.strata:
        yield f"# strata: {_inline(starter.strata)}"
    if "classes" in (target := starter.target.settings):
        return
    if test := next((TESTS[key] for key in TESTS if key in target), None):
        check = f"{{metric: {test}, amber: 0.05, red: 0.01}}"
    else:
        check = "{metric: gini, amber: 0.5, red: 0.4}"
        yield "# thresholds: [{flag_rate: 0.1}]  # or the cutoff that you decide by"
    yield "# checks:  # your own limits. A red one ends the run with exit status 3"
    yield f"#   - {check}"


def _block(name: str, proposal: Proposal, depth: int = 0) -> Iterator[str]:
    for line in proposal.to_confirm:
        yield from _comment(f"CONFIRM: {line}", "  " * depth)
    for line in proposal.to_decide:
        yield from _comment(f"CONFIRM, as it can turn the verdict: {line}", "  " * depth)
    if proposal.settings:
        yield from _setting(name, proposal.settings, "  " * depth)


def _setting(key: str, value: Any, indent: str) -> Iterator[str]:
    """Yield a setting on one line if it fits, and otherwise with a line for each item."""
    line = f"{indent}{_inline(key)}: {_inline(value)}"
    if len(line) <= WIDTH or not isinstance(value, dict | list):
        yield line
        return
    yield f"{indent}{_inline(key)}:"
    if isinstance(value, list):
        yield from (f"{indent}  - {_inline(each)}" for each in value)
    else:
        for part, each in value.items():
            yield from _setting(part, each, f"{indent}  ")


def _comment(text: str, indent: str) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(
        printable, WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}#   "
    )


def _inline(value: Any) -> str:
    """Return a value as YAML on one line.

    yaml.safe_dump would quote labels such as Yes and 1, which our loader reads as typed.
    """
    if isinstance(value, dict):
        items = (f"{_inline(key)}: {_inline(each)}" for key, each in value.items())
        return "{" + ", ".join(items) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    text = str(value)
    is_plain = re.fullmatch(r"-?[\w./][\w./+-]*", text) and text.lower() != "null"
    return text if is_plain else json.dumps(text, ensure_ascii=not text.isprintable())
