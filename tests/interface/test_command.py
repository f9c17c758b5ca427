import gc
import runpy
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT, contents, loans, refusal

import reportgen
from reportgen.cli import main

HEADER = "model,dataset,by,group,label,threshold,versus,metric,value,low,high,note"


def test_a_run_writes_four_files_under_the_working_directory_with_no_network(
    project, capsys, monkeypatch
):
    monkeypatch.setattr(socket, "getaddrinfo", pytest.fail)
    monkeypatch.setattr(socket, "create_connection", pytest.fail)
    assert main(["run", project()]) == 0
    files = contents("out/pd")
    assert set(files) == {"report.html", "report.pdf", "results.json", "metrics.csv"}
    assert files["report.pdf"].startswith(b"%PDF")
    assert files["metrics.csv"].decode().splitlines()[0] == HEADER
    printed = capsys.readouterr()
    assert "The Gini of model “m” is 0.50 (" in printed.out
    assert "Reading" in printed.err


def test_output_formats_and_quiet(project, capsys):
    data = loans(0).replace({"y": {0: "No", 1: "Yes"}}).to_csv()
    assert main(["run", project("output: here", data), "-f", "html", "-q"]) == 0
    assert set(contents("project/here")) == {"report.html", "results.json", "metrics.csv"}
    assert capsys.readouterr() == ("", "")
    assert main(["run", project("output: here"), "-f", "html", "-o", "there"]) == 0
    assert Path("there/report.html").exists()
    assert main(["run", project(), "-f", "pptx"]) == 2


def test_bad_input_exits_2_and_leaves_the_earlier_report(project, capsys):
    main(["run", project(), "-f", "html"])
    before = contents("out/pd")
    capsys.readouterr()
    assert main(["run", project(data="y,s\nYes,high\n"), "-q"]) == 2
    assert capsys.readouterr().err.startswith("error: project/loans.csv, line 2, column 's'")
    assert contents("out/pd") == before


def test_an_output_folder_that_cannot_be_made(project, capsys):
    assert main(["run", project(), "-f", "html", "-o", "project/loans.csv"]) == 2
    assert "cannot write to project/loans.csv" in capsys.readouterr().err


def test_without_pango_the_html_is_written_and_the_remedy_named(project):
    without_pango = (
        "import cffi, sys; from reportgen.cli import main\n"
        "def dlopen(self, name, flags=0): raise OSError(name)\n"
        "cffi.FFI.dlopen = dlopen; sys.exit(main())"
    )
    command = [sys.executable, "-c", without_pango, "run", project()]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "apt-get install libpango" in done.stderr
    assert "Traceback" not in done.stderr
    assert set(contents("out/pd")) == {"report.html", "results.json", "metrics.csv"}


def test_python_results_are_those_on_disk(project):
    rows = loans(0).replace({"y": {0: "No", 1: "Yes"}})
    untouched = rows.copy()
    results = reportgen.run(
        project("strata: g"), data={"loans": rows}, output="out", formats=["html"]
    )
    pd.testing.assert_frame_equal(rows, untouched)
    numbers = dict.fromkeys(["threshold", "value", "low", "high"], "")
    on_disk = pd.read_csv("out/metrics.csv", keep_default_na=False, na_values=numbers)
    pd.testing.assert_frame_equal(results.metrics, on_disk, check_exact=True)
    assert reportgen.Results.model_validate_json(Path("out/results.json").read_bytes()) == results


def test_data_must_name_a_dataset(project):
    assert "Did you mean 'loans'?" in refusal(reportgen.run, project(), data={"loan": loans(0)})
    assert "data={'test': frame}" in refusal(reportgen.run, project(), data=loans(0))


def test_the_python_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples/from_python.py"))
    assert "Balance alone: AUC 0.948" in capsys.readouterr().out


@pytest.mark.parametrize("is_enabled", [True, False])
def test_a_run_from_python_leaves_the_garbage_collector_as_it_was(project, is_enabled):
    settings = gc.get_threshold(), gc.get_freeze_count()
    (gc.enable if is_enabled else gc.disable)()
    try:
        reportgen.run(project(), formats=["xlsx"])
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()
    assert gc.get_threshold() == settings[0]
    assert gc.get_freeze_count() == pytest.approx(settings[1], rel=0.01)  # a few may be freed


def test_a_lack_of_memory_gets_a_message_and_no_traceback(project, capsys, monkeypatch):
    monkeypatch.setattr("reportgen.pipeline.evaluate", lambda *_: bytearray(2**62))
    assert main(["run", project()]) == 1
    assert "error: the run needs more memory" in capsys.readouterr().err
    with pytest.raises(reportgen.MachineError, match="more memory"):
        reportgen.run(project())
