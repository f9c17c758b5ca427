"""Simulated scored loans for the benchmarks."""

import tempfile
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet


def scored_loans(rows, seed, digits=6):
    """About 8% default. The last 30% are the test sample, which drifts and is under-predicted."""
    random = np.random.default_rng(seed)
    later = np.arange(rows) >= 0.7 * rows
    features = pd.DataFrame(random.standard_normal((rows, 5)), columns=[f"x{i}" for i in "12345"])
    features["x1"] += 0.25 * later
    predicted = features.to_numpy() @ [0.8, -0.6, 0.4, 0.25, 0] - 3
    month = np.where(later, random.integers(12, 18, rows), random.integers(12, size=rows))
    columns = {
        "sample": np.where(later, "test", "train"),
        "default": random.binomial(1, 1 / (1 + np.exp(-predicted - 0.25 * later))),
        "pd": (1 / (1 + np.exp(-predicted))).round(digits),
        "segment": random.choice(["retail", "sme", "mortgage"], rows),
        "month": (np.datetime64("2024-01") + month).astype(str),
    }
    return pd.DataFrame(columns).join(features.round(4))


def write_csv(frame, path):
    """As pandas would write it, in a tenth of the time."""
    options = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
    pyarrow.csv.write_csv(pa.table(frame), path, options)


