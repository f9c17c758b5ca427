import os
import shutil
from importlib.util import find_spec

import pytest
import servers
from books import assert_same_results, from_engine, from_file

ENGINES = ["duckdb", "postgres", "spark"]


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.engines)


def require(present, what):
    """Only away from CI may an engine be missing."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="session")
def duckdb(tmp_path_factory):
    return servers.DuckDB(tmp_path_factory.mktemp("duckdb") / "book.duckdb")


@pytest.fixture(scope="session")
def postgres():
    require(find_spec("psycopg"), "The extra 'postgres'")
    require(servers.postgres_programs(), "A PostgreSQL server")
    with servers.postgres() as server:
        yield server


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    require(find_spec("pyspark"), "The extra 'spark'")
    require(shutil.which("java") or os.environ.get("JAVA_HOME"), "Java")
    with servers.spark(tmp_path_factory.mktemp("spark")) as session:
        yield session


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.getfixturevalue(request.param)


def comparing(engine, folder):
    def compare(rows, config, **settings):
        counted = from_engine(engine, rows, config, **settings)
        assert_same_results(counted, from_file(rows, config, folder))
        return counted

    return compare


@pytest.fixture
def same(engine, tmp_path):
    """Runs a config on an engine and on a file, requires the same results, and returns them."""
    return comparing(engine, tmp_path)


@pytest.fixture
def same_in_duckdb(duckdb, tmp_path):
    return comparing(duckdb, tmp_path)
