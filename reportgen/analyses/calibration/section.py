"""The section on calibration."""

from collections.abc import Iterator

from reportgen.analyses.calibration import bands, findings
from reportgen.document.blocks import (
    MAX_BODY_ROWS,
    Area,
    Block,
    Cell,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Row,
    Table,
)
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.document.view import View

COUNTS = ["positives", "expected"]
SCORES = ["observed_over_expected", "calibration_slope", "brier", "brier_skill", "log_loss"]
BRIER_PARTS = ["reliability", "resolution", "uncertainty"]
TESTS = {  # each with the key of its statistic, if it shows one
    **dict.fromkeys(["jeffreys", "binomial", "correlated_binomial", "z_test"], ""),
    **{key: key for key in ("calibration_intercept", "calibration_slope", "hosmer_lemeshow")},
    "spiegelhalter": "spiegelhalter_z",
}


def build(view: View) -> Iterator[Block]:
    if not view.model.has_pd:
        given = "grades" if view.model.type == "grade" else "score"
        yield NotTested(view.say(f"calibration.no_pd.{given}"))
    elif view.sample.looks_immature:
        for place, finding in enumerate(view.findings_of("calibration")):
            yield Paragraph(view.word(finding), "body" if place else "lead")
        yield NotTested(view.say("calibration.untested.immature"))
    else:
        yield from _conclusions(view)
        reliability, ratios = bands.reliability_chart(view), bands.ratio_chart(view)
        if len(findings.reliability(view).bands) > MAX_BODY_ROWS:  # the ratios have a row for each
            yield reliability
            yield InAnnex(ratios)
        else:
            yield Row([reliability, ratios])
        if detail := " ".join(_detail(view)):
            yield Paragraph(detail)
        yield _tests(view)
        yield InAnnex(_scores(view))
        if view.model.master_scale or not view.model.grades:  # or else the bands are the grades
            yield InAnnex(bands.table(view))
        if (jeffreys := view.figure("jeffreys_p")).value is None:
            yield NotTested(view.say("calibration.untested.tests", reason=jeffreys.reason))


def _conclusions(view: View) -> Iterator[Paragraph]:
    said = [each for each in findings.level(view).sentences if each != findings.power(view)]
    yield Paragraph(" ".join(map(view.say, said)), "lead")
    for finding in view.findings_of("calibration"):
        if finding.importance == "caution":
            yield Paragraph(view.word(finding), "alert")


def _detail(view: View) -> Iterator[str]:
    yield from map(view.word, findings.slope_and_bands(view))
    if power := findings.power(view):
        yield view.say(power)


def _scores(view: View) -> Table:
    keys = SCORES if view.weighted else COUNTS + SCORES
    heads = [*view.heads("common.head", "model", "sample"), *map(view.head, keys)]
    parts = {part: view.figure(f"brier_{part}") for part in BRIER_PARTS}
    title, note = (
        view.say("calibration.summary.title"),
        view.say("calibration.summary.note", **parts),
    )
    return Table(title, heads, view.by_model_and_sample(keys), note)


def _tests(view: View) -> Table:
    degrees = max(findings.reliability(view).degrees_of_freedom, 0)
    rows: list[list[Cell]] = [
        [
            view.say(f"calibration.test.{test}", count=view.sample.years, degrees=degrees),
            view.number(statistic) if statistic else "",
            view.number(f"{test}_p"),
            view.say(f"calibration.result.{findings.result_of_test(view, test)}"),
        ]
        for test, statistic in TESTS.items()
        if view.find(f"{test}_p")
    ]
    heads = view.heads("calibration.head", "test", "statistic", "p", "result")
    return Table(view.say("calibration.tests.title"), heads, rows, " ".join(_notes_on_tests(view)))


def _notes_on_tests(view: View) -> Iterator[str]:
    yield view.say("calibration.tests.note", level=SIGNIFICANCE_LEVEL)
    if (size := view.find("effective_n")) and size.value is not None:
        cases = view.figure("n").value
        yield view.say("calibration.tests.effective_size", size=round(size.value), total=cases)
    if view.find("correlated_binomial_p") and not view.results.setup.date:
        yield view.say("calibration.tests.one_year")
    pd_bands, fewest = findings.reliability(view).bands, findings.MIN_EXPECTED
    sparse = sum(min(band.expected, band.size - band.expected) < fewest for band in pd_bands)
    if sparse and view.figure("hosmer_lemeshow_p").value is not None:
        yield view.say("calibration.tests.sparse", count=sparse, total=len(pd_bands), fewest=fewest)


def page_one(view: View) -> PageOne:
    if not view.model.has_pd or view.sample.looks_immature:
        return PageOne()
    level = findings.level(view)
    is_conclusive = level.code not in ("pd_level_own_fit", "pd_level_unknown", "pd_level_undefined")
    # A rating system shows its back-test instead.
    has_chart = not view.model.grades and len(findings.reliability(view).bands) > 1
    return PageOne(
        area=Area(level.sentences[:1], level.sentences[1:2], is_conclusive),
        key=[view.say("calibration.key")],
        exhibit=bands.reliability_chart(view) if has_chart else None,
    )
