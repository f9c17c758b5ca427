"""Reasons to distrust a ranking: it is reversed, no better than chance, or too good to be true."""

from collections.abc import Iterator

from reportgen.analyses.discrimination.findings import USEFUL_GINI
from reportgen.analyses.lifetime.findings import backtest_of
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.evaluation.ranking import LEAKING_AUC, MIN_FOR_A_LEAK
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance

USEFUL_AUC = (1 + USEFUL_GINI) / 2


def aucs_of(view: View) -> list[Figure]:
    """Return the AUC at each horizon where it is defined, the shortest first."""
    found = (view.figure("auc", label=label) for label in backtest_of(view).horizons)
    return [each for each in found if each.value is not None]


def quoting(code: str, auc: Figure) -> Message:
    return message(code, at=auc.label, auc=auc)


def find(view: View) -> Iterator[Finding]:
    for model in view.results.models:
        yield from _cautions(view.at(model.name))
    like_chance = [
        each for each in aucs_of(view) if not side_of(each, 0.5) and _may_be_chance(each)
    ]
    if like_chance:
        # A wide interval shows a small sample, and not yet a poor model.
        auc = min(like_chance, key=lambda each: each.high or 0.5)
        importance: Importance = "concern" if (auc.high or 0.5) < USEFUL_AUC else "notice"
        yield view.finding(
            "ranking_like_chance", importance, quoting("lifetime_ranking.like_chance", auc)
        )


def _may_be_chance(auc: Figure) -> bool:
    """With no interval, an AUC of exactly one half shows that every loan has the same PD."""
    return auc.low is not None or auc.value == 0.5


def _cautions(view: View) -> Iterator[Finding]:
    aucs = aucs_of(view)
    if reversed_ := [each for each in aucs if side_of(each, 0.5) < 0 or each.value == 0]:
        yield view.finding(
            "ranking_reversed", "caution", quoting("lifetime_ranking.reversed", reversed_[-1])
        )
    for auc in aucs[::-1]:
        defaults = view.value("positives", label=auc.label) or 0
        if (auc.value or 0) >= LEAKING_AUC and defaults >= MIN_FOR_A_LEAK:
            yield view.finding("score_leaks", "caution", quoting("lifetime_ranking.leak", auc))
            break
