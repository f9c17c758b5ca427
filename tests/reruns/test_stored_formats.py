"""What users stored with a release opens whole in this one. Never rewrite a file in stored/."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest
from helpers import contents, loans_csv, visible_text

from reportgen.cli import main
from reportgen.results.whole import FORMAT
from reportgen.store.stored import read_results

STORED = Path(__file__).with_name("stored")
FILES = sorted(STORED.rglob("results.json"))


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_every_format_has_a_stored_file():
    assert {json.loads(path.read_bytes())["format"] for path in FILES} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.parent.name)
def test_it_opens_whole_and_renders(path, tmp_path):
    stored = json.loads(path.read_bytes())
    assert holds(read_results(path).model_dump(mode="json", by_alias=True), stored)
    shutil.copy(path, tmp_path)
    assert main(["render", str(tmp_path), "-f", "html,xlsx"]) == 0
    assert stored["setup"]["report"]["title"] in visible_text(
        (tmp_path / "report.html").read_text(encoding="utf-8")
    )


def test_a_stored_history_is_carried_on(project):
    config = project("history: history\nreport: {as_of: 2026-03-31}", loans_csv(0))
    before = contents(shutil.copytree(STORED / "format-1/history", "project/history"))
    assert main(["run", config, "-f", "html"]) == 0
    past = read_results(Path("out/pd")).history
    assert ([point.as_of.month for point in past.trend], past.unread) == ([1, 2, 3], [])
    assert before.items() < contents("project/history").items()


def test_the_published_schema_describes_the_files(capsys):
    main(["schema", "--results"])
    schema = json.loads(capsys.readouterr().out)
    for path in FILES:
        jsonschema.validate(json.loads(path.read_bytes()), schema)


@pytest.mark.parametrize("command", ["render", "verify"])
def test_a_newer_format_is_refused(tmp_path, capsys, command):
    newer = json.loads(FILES[0].read_bytes()) | {"format": FORMAT + 1}
    (tmp_path / "results.json").write_text(json.dumps(newer))
    assert main([command, str(tmp_path)]) == 2
    assert "from a newer release" in capsys.readouterr().err
