"""The failures that are the input's or the machine's, and so get a message and no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

Key = tuple[str | int, ...]


class InputError(ValueError):
    """A bad config or bad data. `key` is the place in the config that the message is about."""

    def __init__(self, message: str, key: Key = ()) -> None:
        super().__init__(message)
        self.key = key


class PdfUnavailable(RuntimeError):
    """This machine cannot make a PDF. Every other output has been written."""


def quoted(names: Iterable[object], most: int = 12) -> str:
    shown = [f"'{name}'" for name in names]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


def suggestion(name: str, choices: Iterable[str]) -> str:
    folded = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(name.casefold(), folded, n=1):
        return f"Did you mean '{folded[close[0]]}'?"
    return f"Choose from {quoted(folded.values(), most=30)}."
