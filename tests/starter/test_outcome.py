import numpy as np
import pytest
from helpers import evaluate_file, value
from pytest import approx


def relabelled(book, name, bad, good):
    return book.drop(columns="default").assign(**{name: np.where(book.default, bad, good)})


@pytest.mark.parametrize(
    ("name", "bad", "good"),
    [
        ("SeriousDlqin2yrs", "1", "0"),
        ("not.fully.paid", "1", "0"),
        ("repaid", "0", "1"),
        ("creditability", "0", "1"),
        ("class", "2", "1"),
        ("MIS_Status", "CHGOFF", "P I F"),
        ("result", "Non-performing", "Performing"),
        ("result", "default", "non-default"),
        ("status", "Default", "Current"),
    ],
)
def test_the_event_is_found_and_put_up_for_confirmation(init, book, name, bad, good):
    started = init(relabelled(book, name, bad, good))
    assert started.config["target"] == {"column": name, "positive": bad}
    assert f"'{bad}' ({book.default.mean():.1%} of rows) is proposed as the pos" in started.said


@pytest.mark.parametrize("name", ["flag_first_home", "marital_status", "prior_default", "owner"])
def test_two_values_do_not_make_an_outcome(init, book, name):
    started = init(relabelled(book, name, "Y", "N"))
    assert started.config is None
    assert f"--target, such as one of '{name}'" in started.said


def test_an_attribute_that_runs_from_good_to_bad_is_no_outcome(init, book, random):
    book["credit_mix"] = random.choice(["Good", "Standard", "Bad"], 1000)
    assert init(book).config["target"]["column"] == "default"
    assert init(book.drop(columns="default")).config is None


def test_two_columns_named_as_outcomes_are_asked_about(init, book):
    assert "such as one of 'default', 'y'" in init(book.assign(y=[0, 1] * 500)).said


@pytest.mark.parametrize(("bad", "good"), [("N", "Y"), ("0", "1"), ("+", "-")])
def test_labels_that_do_not_show_the_event_are_asked_about(init, book, bad, good):
    table = relabelled(book, "loan_status", bad, good)
    assert "Name it with --positive" in init(table).said
    assert init(table, "--positive", bad).config["target"]["positive"] == bad


def test_each_status_is_placed_by_its_meaning_and_open_loans_are_excluded(init, book, random):
    bad = random.choice(["Charged Off", "Does not meet policy: Charged Off"], 1000)
    rest = random.choice(["Fully Paid", "Does not meet policy: Fully Paid", "Current"], 1000)
    table = relabelled(book, "loan_status", bad, rest)
    assert init(table).config["target"] == {
        "column": "loan_status",
        "positive": ["Charged Off", "Does not meet policy: Charged Off"],
        "negative": ["Does not meet policy: Fully Paid", "Fully Paid"],
        "exclude": ["Current"],
    }
    told = init(table, "--positive", "charged off").config["target"]
    assert told["exclude"] == ["Current", "Does not meet policy: Charged Off"]


def test_a_stray_label_is_excluded_and_makes_no_third_class(init, book):
    table = relabelled(book, "Status", 2, 1).assign(Records=[1, 2] * 500)
    table.loc[0, "Status"] = 0
    target = init(table).config["target"]
    assert target == {"column": "Status", "positive": "2", "negative": ["1"], "exclude": ["0"]}


def test_classes_are_in_the_order_of_their_numbers(init, book, random):
    table = book.assign(rating=[1, 2, 10, 11] * 250, spid=random.permutation(9000)[:1000] + 10**5)
    started = init(table.drop(columns="default"), "--target", "rating")
    assert started.config["target"]["classes"] == ["1", "2", "10", "11"]
    assert started.model == {"type": "lda", "features": ["income", "age"]}


GRADES = {"grade": ["B", "A", "C"], "PD %": [0.4, 0.1, 0.9]}


def test_a_grade_table_is_back_tested_on_its_counts(init):
    started = init(GRADES | {"Number of obligors": [500, 1000, 200], "Defaults": [3, 0, 98]})
    assert list(started.model["grades"].items()) == [("A", "0.001"), ("B", "0.004"), ("C", "0.009")]
    results = evaluate_file("first.yaml")
    assert value(results, "expected") == approx(2 + 1 + 1.8)
    assert "missing" not in started.columns


def test_counts_under_other_names_are_taken_as_told(init):
    table = GRADES | {"stock": [500, 1000, 200], "lost": [3, 0, 9]}
    assert "--total" in init(table).said
    started = init(table, "--target", "lost", "--total", "stock")
    assert started.config["target"] == {"positives": "lost", "total": "stock"}


def test_labels_with_a_count_are_weighted_and_not_grouped(init):
    started = init({"grade": [*"AABB"], "default": [0, 1] * 2, "count": [900, 10, 300, 30]})
    assert started.config["target"] == {"column": "default", "positive": "1"}
    assert started.columns["weight"] == {"column": "count", "kind": "frequency"}


def test_a_borrowers_own_loans_and_defaults_are_no_grade_table(init, book, random):
    loans = random.integers(1, 6, 1000)
    table = book.drop(columns="default").assign(loans=loans, defaults=random.binomial(loans, 0.2))
    assert init(table).config is None


def test_another_event_does_not_outrank_the_loans_status(init, book):
    table = relabelled(book, "loan_status", 1, 0).assign(has_bankruptcy=[0, 0, 0, 1] * 250)
    assert "such as one of 'has_bankruptcy', 'loan_status'" in init(table).said
    assert init(book.assign(status=[0, 1] * 500)).config["target"]["column"] == "default"
