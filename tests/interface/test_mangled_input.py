"""Whatever is done to a config or a table, the run ends in 0, 2 or 3 and never in a traceback."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import loans

from reportgen import InputError
from reportgen.cli import main
from reportgen.pipeline import Job
from reportgen.sections.outline import compose

SEEDS = int(os.environ.get("MANGLED_SEEDS", "150"))
CONFIG = """\
report: {title: Loans, as_of: 2026-12-31, findings: [One], sign_off: yes, accent: '#123456'}
target: {column: y, positive: 1}
datasets:
  dev: {path: loans.csv, where: {day: {to: 2026-02}}, role: train}
  later:
    path: loans.csv
    where: {day: {from: 2026-03}}
columns: {date: day, exposure: w, missing: {a: [-9]}}
models:
  pd: {type: probability, column: s, features: [g, a], master_scale: {A: 0.2, B: 1}}
  fit: {type: logistic, features: [a, b]}
  points: {type: score, column: b, higher_is: safer, scaling: {points: 0, odds: 3, double: 1}}
thresholds: [0.3, max_ks, {flag_rate: 0.2}]
costs: {false_negative: 5, false_positive: 1}
strata: [g, {column: a, edges: [0]}]
checks:
  - {metric: gini, by: g, amber: 0.5, red: 0.3}
  - {metric: observed_over_expected, red: [0.5, 2]}
"""
TABLE = (
    loans(0, 90).assign(day=[f"2026-0{1 + i % 4}-1{i % 9}" for i in range(90)]).to_csv(index=False)
)
ODD = [
    *("0 1 -1 1e999 1e59 1e-320 nan NA x a y s g é % 1,5 5% 2026 01/02/2026 all null").split(),  # noqa: SIM905
    *("", " ", "[]", "{}", "[[1]]", "*z", "&z 1", '"', "'", ",", ";", "\n", "\t", "\0"),
]


def mangled(text, chance):
    pieces = re.findall(r"[\w.-]+|.", text, re.S)
    words = [index for index, piece in enumerate(pieces) if piece[0].isalnum()]
    for _ in range(chance.choice([1, 1, 2, 5])):
        index = chance.choice(words) if chance.random() < 0.8 else chance.randrange(len(pieces))
        pieces[index] = chance.choice([*ODD, pieces[chance.choice(words)]])
    lines = "".join(pieces).splitlines(True)
    if chance.random() < 0.3:
        start = chance.randrange(len(lines))
        lines[start : start + chance.choice([1, 1, 60])] = lines[start:][: chance.choice([0, 2])]
    return "".join(lines)


def lay_out(seed):
    chance = random.Random(seed)
    config, table = (
        (mangled(CONFIG, chance), TABLE) if seed % 2 else (CONFIG, mangled(TABLE, chance))
    )
    Path("pd.yaml").write_text(config, encoding="utf-8")
    Path("loans.csv").write_text(table, encoding="utf-8")


def test_the_untouched_pair_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pd.yaml").write_text(CONFIG)
    Path("loans.csv").write_text(TABLE)
    assert main(["run", "pd.yaml", "-f", "html,xlsx"]) in (0, 3)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_mangled(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(seed)
    if seed % 25 < 2:  # drawing is the slow part
        assert main(["run", "pd.yaml", "-f", "html,xlsx", "-q"]) in (0, 2, 3)
        assert main(["init", "loans.csv"]) in (0, 2)
        return
    try:
        outcome = compose(Job.of("pd.yaml").compute()).title
    except InputError as error:
        outcome = re.search(r"pd\.yaml|loans\.csv", str(error))
    assert outcome


PAST_A_LIMIT = {
    "250,000 bytes": "#" * 300_000,
    "100,000 values": "a0: &a0 [x]\n"
    + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(15)),
    "20 deep": "a: " + "[" * 100_000,
    "limit is 50": "".join(f"  m{i}: {{type: probability, column: s}}\n" for i in range(51)),
    "limit is 500": "strata: [k]",
    "limit is 200": "  f: {type: lda, features: [k]}",
    "limit is 1,000": "  f: {type: logistic, features: [p, q, r], interactions: [[p, q, r]]}",
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("limit", PAST_A_LIMIT)
@pytest.mark.slow
def test_past_a_limit_the_refusal_is_quick_and_small(project, limit):
    rows = (
        f"{'Yes' if i % 3 else 'No'},0.5,k{i % 600},p{i % 199},q{i % 197},r{i % 193}\n"
        for i in range(6000)
    )
    config = project(PAST_A_LIMIT[limit], "y,s,k,p,q,r\n" + "".join(rows))
    capped = (
        "import resource as r, sys; from reportgen.cli import main\n"
        "r.setrlimit(r.RLIMIT_CPU, (20, 20)); r.setrlimit(r.RLIMIT_DATA, (2 << 30, 2 << 30))\n"
        "sys.exit(main())"
    )
    environment = os.environ | {"OMP_NUM_THREADS": "2"}  # each thread's stack counts as memory
    done = subprocess.run(
        [sys.executable, "-c", capped, "run", config],
        capture_output=True,
        text=True,
        check=False,
        env=environment,
    )
    assert done.returncode == (0 if "  f:" in PAST_A_LIMIT[limit] else 2)  # f is a challenger
    assert limit in done.stderr
