"""Reads a config from a file or a dict, validates it, and ties each error to its line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from reportgen.config.fields import UnknownKey
from reportgen.config.overrides import overridden
from reportgen.config.placeholders import with_placeholders_filled
from reportgen.config.rules import broken_rules, is_side_effect
from reportgen.config.schema import Config
from reportgen.config.yaml_text import read_yaml
from reportgen.errors import InputError, Key, raise_together, suggestion

ConfigInput = str | PathLike[str] | Mapping[str, Any]
ConfigRule = Callable[[Config], Iterable[InputError]]
MAX_ATTEMPTS, MAX_LISTED = 4, 50
TOP: Key = ("",)  # the config as a whole

_HINTS = {
    "higher_is": " Say whether a higher score is riskier or safer.",
    "closed": " Say left if a range holds its `from`, or right if it holds its `to`.",
    "kind": " Say frequency if a row stands for that many cases, or sampling for 1 / keep rate.",
    "weight": " For example: {column: w, kind: frequency}.",
    "target": " For example: {column: status, positive: bad}.",
    "datasets": " For example: {loans: {path: loans.csv}}.",
    "models": " For example: {pd: {type: probability, column: pd}}.",
    "interactions": " For example: [[balance, student]].",
    "checks": " Start each check with a dash, as in `- {metric: gini, red: 0.4}`.",
    "grades": " List them safest first, with PDs from 0 to 1 if they have any.",
    "odds": " Write 50:1 as 50.",
    "accent": " Put it in quotes, as '#14456e': a bare # starts a comment.",
    "decimal": " Put it in quotes.",
    "query": " Give one SELECT, as text.",
    "path": " Put one that holds braces in quotes.",
    "test": " Write 30% as 0.3.",
    "flag_when": " Put it in quotes.",
}


@dataclass(frozen=True)
class ConfigSource:
    """A config as it was given, before validation."""

    values: Any
    path: Path | None = None
    folder: Path = Path()  # what the config's paths are relative to
    lines: dict[Key, int] = field(default_factory=dict)
    changed: tuple[Key, ...] = ()  # the overridden settings, which have no line in the file

    @classmethod
    def of(cls, config: ConfigInput) -> "ConfigSource":
        if isinstance(config, Mapping):
            return cls(dict(config))
        values, lines = read_yaml(Path(config))
        return cls(values, Path(config), Path(config).parent, lines)

    def overridden(self, settings: Mapping[str, Any]) -> "ConfigSource":
        """Return a copy with these dotted keys set, and its `{as_of}` placeholders filled in."""
        values, changed = self.values, list(self.changed)
        for dotted, value in settings.items() if isinstance(values, dict) else ():
            values, key = overridden(values, dotted, value)
            changed.append(key)
        source = replace(self, values=values, changed=tuple(changed))
        with source.locating_errors():
            return replace(source, values=with_placeholders_filled(values))

    def checked(
        self,
        schema: type[Config],
        *more_rules: ConfigRule,
        complete: Callable[[Config, Path], Config] = lambda config, _: config,
    ) -> Config:
        """Return the validated config, or raise one error that lists every problem.

        Each setting is validated by itself first, and then against the rules that relate it to
        others. In between, `complete` adds what the rules need from the config's folder.
        """
        problems: list[InputError] = []
        values, dropped = self.values, set[Key]()
        for _ in range(MAX_ATTEMPTS):
            try:
                config = schema.model_validate(values)
            except ValidationError as failure:
                problems = problems or self._explained(failure.errors())
                # Drop the invalid settings, so that the rest can still be held to the rules.
                for error in failure.errors():
                    if key := _enclosing_setting(self._key_in_file(error["loc"])):
                        values = _without(values, key)
                        dropped |= {key, _corrected(key, error)}
            else:
                try:
                    config = complete(config, self.folder)
                except InputError as problem:
                    problems.append(problem)
                    break
                broken = (p for rule in (broken_rules, *more_rules) for p in rule(config))
                problems += [p for p in broken if not any(is_side_effect(p, k) for k in dropped)]
                break
        with self.locating_errors():
            raise_together(problems)
        return config

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Add the file and line to any error that is about a setting."""
        try:
            yield
        except InputError as error:
            parts = sorted(error.parts, key=lambda part: self._line(part.key) or 0)
            placed = (f"{self._place(p.key)}: {p}" if p.key else str(p) for p in parts)
            lines = list(dict.fromkeys(placed))
            if len(lines) > MAX_LISTED:
                lines[MAX_LISTED:] = [f"and {len(lines) - MAX_LISTED:,} more."]
            raise InputError("\n".join(lines), columns=error.columns) from None

    def _line(self, key: Key) -> int | None:
        """Return the line of a key or, if it is not in the file, of the nearest block around it."""
        known = (key[:length] for length in range(len(key), -1, -1))
        return next((self.lines[part] for part in known if part in self.lines), None)

    def _place(self, key: Key) -> str:
        file = f"{self.path}, line {self._line(key)}" if self.path else "config"
        for each in self.changed:
            if key[: len(each)] == each or (key == each[: len(key)] and key not in self.lines):
                file = "override"
        name = ".".join(part for part in key if isinstance(part, str) and part)
        return f"{file}: {name}" if name else file

    def _explained(self, errors: list[ErrorDetails]) -> list[InputError]:
        errors = errors[: 4 * MAX_LISTED]
        # A misspelt key also leaves the right one missing, which is not worth a second message.
        meant = {_corrected(e["loc"], e) for e in errors if isinstance(e["input"], UnknownKey)}
        return [self._explain(e) for e in errors if e["type"] != "missing" or e["loc"] not in meant]

    def _explain(self, error: ErrorDetails) -> InputError:
        key = self._key_in_file(error["loc"]) or TOP
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            return InputError(str(cause), key + cause.key)
        subject = error["loc"][-1] if error["type"] == "missing" else None
        subject = subject or next((part for part in key[::-1] if isinstance(part, str)), "")
        return InputError(f"{_in_plain_words(error)}{_HINTS.get(str(subject), '')}", key)

    def _key_in_file(self, location: Key) -> Key:
        """Return pydantic's location without the steps that it adds for unions and short forms."""
        values, key = self.values, []
        for part in location:
            in_list = isinstance(values, list) and isinstance(part, int) and part < len(values)
            if in_list or (isinstance(values, dict) and part in values):
                values = values[part]
                key.append(part)
        return tuple(key)


