"""Reading a points table, and scoring rows from it."""

from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from cards import AGE, CARD, HEADER, HOME, POINTS, applicants, card, scored
from helpers import SAFER, assert_same_figures, evaluate, refusal, report_text, value

import reportgen
from reportgen.audit import compare
from reportgen.models.supplied import supplied_scores
from reportgen.pipeline import Job

TARGET = {"column": "y", "positive": 1}


def job(model, rows=None, **config):
    settings = {"target": TARGET, "datasets": {"d": {}}, "models": {"m": model}} | config
    return Job.of(settings, {"d": rows})


def scores(folder, rows, table=POINTS, columns=None, **model):
    """Each row's score, or None."""
    rows = pd.DataFrame(rows).assign(y=lambda r: r.index % 2)
    run = job(card(folder, table, **model), rows, columns=columns or {})
    risk = supplied_scores(run.config.models["m"], run.load(ExitStack()).main, []).risk
    return [None if np.isnan(each) else -each for each in risk.tolist()]


@pytest.mark.parametrize(
    ("closed", "expected"), [("left", [515, 555, 545, 545]), ("right", [515, 540, 530, 545])]
)
def test_the_closed_side_decides_a_value_on_an_edge(tmp_path, closed, expected):
    rows = {"age": [24, 25, 40, None], "home": ["rent", "own", "rent", "own"]}
    assert scores(tmp_path, rows, closed=closed) == expected


@pytest.mark.parametrize("codes", [[], [-1, "no file"]])
def test_a_special_code_comes_before_missing_and_before_its_range(tmp_path, codes):
    table = HEADER + AGE + "age,,,-1,1\nage,,,No File,2\nage,,,0,3\n"
    rows = {"age": ["-1.0", "no file", "0", "-2", "-9", None, "NULL", "Missing"]}
    found = scores(tmp_path, rows, table, {"missing": {"age": [*codes, -9]}}, base=0)
    assert found == [1, 2, 3, 10, 15, 15, 15, 15]


def test_a_word_that_has_points_is_no_fault_in_the_data(tmp_path):
    rows = {"age": ["no file"] * 10 + ["?"] * 5 + [str(age) for age in range(15, 100)]}
    results = scored(tmp_path, rows, HEADER + AGE + "age,,,no file,2\n")
    assert value(results, "not_a_number_rate", label="age") == 0.05


def test_a_level_matches_in_any_spelling(tmp_path):
    table = HEADER + "Flag,,,TRUE,1\nflag,,,0.5,2\nflag,,,NA,3\nflag,,,Own home,4\n"
    rows = {"flag": ["1", "0.50", "NA", " own  HOME", "other"]}
    assert scores(tmp_path, rows, table, base=0) == [1, 2, 3, 4, None]


@pytest.mark.parametrize(("closed", "ends"), [("left", [1, None]), ("right", [None, 2])])
def test_a_value_in_no_bin_has_no_score(tmp_path, closed, ends):
    table, rows = (
        HEADER + "x,18,25,,1\nx,25,99,,2\n",
        {"x": [18, 99, 17, 100, None, "?", "inf", 30]},
    )
    rows = pd.DataFrame(rows, dtype=str)
    assert scores(tmp_path, rows, table, base=0, closed=closed) == [*ends, *[None] * 5, 2]


@pytest.mark.parametrize(("closed", "expected"), [("left", [2, 3]), ("right", [1, 2])])
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_a_32_bit_value_on_an_edge_stays_on_it(tmp_path, closed, expected, kind):
    """In 32 bits, 0.1 is a little more and 0.7 a little less."""
    table = HEADER + "x,,0.1,,1\nx,0.1,0.7,,2\nx,0.7,,,3\n"
    rows = {"x": np.float32([0.1, 0.7]).astype(kind)}
    assert scores(tmp_path, rows, table, base=0, closed=closed) == expected


def test_a_value_that_is_only_near_an_edge_is_not_moved(tmp_path):
    table = HEADER + "x,,0.7,,1\nx,0.7,20000001,,2\nx,20000001,,,3\n"
    assert scores(tmp_path, {"x": [0.69999999, 20_000_000]}, table, base=0) == [1, 2]


def test_fractions_add_up_as_on_paper(tmp_path):
    table = HEADER + "a,,,x,0.1\nb,,,x,0.2\n"
    assert scores(tmp_path, {"a": ["x", "x"], "b": ["x", "x"]}, table, base=0) == [0.3, 0.3]


def test_a_row_that_is_the_sum_of_others_is_no_total(tmp_path):
    table = HEADER + "a,,,x,10\na,,,y,20\na,,,z,15\na,,,Total,45\n"
    assert scores(tmp_path, {"a": ["x", "total"]}, table, base=0) == [10, 45]


