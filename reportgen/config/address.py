"""A dataset's `connect`: which engine, and where. No message here repeats what was typed."""

import os
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from reportgen.errors import SECRET_NAME, InputError

Kind = Literal["postgres", "duckdb", "spark"]
_KINDS: dict[str, Kind] = {
    "postgres": "postgres",
    "postgresql": "postgres",
    "duckdb": "duckdb",
    "spark": "spark",
    "pyspark": "spark",
}
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_URL = re.compile(
    r"(?P<scheme>[\w+]+)://(?P<place>(?:(?P<user>[^:@/?]*)(?::(?P<password>[^/?]*))?@)?"
    r"(?P<host>\[[^]]*]|[^:/?]*)(?::(?P<port>[^/?]*))?(?:/(?P<database>[^?]*))?)"
    r"(?:\?(?P<options>[\w.-]+=.*))?"
)
_FORMS = "Write postgresql://user@host:5432/database, duckdb://, duckdb://file.duckdb or spark://."


@dataclass(frozen=True, repr=False)
class Address:
    kind: Kind
    file: str  # of a DuckDB database
    settings: dict[str, str]  # for the engine's driver

    @classmethod
    def of(cls, connect: str) -> "Address":
        """With each ${NAME} taken from the environment: the whole address, or any part."""
        whole = _VARIABLE.fullmatch(connect)
        kind, parts = _parsed(_variable(whole).strip() if whole else connect)

        def filled(text: str) -> str:
            return unquote(text) if whole else _VARIABLE.sub(_variable, unquote(text))

        settings = _options(parts)
        if kind == "postgres":
            names = {"user": "user", "password": "password", "port": "port", "dbname": "database"}
            given = {name: parts[part] for name, part in names.items()}
            settings |= {
                k: v for k, v in (given | {"host": parts["host"].strip("[]")}).items() if v
            }
        file = filled(parts["place"]) if kind == "duckdb" else ""
        return cls(kind, file, {name: filled(value) for name, value in settings.items()})

    @property
    def secrets(self) -> list[str]:
        found = [value for name, value in self.settings.items() if re.search(SECRET_NAME, name)]
        return list(filter(None, [*found, os.environ.get("PGPASSWORD")]))


def checked_address(connect: str) -> str:
    """A config is attached to its report and kept in its history, so it holds no password."""
    if _VARIABLE.fullmatch(connect):
        return connect
    _, parts = _parsed(connect)
    secrets = [value for name, value in _options(parts).items() if re.search(SECRET_NAME, name)]
    if any(each and not _VARIABLE.fullmatch(each) for each in (parts["password"], *secrets)):
        raise InputError(
            "this holds a password. Put it in the environment: as PGPASSWORD, or under a name "
            "that the address gives, as in postgresql://user:${DB_PASSWORD}@host/database."
        )
    return connect


def database_file(connect: str | None) -> str | None:
    """The DuckDB file that an address names in so many words."""
    if connect is None or _VARIABLE.fullmatch(connect):
        return None
    kind, parts = _parsed(connect)
    named = kind == "duckdb" and not _VARIABLE.search(parts["place"])
    return parts["place"] or None if named else None


def with_database_file(connect: str, file: str) -> str:
    _, mark, options = connect.partition("?")
    return f"duckdb://{file}{mark}{options}"


def _parsed(url: str) -> tuple[Kind, dict[str, str]]:
    if not (found := _URL.fullmatch(url)):
        raise InputError(f"this is not an address. {_FORMS}")
    parts = found.groupdict("")
    if (kind := _KINDS.get(parts["scheme"].lower())) is None:
        raise InputError(f"the engine is none of PostgreSQL, DuckDB and Spark. {_FORMS}")
    # What looks like a port may be the start of a password.
    is_port = re.fullmatch(rf"\d{{1,5}}|{_VARIABLE.pattern}", parts["port"])
    is_drive = kind == "duckdb" and re.match(r"[A-Za-z]:\\", parts["place"])
    if parts["port"] and not is_drive and (not is_port or "@" in parts["database"]):
        raise InputError(
            f"this is not an address. {_FORMS} In a password, write / as %2F and ? as %3F."
        )
    if kind == "duckdb" and parts["password"] and not is_drive:
        raise InputError("DuckDB opens a file on this machine, and takes no password.")
    if kind == "spark" and parts["place"]:
        raise InputError("name a cluster as in spark://?spark.master=spark://host:7077.")
    return kind, parts


def _options(parts: dict[str, str]) -> dict[str, str]:
    pairs = (each.partition("=") for each in parts["options"].split("&") if each)
    return {name: value for name, _, value in pairs}


def _variable(found: re.Match[str]) -> str:
    if (value := os.environ.get(found[1])) is None:
        raise InputError(f"the environment has no variable {found[1]}. Set it before the run.")
    return value
