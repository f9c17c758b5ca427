import io
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml
from helpers import ROOT, document, loans, pdf_pages, program, shipped
from PIL import Image
from pypdf import PdfReader

import reportgen
from reportgen.cli import main
from reportgen.document.blocks import Chart, Row, Table

portfolio = runpy.run_path(str(ROOT / "examples/simulate_portfolio.py"))["portfolio"]
TARGET = {"column": "status", "positive": "default"}
pytestmark = pytest.mark.slow
OVER_TIME = {
    "dev": {"where": {"month": {"to": "2024-12"}}, "role": "train"},
    "later": {"where": {"month": {"from": "2025-01", "to": "2025-12"}}},
}


def ink(path):
    """For each page, which rows and columns of pixels are printed on."""
    command = [program("pdftoppm"), "-r", "50", "-gray", path, path.parent / "page"]
    subprocess.run(command, check=True)
    return [np.asarray(Image.open(page)) < 250 for page in sorted(path.parent.glob("page-*.pgm"))]


def assert_tidy(path, most_empty=1 / 3):
    pages = ink(path)
    for number, page in enumerate(pages, 1):
        margin, foot = round(50 * 17 / 25.4), len(page) - round(50 * 17 / 25.4)
        assert not page[:, :margin].any() and not page[:, -margin:].any(), (
            f"page {number} runs into a margin"
        )
        empty = (foot - np.flatnonzero(page[:foot].any(axis=1))[-1]) / (foot - margin)
        assert number == len(pages) or empty < most_empty, f"page {number} is {empty:.0%} empty"


def test_page_one_stands_alone(flagship):
    first, second = pdf_pages(flagship / "report.pdf", 2)
    for words in (
        "3 are red",
        "Fit for use, on conditions",
        "PD-RETAIL-01",
        "grade D",
        "Default rate by grade",
    ):
        assert words in first
    assert "Contents" in second
    assert_tidy(flagship / "report.pdf")


def test_the_flagships_body_fits_in_sixteen_pages_and_each_heading_has_its_exhibit(flagship):
    pages, report = pdf_pages(flagship / "report.pdf"), document(shipped("flagship"))
    starts = {
        b.title: PdfReader(flagship / "report.pdf").get_destination_page_number(b)
        for b in PdfReader(flagship / "report.pdf").outline[1]
        if isinstance(b, dict)
    }
    *body, annex = (starts[f"{k} {each.title}"] for k, each in enumerate(report.sections, 1))
    assert annex < 16
    for page, section in zip(body[:-2], report.sections, strict=False):
        for first in [b for b in section.blocks if isinstance(b, Chart | Row | Table)][:1]:
            assert (first.charts[0] if isinstance(first, Row) else first).title in pages[page]


def test_a_picture_that_just_fails_to_fit_is_made_smaller(tmp_path):
    reportgen.run(ROOT / "configs/lesson2_simulated.yaml", output=tmp_path, formats=["pdf"])
    assert_tidy(tmp_path / "report.pdf")


def test_a_table_is_uncut_and_says_on_each_further_page_that_it_is_continued(tmp_path):
    config = {
        "target": {"column": "y", "positive": 1},
        "models": {"m": {"type": "probability", "column": "s"}},
        "checks": [{"metric": "n", "red": limit} for limit in range(1, 131)],
    }
    reportgen.run(config, {"d": loans(0)}, tmp_path, ["pdf"])
    pages = pdf_pages(tmp_path / "report.pdf")
    rows = [list(map(int, re.findall(r"Green Cases 600 below (\d+)", page))) for page in pages]
    assert sorted(limit for page in rows for limit in page) == list(range(1, 131))
    _, *others = (k for k, page in enumerate(rows) if page)
    assert len(others) > 1
    assert [k for k, page in enumerate(pages) if "worst first (continued)" in page] == others


def test_contents_bookmarks_and_running_heads(flagship):
    reader, pages = PdfReader(flagship / "report.pdf"), pdf_pages(flagship / "report.pdf")
    bookmarks = {
        b.title: reader.get_destination_page_number(b) + 1
        for b in reader.outline[1]
        if isinstance(b, dict)
    }
    listed = re.search(r"Calibration ?\.+ ?(\d+)", pages[1])
    assert int(listed[1]) == bookmarks["7 Calibration"]
    assert "7 Calibration 1,166 defaults were observed" in pages[int(listed[1]) - 1]
    for number, page in enumerate(pages[1:], 2):
        assert f"Page {number} of {len(pages)}" in page
        assert "Retail PD model, annual validation" in page
    for kind in ("Figure", "Table"):
        captions = re.sub(r"Table \d+ (?:(?!Table ).)*?\(continued\)", "", " ".join(pages))
        numbers = [int(n) for n in re.findall(rf"{kind} (\d+) [A-Z]", captions)]
        assert numbers == list(range(1, len(numbers) + 1))
    assert "False positive rate (1 − specificity)" in " ".join(pages)  # a chart's text is text


def test_it_is_tagged_uses_the_shipped_font_and_carries_its_figures(flagship):
    reader = PdfReader(flagship / "report.pdf")
    assert reader.metadata.title.startswith("Retail PD model")
    assert (reader.root_object["/Lang"], reader.root_object["/MarkInfo"]["/Marked"]) == ("en", True)
    fonts = {
        f.get_object()["/BaseFont"]
        for page in reader.pages
        for f in page["/Resources"]["/Font"].values()
    }
    assert all("Report-Sans" in font for font in fonts)
    for name in ("results.json", "metrics.csv"):
        assert reader.attachments[name] == [(flagship / name).read_bytes()]
    assert yaml.safe_load(reader.attachments["config.yaml"][0])["strata"] == [{"column": "channel"}]


