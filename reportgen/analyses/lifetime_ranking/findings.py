"""Reasons to distrust a ranking: it is reversed, like chance, too good, or behind a challenger."""

from collections.abc import Iterator

from reportgen.analyses.challengers.findings import standing
from reportgen.analyses.discrimination.findings import USEFUL_GINI
from reportgen.analyses.lifetime.findings import backtest_of
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_GAP, below, side_of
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
    yield from _better_challenger(view)
    yield from _like_chance(view)


def _like_chance(view: View) -> Iterator[Finding]:
    """A wide interval shows few defaults, which matters only if no horizon has more."""
    aucs = aucs_of(view)
    if not (found := [each for each in aucs if not side_of(each, 0.5) and _may_be_chance(each)]):
        return
    auc = min(found, key=lambda each: each.high or 0.5)
    sentence = quoting("lifetime_ranking.like_chance", auc)
    if (auc.high or 0.5) < USEFUL_AUC:
        yield view.finding("ranking_like_chance", "concern", sentence)
    elif not any(side_of(each, 0.5) for each in aucs):
        yield view.finding("ranking_like_chance", "notice", sentence)


def _better_challenger(view: View) -> Iterator[Finding]:
    """Yield a challenger that is ahead at some horizon, though not at the headline's."""
    names = [model.name for model in view.results.models[1:]]
    found = (
        [view.find(key, versus=name, label=label) for key in ("auc_difference", "auc_difference_p")]
        for name in names
        for label in backtest_of(view).horizons
    )
    tests = [(gap, p) for gap, p in found if gap and p and p.value is not None]
    ahead = [
        (gap, p)
        for gap, p in tests
        if (gap.value or 0) <= -MATERIAL_GAP
        and below(p, tests=len(tests))
        and standing(view, gap.versus) != "worse"
    ]
    if ahead:
        gap, p = min(ahead, key=lambda test: test[1].value or 0)
        importance: Importance = "concern" if below(p, CONCERN_LEVEL, len(tests)) else "notice"
        sentence = message("lifetime_ranking.behind", at=gap.label, challenger=gap.versus, gap=gap)
        yield view.finding("challenger_better", importance, sentence)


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
