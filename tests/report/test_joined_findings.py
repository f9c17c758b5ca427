"""Findings that share a cause are told once, and a concern comes with a remedy."""

import numpy as np
import pandas as pd
from helpers import PROBABILITY, areas, evaluate, section, shipped

from reportgen.document.blocks import Points

PDS = {"A": 0.01, "B": 0.02, "C": 0.04, "D": 0.08}
RATING = {"type": "grade", "column": "grade", "grades": PDS}


def book(**defaults):
    """10,000 loans in each grade, so that 100, 200, 400 and 800 defaults are expected."""
    counts = {"A": 100, "B": 200, "C": 400, "D": 800} | defaults
    rows = [(g, y, n if y else 10_000 - n) for g, n in counts.items() for y in (0, 1)]
    frame = pd.DataFrame(rows, columns=["grade", "y", "w"])
    results = evaluate(frame, RATING, columns={"weight": {"column": "w", "kind": "frequency"}})
    return results, {each.code: each for each in results.findings}


def test_a_grade_that_holds_the_excess_is_its_cause():
    results, found = book(C=670, D=830)
    assert found["pd_too_low"].effect_of == "grade_pd_too_low"
    # 270 of the 300 excess defaults are C's, and the rest have 1,130 against 1,100.
    said = "90% of the book’s 300 excess positives; without it, observed / expected is 1.03."
    assert said in found["grade_pd_too_low"].text
    assert sum(said in text for _, text in areas(results).values()) == 1
    status, text = areas(results)["calibration"]
    assert (status, "“Grades”" in text) == ("concern", True)
    points = next(b for b in section(results, "findings").blocks if isinstance(b, Points)).items
    (point,) = [each for each in points if "1,800 positives" in each.text]
    assert point.section == "grades"
    assert said in point.text


def test_a_line_refers_to_a_cause_once_however_many_effects_it_has():
    results, found = book(C=670, D=830)
    second = found["pd_too_low"].model_copy(update={"code": "pd_shape_off"})
    results = results.model_copy(update={"findings": [*results.findings, second]})
    _, text = areas(results)["calibration"]
    assert text.count("1,800 positives") == 2
    assert text.count("as under “Grades”") == 1
    assert text.rindex("1,800 positives") < text.index("as under “Grades”")


def test_an_error_of_the_whole_book_is_blamed_on_no_grade():
    _, found = book(A=150, B=300, C=600, D=1200)
    assert found["pd_too_low"].effect_of is None
    assert found["grade_pd_too_low"].effect_of == "pd_too_low"
    assert "account" not in found["grade_pd_too_low"].text


def test_a_grade_is_no_cause_if_the_rest_are_off_too():
    _, found = book(A=115, B=228, C=900, D=880)  # without C, 1,223 against 1,100
    assert found["pd_too_low"].effect_of is None


def test_a_concern_has_a_remedy_and_its_effect_has_none():
    _, found = book(B=420, C=230)
    assert found["grades_inverted"].remedy.code == "remedies.grades_inverted"
    assert book(C=670)[1]["pd_too_low"].remedy is None


def simulated(seed, rows=60_000):
    """Simulated loans with right PDs, of which about 5% default, in four channels."""
    random = np.random.default_rng(seed)
    x, other = random.standard_normal((2, rows))
    channel = random.choice(["branch", "broker", "online", "partner"], rows)
    frame = pd.DataFrame({"x": x, "other": other, "channel": channel})
    return frame.assign(s=1 / (1 + np.exp(3.3 - x)), draw=random.random(rows))


def found_in(rows, risk):
    model = PROBABILITY | {"features": ["x", "other"]}
    results = evaluate(rows.assign(y=(rows.draw < risk) * 1), model, strata=["channel"])
    return {each.code: each for each in results.findings}


def test_a_weak_segment_that_is_a_stratum_is_told_once():
    rows = simulated(0)
    found = found_in(rows, rows.s * np.where(rows.channel == "broker", 2, 1))
    assert found["weak_segment"].effect_of == "pd_too_low_in_strata"
    assert found["pd_too_low"].effect_of == "pd_too_low_in_strata"
    remedies = [each.remedy.code for each in found.values() if each.remedy]
    assert remedies == ["remedies.pd_too_low_in_strata"]  # and no shift of every PD


def test_no_shift_of_every_pd_is_proposed_for_one_segments_fault():
    rows = simulated(0)
    rows["y"] = (rows.draw < rows.s * np.where(rows.channel == "broker", 2.5, 1)) * 1
    model = PROBABILITY | {"master_scale": {"A": 0.02, "B": 0.05, "C": 0.1, "D": 1}}
    found = {f.code: f for f in evaluate(rows, model, strata=["channel"]).findings}
    assert found["grade_pd_too_low"].remedy.code == "recalibration.cause_first"


