"""The settings that differ between the configs of two runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reportgen.config.fields import label_key
from reportgen.results.history import SettingChange

Key = tuple[str, ...]
ELSEWHERE = {"as_of", "path", "where"}  # settings that the dates and the sources already show
# The settings whose values name columns, and those whose keys do.
NAMING_COLUMNS = {
    *("column", "features", "interactions", "fit_by", "positives", "total"),
    *("id", "exposure", "categorical", "names"),
}
BY_COLUMN = {"where", "in_default", "missing", "bins"}


@dataclass(frozen=True)
class Labels:
    """Words a setting with its datasets and columns under their labels."""

    datasets: dict[str, str]  # by `label_key` of the name, as are the columns
    columns: dict[str, str]

    @classmethod
    def of(cls, before: Any, now: Any) -> "Labels":
        datasets = (
            {name: each["label"] for name, each in config["datasets"].items() if "label" in each}
            for config in (before, now)
        )
        columns = (config["columns"].get("labels", {}) for config in (before, now))
        return cls(_merged(*datasets), _merged(*columns))

    def key(self, key: Key) -> str:
        return ".".join(self._name(key[:depth], name) for depth, name in enumerate(key))

    def brief(self, key: Key, value: Any) -> str | None:
        """Return a setting's value on one line, without its empty parts."""
        if isinstance(value, dict):
            return ", ".join(
                f"{self._name(key, name)}: {self.brief((*key, name), each)}"
                for name, each in value.items()
                if each not in (None, [], {}) and not _is_a_label((*key, name))
            )
        if isinstance(value, list):
            items = "; ".join(str(self.brief(key, each)) for each in value)
            return items if len(value) == 1 else f"[{items}]"
        if value is None:
            return None
        if key == ("checks", "dataset"):
            return self.datasets.get(label_key(value), value)
        return (
            self.columns.get(label_key(str(value)), str(value))
            if _names_columns(key)
            else str(value)
        )

    def _name(self, under: Key, name: str) -> str:
        if under == ("datasets",):
            return self.datasets.get(label_key(name), name)
        return self.columns.get(label_key(name), name) if BY_COLUMN & {*under[-1:]} else name


def _merged(before: dict[str, str], now: dict[str, str]) -> dict[str, str]:
    """A label that has passed to another name is dropped, so that the change of name shows."""
    kept = {name: label for name, label in before.items() if label not in now.values()}
    return {label_key(name): label for name, label in (kept | now).items()}


def _names_columns(key: Key) -> bool:
    if key[0] == "checks":
        return key[-1] in ("by", "label")
    is_by_class = (key[0], *key[2:3]) == ("models", "columns")
    return is_by_class or (key[0] != "report" and key[-1] in NAMING_COLUMNS)


def _is_a_label(key: Key) -> bool:
    of_columns = key in (("columns", "labels"), ("columns", "levels"))
    return of_columns or (key[0], *key[2:]) == ("datasets", "label")


def setting_changes(before: Any, now: Any) -> Iterator[SettingChange]:
    """Yield each setting that differs, other than the labels of datasets and columns."""
    labels = Labels.of(before, now)
    for key, old, new in _differences(before, now):
        was, is_now = labels.brief(key, old), labels.brief(key, new)
        yield SettingChange(key=labels.key(key), before=was, now=is_now)


def _differences(before: Any, now: Any, key: Key = ()) -> Iterator[tuple[Key, Any, Any]]:
    """A check is listed whole, as removed or added."""
    if before == now or (len(key) in (2, 3) and key[-1] in ELSEWHERE and key[0] != "models"):
        return
    if key == ("checks",):
        yield from ((key, each, None) for each in before if each not in now)
        yield from ((key, None, each) for each in now if each not in before)
    elif isinstance(before, dict) and isinstance(now, dict):
        for name in (name for name in before | now if not _is_a_label((*key, name))):
            yield from _differences(before.get(name), now.get(name), (*key, name))
    else:
        yield key, before, now
