"""From a file or a dict to a checked config, with every complaint tied to its line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from reportgen.config.schema import Config
from reportgen.config.yaml_text import read_yaml
from reportgen.errors import InputError, Key, suggestion

ConfigInput = str | PathLike[str] | Mapping[str, Any]

_HINTS = {
    "higher_is": " Say whether a higher score is riskier or safer.",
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
    "test": " Write 30% as 0.3.",
    "flag_when": " Put it in quotes.",
}


@dataclass(frozen=True)
class ConfigSource:
    """A config as it was given, before any checking."""

    values: Any
    path: Path | None = None
    lines: dict[Key, int] = field(default_factory=dict)

    @classmethod
    def of(cls, config: ConfigInput) -> "ConfigSource":
        if isinstance(config, Mapping):
            return cls(dict(config))
        values, lines = read_yaml(Path(config))
        return cls(values, Path(config), lines)

    @property
    def folder(self) -> Path:
        """What the config's paths are relative to."""
        return self.path.parent if self.path else Path()

    def checked(self) -> Config:
        try:
            return Config.model_validate(self.values)
        except ValidationError as failure:
            problems = (self._explain(error) for error in failure.errors())
            raise InputError("\n".join(dict.fromkeys(problems))) from None

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Adds the file and line to errors that later stages raise about a setting."""
        try:
            yield
        except InputError as error:
            if not error.key:
                raise
            raise InputError(f"{self._place(error.key)}: {error}") from None

    def _place(self, key: Key) -> str:
        known = (key[:length] for length in range(len(key), -1, -1))
        line = next((self.lines[part] for part in known if part in self.lines), None)
        file = f"{self.path}, line {line}" if self.path else "config"
        name = ".".join(part for part in key if isinstance(part, str))
        return f"{file}: {name}" if name else file

    def _explain(self, error: ErrorDetails) -> str:
        key = self._as_typed(error["loc"])
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            return f"{self._place(key + cause.key)}: {cause}"
        subject = error["loc"][-1] if error["type"] == "missing" else None
        subject = subject or next((part for part in key[::-1] if isinstance(part, str)), "")
        return f"{self._place(key)}: {_in_plain_words(error)}{_HINTS.get(str(subject), '')}"

    def _as_typed(self, location: Key) -> Key:
        """The location without the steps that pydantic adds for unions and short forms."""
        values, key = self.values, []
        for part in location:
            in_list = isinstance(values, list) and isinstance(part, int)
            if in_list or (isinstance(values, dict) and part in values):
                values = values[part]
                key.append(part)
        return tuple(key)


def _in_plain_words(error: ErrorDetails) -> str:
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        return f"`{error['loc'][-1]}` is missing."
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
