"""What a lender asks of a cutoff beyond its counts: the last band approved, and the exposure."""

from collections.abc import Sequence

import numpy as np

from reportgen.analyses.calibration import compute as calibration
from reportgen.evaluation.costs import may_show_totals
from reportgen.evaluation.cutoffs import grades_by_floor
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.stats.confusion import confusion, precision
from reportgen.stats.cuts import SLACK, at_thresholds
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.types import Ints

LAST_BAND_SHARE = 0.05  # of all cases


def last_band_end(run: Run, sample: Group, model: str, cut: int) -> int | None:
    """Return the safe cut that ends the riskiest band approved, or None if it is too small.

    The band is a rating's last grade, and otherwise about a twentieth of the sample.
    """
    ranking, safe_cuts = sample.ranking(model), run.safe_cuts(sample, model)
    tally, entries = ranking.tally, len(ranking.tally.scores)
    if cut == entries:
        return cut
    if grades_by_floor(ranking):
        end = next(each for each in range(cut + 1, entries + 1) if safe_cuts.admits(each))
    else:
        wanted = tally.flagged[cut] + (LAST_BAND_SHARE - SLACK) * tally.total
        end = safe_cuts.nearest(min(int(np.searchsorted(tally.flagged, wanted)), entries))
    return None if end <= cut or ranking.borrower_counts.too_few([(cut, end)]) else end


def _ends_in_whole_samples(run: Run) -> dict[tuple[str, str], list[int | None]]:
    run.once(calibration.result)  # whose bands have priority among the safe cuts
    return {
        (sample.sample.name, model): [
            last_band_end(run, sample, model, sample.ranking(model).cut_at(threshold))
            for threshold in run.distinct_thresholds(model)
        ]
        for sample, model in run.models_with_outcomes()
        if not run.cutoffs[model].by_default
    }


def last_band_ends(run: Run, group: Group, model: str) -> list[int | None]:
    """Return the end of the last band at each threshold. A stratum's has its sample's scores."""
    ends = run.once(_ends_in_whole_samples)[group.sample.name, model]
    if not group.by:
        return ends
    ranking, scores = (
        group.ranking(model),
        run.samples[group.sample.name].ranking(model).tally.scores,
    )
    cuts = cuts_at(ranking, run.distinct_thresholds(model)).tolist()
    safe_cuts = ranking.safe_cuts()
    safe_cuts.keep_clear_of(cuts)

    def own_end(cut: int, end: int) -> int | None:
        own = int(at_thresholds(ranking.tally.scores, scores[end - 1 : end], inclusive=True)[0])
        is_small = ranking.borrower_counts.too_few([(cut, own)])
        return own if own == cut or (not is_small and safe_cuts.admits(own)) else None

    return [own_end(cut, end) if end else None for cut, end in zip(cuts, ends, strict=True)]


def band_rate(ranking: Ranking, start: int, stop: int) -> Estimate:
    if start == stop:
        raise Undefined("reason.no_cases")
    return precision(confusion(ranking.tally, stop, start))


def cuts_at(ranking: Ranking, thresholds: Sequence[float | None]) -> Ints:
    """Return each threshold's cut. None stands for no cutoff, which approves everyone."""
    return np.array([0 if each is None else ranking.cut_at(each) for each in thresholds])


def approved_exposures(
    run: Run, group: Group, model: str, thresholds: Sequence[float | None]
) -> list[float | None]:
    """Return the exposure approved at each threshold that may show it. The first have priority."""
    if (exposure := group.exposure(model)) is None:
        return [None] * len(thresholds)
    ranking, whole = group.ranking(model), run.samples[group.sample.name]
    running = ranking.tally.reweighted(np.nan_to_num(exposure) * ranking.design.weights).flagged
    cuts = cuts_at(ranking, thresholds)
    # The whole sample's bands, grades and curves give exposures too, and its strata add up to it.
    shown = run.safe_cuts(whole, model).admitted(cuts_at(whole.ranking(model), thresholds))
    shown &= may_show_totals(ranking, [exposure > 0], cuts)
    amounts = (running[-1] - running[cuts]).tolist()
    return [amount if is_shown else None for amount, is_shown in zip(amounts, shown, strict=True)]
