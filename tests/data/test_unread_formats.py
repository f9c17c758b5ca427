"""A format that is not read is named, and not taken for broken text."""

import gzip
import pickle
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest
from helpers import refusal

from reportgen.config.data import Dataset
from reportgen.data.readers import read_file
from reportgen.data.readers.request import Request

ROWS = pd.DataFrame({"y": [0, 1], "s": [0.1, 0.2]})
ARFF = b"% Loans\n%\n\n@RELATION loans\n@attribute y {0,1}\n@data\n0\n"


def read(path, content):
    path.write_bytes(content)
    return read_file(path, Request({}, Dataset()))


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.arff", ARFF, "an ARFF file"),
        ("a.txt", ARFF, "an ARFF file"),
        ("a.RData", gzip.compress(b"RDX3\nX\n"), "an R data file"),
        ("a.rds", gzip.compress(b"X\n\0\0\0\3"), "an R data file"),
        ("a.feather", b"ARROW1\0\0", "a Feather"),
        ("a.parquet", b"ARROW1\0\0", "a Feather"),
        ("a.snappy.orc", b"ORC", "an ORC file"),
        ("a.dat", pickle.dumps(ROWS), "a Python pickle"),
        ("a.json.gz", gzip.compress(b"[]"), "a JSON file"),
        ("a", ROWS.to_json(orient="records").encode(), "a JSON file"),
        ("a.xpt", b"**COMPRESSED** **COMPRESSED** ", "a SAS CPORT file"),
        ("a.sas7bdat.gz", gzip.compress(b""), "packed"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_it_is_named(tmp_path, name, content, told):
    assert f"{name} is {told}" in refusal(read, tmp_path / name, content)


@pytest.mark.parametrize("header", ["ORC", "% paid", "@relation", "{a}", "[a]", "€ owed"])
def test_text_that_starts_like_one_is_read(tmp_path, header):
    content = f"{header},s\n0,0.1\n1,0.2\n".encode("cp1252")
    assert read(tmp_path / "from.json.csv", content).rows == 2


@pytest.mark.parametrize("version", [5, 8])
def test_a_transport_file_of_several_members(tmp_path, version):
    path = Path(tmp_path, "a.xpt")
    pyreadstat.write_xport(ROWS, path, file_format_version=version)
    one = path.read_bytes()
    assert read(path, one).rows == 2
    assert "of 2 members" in refusal(read, path, one + one[240:])  # after the library's header
