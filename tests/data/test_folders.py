"""Parquet files and folders as lakes, Spark and pandas leave them."""

import hashlib
import os
from datetime import datetime
from pathlib import Path
from uuid import UUID

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import PROBABILITY, assert_same_figures, loans, refusal, report_text, value

from reportgen.config.data import Dataset
from reportgen.data.readers import read_file
from reportgen.data.readers.frames import read_frame
from reportgen.data.readers.request import Request
from reportgen.pipeline import Job

ROWS = loans(0, 100)[["y", "s", "g"]]
LOGS = {
    "Delta Lake": "_delta_log/00000000000000000000.json",
    "Iceberg": "metadata/00001-a.metadata.json",
    "Hudi": ".hoodie/hoodie.properties",
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=[{}, {"connect": "duckdb://"}], ids=["read", "duckdb"])
def way(request):
    if request.param:
        pytest.importorskip("ibis")
    return request.param


def save(name, rows=ROWS):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(rows if isinstance(rows, bytes) else rows.to_parquet())


def run(path, dataset=None, **config):
    config |= {"target": {"column": "y", "positive": 1}, "models": {"m": PROBABILITY}}
    return Job.of(config | {"datasets": {"d": {"path": path} | (dataset or {})}}).compute()


def texts(path, column):
    source = read_file(Path(path), Request({column: ()}, Dataset()))
    return source.columns[column].text.to_pylist()


@pytest.mark.parametrize("kind", LOGS)
@pytest.mark.parametrize("path", ["lake", "lake/t", "lake/t/data", "linked"])
def test_a_table_with_a_log_is_refused_by_name(way, kind, path):
    save("lake/t/data/a.parquet")
    save(f"lake/t/{LOGS[kind]}", b"{}")
    Path("linked").mkdir()
    Path("linked/part").symlink_to("../lake/t/data")
    assert f"{kind} table" in refusal(run, path, way)
    assert value(run("lake/t/data/a.parquet", way), "n") == 100  # one file is what it is


def test_a_folder_beside_such_a_table_or_called_metadata_is_read(way):
    save(f"lake/t/{LOGS['Delta Lake']}", b"{}")
    save("lake/book/metadata/a.parquet")
    assert value(run("lake/book", way), "n") == 100


def test_linked_partitions_are_read_once(way):
    for name in ("book/m=1/a.parquet", "archive/old/a.parquet", "archive/other/a.parquet"):
        save(name)
    links = {"m=0": "../archive/old", "latest": "m=1", "m=1/loop": "..", "up": "..", "m=0/up": ".."}
    for link, target in links.items():
        Path("book", link).symlink_to(target)
    results = run("book", way, strata="m")
    assert (value(results, "n"), results.groups("d", "m")) == (200, ["0", "1"])


def test_a_partition_that_cannot_be_read_is_an_error(way, monkeypatch):
    save("book/m=1/a.parquet")
    Path("book/m=2").symlink_to("unmounted")
    assert "cannot read book/m=2: No such file" in refusal(run, "book", way)
    Path("book/m=2").unlink()
    Path("book/m=2").mkdir()
    listed = Path.iterdir

    def locked(folder):  # as permissions do not bind root
        if folder.name == "m=2":
            raise PermissionError(13, os.strerror(13), str(folder))
        return listed(folder)

    monkeypatch.setattr(Path, "iterdir", locked)
    assert "book/m=2: Permission denied. It is part of the dataset" in refusal(run, "book", way)


def test_litter_is_ignored_and_other_data_is_not(way):
    save("book/m=1/000000_0")
    for name in ("Desktop.ini", "m=1/Thumbs.db", "m=1_$folder$", ".DS_Store", "_temporary/a"):
        save(f"book/{name}", b"x")
    assert value(run("book", way), "n") == 100
    save("book/m=2/a.csv", ROWS.to_csv().encode())
    assert "a.csv: this is not a whole Parquet file" in refusal(run, "book", way)


def test_the_hash_of_a_folder_is_that_of_its_sorted_listing():
    names = ["a-b/1.parquet", "a.parquet", "a/1.parquet"]
    for name in names:
        save(f"book/{name}")
    digest = hashlib.sha256(Path("book/a.parquet").read_bytes()).hexdigest()
    listing = "".join(f"{digest}  {name}\n" for name in names)
    assert run("book").sources[0].sha256 == hashlib.sha256(listing.encode()).hexdigest()


