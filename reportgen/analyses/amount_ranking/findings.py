"""Whether the estimates rank the amounts at all, and as well as they did at first."""

from collections.abc import Iterator

from reportgen.analyses.accuracy.charts import is_ratio
from reportgen.analyses.amount_ranking.result import AmountRanking, RankingResult
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_GAP, below, side_of
from reportgen.document.view import View
from reportgen.evaluation.comparison import MIN_COMPARED
from reportgen.results.figures import message
from reportgen.results.findings import Finding, Importance

USEFUL_GAUC, USEFUL_SPEARMAN = 0.6, 0.2  # as a Gini of 0.2 is for a PD
LEAKING_R2 = 0.99  # of an LGD or a CCF. An EAD follows the balance closely enough to reach it


def ranking_of(view: View) -> AmountRanking:
    return view.own(view.results.of(RankingResult).rankings)


def find(view: View) -> Iterator[Finding]:
    yield (chance := against_chance(view))
    yield from against_initial(view, chance)
    r2, size = view.figure("r2"), view.value("n") or 0
    if is_ratio(view) and (r2.value or 0) >= LEAKING_R2 and size >= MIN_COMPARED:
        yield view.finding("score_leaks", "caution", message("amount_ranking.leak", r2=r2))


def against_chance(view: View) -> Finding:
    """Return the conclusion on the gAUC or, if all estimates share a class, on Spearman's."""
    gauc, spearman = view.figure("gauc"), view.figure("spearman")
    figure, chance = (spearman, 0.0) if gauc.low is None else (gauc, 0.5)
    given = {
        "name": message(f"amount_ranking.name.{figure.metric}"),
        "figure": figure,
        "chance": chance,
    }
    if figure.value is None:
        sentence = message("amount_ranking.not_measured", reason=figure.reason, figure=figure)
        return view.finding("ranking_not_measured", "notice", sentence)
    if figure.low is None:
        sentence = message("amount_ranking.not_tested", reason=figure.reason)
        return view.finding("ranking_not_tested", "detail", sentence)
    if (side := side_of(figure, chance)) < 0 and (spearman.value or 0) < 0:
        return view.finding(
            "ranking_reversed", "caution", message("amount_ranking.reversed", **given)
        )
    # A wide interval shows a small sample, and not yet a poor model. A large sample makes even a
    # useless ranking significant.
    if (gauc.high or 0) < USEFUL_GAUC and (spearman.high or 1) < USEFUL_SPEARMAN:
        return view.finding(
            "ranking_like_chance", "concern", message("amount_ranking.poor", **given)
        )
    if side > 0:
        return view.finding("ranking_beats_chance", "detail", message("amount_ranking.better"))
    return view.finding(
        "ranking_like_chance", "notice", message("amount_ranking.like_chance", **given)
    )


def against_initial(view: View, chance: Finding) -> Iterator[Finding]:
    """Yield the conclusion on the fall. Unlike the ECB's test, it allows for noise in both."""
    if not (drop := view.find("gauc_drop")):
        return
    if drop.value is None or drop.low is None:
        sentence = message("amount_ranking.fall_not_tested", reason=drop.reason)
        yield view.finding("gauc_fall_not_tested", "detail", sentence)
        return
    if (stated := ranking_of(view).initial_gauc) is None:
        earlier = view.figure("gauc", dataset=view.results.baseline)
        initial = message("amount_ranking.initial.baseline", gauc=earlier, baseline=earlier.dataset)
    else:
        initial = message("amount_ranking.initial.stated", gauc=stated)
    if not below(p := view.figure("gauc_drop_p")):
        yield view.finding("gauc_held", "detail", message("amount_ranking.held", initial=initial))
        return
    is_concern = drop.value >= MATERIAL_GAP and below(p, CONCERN_LEVEL)
    importance: Importance = "concern" if is_concern else "notice"
    if chance.severity != "note":
        sentence = message("amount_ranking.also_fell", initial=initial, p=p)
        yield view.finding("gauc_fell", importance, sentence).caused_by(chance)
    else:
        sentence = message("amount_ranking.fell", gauc=view.figure("gauc"), initial=initial, p=p)
        yield view.finding("gauc_fell", importance, sentence)