def write_book(rows, path, digits=6):
    """A Parquet file of scored loans, made two million at a time."""
    pieces = (scored_loans(2 * 10**6, seed, digits) for seed in range(rows // (2 * 10**6)))
    tables = (pa.table(piece[["sample", "default", "pd"]]) for piece in pieces)
    first = next(tables)
    with pyarrow.parquet.ParquetWriter(path, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def write_query(query, path):
    import duckdb  # which the other tools' environments lack

    duckdb.sql(f"SET enable_progress_bar = false; COPY ({query}) TO '{path}'")


def write_warehouse(rows, path):
    """A book with a PD of five decimals, a challenger in points, days and balances."""

    def piece(seed):
        random, loans = np.random.default_rng(seed), scored_loans(10**6, seed, digits=5)
        first_days = loans.month.to_numpy("datetime64[M]").astype("datetime64[D]")
        more = {
            "points": (600 - 30 * loans.x1 + 25 * loans.x2).round().astype("int32"),
            "opened": pa.array(first_days + random.integers(28, size=len(loans))),
            "balance": random.lognormal(8, 1, len(loans)).round(2),
        }
        return pa.table({c: loans[c] for c in ("sample", "default", "pd", "segment")} | more)

    with pyarrow.parquet.ParquetWriter(path, piece(0).schema) as writer:
        for seed in range(rows // 10**6):
            writer.write_table(piece(seed))


def write_every_kind(rows):
    """A book with a column for each of the product's features. The workbook has a tenth of it."""
    random, book = np.random.default_rng(rows), scored_loans(rows, rows, digits=17)
    more = {
        "tied": book.pd.round(2).clip(0.005, 0.995),
        "rare": random.binomial(1, book.pd / 80),
        "even": random.binomial(1, book.pd**0.25),
        "branch": random.integers(200, size=rows),
        "weight": np.where(book.default, 1, 4.5),
        "borrower": random.integers(rows // 4, size=rows),
        **{f"pd{i}": book.pd ** random.uniform(0.8, 1.2, rows) for i in range(20)},
        **{f"f{i}": random.standard_normal(rows).round(3) for i in range(195)},
    }
    book.join(pd.DataFrame(more)).to_parquet("book.parquet")
    book[["default", "pd"]][: rows // 10].to_excel("book.xlsx", index=False)
    messy = book[["segment", "default"]].assign(
        pd=(100 * book.pd).map("{:.4f} %".format).str.replace(".", ",")
    )
    messy.replace("sme", "société").to_csv(
        "messy.csv", sep=";", index=False, encoding="cp1252", lineterminator="\r\n"
    )


def wide_book(rows, features, kind="decimals"):
    """Scored loans with this many features, x1 and on. The first five make the PD.

    The others are noise: "decimals" of three places, "distinct" numbers, or a "mixed" lot that also
    has whole numbers, gaps and text.
    """
    random, book = np.random.default_rng(rows), scored_loans(rows, rows, digits=17)
    makers = [
        lambda: random.standard_normal(rows).round(3),
        lambda: random.lognormal(8, 1, rows),
        lambda: random.poisson(3, rows),
        lambda: np.where(random.random(rows) < 0.002, np.nan, random.random(rows).round(4)),
        lambda: pd.array(["own", "rent", "other"], "str").take(random.integers(3, size=rows)),
    ]
    chosen = {"decimals": makers[:1], "distinct": makers[1:2], "mixed": makers}[kind]
    noise = {f"x{k + 1}": chosen[k % len(chosen)]() for k in range(5, features)}
    return book.join(pd.DataFrame(noise))


def snapshots(accounts, months, seed, mean_pd=0.03):
    """Monthly snapshots of a steady book whose 12-month PDs are right, with the flag ready-made.

    An account's risk never changes, so its cohorts overlap as much as they can. It may cure and
    default again, and one that leaves is replaced.
    """
    random, leaving, curing = np.random.default_rng(seed), 0.01, 0.15

    def hazards(count):
        return np.minimum(random.lognormal(np.log(mean_pd / 12) - 0.5, 1, count), 0.2)

    ids, hazard, in_default = np.arange(accounts), hazards(accounts), np.zeros(accounts, bool)
    history = []
    for month in range(-24, months):  # the first two years let the book settle
        chance = random.random(accounts)
        in_default = np.where(in_default, chance > curing, chance < hazard)
        new = random.random(accounts) < leaving
        ids = np.where(new, ids.max() + np.cumsum(new), ids)
        hazard, in_default = np.where(new, hazards(accounts), hazard), in_default & ~new
        if month >= 0:
            history.append((ids, hazard, in_default))
    ids, hazard, in_default = map(np.array, zip(*history, strict=True))
    staying = (1 - leaving) * (1 - hazard)
    pds = (1 - leaving) * hazard * (1 - staying**12) / (1 - staying)
    flag = np.zeros_like(in_default)
    for ahead in range(1, 13):
        flag[:-ahead] |= in_default[ahead:] & (ids[ahead:] == ids[:-ahead])
    dates = pd.date_range("2024-01-31", periods=months, freq="ME")
    return pd.DataFrame(
        {
            "account": ids.ravel(),
            "date": dates.repeat(accounts),
            "dpd": 90 * in_default.ravel(),
            "pd": np.where(in_default, 1, pds.round(6)).ravel(),
            "flag": flag.ravel().astype(np.int8),
        }
    )


def write_snapshots(rows, path, months=25):
    """A raw extract in order of date, with a grade and a channel, made from several books."""
    accounts, books = min(rows // months, 200_000), max(rows // months // 200_000, 1)
    floors = np.geomspace(0.004, 0.12, 7)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(books):
            book = snapshots(accounts, months, seed).drop(columns="flag")
            book["channel"] = np.array(["branch", "broker", "online"])[book.account % 3]
            book["grade"] = np.array([*"ABCDEFGH"])[np.searchsorted(floors, book.pd)]
            book["opened"] = book.groupby("account").date.transform("min")
            book["account"] = book.account * books + seed
            book.to_parquet(f"{folder}/{seed}.parquet", index=False)
        write_query(f"FROM '{folder}/*.parquet' ORDER BY date, account", path)


HORIZONS = (12, 24, 36)


def loan_lives(rows, seed=1, whole_months=True, followed=None, per_borrower=1, repayment=0.012):
    """Loans that end as open (0), default (1) or repaid (2), with their true cumulative PDs.

    They are followed for up to five years unless `followed` is given. A borrower's loans share
    their risk and, half of the time, their date of default.
    """
    random, borrower = np.random.default_rng(seed), np.arange(rows) // per_borrower
    risk, noise, shared = (
        random.standard_normal(rows)[borrower],
        random.standard_normal(rows),
        random.exponential(size=rows)[borrower],
    )
    hazard, rough = (0.0035 * np.exp(0.8 * each) for each in (risk, 0.8 * risk + 0.6 * noise))
    default = np.where(random.random(rows) < 0.5, shared, random.exponential(size=rows)) / hazard
    repaid = random.exponential(size=rows) / repayment if repayment else np.inf
    followed = random.uniform(0, 60, rows) if followed is None else followed
    time = np.minimum(default, repaid)
    if whole_months:
        time, followed = np.ceil(time), np.ceil(followed)
    return {
        "time": np.minimum(time, followed),
        "ending": np.where(time > followed, 0, np.where(default < repaid, 1, 2)),
        **{
            f"{name}_{horizon}": rate
            / (rate + repayment)
            * -np.expm1(-(rate + repayment) * horizon)
            for name, rate in (("pd", hazard), ("rough_pd", rough))
            for horizon in HORIZONS
        },
    }


def loans_with_amounts(rows):
    """Scored loans that also have an LGD, a CCF and an EAD, with few ties."""
    random, book = np.random.default_rng(rows), scored_loans(rows, rows)
    estimate = random.uniform(0.1, 0.8, rows).round(6)
    drawn, undrawn = random.lognormal(8, 1, (2, rows)).round(2)
    lgd, ccf = random.beta(estimate, 1 - estimate, (2, rows))
    return book[["sample", "default", "pd", "segment", "month"]].assign(
        estimate=estimate,
        lgd=lgd,
        workout=np.where(random.random(rows) < 0.05, "open", "closed"),
        drawn=drawn,
        limit=drawn + undrawn,
        ead=(drawn + ccf * undrawn).round(2),
        ead_estimate=(drawn + estimate * undrawn).round(2),
    )


def write_other_outcomes(rows):
    """Files of snapshots, amounts and lifetimes, and a scorecard's points for `book.parquet`."""
    write_snapshots(rows, "snapshots.parquet")
    amounts = loans_with_amounts(rows)
    grade = np.searchsorted([0.02, 0.04, 0.08, 0.16], amounts.pd)
    moves = np.random.default_rng(rows).choice([-1, 0, 1], (2, rows), p=[0.1, 0.8, 0.1])
    last_year, model_grade = (grade + moves).clip(0, 4)
    amounts.assign(grade=grade, last_year=last_year, model_grade=model_grade).to_parquet(
        "amounts.parquet"
    )
    pd.DataFrame(loan_lives(rows)).to_parquet("lives.parquet")
    bins = [("", -1, 10), (-1, 0, 20), (0, 1, 30), (1, "", 40)]
    points = [f"x{k},{low},{high},,{each}" for k in range(1, 6) for low, high, each in bins]
    Path("points.csv").write_text("\n".join(["feature,from,to,level,points", *points]))
