"""`reportgen run` with several configs."""

from pathlib import Path

import pytest
from conftest import FIVE_LINES, FOUR_ROWS
from helpers import contents

from reportgen.cli import main
from reportgen.cli.workers import side_by_side

RED = "checks: [{metric: gini, red: 0.9}]\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def config(name, more="", data=FOUR_ROWS):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".csv").write_text(data)
        path.write_text(FIVE_LINES.replace("loans.csv", f"{path.stem}.csv") + more)
        return name

    return config


def test_one_that_fails_stops_no_other_and_the_gravest_status_is_given(write, capsys):
    configs = [
        write("typo.yaml", "stratta: x"),
        write("bad.yaml", data="y,s\nNo,0.1\nYes,7\n"),
        write("red.yaml", RED),
        write("sound.yaml"),
    ]
    assert main(["run", *configs, "-f", "xlsx", "-o", "all", "--jobs", "1"]) == 2
    out, errors = capsys.readouterr()
    assert "typo.yaml, line 6: stratta" in errors
    assert "in bad.yaml:" in errors
    assert "is not from 0 to 1" in errors
    assert out.splitlines()[:2] == ["typo.yaml: failed.", "bad.yaml: failed."]
    assert sorted(path.name for path in Path("all").iterdir()) == ["red", "sound"]
    assert main(["run", "red.yaml", "-f", "xlsx", "-o", "alone"]) == 3
    assert contents("all/red") == contents("alone")


@pytest.mark.slow
def test_configs_of_one_name_get_their_own_folders_and_none_is_overwritten(write, capsys):
    configs = [write("cards/pd.yaml", RED), write("loans/pd.yaml")]
    assert main(["run", *configs, configs[0], "-f", "xlsx", "-q"]) == 3
    assert Path("out/cards/pd/report.xlsx").exists()
    assert Path("out/loans/pd/report.xlsx").exists()
    assert capsys.readouterr().err.count("check is red") == 1
    clashing = [write(name, "output: shared") for name in ("a.yaml", "b.yaml")]
    assert main(["run", *clashing, "--dry-run"]) == 2
    assert "it would overwrite the report of a.yaml in shared" in capsys.readouterr().err


def test_a_process_that_dies_takes_no_other_task_with_it():
    tasks = ["1 + 1", "__import__('os')._exit(9)", "2 + 2", "3 + 3"]
    assert dict(side_by_side(eval, tasks, 2)) == dict(zip(tasks, [2, None, 4, 6], strict=True))