def _corrected(key: Key, error: ErrorDetails) -> Key:
    """Return the key that was probably meant, if the error is about a misspelt key."""
    choices = error["input"].choices if isinstance(error["input"], UnknownKey) else []
    meant = get_close_matches(str(key[-1]), choices, 1)
    return (*key[:-1], *meant) if meant else key


def _enclosing_setting(key: Key) -> Key:
    """Return the key itself or, for an entry of a list, the key of the list."""
    return _enclosing_setting(key[:-1]) if key and not isinstance(key[-1], str) else key


def _without(values: Any, key: Key) -> Any:
    """Return a copy of the config's values that lacks this setting."""
    copy = values.copy()
    with suppress(KeyError):  # it has gone already, with a block that held it
        if len(key) == 1:
            del copy[key[0]]
        else:
            copy[key[0]] = _without(copy[key[0]], key[1:])
    return copy


def _in_plain_words(error: ErrorDetails) -> str:
    """Return one of pydantic's errors in words that the config's author can act on."""
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        return f"`{error['loc'][-1]}` is missing."
    if isinstance(given, UnknownKey):
        return f"this key is unknown. {suggestion(str(error['loc'][-1]), given.choices)}"
    if kind in ("too_long", "string_too_long"):
        return f"this is too long. The limit is {context['max_length']:,}."
    if kind == "literal_error" and isinstance(given, str) and given:
        choices = re.findall("'(.*?)'", context["expected"])
        return f"found '{given[:60]}'. {suggestion(given, choices)}"
    if kind == "union_tag_not_found":
        return "`type` is missing. Add one, such as `type: probability` or `type: logistic`."
    if kind == "union_tag_invalid":
        types = context["expected_tags"].replace("'", "").split(", ")
        return f"'{context['tag']}' is not a type of model. {suggestion(context['tag'], types)}"
    if given is None or given == "":
        return "the value is empty. Give one, or remove the key."
    wanted = error["msg"].replace("Input should", "it should").split(", unable to")[0]
    if kind in ("model_type", "dict_type", "model_attributes_type"):
        wanted = "it should be a block of `key: value` settings"
    elif kind == "too_short":
        wanted = f"it should hold at least {context['min_length']}"
    found = {"dict": "a block", "list": "a list"}.get(type(given).__name__, f"'{str(given)[:60]}'")
    return f"found {found}, but {wanted[0].lower()}{wanted[1:]}."
