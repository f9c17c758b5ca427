"""A lack of memory is told as such, and early where the size of the data is known."""

import subprocess
import sys

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest
from helpers import PROBABILITY, loans

import reportgen
from reportgen.pipeline import Job


@pytest.fixture(params=["csv", "parquet"])
def job(request, tmp_path):
    path = tmp_path / f"book.{request.param}"
    write = pa.csv.write_csv if request.param == "csv" else pa.parquet.write_table
    write(pa.Table.from_pandas(loans(0, 600)), path)
    target = {"column": "y", "positive": 1}
    return {"target": target, "datasets": {"d": str(path)}, "models": {"m": PROBABILITY}}


def test_rows_that_cannot_fit_are_refused_and_no_others(job, monkeypatch):
    monkeypatch.setattr("reportgen.data.readers.room.LEAST_PER_ROW", 10**6)
    monkeypatch.setattr("reportgen.data.readers.room.memory", lambda: 600e6)
    Job.of(job).compute()
    monkeypatch.setattr("reportgen.data.readers.room.memory", lambda: 599e6)
    told = "the 600 rows of .* need at least 600 MB .* may use 599 MB.*duckdb://"
    with pytest.raises(reportgen.MachineError, match=told):
        Job.of(job).compute()


@pytest.mark.parametrize(
    "error",
    [
        pa.ArrowMemoryError("malloc of size 1048576 failed"),
        pa.ArrowException("Unknown error: Failed to launch worker thread: Resource unavailable"),
        RuntimeError("can't start new thread"),
    ],
    ids=repr,
)
def test_the_file_is_not_blamed(job, error, monkeypatch, tmp_path):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(pa.csv, "read_csv", fail)
    monkeypatch.setattr(pa.parquet.ParquetFile, "read", fail)
    with pytest.raises(reportgen.MachineError, match="needs more memory"):
        reportgen.run(job, output=tmp_path / "out")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells its limits.")
@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_a_cap_on_the_process_is_seen(limit):
    program = (
        "from resource import *; from reportgen.machine import memory; "
        f"setrlimit({limit}, (2**29, 2**29)); assert memory() == 2**29"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
