"""The metrics of expected loss, for a sample and its grades, strata and periods."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.analyses.loss.compute import Book, books, has_few_defaults, is_unsettled
from reportgen.data.source_column import Labels
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, barring_a_pass, message, revealing_too_few
from reportgen.stats.disclosure import BorrowerCounts, cells_to_withhold, too_few_rows
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.loss import Losses
from reportgen.stats.types import Floats


def _effect(losses: Losses, effect: Floats, realised: Floats) -> Estimate:
    if losses.defaulters and np.isnan(realised[losses.defaulted]).all():
        raise Undefined("reason.no_closed_workouts")
    return losses.estimate(effect, is_skewed=False)


EXPECTED: Metric[Losses] = Metric("expected_loss", "amount", "lower", lambda s: s.total(s.expected))
# fmt: off
REALISED: list[Metric[Losses]] = [replace(each, needs="mature_outcomes") for each in (
    Metric[Losses]("realised_loss", "amount", "lower", lambda s: s.estimate(s.realised)),
    Metric[Losses]("loss_ratio", "ratio", 1, lambda s: s.over_expected(s.realised)),
    Metric[Losses]("default_effect", "amount", "lower", lambda s: s.estimate(s.default_effect)),
    Metric[Losses]("ead_effect", "amount", "lower",
                   lambda s: _effect(s, s.ead_effect, s.realised_ead)),
    Metric[Losses]("lgd_effect", "amount", "lower",
                   lambda s: _effect(s, s.lgd_effect, s.realised_lgd)),
    Metric[Losses]("loss_t_test_p", "p", "higher", lambda s: s.too_low_p(s.realised)),
)]
# fmt: on
WITHOUT_RECOVERY: Metric[Losses] = Metric(
    "loss_without_recovery",
    "amount",
    "lower",
    lambda s: s.total(s.without_recovery),
    "mature_outcomes",
)
ALL = [EXPECTED, *REALISED, WITHOUT_RECOVERY]
FINAL = ("expected_loss", "default_effect")  # which no open workout can change


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if not (book := run.once(books).get((group.sample.name, model))):
        return
    losses, fewest = book.losses, run.config.report.min_group
    few = revealing_too_few(fewest)
    whole = Labels(np.zeros(losses.design.rows, np.int8), ("",))
    for by, labels in {"": whole, **_breakdowns(group, model, book)}.items():
        small, revealing = _groups_to_withhold(losses, labels, fewest)
        for place, (name, rows) in enumerate(zip(labels.levels, labels.members(), strict=True)):
            part, within = (losses.take(rows), ((by, name),)) if by else (losses, ())
            empty = None if len(rows) else message("reason.no_cases")
            found = [
                *group.figures([EXPECTED], part, model, few if place in small else empty, within)
            ]
            reason = few if place in revealing else empty
            found += group.figures(REALISED, part, model, reason, within)
            if not by:
                # Less the realised loss, this figure is a sum over the open workouts alone.
                unknown = np.isnan(losses.realised_lgd) & losses.is_open
                reason = few if too_few_rows(losses.design, unknown, fewest) else reason
                found += group.figures([WITHOUT_RECOVERY], losses, model, reason)
            yield from (_with_remark(figure, part, book) for figure in found)


def _breakdowns(group: Group, model: str, book: Book) -> dict[str, Labels]:
    """Return the grade, the strata and the period of each case, as the other sections have them."""
    found, scores = {}, group.scores[model]
    if scores.scale.grades:
        ranking = group.ranking(model)
        spans = ranking.grade_spans
        merged = np.repeat(np.arange(len(spans), dtype=np.int16), list(map(len, spans)))
        codes = merged[scores.scale.grade(scores.risk[book.rows])]
        found[grade_column(group.config)] = Labels(codes, tuple(map(ranking.grade_name, spans)))
    for by, members in group.partitions.items():
        codes = np.zeros(len(book.rows), np.int16)
        for place, rows in enumerate(members.values()):
            codes[rows] = place
        found[by] = Labels(codes[book.rows], tuple(members))
    return found


def _groups_to_withhold(losses: Losses, labels: Labels, fewest: int) -> tuple[set[int], set[int]]:
    """Return the groups whose EL would reveal a few borrowers, and those whose losses would.

    A loss is a sum over the defaulters, and an effect over those whose value is known.
    """
    cells = labels.codes, len(labels.levels), losses.design, fewest
    revealing = small = cells_to_withhold(BorrowerCounts.of_rows(*cells))
    known = (~np.isnan(each) for each in (losses.realised_lgd, losses.realised_ead))
    for among in (*(losses.defaulted & each for each in known), losses.defaulted):
        revealing = cells_to_withhold(BorrowerCounts.of_rows(*cells, among), blank=revealing)
    return small, revealing


def _with_remark(figure: Figure, losses: Losses, book: Book) -> Figure:
    """Return the figure with any doubt about it. A grave one bars a green check."""
    if figure.value is None:
        return figure
    doubts, is_test = [], figure.metric == "loss_t_test_p"
    is_provisional = figure.metric not in FINAL and losses.is_open.any()
    if book.data.is_incomplete:
        doubts.append("incomplete")
    if book.data.is_swamped and figure.metric not in FINAL:
        doubts.append("swamped")
    if is_provisional and is_unsettled(losses) and not (is_test and _passes_anyway(losses)):
        doubts.append("unsettled")
    if (is_test or figure.metric == "loss_ratio") and has_few_defaults(losses):
        doubts.append("few_defaults")
    if doubts:
        remark, why = (message(f"reason.{doubts[0]}.{part}") for part in ("remark", "no_pass"))
        remark = barring_a_pass(why, remark)
    elif is_provisional:
        remark = message("reason.unsettled.remark")
    else:
        return figure
    return figure.model_copy(update={"reason": remark})


def _passes_anyway(losses: Losses) -> bool:
    """Return whether the EL covers the loss even if the open workouts recover nothing."""
    is_bounded = not np.isnan(losses.realised_ead).any()
    return is_bounded and losses.total(losses.without_recovery) <= losses.total(losses.expected)
