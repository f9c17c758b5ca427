"""Validation reports for classification and credit models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reportgen.errors import InputError, MachineError, PdfUnavailable
from reportgen.garbage import uncollected
from reportgen.version import __version__

if TYPE_CHECKING:
    from reportgen.arrays import discrimination
    from reportgen.pipeline import run
    from reportgen.results import Results
    from reportgen.verifying import verify

__all__ = [
    "InputError",
    "MachineError",
    "PdfUnavailable",
    "Results",
    "__version__",
    "discrimination",
    "run",
    "verify",
]

_HOMES = {
    "discrimination": "arrays",
    "run": "pipeline",
    "verify": "verifying",
    "Results": "results",
}


def __getattr__(name: str) -> Any:
    """Import on first use: `discrimination` needs numpy alone, and `--help` nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module 'reportgen' has no attribute '{name}'")
    with uncollected():
        return getattr(import_module(f"reportgen.{_HOMES[name]}"), name)
