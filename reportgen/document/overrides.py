"""A user's own wording, from the folder `wording` inside the config's `report.templates`."""

from collections.abc import Iterator
from pathlib import Path

from reportgen.config.yaml_text import read_yaml
from reportgen.document.names import STANDING
from reportgen.errors import InputError, raise_together, suggestion
from reportgen.wording import Entry, Wording, placeholders, shipped_wording


def wording_for(templates: Path | None) -> Wording:
    """Return the shipped wording, with each entry that the user's files give in place of ours."""
    entries, places, problems = dict(shipped_wording().entries), {}, []
    for path in sorted((templates / "wording").glob("*.y*ml")) if templates else ():
        given, lines = read_yaml(path)
        if not isinstance(given, dict):
            raise InputError(f"{path} should hold lines of the form `key: sentence`.")
        for key, entry in given.items():
            code = f"{path.stem}.{key}"
            entries[code], places[code] = entry, f"{path}, line {lines[key,]}: {key}"
            problems += [InputError(f"{places[code]}: {each}") for each in _problems(code, entry)]
    raise_together(problems)
    return Wording(entries, places)


def _problems(code: str, entry: Entry) -> Iterator[str]:
    shipped = shipped_wording().entries
    if code not in shipped:
        yield f"the report has no sentence '{code}'. {suggestion(code, shipped)}"
        return
    allowed = {name for name, _ in placeholders(shipped[code])} | STANDING.keys()
    forms = [entry]
    if isinstance(shipped[code], dict):
        allowed.add("count")
        if isinstance(entry, dict) and entry.keys() == {"one", "other"}:
            forms = list(entry.values())
    if not all(isinstance(form, str) for form in forms):
        yield "this is not a sentence. Put one that starts with { in quotes."
        return
    try:
        unknown = {name for name, _ in placeholders(entry)} - allowed
    except ValueError:
        yield "a brace is not matched. Write {{ or }} for a brace that is part of the text."
        return
    for name in sorted(unknown):
        yield f"this sentence has no parameter '{name}'. {suggestion(name, sorted(allowed))}"
