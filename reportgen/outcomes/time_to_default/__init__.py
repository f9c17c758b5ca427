"""The time until a loan defaults, is repaid or is last seen, against a lifetime PD."""

from reportgen.evaluation.comparison import Comparison
from reportgen.evaluation.outcome_kind import Level, OutcomeKind
from reportgen.outcomes.time_to_default import curves, metrics, reading, settings
from reportgen.outcomes.time_to_default.subject import Lifetimes

# Groups are compared at one horizon. The concordance would not do, as it moves with the follow-up.
HEADLINE = ["headline_default_rate", "observed_over_expected", "headline_auc"]
KIND = OutcomeKind(
    key="time_to_default",
    describes=settings.describes,
    target=settings.TimeTarget,
    problems=settings.problems,
    reader=reading.reader,
    definition=reading.definition,
    horizon=settings.headline_name,
    models=[settings.TermStructure],
    scores=curves.read,
    counts_suffice=True,
    subject=Lifetimes,
    metrics=metrics.HEADLINE,
    comparison=Comparison(
        "headline_auc", quoted="headline_auc", better="higher", material_gap=0.01, chance=0.5
    ),
    level=Level(
        "pd",
        expected="headline_expected_rate",
        p_value=lambda value_of: 1.0 if (p := value_of("level_p")) is None else p,
        observed_rate="cumulative_default_rate",
    ),
    mean_outcome="headline_default_rate",
    on_page_one=[*HEADLINE[::-1], "concordance"],
    by_group=HEADLINE,
    over_time=[*HEADLINE, "psi"],
)
