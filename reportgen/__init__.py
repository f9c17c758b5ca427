"""Validation reports for classification and credit models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reportgen.errors import InputError, MachineError, PdfUnavailable
from reportgen.version import __version__

if TYPE_CHECKING:
    from reportgen.arrays import discrimination
    from reportgen.results import Results
    from reportgen.running import run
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

_MODULES = {
    "discrimination": "arrays",
    "run": "running",
    "verify": "verifying",
    "Results": "registry",
}


def __getattr__(name: str) -> Any:
    """Import a public name on first use, so that `discrimination` loads only numpy."""
    if name not in _MODULES:
        raise AttributeError(f"module 'reportgen' has no attribute '{name}'")
    return getattr(import_module(f"reportgen.{_MODULES[name]}"), name)
