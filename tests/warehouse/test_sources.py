"""Files through DuckDB, a caller's Ibis table, and running again."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest
import yaml
from books import (
    CONFIG,
    MODELS,
    REGION,
    assert_same_metrics,
    assert_same_results,
    book,
    from_engine,
    from_file,
    reading,
)
from helpers import PROBABILITY, contents, refusal, value

import reportgen
from reportgen.pipeline import Job
from reportgen.store.stored import read_results

pytestmark = pytest.mark.usefixtures("duckdb")
SMALL = {"target": CONFIG["target"], "models": MODELS, "report": {"formats": ["html"]}}
WATCHING = CONFIG | {"models": MODELS | {"pd": MODELS["pd"] | {"features": ["balance", "grade"]}}}


def both_ways(path, config=WATCHING, **settings):
    sources = ({"path": str(path)} | settings | more for more in ({"connect": "duckdb://"}, {}))
    return [Job.of(reading(config, source)).compute() for source in sources]


def test_a_parquet_file_whose_name_looks_like_a_pattern(tmp_path):
    pa.parquet.write_table(book(0), tmp_path / "o'[1].parquet")
    pa.parquet.write_table(book(1), tmp_path / "o'1.parquet")
    assert_same_results(*both_ways(tmp_path / "o'[1].parquet"))


def test_a_folder_as_spark_writes_it(tmp_path):
    pa.parquet.write_to_dataset(book(1), tmp_path / "book", partition_cols=["grade", "count"])
    (tmp_path / "book/_SUCCESS").touch()
    assert_same_results(*both_ways(tmp_path / "book", WATCHING | {"strata": ["grade", "count"]}))


def test_a_csv_file(tmp_path):
    pa.csv.write_csv(book(2), tmp_path / "book.csv")
    assert_same_results(*both_ways(tmp_path / "book.csv"))


def test_a_csv_file_with_decimal_commas(tmp_path):
    book(3).to_pandas().to_csv(tmp_path / "book.csv", sep=";", decimal=",", index=False)
    assert_same_metrics(*both_ways(tmp_path / "book.csv", separator=";", decimal=","))
    assert "Set both `separator` and `decimal`" in refusal(
        both_ways, tmp_path / "book.csv", separator=";"
    )


def test_duckdb_guesses_no_type_and_skips_no_line(tmp_path):
    config = {"target": {"column": "y", "positive": "Yes"}, "models": {"m": PROBABILITY}}
    lines = "g,y,s,at\n#1,No,0.1,01/02/2026\n01,No,0.4,02/03/2026\n1,Yes,0.35,01/02/2026\n"
    (tmp_path / "a.csv").write_text(lines)
    source = {"connect": "duckdb://", "path": str(tmp_path / "a.csv")}

    def run(**more):
        return Job.of(reading(config | more, source)).compute()

    assert value(run(), "n") == 3
    assert "is ambiguous" in refusal(run, columns={"date": "at"})
    (tmp_path / "a.csv").write_text(lines + "1,Yes,0.9,01/02/2026,Ms Private\n")
    assert "Private" not in refusal(run)


def test_empty_rows_repeated_headers_and_codes_with_a_comma(tmp_path):
    file, layout = tmp_path / "a.csv", {"separator": ";", "decimal": ","}
    file.write_text("y;s;x\n0;0,1;-99,9\n;;\n0;0,4;20\n1;0,35;30,5\n1;0,8;60\n")
    config = {
        "target": {"column": "y", "positive": 1},
        "datasets": {"old": {"role": "train"}, "new": {"role": "monitor"}},
        "models": {"m": PROBABILITY},
        "columns": {"missing": {"x": "-99,9"}},
        "strata": {"column": "x", "edges": 40},
        "report": {"min_group": 1},
    }
    counted, read = both_ways(file, config, **layout)
    assert_same_metrics(counted, read)
    assert (
        value(counted, "psi", dataset="new"),
        value(counted, "n", by="x", group="under 40"),
    ) == (0, 2)
    file.write_text("y;s;x;S\n0;0,1;1;0,2\n")
    source = {"connect": "duckdb://", "path": str(file)} | layout
    assert "2 columns called 's'" in refusal(Job.of(reading(config, source)).compute)


def test_a_file_and_a_table_in_one_run(engine, tmp_path):
    expected = from_file(book(4), WATCHING, tmp_path)
    engine.store("book", book(4))
    sources = [
        {"path": str(tmp_path / "book.parquet")},
        {"connect": engine.connect, "table": "book"},
    ]
    for pair in (sources, sources[::-1]):
        datasets = {n: d | s for (n, d), s in zip(CONFIG["datasets"].items(), pair, strict=True)}
        assert_same_metrics(Job.of(WATCHING | {"datasets": datasets}).compute(), expected)


@pytest.mark.filterwarnings("ignore:::ibis")
def test_a_callers_ibis_table(engine, tmp_path):
    import ibis

    engine.store("book", book(5))
    if engine.name == "spark":
        backend = ibis.pyspark.connect(engine.session)
    elif engine.name == "postgres":
        backend = ibis.postgres.from_connection(engine.owner)
    else:
        backend = ibis.duckdb.connect(engine.file)
    table = backend.table("book").drop(REGION)
    data = {"book": table.filter(table.age > 40)}
    results = reportgen.run(SMALL, data, tmp_path / "out")
    older = book(5).filter(pa.compute.field("age") > 40)
    assert_same_metrics(results, from_file(older, SMALL, tmp_path))
    assert "40" in results.sources[0].engine.query
    assert reportgen.verify(tmp_path / "out", data) == []
    assert "was an Ibis table" in refusal(reportgen.verify, tmp_path / "out")
    assert backend.table("book").columns[0] == "Status"  # the connection is still open
    if engine.name == "duckdb":
        backend.disconnect()


def test_the_command_starts_a_spark_of_its_own(spark, tmp_path):
    expected = from_file(book(6, 500), SMALL, tmp_path)
    query = f"SELECT * FROM parquet.`{tmp_path / 'book.parquet'}`"
    config = reading(SMALL, {"connect": "spark://?spark.master=local[1]", "query": query})
    (tmp_path / "c.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    subprocess.run([sys.executable, "-m", "reportgen", "run", "c.yaml"], cwd=tmp_path, check=True)
    assert_same_metrics(read_results(tmp_path / "out/c"), expected)
    assert {path.name for path in tmp_path.iterdir()} == {"book.parquet", "c.yaml", "out"}


def test_a_second_spark_address_is_not_ignored(spark):
    datasets = {"a": {}, "b": {"connect": "spark://?spark.master=local[1]"}}
    assert "one Spark session" in refusal(
        from_engine, spark, book(0, 50), SMALL | {"datasets": datasets}
    )


def test_an_ibis_table_in_memory_gives_the_same_bytes_each_time(tmp_path):
    import ibis

    for name in "ab":
        reportgen.run(SMALL, {"book": ibis.memtable(book(6, 500))}, tmp_path / name)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_an_engine_that_was_never_tested_is_refused():
    import ibis

    backend = ibis.sqlite.connect()
    backend.raw_sql("CREATE TABLE t (y int)")
    assert "is in sqlite" in refusal(reportgen.run, SMALL, {"book": backend.table("t")})
    backend.disconnect()


def test_verify_holds_in_any_order_of_rows_and_sees_one_changed_score(engine, tmp_path):
    rows, weight = book(7, 800), {"weight": {"column": "w", "kind": "sampling"}}
    engine.store("book", rows)
    query = "SELECT * FROM book WHERE age > 20"
    reportgen.run(
        reading(SMALL | {"columns": weight}, {"connect": engine.connect, "query": query}),
        output=tmp_path,
    )
    source = json.loads((tmp_path / "results.json").read_text())["sources"][0]
    assert (source["engine"]["query"], len(source["sha256"])) == (query, 64)
    engine.store("book", rows[::-1])
    assert reportgen.verify(tmp_path) == []
    frame = rows.to_pandas()
    frame.loc[frame[MODELS["pd"]["column"]].gt(0.1).idxmax(), MODELS["pd"]["column"]] += 1e-12
    engine.store("book", pa.table(frame))
    assert reportgen.verify(tmp_path)[0].startswith("Input query book (dataset book) differs")


def test_a_split_is_the_same_in_any_order_of_rows(engine):
    config = SMALL | {"split": {"test": 0.3}}
    assert_same_metrics(
        *(from_engine(engine, rows, config) for rows in (book(8, 500), book(8, 500)[::-1]))
    )


@pytest.mark.parametrize(
    "dataset",
    [
        {"connect": "duckdb://", "path": "book.parquet"},
        {"connect": "duckdb://?threads=1", "query": "SELECT * FROM 'book.parquet'"},
        {"connect": "duckdb://book.duckdb", "table": "book"},
    ],
)
def test_files_are_found_beside_the_config_also_after_a_move(
    duckdb, tmp_path, monkeypatch, dataset
):
    monkeypatch.chdir(tmp_path)
    (folder := Path("first/project")).mkdir(parents=True)
    duckdb.store("book", book(9, 500))
    shutil.copy(duckdb.file, folder)
    pa.parquet.write_table(book(9, 500), folder / "book.parquet")
    (folder / "c.yaml").write_text(yaml.safe_dump(reading(SMALL, dataset)))
    reportgen.run(folder / "c.yaml", output="first/out")
    assert not any(str(tmp_path).encode() in each for each in contents("first/out").values())
    Path("first").rename("second")
    assert reportgen.verify("second/out") == []
    Path("second/out").rename("alone")
    assert reportgen.verify("alone", config_folder="second/project") == []


@pytest.mark.parametrize("project", ["plain", "risk, retail", "grade=Z"])
@pytest.mark.parametrize(
    "source",
    [
        {"path": "book.parquet"},
        {"query": "SELECT * FROM 'book.parquet'"},
        {"query": "SELECT * FROM read_parquet(['b*' || '.parquet'])"},
    ],
)
def test_the_working_directory_is_not_searched(tmp_path, monkeypatch, project, source):
    monkeypatch.chdir(tmp_path)
    Path(project).mkdir()
    pa.parquet.write_table(book(0, 300), "book.parquet")
    config = Path(project, "c.yaml")
    settings = SMALL | {"strata": "grade"}
    written = reading(settings, {"connect": "duckdb://"} | source)
    config.write_text(yaml.safe_dump(written, sort_keys=False))
    assert ".parquet" in refusal(Job.of(config).compute)
    expected = from_file(book(1, 500), settings, tmp_path / project)
    assert_same_metrics(Job.of(config).compute(), expected)
    assert Path.cwd() == tmp_path


@pytest.mark.parametrize("files", ["'{}/*.parquet'", "read_parquet('{}')", "'{}/**/*.parquet'"])
def test_a_query_over_the_files_of_a_delta_table(tmp_path, files):
    pa.parquet.write_table(book(0, 300), tmp_path / "a.parquet")
    source = {"connect": "duckdb://", "query": f"SELECT * FROM {files.format(tmp_path)}"}
    job = Job.of(reading(SMALL, source))
    assert job.compute().sources[0].rows_read == 300
    (tmp_path / "_delta_log").mkdir()
    assert "is a Delta Lake table" in refusal(job.compute)


@pytest.mark.parametrize(
    ("dataset", "told"),
    [
        ({"connect": "duckdb://"}, "give one of `table`, `query` and `path`"),
        ({"connect": "duckdb://", "table": "a", "query": "SELECT 1"}, "give one of"),
        ({"table": "a"}, "datasets.book.table: this needs `connect`"),
        ({"connect": "spark://", "path": "a.csv"}, "only DuckDB reads a `path`"),
        ({"connect": "duckdb://", "path": "absent.csv"}, "cannot read absent.csv"),
        ({"connect": "duckdb://", "path": "a.csv", "sheet": "x"}, "no use for this"),
        ({"connect": "duckdb://", "table": "absent"}, "absent does not exist"),
        ({"connect": "duckdb://", "table": "a", "time_zone": "Berlin"}, "Europe/Berlin"),
        ({"connect": "duckdb://", "query": "SELECT 1 +"}, "at its line 1"),
    ],
)
def test_a_slip_in_the_settings(dataset, told):
    assert told in refusal(reportgen.run, reading(SMALL, dataset))


@pytest.mark.parametrize(("options", "used"), [("", "64MB"), ("?options=--work_mem=8MB", "8MB")])
def test_postgres_gets_more_work_mem_unless_the_address_says_how_much(postgres, options, used):
    query = f"SELECT * FROM book WHERE current_setting('work_mem') = '{used}'"
    results = from_engine(
        postgres, book(0, 300), SMALL, query=query, connect=postgres.connect + options
    )
    assert results.sources[0].rows_read == 300
