"""Paths and filters that follow the report's date, so that one config serves every month."""

import re
from calendar import monthrange
from datetime import date, timedelta
from typing import Any

from reportgen.errors import InputError, Key

_PLACEHOLDER = re.compile(r"\{as_of(?:\s*([+-])\s*(\d{1,4})([dmy]))?(?::([^}]+))?\}")


def following_as_of(values: Any) -> Any:
    """The config with each `{as_of-1m:%Y-%m}` in its data, output and title filled in."""
    if not isinstance(values, dict):
        return values
    report = values.get("report") if isinstance(values.get("report"), dict) else {}
    as_of = (report or {}).get("as_of")
    filled = {
        key: _filled(values[key], as_of, (key,))
        for key in ("datasets", "target", "output")
        if key in values
    }
    if report and "title" in report:
        filled["report"] = report | {"title": _filled(report["title"], as_of, ("report", "title"))}
    return values | filled


def _filled(value: Any, as_of: Any, key: Key) -> Any:
    if isinstance(value, dict) and len(key) < 6:
        return {name: _filled(each, as_of, (*key, name)) for name, each in value.items()}
    if isinstance(value, list) and len(key) < 6:
        return [_filled(each, as_of, (*key, index)) for index, each in enumerate(value)]
    if not isinstance(value, str) or "{as_of" not in value:
        return value
    try:
        day = date.fromisoformat(str(as_of)[:10])
        text = _PLACEHOLDER.sub(
            lambda found: shifted(
                day, int(found[1] + found[2]) if found[1] else 0, found[3]
            ).strftime(found[4] or "%Y-%m-%d"),
            value,
        )
    except (ValueError, OverflowError):
        message = "this follows the report's date. Give one, as in --set report.as_of=2026-12-31."
        raise InputError(message, key) from None
    if "{as_of" in text:
        raise InputError("write it as {as_of}, {as_of:%Y-%m} or {as_of-12m:%Y-%m}.", key)
    return text


def shifted(day: date, steps: int, unit: str | None) -> date:
    """By days ("d"), years ("y") or months. The last day of a month stays the last."""
    if unit == "d":
        return day + timedelta(steps)
    year, month = divmod(12 * day.year + day.month - 1 + steps * (12 if unit == "y" else 1), 12)
    last = monthrange(year, month + 1)[1]
    return date(
        year,
        month + 1,
        last if day.day == monthrange(day.year, day.month)[1] else min(day.day, last),
    )