def test_only_folders_inside_the_dataset_give_columns(way):
    save("g=north/top=1/book/m=a%2Fb/a.parquet")
    save("g=north/top=1/book/m=__HIVE_DEFAULT_PARTITION__/a.parquet")
    results = run("g=north/top=1/book", way | {"where": {"g": "north"}}, strata="m")
    assert value(results, "n") == 2 * sum(ROWS.g == "north")
    assert results.groups("d", "m")[0] == "a/b"
    assert "has no column 'top'" in refusal(run, "g=north/top=1/book", way, strata="top")


@pytest.mark.parametrize("rows", [ROWS, ROWS.assign(file_index=0)], ids=["plain", "DuckDB's name"])
def test_each_row_gets_its_own_folders_value(way, rows):
    for size in (20, 30, 50):
        save(f"book/m={size}/a.parquet", rows[:size])
    save("book/a.parquet", rows[:40].assign(m="40"))
    results = run("book", way, strata="m", report={"min_group": 1})
    assert [value(results, "n", by="m", group=m) for m in ("20", "30", "40", "50")] == [
        20,
        30,
        40,
        50,
    ]


@pytest.mark.parametrize("lacking", ["a", "b"])
def test_a_column_absent_from_one_part_is_missing_there(way, lacking):
    rows = pd.concat([ROWS] * 2, ignore_index=True)
    save("book/a.parquet", rows)
    save("book/b.parquet", rows)
    save(f"book/{lacking}.parquet", rows.drop(columns="g"))
    save("whole.parquet", pd.concat([rows, rows.drop(columns="g")], ignore_index=True))
    results = run("book", way, strata="g")
    assert_same_figures(results, run("whole.parquet", strata="g"))
    told = "Column “g” was read with missing values where a file lacks the column."
    assert way or told in report_text(results)
    assert "has no column 'h'" in refusal(run, "book", way, strata="h")


def test_int96_timestamps_with_no_end(way):
    ends = [datetime(2025, 6, 30), datetime(9999, 12, 31, 23, 59, 59)] * 50
    table = pa.table(ROWS).append_column("end", pa.array(ends))
    pq.write_table(table, "a.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert value(run("a.parquet", way | {"where": {"end": {"from": "2026-01-01"}}}), "n") == 50
    assert run("a.parquet", way, columns={"date": "end"}).groups("d", "end")[-1] == "9999-12"


@pytest.mark.parametrize("name", ["a.parquet.gzip", "a.PARQUET.snappy", "a.pq.zstd", "a.parq"])
def test_a_name_that_tells_the_codec(way, name):
    save(name)
    assert value(run(name, way), "n") == 100


def test_names_are_only_for_files_that_may_lack_a_header():
    save("a.parquet")
    told = refusal(run, "a.parquet", {"names": list(ROWS)})
    assert "datasets.d.names: a file like a.parquet names its own columns" in told
    ROWS.to_csv("a.csv", header=False, index=False)
    assert value(run("a.csv", {"names": list(ROWS)}), "n") == 100


def test_uuids_are_text(way):
    ids = [UUID(int=row // 2) for row in range(99)]
    column = pa.array([*(each.bytes for each in ids), None], pa.uuid())
    pq.write_table(pa.table(ROWS).append_column("id", column), "a.parquet", store_schema=False)
    assert texts("a.parquet", "id") == [*map(str, ids), None]
    assert run("a.parquet", way, columns={"id": "id"}).samples[0].borrowers == 51


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(500, 300, -2),
        pd.Index([f"A{row}" for row in range(100)]),
        pd.period_range("2020-01", periods=100, freq="M"),
    ],
    ids=["range", "text", "periods"],
)
def test_a_named_pandas_index_is_a_column(index):
    rows, expected = ROWS.set_axis(index.rename("key")), list(map(str, index))
    save("a.parquet", rows)
    assert texts("a.parquet", "key") == expected
    source = read_frame(rows, "d", Request({"key": ()}, Dataset()))
    assert source.columns["key"].text.to_pylist() == expected


def test_an_index_yields_to_a_column_and_a_stale_one_is_not_used():
    source = read_frame(ROWS.rename_axis("G"), "d", Request({"g": ()}, Dataset()))
    assert source.columns["g"].text.to_pylist() == list(ROWS.g)
    pq.write_table(pa.table(ROWS.rename_axis("key"))[50:], "a.parquet")
    assert "has no column 'key'" in refusal(texts, "a.parquet", "key")
