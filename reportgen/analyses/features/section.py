"""The section on each feature's rates by bin, information value and weight of evidence."""

from collections.abc import Iterator
from itertools import islice

from reportgen.analyses.features.chart import rates_chart
from reportgen.analyses.features.findings import compared_samples, drifted_features
from reportgen.analyses.features.result import FeaturesResult
from reportgen.document.bin_names import bin_names
from reportgen.document.blocks import (
    Block,
    Cell,
    Chart,
    InAnnex,
    NotTested,
    Paragraph,
    Table,
    in_rows,
    number,
)
from reportgen.document.view import View

MAX_CHARTS, MAX_DRIFTED_CHARTS = 6, 4
IV = "information_value"


def build(view: View) -> Iterator[Block]:
    for feature, reason in view.results.of(FeaturesResult).unbinned.items():
        yield NotTested(view.say("features.unbinned", feature=feature, reason=reason))
    if IV not in view.metrics or not (views := _with_outcomes(view, view.results.training_sample)):
        return
    first = views[0]
    values = {feature: first.figure(IV, label=feature).value for feature in view.model.features}
    known = {feature: value for feature, value in values.items() if value is not None}
    if not (ranked := sorted(known, key=known.__getitem__, reverse=True)):
        return
    highest, lowest = (first.figure(IV, label=ranked[end]) for end in (0, -1))
    ends = {"strongest": ranked[0], "highest": highest, "weakest": ranked[-1], "lowest": lowest}
    yield Paragraph(first.say("features.lead", count=len(ranked), **ends), "lead")
    drifted = [each for each in drifted_features(view, compared_samples(view)) if each in known]
    if charts := list(islice(_charts(view, first, ranked, drifted), MAX_CHARTS)):
        yield from in_rows(charts)
        yield Paragraph(_method(view, len(charts), len(ranked), bool(drifted)), "note")
    yield InAnnex(_information_values(views, ranked))
    yield InAnnex(_weights_of_evidence(first, ranked, drifted))


def _with_outcomes(view: View, earlier: str | None) -> list[View]:
    """Return the views of an earlier sample and of the main one, of those that have outcomes."""
    names = dict.fromkeys([earlier or view.sample.name, view.sample.name])
    return [view.at(dataset=name) for name in names if name in view.samples_with_outcomes]


def _charts(view: View, first: View, ranked: list[str], drifted: list[str]) -> Iterator[Chart]:
    """Yield the charts of the features that have drifted most, and then of the strongest."""
    views = _with_outcomes(view, view.results.baseline)
    for feature in dict.fromkeys(drifted[:MAX_DRIFTED_CHARTS] + ranked):
        code = "features.chart.drifted_note" if feature in drifted else "features.chart.note"
        note = first.say(code, value=first.figure(IV, label=feature))
        if views and (chart := rates_chart(views, feature, [note])):
            yield chart


def _method(view: View, charts: int, features: int, has_drift: bool) -> str:
    has_pds = view.model.has_pd and not view.results.of(FeaturesResult).lacks_rates
    applies = {
        "drifted_and_strongest" if has_drift else "strongest": charts < features,
        "with_pds": has_pds,
        "immature": view.sample.immaturity,
        "scale": True,
    }
    keys = [key for key in applies if applies[key]]
    return " ".join(view.say(f"features.method.{k}", shown=charts, total=features) for k in keys)


def _information_values(views: list[View], features: list[str]) -> Table:
    rows: list[list[Cell]] = [
        [views[0].column_name(f), *(view.number(IV, label=f) for view in views)] for f in features
    ]
    title, note, head = views[0].heads("features.iv", "title", "note", "feature")
    heads = [head, *(view.say("features.iv.in_sample", name=view.sample_name()) for view in views)]
    return Table(title, heads, rows, note)


def _weights_of_evidence(view: View, features: list[str], drifted: list[str]) -> Table:
    rows: list[list[Cell]] = []
    for feature in sorted(features, key=lambda name: name not in drifted):
        marked = view.say("features.drifted", name=feature)
        rows.append([marked if feature in drifted else view.column_name(feature)])
        bins = view.results.of(FeaturesResult).binning(view.sample.name, feature).bins
        for name, each in zip(map(view.say, bin_names(bins, column=feature)), bins, strict=True):
            label = view.say("features.starred", bin=name) if each.rate in (0, 1) else name
            shares = number(each.share, "percent"), number(each.rate, "percent")
            rows.append([label, *shares, number(each.woe, "ratio")])
    title = view.say("features.woe.title_with_drift" if drifted else "features.woe.title")
    heads = view.heads("features.head", "bin", "share", "rate", "woe")
    notes = ["note", "unscored"] if view.model.has_pd and view.coverage.left_out else ["note"]
    return Table(title, heads, rows, " ".join(view.heads("features.woe", *notes)))