def test_a_pocket_that_holds_the_excess_is_its_cause():
    rows = simulated(1)
    found = found_in(rows, rows.s * np.where(rows.other > 1, 2.5, 1))
    assert found["pd_too_low"].effect_of == "weak_segment"
    assert "of that half’s" in found["weak_segment"].text


def test_a_weak_stratum_is_told_from_one_whose_loans_look_alike():
    rows = simulated(2)
    is_broker = rows.channel == "broker"
    flat = found_in(rows, np.where(is_broker, rows.s.mean(), rows.s))
    assert flat["weak_strata"].cause.code == "causes.finding.ordered_wrongly"
    alike = rows.assign(s=np.where(is_broker, 1 / (1 + np.exp(3 - 0.3 * rows.x)), rows.s))
    assert found_in(alike, alike.s)["weak_strata"].cause.code == "causes.finding.look_alike"


def test_the_flagship_names_each_planted_fault_with_its_cause_and_a_remedy():
    lines = areas(shipped("flagship"))
    faults = {
        "grades": ("grade D", "excess defaults", "Raising the PD of grade D"),
        "strata": ("broker", "look alike", "Recalibration cannot mend ranking"),
        "stability": ("Utilisation", "accounts for", "Confirm that its source"),
    }
    for key, (fault, cause, remedy) in faults.items():
        result, proposal = lines[key][1].split("\n")
        assert fault in result
        assert cause in result
        assert remedy in proposal


def test_an_effect_is_told_once_and_under_its_own_cause():
    """The grades fail because the book does, and the book because of one of two pockets."""
    rows = simulated(3, 120_000)
    factor = np.where(rows.other > 0.6, 3, np.where(rows.channel == "online", 0.6, 1))
    model = PROBABILITY | {"features": ["other", "channel"], "master_scale": {"A": 0.03, "B": 1}}
    results = evaluate(rows.assign(y=(rows.draw < rows.s * factor) * 1), model)
    assert sum(each.code == "weak_segment" for each in results.findings) > 1
    points = next(b for b in section(results, "findings").blocks if isinstance(b, Points)).items
    (point,) = [each for each in points if "were observed against" in each.text]
    assert point.text.startswith("Where other is over")
    assert "The PDs of grades A and B are too low" in point.text


def test_a_segment_that_is_hardly_further_off_than_the_book_is_no_second_fault():
    rows = simulated(4, 300_000)
    found = found_in(rows, rows.s * np.where(rows.channel == "broker", 1.6, 1.5))
    assert found["pd_too_low_in_strata"].effect_of == "pd_too_low"


def test_checks_that_are_not_assessed_for_one_reason_share_a_sentence():
    checks = [{"metric": key, "red": 0.3} for key in ("gini", "auc", "ks")]
    rows = {"y": [0] * 40, "s": np.linspace(0.01, 0.2, 40)}
    results = evaluate(rows, checks=checks)
    said = "3 checks cannot be assessed (no positives): Gini, AUC and KS."
    assert said in areas(results)["discrimination"][1]


def test_a_stratum_is_an_echo_of_a_grade_only_if_the_grades_new_pd_mends_it():
    def found(broker_defaults):
        # Grade C defaults at 8% against a PD of 4%. Half of brokers' loans are in it.
        cells = [("A", "branch", 40_000, 400), ("B", "branch", 40_000, 800)]
        cells += [("C", "branch", 5_000, 400), ("D", "branch", 20_000, 1_600)]
        cells += [("A", "broker", 5_000, broker_defaults), ("C", "broker", 5_000, 400)]
        rows = pd.DataFrame(cells, columns=["grade", "channel", "all", "bad"])
        target = {"positives": "bad", "total": "all"}
        return {f.code: f for f in evaluate(rows, RATING, target=target, strata="channel").findings}

    assert found(50)["pd_too_low_in_strata"].effect_of == "grade_pd_too_low"
    assert found(200)["pd_too_low_in_strata"].effect_of is None


def test_what_follows_from_an_effect_follows_from_its_cause():
    _, found = book(C=670, D=830)
    grade, overall = found["grade_pd_too_low"], found["pd_too_low"]
    assert grade.groups and not overall.groups
    further = overall.model_copy(update={"code": "weak_segment"}).caused_by(overall)
    assert further.follows_from(grade)
