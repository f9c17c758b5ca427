"""The HTML report as a reader uses it, in headless Chromium and Firefox."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import browsers
import pandas as pd
import pytest
from helpers import ROOT, SAFER, evaluate, graded, html_of, sound_book
from PIL import Image
from pytest import approx
from selenium.webdriver import Keys
from sklearn.metrics import confusion_matrix

pytestmark = pytest.mark.slow
PHONE = {"width": 360, "height": 700}
SUBJECT = "Model “Retail PD” on the out-of-time sample."


class Pages(SimpleHTTPRequestHandler):
    def end_headers(self):
        if self.path.endswith("?no-scripts"):
            self.send_header("Content-Security-Policy", "script-src 'none'")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory, flagship):
    """The flagship's page, and those of a score in points and of a rating."""
    folder = tmp_path_factory.mktemp("pages")
    shutil.copy(flagship / "report.html", folder / "flagship.html")
    rows = sound_book(0).assign(s=lambda rows: (1300 - 1000 * rows.s).round())
    title = {"title": "=1+1 </script> ../{cutoff}"}
    others = {
        "points": evaluate(rows, SAFER, thresholds=[1200], report=title),
        "rating": graded([900, 500, 300], [9, 20, 30], thresholds=[{"grade": "C"}]),
    }
    for name, results in others.items():
        (folder / f"{name}.html").write_text(html_of(results), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://{browsers.HOST}:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.firefox])
def browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")  # or Selenium may download a driver
        with request.param(downloads) as driver:
            yield browsers.Browser(driver, downloads)


@pytest.fixture
def open_page(browser, folder):
    """Opens a report, and afterwards holds it to having fetched and thrown nothing."""

    def opened(name="flagship", address=None, **size):
        return browser.open(address or (folder / f"{name}.html").as_uri(), **size)

    yield opened
    assert browser.trouble() == []


def text_of(page, key):
    return page.one(f"[data-shows={key}]").text


def shown(page, key):
    text = text_of(page, key).replace(",", "")
    return float(text.removesuffix("%")) / 100 if text.endswith("%") else float(text)


def enter(page, text):
    """Types a cutoff, and returns what the page says of it."""
    box = page.click("#typed-cutoff")
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(text, Keys.ENTER)
    return page.one("[role=status]").text


def block_called(page, title):
    captions = "[each.id, each.querySelector('caption, .caption').textContent]"
    found = page.each(".figure[id], .table[id]", captions)
    return next(f"#{key}" for key, caption in found if caption.endswith(title))


def counts_in_the_data(threshold):
    rows = pd.read_parquet(ROOT / "examples/data/portfolio.parquet")
    rows = rows[rows.month.str.startswith("2025")]
    cells = confusion_matrix(rows.status == "default", rows.pd >= threshold).ravel().tolist()
    return dict(zip(("tn", "fp", "fn", "tp"), cells, strict=True))


def assert_counts_are_for(page, threshold):
    assert shown(page, "cutoff") == threshold
    counts = counts_in_the_data(threshold)
    assert {key: shown(page, key) for key in counts} == counts


def test_the_slider_shows_the_figures_of_metrics_csv_at_every_cutoff(open_page, flagship):
    page, metrics = open_page(), pd.read_csv(flagship / "metrics.csv")
    own = metrics.query("model == 'production' and dataset == 'out-of-time' and by.isna()")
    assert own.threshold.nunique() == 3
    for threshold, figures in own.groupby("threshold"):
        enter(page, str(threshold))
        expected = figures.set_index("metric").value
        for key in ("tp", "fn", "fp", "tn", "cost", "profit", "approved_exposure"):
            assert shown(page, key) == expected[key]
        for key in (
            "approval_rate",
            "approved_default_rate",
            "last_band_default_rate",
            "flag_rate",
            "sensitivity",
            "specificity",
            "precision",
            "error_rate",
            "false_positive_rate",
        ):
            assert shown(page, key) == approx(expected[key], abs=0.0005 + 1e-12)


def test_between_the_cutoffs_it_agrees_with_the_data_and_moves_the_marks(open_page):
    page = open_page()
    for threshold, tick in ((0.01, "1%"), (0.02, "2%")):
        enter(page, str(threshold))
        assert_counts_are_for(page, threshold)
        point, curve = (page.box(f"[data-chart=roc] {p}") for p in (".cursor", "[id$=line-1]"))
        across = (point["x"] + point["width"] / 2 - curve["x"]) / curve["width"]
        assert across == approx(shown(page, "false_positive_rate"), abs=0.02)
        middle = "each.getBBox().x + each.getBBox().width / 2"
        ticks = dict(page.each("[data-chart=rates] text", f"[each.textContent, {middle}]"))
        assert page.each("[data-chart=rates] .cursor", middle) == [approx(ticks[tick], abs=1)]
    before = page.box("[data-chart=distributions] .cursor")["x"]
    enter(page, "0.3")
    assert page.box("[data-chart=distributions] .cursor")["x"] > before


def test_the_keyboard_works_the_slider_and_the_checkboxes(open_page):
    page = open_page()
    before = shown(page, "flag_rate")
    page.one("#cutoff").send_keys(Keys.ARROW_RIGHT)
    assert 0 < before - shown(page, "flag_rate") < 0.02
    assert_counts_are_for(page, float(page.one("#cutoff").get_attribute("aria-valuetext")))

    def drawn():
        return page.each("[data-chart=rates] [id*='-line-']", "each.style.display !== 'none'")

    assert sorted(drawn()) == [False, True, True, True, True]
    for line in (1, 4):
        page.one(f"[type=checkbox][value='{line}']").send_keys(Keys.SPACE)
    hidden = page.each("[data-chart=rates] [id*='-line-'][style*=none]", "each.id.at(-1)")
    assert hidden == ["1"]


def test_a_cutoff_can_be_typed_as_a_percentage_or_with_a_decimal_comma(open_page):
    page = open_page()
    for text, threshold in {"2%": 0.02, "0,03": 0.03, " 0,7 % ": 0.007, ".1": 0.1}.items():
        assert enter(page, text) == ""
        assert_counts_are_for(page, threshold)


def test_a_cutoff_between_the_stops_is_never_passed_off_as_the_one_shown(open_page):
    page = open_page()
    said = enter(page, "2,001%")
    assert "no figures for 2,001%" in said
    assert said.endswith("nearest cutoff that it has, 0.02.")
    assert page.one("#typed-cutoff").get_property("value") == ""
    assert_counts_are_for(page, 0.02)
    assert "no figures for 1e30" in enter(page, "1e30")
    assert shown(page, "flag_rate") < 0.005
    page.one("#cutoff").send_keys(Keys.ARROW_LEFT)
    assert page.one("[role=status]").text == ""


def test_text_that_is_no_number_moves_nothing_and_is_told_so(open_page):
    page = open_page()
    for text in ("<b>two</b>", "0.1.2", "%", "0x10", "{cutoff}"):
        assert enter(page, text).startswith(f"“{text}” is not a number.")
        assert shown(page, "cutoff") == 0.1


def test_points_and_grades_are_typed_as_the_page_writes_them(open_page):
    page = open_page("points")
    assert (enter(page, "1,250"), text_of(page, "cutoff")) == ("", "1,250")
    assert "no figures for 1199,9" in enter(page, "1199,9")
    assert text_of(page, "cutoff") == "1,200"
    assert page.trouble() == []
    page = open_page("rating")
    assert (enter(page, "b"), text_of(page, "cutoff"), shown(page, "tp")) == ("", "grade B", 50)
    assert "no figures for a grade “2”" in enter(page, "2")
    assert text_of(page, "cutoff") == "grade B"


def test_a_fault_in_a_page_would_be_seen(browser, folder, site):
    policy = """<meta http-equiv="Content-Security-Policy" content="img-src data:">"""
    (folder / "faulty.html").write_text(f"{policy}<img src=a.png><script>missing()</script>")
    page = browser.open(f"{site}/faulty.html")
    page.until(lambda: all(word in str(page.trouble()) for word in ("a.png", "missing")))


def test_with_scripts_off_nothing_is_missing_and_nothing_is_dead(browser, site):
    parts = ".figure[id] svg", ".table"
    with_scripts = list(map(browser.open(f"{site}/flagship.html").visible, parts))
    page = browser.open(f"{site}/flagship.html?no-scripts", **PHONE)
    assert list(map(page.visible, parts)) == with_scripts
    assert min(with_scripts) > 20
    assert page.visible("button, input") == 0
    assert page.visible(".to-contents") == 1
    page.run("for (const each of document.querySelectorAll('.scroller')) each.scrollLeft = 999")
    lefts = page.each(".scroller th:first-child", "each.getBoundingClientRect().left")
    assert min(lefts) >= 0


def test_every_chart_has_a_text_alternative_and_no_label_is_clipped(open_page):
    page = open_page()
    assert all(page.each(".picture svg", "each.role === 'img' && each.ariaLabel"))
    clipped = """{
        // Firefox pads the client rectangle of a text, but not its box.
        const { x, y, width, height } = each.getBBox(), toScreen = each.getScreenCTM();
        const corners = [{ x, y }, { x: x + width, y: y + height }];
        const all = each.ownerSVGElement.getBoundingClientRect();
        const isOut = corners.map((at) => DOMPoint.fromPoint(at).matrixTransform(toScreen)).some(
            (at) => at.x < all.left - 1 || at.x > all.right + 1 || at.y > all.bottom + 1);
        return isOut && each.textContent;
    }"""
    assert list(filter(None, page.each(".picture text", clipped))) == []


def test_a_desk_has_the_contents_at_the_side(open_page):
    page = open_page(width=1248)
    page.click("nav [href='#grades']")
    assert page.box("#grades h2")["y"] < 100
    assert page.box("nav")["y"] == 0
    assert page.visible(".to-contents") == 0


@pytest.mark.parametrize("width", [360, 1000, 1247])
def test_a_narrower_window_always_has_a_way_back_to_the_contents(open_page, width):
    page = open_page(width=width)
    assert page.run("const e = document.documentElement; return e.scrollWidth - e.clientWidth") == 0
    for place in ("#summary", ".explorer fieldset", "#appendix"):
        page.run("arguments[0].scrollIntoView()", page.one(place))
        assert 0 < page.box(".to-contents")["bottom"] <= 900
        page.one(".to-contents").click()
        assert page.box("#contents")["y"] == approx(0, abs=1)


def test_each_line_of_page_one_leads_to_its_section_and_a_red_one_to_its_evidence(open_page):
    page = open_page()
    links = "[each.querySelector('.light').textContent, each.querySelector('a').hash]"
    lines = page.each("#summary tr:has(.light)", links)
    for _, target in lines:
        page.click(f"#summary td a[href='{target}']")
        assert 0 <= round(page.box(f"{target} h2")["y"]) < 100
    evidence = {"#grades": "grade d", "#strata": "broker", "#stability": "utilisation"}
    assert {target for status, target in lines if status == "Red"} == evidence.keys()
    for target, name in evidence.items():
        assert name in page.one(f"{target} .lead").text.lower()


def test_page_one_reads_on_a_phone_without_scrolling_sideways(open_page):
    page = open_page(**PHONE)
    assert page.each("#summary .scroller", "each.scrollWidth - each.clientWidth") == [0, 0]
    assert min(page.each("#summary tr:has(.light) td:last-child", "each.clientWidth")) > 300
    labels = page.each("#summary td", "getComputedStyle(each, '::before').content")
    assert "Severity" in labels[1] or "data-head" in labels[1]  # Firefox leaves attr() as it is


def test_on_a_phone_a_wide_table_keeps_its_row_labels_and_says_that_it_scrolls(open_page):
    page = open_page(**PHONE)
    table = block_called(page, "Calibration by sample")
    page.until(lambda: page.visible(f"{table} .hint"))
    parts = "caption", "td:nth-child(1)", "td:nth-child(2)", "td:nth-child(3)"
    before = [page.box(f"{table} {part}")["x"] for part in parts]
    page.run("arguments[0].scrollLeft = 60", page.one(f"{table} .scroller"))
    after = [page.box(f"{table} {part}")["x"] for part in parts]
    assert after == approx([*before[:3], before[3] - 60], abs=1)
    hinted = "[each.scrollWidth > each.clientWidth + 1, !each.nextElementSibling.hidden]"
    assert {tuple(pair) for pair in page.each(".scroller", hinted)} == {
        (True, True),
        (False, False),
    }


def test_a_saved_chart_says_what_it_shows(open_page):
    page = open_page()
    file, text = page.save("#figure-1")
    assert file.name == "retail-pd-model-annual-validation-figure-1-decisions-at-cutoff-0.10.png"
    assert text.startswith("Figure 1 Decisions at cutoff 0.10 Loans with a PD at or above")
    assert text.count(SUBJECT) == 1
    assert text.endswith("as of 31 December 2026.")
    chart = page.box("#figure-1 svg")
    with Image.open(file) as picture:
        assert picture.width > 1000
        assert picture.height / picture.width > chart["height"] / chart["width"] + 0.1
        assert any(blue - red > 50 for _, (red, _, blue, _) in picture.getcolors(100_000))


def test_a_saved_chart_is_given_its_own_subject_and_no_other(open_page):
    page = open_page()
    _, text = page.save(block_called(page, "PSI by quarter"))
    assert "Model “Retail PD” on the development sample (training figures), on the " in text
    assert SUBJECT not in text
    _, text = page.save(block_called(page, "ROC curve"))
    assert "All models on the out-of-time sample." in text
    assert SUBJECT not in text


@pytest.mark.parametrize("is_secure", [True, False])
def test_a_copied_table_has_its_title_and_note_even_over_plain_http(open_page, site, is_secure):
    page = open_page(address=None if is_secure else f"{site}/flagship.html")
    assert page.run("return 'clipboard' in navigator") == is_secure
    # The two cases copy different tables, so that neither can pass on what the other left.
    title = "Discriminatory power" if is_secure else "Rates at each cutoff"
    table = block_called(page, title)
    text, html = page.copy(table)
    first, *rows, note, source = text.splitlines()
    assert first.endswith(title)
    assert note == page.one(f"{table} .note").text
    assert source.startswith("Source: Retail PD model")
    assert ("\tout-of-time\t24,000\t1,166\t" if is_secure else "\n0.10\t") in text
    assert html.count("<tr>") == len(rows) == page.visible(f"{table} tr")
    assert title in html
    assert note in html


def test_the_explorer_saves_and_copies_the_cutoff_then_shown(open_page, site):
    page, counts = open_page(address=f"{site}/flagship.html"), counts_in_the_data(0.02)
    enter(page, "2.001%")
    file, written = page.save(".explorer")
    copied, _ = page.copy(".explorer")
    assert file.name.endswith("-decisions-at-cutoff-0.02.png")
    assert f"Defaults\t{counts['tp']:,}\t{counts['fn']:,}" in copied.splitlines()
    for text in (written, copied):
        assert text.startswith("Decisions at cutoff 0.02")
        assert f"{counts['tn']:,}" in text
        assert SUBJECT in text
        assert "2.001" not in text


def test_a_title_stays_text_in_a_picture_and_makes_a_plain_file_name(open_page):
    file, text = open_page("points").save(".explorer")
    assert file.name == "1-1-script-cutoff-decisions-at-cutoff-1200.png"
    assert text.endswith("Source: =1+1 </script> ../{cutoff}.")