def test_it_has_the_figures_of_the_same_score_supplied(tmp_path):
    settings = {
        "scaling": {"points": 520, "odds": 1, "double": 14},
        "master_scale": {"A": {"from": 555}, "B": {"from": 530}, "C": "rest"},
        "initial_auc": 0.7,
    }
    rows, config = applicants(1), {"thresholds": [530], "columns": {"bins": {"age": [25, 40]}}}
    supplied = SAFER | settings | {"column": "production", "features": ["age", "home"]}
    theirs = evaluate(rows, supplied, **config)
    ours = scored(tmp_path, rows, model=settings, thresholds=[530])

    def shared(results):
        both = [f for f in results.figures if "points" not in f.metric and f.label != "production"]
        return results.model_copy(update={"figures": both})

    assert_same_figures(shared(ours), shared(theirs))


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("age,,24,,1\nage,25,,,2", "line 3: this range of 'age' leaves a gap from 24 to 25 after"),
        ("age,25,,,1\nage,,30,,2", "line 2: this range of 'age' overlaps the one on line 3"),
        ("age,,25,,1\nage,,25,,2", "line 3: this range of 'age' overlaps"),
        (HOME + "Home,,,OWN ,1", "line 4: level 'OWN' of 'home' is on line 2 too. Keep one."),
        (AGE + "age,,,-1.5,1\nage,,,-1.50,2", "line 7: level '-1.50' of 'age' is on line 6 too"),
        ("age,,25,,ten\nage,25,,,2", "line 2: `points` 'ten' is not a number"),
        ("age,#REF!,25,,1\nage,25,,,2", "line 2: `from` '#REF!' is not a number"),
        ("age,,25,,\nage,25,,,2", "line 2: `points` is blank"),
        ("age,,25,,1\n,25,,,2", "line 3: `feature` is blank"),
        ("age,40,25,,1", "line 2: `from` is not below `to`"),
        ("age,18,25,young,1", "line 2: this row has both"),
        ("base,,,,500\n" + HOME, "line 2: this row has neither"),
        ("".join(f"age,{k},{k + 1},,1\n" for k in range(101)), "has over 100 ranges"),
    ],
)  # fmt: skip
def test_a_bad_table_is_refused_with_its_line(tmp_path, rows, told):
    message = refusal(job, card(tmp_path, HEADER + rows))
    assert told in message
    assert f"models.m.table: {tmp_path / 'points.csv'}, line" in message


@pytest.mark.parametrize(
    ("key", "hint"), [("closed", "Say left if"), ("higher_is", "riskier or safer")]
)
def test_neither_the_side_nor_the_direction_is_guessed(tmp_path, key, hint):
    model = {name: value for name, value in card(tmp_path).items() if name != key}
    assert hint in refusal(job, model)


def test_other_mistakes_are_named(tmp_path):
    assert "cannot read" in refusal(job, CARD | {"table": str(tmp_path / "absent.csv")})
    assert "has no column 'points'" in refusal(job, card(tmp_path, POINTS.replace("points", "pts")))
    assert "'y' is the outcome" in refusal(job, card(tmp_path, POINTS + "y,,,1,5\n"))
    assert "no column 'home'" in refusal(scored, tmp_path, applicants(1).drop(columns="home"))
    told = refusal(scored, tmp_path, applicants(1).assign(home="O"))
    assert "the table has no bin for the values of 'home'" in told


def test_an_ambiguous_number_needs_the_decimal_mark(tmp_path):
    model = card(tmp_path, HEADER.replace(",", ";") + "x;;1.500;;1\nx;1.500;;;2\n")
    assert "line 2: `to` '1.500' is ambiguous" in refusal(job, model)
    stated = job(model | {"table": {"path": model["table"], "decimal": ","}}).config.models["m"]
    assert stated.points.characteristics[0].edges[1] == 1500


def test_a_workbook_is_the_same_table(tmp_path):
    model = card(tmp_path, POINTS + "age,,,-1,0.5\n")
    pd.read_csv(model["table"]).to_excel(tmp_path / "points.xlsx", index=False, startrow=2)
    text, sheet = (job(model | {"table": tmp_path / f"points.{kind}"}) for kind in ("csv", "xlsx"))
    assert len({run.config.models["m"].points.characteristics for run in (text, sheet)}) == 1


@pytest.mark.slow
def test_the_table_is_an_input_like_the_data(tmp_path):
    (folder := tmp_path / "project").mkdir()
    applicants(1).to_csv(folder / "loans.csv", index=False)
    (folder / "card.yaml").write_text(
        "target: {column: y, positive: 1}\ndatasets: {d: loans.csv}\n"
        f"models: {{m: {card(folder) | {'table': 'points.csv'}}}}\n"
    )
    before, after = tmp_path / "before", tmp_path / "after"
    results = reportgen.run(folder / "card.yaml", output=before, formats=["xlsx"])
    assert results.models[0].table.sha256 in report_text(results).replace(" ", "")
    assert reportgen.verify(before) == []
    card(folder, POINTS + "home,,,other,0\n")  # which changes no score
    for differences in reportgen.verify(before), reportgen.verify(before, config_folder=folder):
        assert "Input points.csv (the points table of model m) differs" in differences[0]
    absolute = {"models.m.table": str(folder / "points.csv")}
    reportgen.run(folder / "card.yaml", output=after, formats=["xlsx"], overrides=absolute)
    assert str(tmp_path) not in (after / "results.json").read_text("utf-8")
    assert reportgen.verify(after) == []
    assert "models.m.table (SHA-256)" in "\n".join(compare(before, after))
