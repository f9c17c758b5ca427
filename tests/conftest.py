import gc

import pytest
from helpers import ROOT

import reportgen
from reportgen.charts.drawing import draw

FIVE_LINES = """\
target: {column: y, positive: Yes}
datasets:
  loans: {path: loans.csv}
models:
  m: {type: probability, column: s}
"""
FOUR_ROWS = "y,s,note\nNo,0.1,a\nNo,0.4,b\nYes,0.35,c\nYes,0.8,d\n"
DRAWINGS = {}


def pytest_collection_finish():
    """Keep the garbage collector off the libraries' objects, and let it run less often."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def shared_drawings(monkeypatch):
    """Draws each distinct picture once for all the tests, as drawing is most of a report's time."""

    def draw_once(picture, wide):
        key = repr((picture, wide))
        if key not in DRAWINGS:
            DRAWINGS[key] = draw(picture, wide)
        return DRAWINGS[key]

    monkeypatch.setattr("reportgen.charts.drawing.draw", draw_once)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes a config and its data into a folder of their own, and works from beside it."""
    monkeypatch.chdir(tmp_path)

    def write(more="", data=FOUR_ROWS, config=FIVE_LINES, swap=("", "")):
        folder = tmp_path / "project"
        folder.mkdir(exist_ok=True)
        (folder / "loans.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        (folder / "pd.yaml").write_text(config.replace(*swap) + more, encoding="utf-8")
        return "project/pd.yaml"

    return write


@pytest.fixture(scope="session")
def flagship(tmp_path_factory):
    """The folder of the flagship report, in every format."""
    folder = tmp_path_factory.mktemp("flagship")
    reportgen.run(
        ROOT / "configs/flagship.yaml", output=folder, formats=["html", "pdf", "docx", "xlsx"]
    )
    return folder
