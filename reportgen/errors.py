"""The errors of bad input and of the machine, which get a message and no traceback."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Protocol, TypeVar

T = TypeVar("T")
Key = tuple[str | int, ...]
SECRET_NAME = r"(?i:pass(?!file)|pwd|secret|token|credential|ac(?:cess|count).?key)"
_BEFORE_A_PASSWORD = (
    r"\w:/{1,2}[^\s:/]*:(?!\d+(?![^\s/?'])(?!\S*@))",  # in an address, where it is no port
    r"(?i:password|pwd|secret|token)\w*=",
)
# A thread's stack and a library's code take memory too, and each has an error of its own.
_NO_MEMORY = (
    "can't start new thread|Failed to launch worker thread|failed to map segment"
    "|Cannot allocate memory|Out of memory|bad_alloc"
)
LESS_MEMORY = (
    "Use fewer rows or features, or a larger machine. For a supplied score, "
    "`connect: 'duckdb://'` counts a file in place."
)


def without_passwords(text: str) -> str:
    """Mask any password, as an error may quote a URL that was typed under the wrong key."""
    return re.sub(rf"({'|'.join(_BEFORE_A_PASSWORD)})(?!\$\{{)\S+", r"\1***", text)


class Cause(Protocol):
    """The interface of `Message`, which this module cannot import without a cycle."""

    @property
    def code(self) -> str: ...


class InputError(ValueError):
    """A bad config or bad data. `key` is the place in the config that the message is about.

    `cause` says what is wrong in a way that a report may carry: with no path, name or value.
    `columns` are those of the data that are at fault.
    """

    def __init__(
        self, message: str, key: Key = (), cause: Cause | None = None, columns: Iterable[str] = ()
    ) -> None:
        super().__init__(without_passwords(message))
        self.key, self.cause, self.columns = key, cause, frozenset(columns)
        self.parts = [self]


class Uncountable(InputError):
    """An engine could not count a table whose rows may well be readable."""


def raise_together(errors: Iterable[InputError]) -> None:
    """Raise these errors as one, if there are any, so that all can be fixed at once."""
    if parts := [part for error in errors for part in error.parts]:
        together = InputError(
            "\n".join(map(str, parts)), columns=(c for part in parts for c in part.columns)
        )
        together.parts = parts
        raise together


def gathered(names: Iterable[str], make: Callable[[str], T]) -> dict[str, T]:
    """Return `make(name)` for each name, or raise the errors of all that fail as one."""
    made, errors = {}, []
    for name in names:
        try:
            made[name] = make(name)
        except InputError as error:
            errors.append(error)
    raise_together(errors)
    return made


class MachineError(RuntimeError):
    """The machine lacks something, such as room on its disk. The message says what."""


class PdfUnavailable(MachineError):
    """This machine cannot make a PDF. Every other output has been written."""


@contextmanager
def recognising_lack_of_memory() -> Iterator[None]:
    """Raise a plain MemoryError for any sign of one, so that no handler blames it on a file."""
    try:
        yield
    except Exception as error:
        is_ours = isinstance(error, InputError | MachineError)
        if isinstance(error, MemoryError) or (not is_ours and re.search(_NO_MEMORY, str(error))):
            raise MemoryError from None
        raise


@contextmanager
def explaining_lack_of_memory() -> Iterator[None]:
    try:
        with recognising_lack_of_memory():
            yield
    except MemoryError:
        raise MachineError(f"the run needs more memory than it may use. {LESS_MEMORY}") from None


def quoted(names: Iterable[object], most: int = 12) -> str:
    shown = [f"'{name}'" for name in names]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


def suggestion(name: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the closest choice, or else lists the choices."""
    folded = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(name.casefold(), folded, n=1):
        return f"Did you mean '{folded[close[0]]}'?"
    return f"Choose from {quoted(folded.values(), most=30)}."