def verdict_of_verapdf(path):
    if (verapdf := shutil.which("verapdf")) is None:
        pytest.skip("verapdf is not installed")
    command = [verapdf, "--format", "text", path]
    verdict = subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()
    return verdict[0], verdict[-1]


def test_verapdf_confirms_the_claim_of_pdf_a_3a(flagship):
    assert verdict_of_verapdf(flagship / "report.pdf") == ("PASS", "3a")


@pytest.mark.parametrize(("name", "mode"), [("logo.png", "RGBA"), ("logo.jpg", "CMYK")])
def test_it_holds_with_a_logo(project, name, mode):
    config = project(f"report: {{logo: {name}}}")
    Image.linear_gradient("L").convert(mode).save(f"project/{name}")
    assert main(["run", config, "-q", "-f", "pdf"]) == 0
    resources = PdfReader("out/pd/report.pdf").pages[0]["/Resources"]["/XObject"].values()
    (logo,) = (each for each in resources if each["/Subtype"] == "/Image")
    assert (logo["/ColorSpace"], logo["/Interpolate"].value) == ("/DeviceRGB", False)
    assert verdict_of_verapdf("out/pd/report.pdf") == ("PASS", "3a")


def test_a_letter_that_no_font_has_is_named_and_the_claim_dropped(project, capsys):
    # Tangut, which no ordinary machine has a font for.
    assert main(["run", project("report: {title: 𗀀}"), "-q", "-f", "pdf"]) == 0
    assert "No installed font has 𗀀" in capsys.readouterr().err
    assert PdfReader("out/pd/report.pdf").xmp_metadata is None


def test_training_figures_are_marked_on_page_one_and_letter_paper_is_letter(project):
    data = loans(0).replace({"y": {0: "No", 1: "Yes"}}).to_csv()
    main(
        [
            "run",
            project("report: {paper: letter}", data, swap=("probability, column", "lda, features")),
            "-f",
            "pdf",
        ]
    )
    assert "These are training figures" in pdf_pages("out/pd/report.pdf", 1)[0]
    assert list(PdfReader("out/pd/report.pdf").pages[0].mediabox[2:]) == [612, 792]


@pytest.mark.parametrize("loans_a_month", [417, 41_700], ids=["10,000 rows", "1,000,000 rows"])
def test_the_usual_report_is_short_and_small(tmp_path, loans_a_month):
    config = {
        "target": TARGET,
        "datasets": OVER_TIME,
        "columns": {"date": "month"},
        "models": {
            "m": {"type": "logistic", "features": ["bureau_score", "debt_to_income", "utilisation"]}
        },
        "strata": ["channel"],
        "checks": [{"metric": "gini", "by": "channel", "red": 0.3}, {"metric": "psi", "red": 0.25}],
    }
    rows = portfolio(2, loans_a_month=loans_a_month)
    reportgen.run(config, dict.fromkeys(OVER_TIME, rows), tmp_path)
    assert len(PdfReader(tmp_path / "report.pdf").pages) <= 20
    assert all((tmp_path / f"report.{kind}").stat().st_size < 1_000_000 for kind in ("pdf", "html"))
    assert_tidy(tmp_path / "report.pdf")


def test_it_stays_tidy_with_many_models_strata_and_grades_and_long_names(tmp_path):
    def long(name):
        return f"{name}_of_a_length_that_nobody_should_type_but_that_people_do_type"[:60]

    rows = portfolio(3, loans_a_month=600).rename(columns={"utilisation": long("usage")})
    rows[long("region")] = np.random.default_rng(0).choice(
        [long(f"r{i}") for i in range(30)], len(rows)
    )
    rows.loc[rows.month == "2025-03", "status"] = "performing"
    scale = {f"G{i}": bound for i, bound in enumerate([*np.geomspace(0.001, 0.4, 24), 1])}
    models = {
        long(f"m{i}"): {"type": "lda", "features": ["bureau_score", long("usage")]}
        for i in range(8)
    }
    models[long("m0")] = {"type": "probability", "column": "pd", "master_scale": scale}
    words = long("words").replace("_", " ")
    config = {
        "report": {
            "title": words * 2,
            "purpose": words * 5,
            "opinion": words * 9,
            "owner": words,
            "paper": "Letter",
        },
        "target": TARGET,
        "datasets": OVER_TIME,
        "columns": {"date": "month"},
        "models": models,
        "strata": [long("region")],
        "checks": [{"metric": "gini", "by": long("region"), "red": 0.5}],
    }
    reportgen.run(config, dict.fromkeys(OVER_TIME, rows), tmp_path, ["pdf"])
    first, second = pdf_pages(tmp_path / "report.pdf", 2)
    assert "Positive rate by grade" in first
    assert "Contents" in second
    assert_tidy(tmp_path / "report.pdf", most_empty=1 / 2)  # long names make some exhibits tall


def test_a_logo_is_embedded(project):
    picture = io.BytesIO()
    Image.new("RGBA", (120, 40), "teal").save(picture, "png")
    config = project("report: {logo: logo.png}")
    Path("project/logo.png").write_bytes(picture.getvalue())
    assert main(["run", config]) == 0
    assert len(PdfReader("out/pd/report.pdf").pages[0].images) == 1
    Path("project/logo.png").write_text("not a picture")
    assert main(["run", config]) == 2
