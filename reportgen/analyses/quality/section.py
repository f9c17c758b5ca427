"""The section on data quality."""

from collections.abc import Iterator

from reportgen.analyses.quality import findings
from reportgen.analyses.quality.remarks import KEYS, Remark, remarks
from reportgen.analyses.quality.result import CODE, QualityResult
from reportgen.document.blocks import (
    Block,
    Cell,
    InAnnex,
    NotTested,
    Number,
    Paragraph,
    Table,
    number,
)
from reportgen.document.view import View
from reportgen.results.figures import Figure, message

MAX_REMARKS = 8
IN_FULL = (KEYS[0], "missing_default_rate", *KEYS[1:], "vif")
DUPLICATES = ["duplicate_keys", "duplicate_rows"]


def build(view: View) -> Iterator[Block]:
    if not (result := view.results.optional(QualityResult)):
        return
    noted, repeats = remarks(view), _repeated_keys(view)
    # With no features there is only the score, of whose gaps the section on data tells.
    if not (noted or repeats or result.codes or any(m.features for m in view.results.models)):
        return
    found = view.findings_of("quality")
    told = [view.word(each) for each in found]
    yield Paragraph(told[0] if told else _no_finding(view, result, noted), "lead")
    if noted:
        yield _remarks(view, noted)
    passes = _passes(view, result, {each.code for each in found})
    if rest := [*told[1:], *repeats, *passes]:
        yield Paragraph(" ".join(rest))
    own = (each for each in view.results.figures if each.metric in (*IN_FULL, *DUPLICATES))
    if message("reason.rows_in_engine") in (each.reason for each in own):
        yield NotTested(view.say("quality.in_engine"))
    yield InAnnex(_by_column(view, result))
    if duplicates := _duplicates(view, result):
        yield InAnnex(duplicates)


def _no_finding(view: View, result: QualityResult, noted: list[Remark]) -> str:
    is_all_scored = not any(each.left_out for each in view.results.coverage)
    reading = "only_remarks" if noted else "sound" if is_all_scored else "only_unscored"
    return view.say(f"quality.lead.{reading}", total=len(result.columns))


def _key(view: View) -> list[str]:
    return list(filter(None, [view.results.setup.id, view.results.setup.date]))


def _repeated_keys(view: View) -> list[str]:
    found = (view.find("duplicate_keys", dataset=each.name) for each in view.results.samples)
    count = sum(each.value or 0 for each in found if each)
    return [view.say("quality.repeated_keys", count=count, columns=_key(view))] if count else []


def _passes(view: View, result: QualityResult, faults: set[str]) -> Iterator[str]:
    if result.copies and "rows_duplicated" not in faults:
        count = sum(each.rows for each in result.copies)
        yield view.say("quality.copies" if count else "quality.no_copies", count=count)
    vifs = findings.vifs(view)
    if vifs and vifs[0].value and "features_collinear" not in faults:
        yield view.say(
            "quality.highest_vif", vif=vifs[0], column=vifs[0].label, limit=findings.HIGH_VIF
        )
    tested = {each.label for each in findings.order_tests(view)}
    if tested and "risk_order_reversed" not in faults:
        yield view.say("quality.in_order", count=len(tested))


def _share(view: View, figure: Figure | None) -> Cell:
    return number(figure.value, view.metrics[figure.metric].format) if figure else ""


def _remarks(view: View, noted: list[Remark]) -> Table:
    rows: list[list[Cell]] = []
    for each in noted[:MAX_REMARKS]:
        figure, there = each.figure, view.at(dataset=each.figure.dataset)
        has_rate = figure.metric == "missing_rate" and "missing_default_rate" in view.metrics
        found = there.find("missing_default_rate", label=figure.label) if has_rate else None
        rate = Number(found, "percent", "beside") if found else ""
        names = view.column_name(figure.label), there.sample_name(), view.head(figure.metric)
        rows.append([*names, _share(view, figure), _share(view, each.earlier), rate])
    heads = view.heads("quality.head", "column", "sample", "values", "share", "baseline", "rate")
    note = view.say("quality.largest", most=MAX_REMARKS, total=len(noted))
    title = view.say("quality.remarks.title")
    return _without_blank_columns(title, heads, rows, note if noted[MAX_REMARKS:] else "")


def _by_column(view: View, result: QualityResult) -> Table:
    keys, rows = [key for key in IN_FULL if key in view.metrics], list[list[Cell]]()
    for column in result.columns:
        views = [view.at(dataset=each.name) for each in view.results.samples]
        for place, there in enumerate(v for v in views if v.find("missing_rate", label=column)):
            shown = {key: there.find(key, label=column) for key in keys}
            if not there.value("missing_rate", label=column):
                shown["missing_default_rate"] = None
            cells = [_share(view, shown[key]) for key in keys]
            rows.append(["" if place else view.column_name(column), there.sample_name(), *cells])
            for code in result.codes.get(column, ()):
                share = there.find("special_code_rate", label=column, by=CODE, group=code)
                name = view.say("quality.code", code=code)
                rows.append(["", name, _share(view, share), *[""] * (len(keys) - 1)])
    heads = [*view.heads("quality.head", "column", "sample"), *map(view.head, keys)]
    title, note = view.heads("quality.full", "title", "note")
    return _without_blank_columns(title, heads, rows, note)


def _duplicates(view: View, result: QualityResult) -> Table | None:
    views = [view.at(dataset=each.name) for each in view.results.samples]
    figures = (each.find(key) for each in views for key in DUPLICATES)
    if all(figure.value is None for figure in figures if figure):
        return None
    notes = [view.say("quality.duplicates.note")]
    if view.results.setup.id:
        notes.append(view.say("quality.duplicates.key", columns=_key(view)))
    if compared := list(dict.fromkeys(name for each in result.copies for name in each.compared)):
        notes.append(view.say("quality.duplicates.compared", columns=compared))
    rows: list[list[Cell]] = [[each.sample_name(), *each.cells(DUPLICATES)] for each in views]
    heads = [view.say("quality.head.sample"), *map(view.head, DUPLICATES)]
    return _without_blank_columns(
        view.say("quality.duplicates.title"), heads, rows, " ".join(notes)
    )


def _without_blank_columns(
    title: str, heads: list[str], rows: list[list[Cell]], note: str
) -> Table:
    used = [k for k in range(len(heads)) if any(row[k] for row in rows)]
    return Table(title, [heads[k] for k in used], [[row[k] for k in used] for row in rows], note)
