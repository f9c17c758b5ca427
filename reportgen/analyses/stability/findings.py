"""Whether the scores, the features or the Gini have moved from the baseline."""

from collections.abc import Iterator

from reportgen.analyses.features import findings as features
from reportgen.analyses.features.findings import Drift, drift_of, feature_drifts
from reportgen.analyses.features.result import FeaturesResult
from reportgen.analyses.stability import young
from reportgen.document.bin_names import bin_names
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_DROP, PSI_MOVED, below, side_of
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding


def find(view: View) -> Iterator[Finding]:
    if drift := worst_score_drift(view):
        code = f"score_shift_{drift.reading}" if drift.importance == "detail" else "score_shifted"
        yield view.finding(code, drift.importance, score_sentence(view, drift))
    if latest := young.latest_drift(view):
        # A recent shift is diluted in the whole sample. If it shows there too, it is said once.
        is_news = latest.importance not in ("detail", drift and drift.importance)
        code = "latest_cohort_shifted" if is_news else f"latest_cohort_{latest.reading}"
        importance = latest.importance if is_news else "detail"
        yield view.finding(code, importance, young.sentence(view, latest))
    if drift := worst_feature_drift(view):
        yield _features(view, drift)
    if (drop := view.find("gini_drop")) and drop.value is not None:
        yield _gini(view, drop, is_material=drop.value >= MATERIAL_DROP)


def samples_in_findings(view: View) -> list[str]:
    """Return the compared samples that this sample's findings cover.

    They are itself and those with no outcomes, which have no findings of their own. If none of
    these is compared with a baseline, they are all that are.
    """
    later = features.compared_samples(view)
    own = [view.sample.name, *(each.name for each in view.results.samples if not each.has_outcomes)]
    return [name for name in dict.fromkeys(own) if name in later] or later


def worst_score_drift(view: View) -> Drift | None:
    drifts = [drift_of(view, "psi", dataset=name) for name in samples_in_findings(view)]
    return max(drifts, key=Drift.gravity, default=None)


def worst_feature_drift(view: View) -> Drift | None:
    return max(feature_drifts(view, samples_in_findings(view)), key=Drift.gravity, default=None)


def what_is_binned(view: View) -> str:
    if view.model.grades:
        return "grades"
    return "estimates" if view.model.scale == "estimate" else "scores"


def score_sentence(view: View, drift: Drift) -> Message:
    scores = message(f"stability.binned.{what_is_binned(view)}")
    samples = {"baseline": view.results.baseline, "later": drift.figure.dataset}
    return message(f"stability.psi.{drift.reading}", scores=scores, psi=drift.figure, **samples)


def _features(view: View, drift: Drift) -> Finding:
    if drift.importance == "detail":
        sentence = message("stability.no_feature_drifted", limit=PSI_MOVED)
        return view.finding("no_feature_drifted", "detail", sentence)
    csi = drift.figure
    bins = view.results.of(FeaturesResult).binning(csi.dataset, csi.label).bins
    named = zip(bin_names(bins, column=csi.label), bins, strict=True)
    name, grown = max(named, key=lambda each: each[1].share - (each[1].baseline_share or 0))
    code = "stability.drifted.range" if grown.kind == "range" else "stability.drifted.level"
    shares = {"bin": name, "share": grown.share, "baseline_share": grown.baseline_share}
    samples = {"baseline": view.results.baseline, "later": csi.dataset}
    sentence = message(code, feature=csi.label, csi=csi, **shares, **samples)
    drifted = features.drifted_features(view, samples_in_findings(view))
    others = [feature for feature in drifted if feature != csi.label]
    more = message("stability.also_drifted", count=len(others), features=others) if others else None
    return view.finding("feature_drifted", drift.importance, sentence, more)


def gini_change(drop: Figure) -> str:
    """Return the code of what the interval of a drop in Gini shows."""
    neither = "not_tested" if drop.low is None else "within_chance"
    return {1: "fell", -1: "rose", 0: neither}[side_of(drop, 0)]


def _gini(view: View, drop: Figure, is_material: bool) -> Finding:
    if (initial := view.model.initial_auc) is not None:
        facts = message("stability.against_initial", auc=view.figure("auc"), initial=initial)
    else:
        now, then = view.figure("gini"), view.figure("gini", dataset=view.results.baseline)
        facts = message("stability.against_baseline", gini=now, earlier=then, baseline=then.dataset)
    change = gini_change(drop)
    sentences = facts, message(f"stability.gini.{change}", drop=drop)
    if change == "fell":
        is_concern = is_material and below(view.figure("gini_drop_p"), CONCERN_LEVEL)
        return view.finding("gini_fell", "concern" if is_concern else "notice", *sentences)
    if view.model.master_scale and initial is not None and below(p := view.figure("initial_auc_p")):
        on_grades = message("stability.fell_on_grades", gini=view.figure("graded_gini"), p=p)
        return view.finding("graded_gini_fell", "notice", *sentences, on_grades)
    return view.finding(f"gini_{change}", "detail", *sentences)
