"""The process that draws the charts changes nothing but the time that a run takes."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from reportgen.charts import drawing
from reportgen.charts.shapes import Axis, Line, Plot
from reportgen.render import drawer
from reportgen.render.drawer import early_drawer
from reportgen.render.pdf import to_pdf

SOUND = Plot(Axis("Across"), Axis("Up"), [Line("Line", [1, 2], [3, 5], 0)])
UNSOUND = Plot(Axis("Across"), Axis("Up"), [Line("Line", [1, 2], [3, 5], 99)])
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(drawer, "cores", lambda: 2)


def test_it_draws_the_same_chart(monkeypatch):
    expected = drawing.draw(SOUND, True)
    monkeypatch.delattr(drawing, "draw")
    with early_drawer(True) as second:
        second.order([(SOUND, True)])
        assert second.drawing(SOUND, True) == expected


def test_an_error_in_it_is_raised_here_and_later_charts_are_drawn(capfd):
    with early_drawer(True) as second:
        second.order([(UNSOUND, True), (SOUND, True)])
        with pytest.raises(IndexError):
            second.drawing(UNSOUND, True)
        assert second.drawing(SOUND, True) == drawing.draw(SOUND, True)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("program", ["raise SystemExit(1)", "print('A word of welcome')"])
def test_the_charts_are_drawn_here_if_it_does_not_work(monkeypatch, program):
    monkeypatch.setattr(drawer, "PROGRAM", program)
    with early_drawer(True) as second:
        second.order([(SOUND, False)])
        assert second.drawing(SOUND, False) == drawing.draw(SOUND, False)


def test_it_ends_with_a_parent_that_is_killed():
    script = (
        "import os; from reportgen.render import drawer; process = drawer._started(); "
        "print(process.pid, flush=True); os.kill(os.getpid(), 9)"
    )
    if not Path("/proc/self").exists():
        pytest.skip("there is no /proc to look in")
    pid = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).stdout
    deadline = time.monotonic() + 60
    with pytest.raises((FileNotFoundError, ProcessLookupError)):
        while time.monotonic() < deadline:
            Path(f"/proc/{int(pid)}/exe").readlink()
            time.sleep(0.05)


@pytest.mark.parametrize("is_script", [True, False])
def test_a_script_runs_once_and_no_temporary_file_is_left(project, tmp_path, is_script):
    config, scratch = project(), tmp_path / "scratch"
    scratch.mkdir()
    Path("script.py").write_text(f"print('started'); import reportgen; reportgen.run({config!r})")
    arguments = ["script.py"] if is_script else ["-m", "reportgen", "run", config, "-q"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["started"] * is_script
    assert Path("out/pd/report.pdf").exists()
    assert list(scratch.iterdir()) == []


def test_an_error_in_a_chart_of_the_pdf_is_not_blamed_on_a_template():
    charts = {"reportgen:chart-1.svg": lambda: drawing.draw(UNSOUND, True).svg_for_pdf}
    with pytest.raises(IndexError):
        to_pdf('<body><img src="reportgen:chart-1.svg" alt="">', {}, None, charts)
