import io
from pathlib import Path

import docx
import pandas as pd
from helpers import evaluate, loans, pdf_pages, visible_text
from openpyxl import load_workbook
from pypdf import PdfReader
from pytest import approx

import reportgen
from reportgen.render import workbook
from reportgen.sections.outline import compose

HOSTILE = ["<b>bold</b>", "=HYPERLINK(1)", "$5k_$9k", "http://example.invalid"]


def row_starting(sheet, *cells):
    return next(
        row for row in sheet.iter_rows() if tuple(c.value for c in row[: len(cells)]) == cells
    )


def test_a_summary_and_a_sheet_for_each_section(flagship):
    book = load_workbook(flagship / "report.xlsx")
    assert book.sheetnames[:4] == ["Summary", "Data", "Data quality", "Models"]
    assert all(sheet.freeze_panes for sheet in book)
    assert book["Metrics"].max_row == len(pd.read_csv(flagship / "metrics.csv")) + 1
    assert 20 < book["Checks"].column_dimensions["B"].width < 60
    on_the_page = visible_text((flagship / "report.html").read_text())
    evidence = on_the_page.split("(has drifted)")[1].split("The WoE is above 0")[0]
    subheadings = [row[0].value for row in book["Features"] if row[1].value is None]
    for feature in ("Bureau score", "Debt to income", "Years at bank"):
        assert feature in evidence
        assert feature in subheadings


def test_a_rate_short_of_all_is_not_shown_as_all(tmp_path):
    rows = pd.DataFrame({"y": [0] * 3000 + [1], "s": [0.1] * 2999 + [0.9] * 2})
    config = {
        "target": {"column": "y", "positive": 1},
        "models": {"m": {"type": "probability", "column": "s"}},
        "thresholds": 0.5,
    }
    reportgen.run(config, {"d": rows}, tmp_path, ["xlsx"])
    cells = [cell for row in load_workbook(tmp_path / "report.xlsx")["Cutoffs"] for cell in row]
    formats = {cell.number_format for cell in cells if cell.value == approx(2999 / 3000)}
    assert formats == {"#,##0.00%"}


def test_one_figure_is_the_same_in_every_format(flagship):
    metrics = pd.read_csv(flagship / "metrics.csv")
    ks = metrics.query(
        "metric == 'ks' and model == 'production' and dataset == 'out-of-time' and by.isna()"
    ).iloc[0]
    results = reportgen.Results.model_validate_json((flagship / "results.json").read_bytes())
    assert results.figure("ks", "production", "out-of-time").value == ks.value
    cells = row_starting(load_workbook(flagship / "report.xlsx")["Summary"], "KS")[1:4]
    assert [cell.value for cell in cells] == approx([ks.value, ks.low, ks.high], rel=1e-15)
    assert cells[0].number_format == "#,##0.0%"
    printed = f"{ks.value:.1%} {ks.low:.1%} to {ks.high:.1%}"
    assert printed in visible_text((flagship / "report.html").read_text())
    assert printed.replace(" ", "") in "".join(pdf_pages(flagship / "report.pdf")).replace(" ", "")
    cells = docx.Document(flagship / "report.docx").element.xpath("//w:tc/w:p")
    assert printed in [cell.text.replace("\n", " ") for cell in cells]


def test_users_text_is_literal_and_no_id_is_in_any_format(tmp_path):
    rows = loans(0).assign(
        id=lambda r: "MARKER" + r.index.astype(str), **{HOSTILE[1]: HOSTILE * 150}
    )
    prose = " and ".join([*HOSTILE, "![x](logo.png)", "<img src=x>"])
    config = {
        "report": {
            "title": " ".join(HOSTILE[1:3]),
            "commentary": {"strata": prose},
            "findings": HOSTILE,
        },
        "target": {"column": "y", "positive": 1},
        "columns": {"id": "id"},
        "models": {HOSTILE[2]: {"type": "probability", "column": "s"}},
        "strata": [HOSTILE[1]],
    }
    reportgen.run(config, {"d": rows}, tmp_path, ["html", "pdf", "xlsx"])
    cells = [
        c
        for sheet in load_workbook(tmp_path / "report.xlsx")
        for row in sheet.iter_rows()
        for c in row
    ]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    html = (tmp_path / "report.html").read_text()
    texts = [
        " ".join(str(c.value) for c in cells),
        visible_text(html),
        " ".join(pdf_pages(tmp_path / "report.pdf")),
    ]
    for text in texts:
        assert all(words in text for words in [*HOSTILE, "![x](logo.png)", "<img src=x>"])
    attached = [
        content.decode() for (content,) in PdfReader(tmp_path / "report.pdf").attachments.values()
    ]
    assert "MARKER" not in "".join(
        [*texts, html, *attached, Path(tmp_path / "results.json").read_text()]
    )


def sheets_of(results):
    content = io.BytesIO(workbook.to_workbook(compose(results), results))
    return {sheet.title: list(sheet.values) for sheet in load_workbook(content)}


def test_figures_past_a_sheets_last_row_go_on_to_the_next(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 101)
    results = evaluate(loans(0), strata=["g"])
    sheets = [rows[1:] for name, rows in sheets_of(results).items() if name.startswith("Metrics")]
    assert len(sheets) > 1
    assert [row[7] for rows in sheets for row in rows] == results.metrics.metric.tolist()


def test_it_has_every_stratum_and_the_counts_of_a_heatmap():
    rows = loans(0, 2000).assign(g=lambda r: "g" + (r.index % 40).astype(str))
    sheets = sheets_of(evaluate(rows, strata=["g"], thresholds=[0.3]))
    assert set(rows.g) <= {row[0] for row in sheets["Annex"]}
    flagged = (rows.s >= 0.3)[rows.y == 1]
    assert ("Positives", flagged.sum(), (~flagged).sum()) in [row[:3] for row in sheets["Summary"]]
