"""The section on stability."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from reportgen.analyses.features.findings import compared_samples, feature_drifts
from reportgen.analyses.features.result import FeaturesResult
from reportgen.analyses.stability import findings, young
from reportgen.analyses.stability.result import StabilityResult
from reportgen.analyses.stability.tests_table import tests_table
from reportgen.charts.shapes import BASELINE, Axis, Plot
from reportgen.document import blocks, formats, plots
from reportgen.document.bin_names import bin_names
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    Chart,
    InAnnex,
    PageOne,
    Paragraph,
    Table,
    number,
)
from reportgen.document.significance import PSI_MOVED, PSI_MOVED_FAR
from reportgen.document.view import View
from reportgen.results.bins import Binning
from reportgen.results.figures import message

MAX_LEVELS = 10  # of a feature, on its chart
MAX_NAMED_RANGES = 21  # with more, the names would be too small to read
CSI_COLUMNS = ["csi", "csi_critical"]
SUMMARY = ["n", "immature", "psi", "psi_critical", "gini_drop", "gini_drop_p", "initial_auc_p"]


def build(view: View) -> Iterator[Block]:
    texts = [view.word(finding) for finding in view.findings_of("stability")]
    yield from (Paragraph(text, "lead") for text in texts[:1])
    # The finding, the chart and the table all speak of the sample that has moved the most.
    score_drift = findings.worst_score_drift(view)
    charts, tables = [], []
    if score_drift:
        dataset = score_drift.figure.dataset
        binning = view.results.of(StabilityResult).binning(dataset, view.model.name)
        charts, tables = [_score_chart(view, binning)], [_score_bins(view, binning)]
    if drift := findings.worst_feature_drift(view):
        charts.append(_feature_chart(view, drift.figure.dataset, drift.figure.label))
        tables.append(_features(view, findings.samples_in_findings(view)))
    yield from blocks.in_rows(charts)
    if texts[1:]:
        yield Paragraph(" ".join(texts[1:]))
    latest = young.latest_drift(view)
    if latest:
        yield Paragraph(view.say("stability.young.note"), "note")
    if len(texts) > bool(latest):
        datasets = compared_samples(view) or [view.sample.name]
        yield tests_table(view, datasets)
        yield from map(InAnnex, [_summary(view, datasets), *tables])
    if not score_drift:
        code = "stability.young.no_baseline" if latest else "stability.no_baseline"
        yield blocks.NotTested(view.say(code))
    elif not view.model.features:
        yield blocks.NotTested(view.say("stability.no_features"))


def page_one(view: View) -> PageOne:
    if not (drift := findings.worst_score_drift(view)):
        return _young_cohort_alone(view)
    feature, features = findings.worst_feature_drift(view), view.model.features
    passes = [message("stability.no_feature_drifted", limit=PSI_MOVED)] if feature else []
    psi, size = drift.figure, message(f"stability.size.{drift.reading}")
    sentence = findings.score_sentence(view, drift)
    if psi.value is not None and feature and feature.importance != "detail":
        # The finding on the feature names the samples.
        scores = message(f"stability.binned.{findings.what_is_binned(view)}")
        sentence = message("stability.area", psi=psi, size=size, scores=scores)
    area = Area(
        [sentence],
        passes,
        drift.reading not in ("not_tested", "too_few_cases"),
        lambda figure: figure.label in features and figure.metric.startswith("csi"),
    )
    binning = view.results.of(StabilityResult).binning(drift.figure.dataset, view.model.name)
    exhibit = None if view.sample.has_outcomes else _score_chart(view, binning)
    return PageOne(area=area, key=[view.say("stability.key")], exhibit=exhibit)


def _young_cohort_alone(view: View) -> PageOne:
    if not (drift := young.latest_drift(view)):
        return PageOne()
    is_conclusive = drift.reading not in ("not_tested", "too_few_cases")
    area = Area([young.sentence(view, drift)], is_conclusive=is_conclusive)
    return PageOne(area=area, key=[view.say("stability.key")])


def _summary(view: View, datasets: list[str]) -> Table:
    keys = [key for key in SUMMARY if any(view.find(key, dataset=name) for name in datasets)]
    baseline, models = view.results.baseline, view.results.models
    applies = {
        "baseline": baseline,
        "psi": "psi" in keys,
        "initial_auc": any(model.initial_auc is not None for model in models),
        "ecb_test": "gini_drop" in keys,
        "master_scale": "gini_drop" in keys and any(model.master_scale for model in models),
    }
    facts = {"baseline": baseline, "moderate": PSI_MOVED, "large": PSI_MOVED_FAR}
    note = " ".join(view.say(f"stability.note.{key}", **facts) for key in applies if applies[key])
    heads = [*view.heads("common.head", "model", "sample"), *map(view.head, keys)]
    rows = view.by_model_and_sample(keys, datasets)
    return Table(view.say("stability.summary"), heads, rows, note)


def _score_bins(view: View, binning: Binning) -> Table:
    rows: list[list[Cell]] = []
    names = bin_names(binning.bins, in_percent=_is_in_percent(view, binning))
    for name, each in zip(map(view.say, names), binning.bins, strict=True):
        is_empty = not (each.baseline_share and each.share)
        label = view.say("features.starred", bin=name) if is_empty else name
        shares = number(each.baseline_share, "percent"), number(each.share, "percent")
        rows.append([label, *shares, number(each.contribution, "real")])
    floor, sample = view.results.setup.empty_bin_floor, view.sample_name(binning.dataset)
    scale, empty = "grade" if view.model.grades else "score", "floor" if floor else "half_a_case"
    note = " ".join(view.say(f"stability.bins.{key}", floor=floor) for key in (scale, empty))
    keys = [findings.what_is_binned(view), "baseline", "later", "contribution"]
    heads = [view.say(f"stability.head.{key}", name=sample) for key in keys]
    title, note = view.say("stability.bins.title"), _with_precision_note(view, binning, note)
    return Table(title, heads, rows, note)


def _is_in_percent(view: View, binning: Binning) -> bool:
    """An estimate has the outcome's own unit, which for an LGD or a CCF is a percentage."""
    is_estimate = view.model.scale == "estimate" and not binning.feature
    return is_estimate and view.metrics[view.kind.mean_outcome].format == "percent"


