from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from reportgen.cli import main


@dataclass
class Started:
    config: dict | None  # every value is text, as it was typed
    said: str

    @property
    def model(self):
        return next(iter(self.config["models"].values()))

    @property
    def columns(self):
        return self.config.get("columns", {})

    def reason(self, column):
        left_out = self.said.partition("Columns left out:")[2].splitlines()
        return next(line for line in left_out if f"'{column}'" in line.partition(": ")[0])


@pytest.fixture
def init(tmp_path, monkeypatch, capsys):
    """Runs `init` on a table, or on files that are there already."""
    monkeypatch.chdir(tmp_path)

    def run(table, *options):
        if not isinstance(table, str):
            pd.DataFrame(table).to_csv("book.csv", index=False)
        files = table.split() if isinstance(table, str) else ["book.csv"]
        (config := Path("first.yaml")).unlink(missing_ok=True)
        status = main(["init", *files, *options, "-o", str(config)])
        assert status == (0 if config.exists() else 2)
        written = yaml.load(config.read_text(), yaml.BaseLoader) if status == 0 else None
        return Started(written, "".join(capsys.readouterr()))

    return run


@pytest.fixture
def random():
    return np.random.default_rng(7)


@pytest.fixture
def book(random):
    """1,000 loans, of which about a fifth default, and more where income is low."""
    z = random.normal(size=1000)
    return pd.DataFrame(
        {
            "default": random.binomial(1, 1 / (1 + np.exp(1.6 + z))),
            "income": (50 + 10 * z).round(2),
            "age": random.integers(20, 70, 1000),
        }
    )