def _with_precision_note(view: View, binning: Binning, note: str) -> str:
    return f"{note} {view.say('stability.rounded')}" if binning.rounded else note


def _score_chart(view: View, binning: Binning) -> Chart:
    scale = findings.what_is_binned(view)
    axis = view.say(f"stability.axis.{scale}", score=plots.score_name(view))
    return _chart(view, binning, view.say(f"stability.title.{scale}"), axis)


def _feature_chart(view: View, dataset: str, feature: str) -> Chart:
    binning = view.results.of(FeaturesResult).binning(dataset, feature)
    title = view.say("stability.feature_title", feature=feature)
    return _chart(view, binning, title, view.column_name(feature))


def _chart(view: View, binning: Binning, title: str, axis: str) -> Chart:
    bins, code = binning.bins, "stability.chart.note"
    if binning.feature and bins[0].kind == "level" and len(bins) > MAX_LEVELS:
        bins = sorted(bins, key=lambda each: -(each.contribution or 0))[:MAX_LEVELS]
        code = "stability.chart.note_on_largest"
    in_percent = _is_in_percent(view, binning)
    named = bin_names(bins, brief=True, column=binning.feature, in_percent=in_percent)
    names = list(map(view.say, named))
    x = plots.named_axis(axis, names)
    if sum(each.kind == "range" for each in bins) > MAX_NAMED_RANGES:
        names = [str(k + 1) if each.kind == "range" else names[k] for k, each in enumerate(bins)]
        x = plots.named_axis(view.say("stability.numbered_axis", name=axis), names)
    y, baseline = view.heads("stability.chart", "y", "baseline")
    series = {
        view.sample_name(binning.dataset): [each.share for each in bins],
        baseline: [cast(float, each.baseline_share) for each in bins],
    }
    bars = plots.bars(series, styles=[view.sample_style(binning.dataset), BASELINE])
    plot = Plot(x, Axis(y, ticks="percent"), areas=bars)
    note = view.say(code, later=binning.dataset, most=MAX_LEVELS)
    # A feature may be a challenger's, so its chart names no model.
    whose = [] if binning.feature else [view.at(binning.model, binning.dataset).subject]
    subject = [*whose, view.say("stability.note.baseline", baseline=view.results.baseline)]
    return Chart(title, _with_precision_note(view, binning, note), plot, subject=" ".join(subject))


def _features(view: View, datasets: list[str]) -> Table:
    rows: list[list[Cell]] = []
    for later in (view.at(dataset=dataset) for dataset in datasets):
        if len(datasets) > 1:
            rows.append([later.say("stability.features.sample")])
        drifts = list(feature_drifts(view, [later.sample.name]))
        for drift in drifts:
            feature, reading = drift.figure.label, view.say(f"stability.size.{drift.reading}")
            csi, critical = (later.number(key, "beside", label=feature) for key in CSI_COLUMNS)
            decimals = formats.decimals_of(critical.measure, critical.format)
            rows.append(
                [view.column_name(feature), replace(csi, decimals=decimals), critical, reading]
            )
    title = view.say("stability.features.title", count=len(datasets), later=datasets[0])
    heads = view.heads("stability.head", "feature", "csi", "critical", "size")
    note = view.say("stability.features.note", count=len(drifts))
    return Table(title, heads, rows, note)
