"""How often a lifetime PD's 95% intervals hold the truth: lifetime_coverage.py [SAMPLES]

The loans are those of simulated.loan_lives. The truth is taken from two million of them that are
all followed to the end, but for the concordance, which is defined by the follow-up.
"""

import sys

import numpy as np
from simulated import HORIZONS, loan_lives

from reportgen.models.scores import ScoreScale
from reportgen.outcomes.time_to_default.curves import Curves
from reportgen.outcomes.time_to_default.reading import OUTCOME
from reportgen.outcomes.time_to_default.subject import Lifetimes
from reportgen.registry import Config
from reportgen.stats.design import Design
from reportgen.stats.estimate import Undefined
from reportgen.stats.influence import paired_difference

LABEL = "36"
MODEL = {"type": "term_structure", "columns": {LABEL: "pd"}, "allows_for_repayment": True}
CONFIG = Config(
    target={"column": "ending", "positive": 1, "time": "time"},
    datasets={"book": "book.csv"},
    models={"model": MODEL},
)
BOOKS = [(300, "plain"), (1000, "plain"), (5000, "plain"), (3000, "borrowers"), (3000, "sampled")]


def subject(loans, design, column="pd", allows_for_repayment=True):
    outcome = np.zeros(design.rows, OUTCOME)
    outcome["time"], outcome["ending"] = loans["time"], loans["ending"]
    pds = loans[f"{column}_{HORIZONS[-1]}"]
    kept = {"by_horizon": {LABEL: pds}, "allows_for_repayment": allows_for_repayment}
    return Lifetimes(outcome, Curves(pds, ScoreScale("estimate"), **kept), design, CONFIG, True)


def estimates(loans, design):
    lives, rival = subject(loans, design), subject(loans, design, "rough_pd")
    ranked = lives.linearised_performance, rival.linearised_performance
    return {
        "Aalen-Johansen": lives.headline.default_rate(),
        "Kaplan-Meier": subject(loans, design, "pd", False).headline.default_rate(),
        "observed / expected": lives.headline.observed_over_expected(),
        "AUC": lives.headline.auc(),
        "AUC difference": paired_difference(*ranked, design).estimate(),
        "Brier": lives.headline.brier(),
        "concordance": lives.concordance(),
    }


def sample(seed, size, kind):
    """Return loans and their design: independent, three to a borrower, or with half left out."""
    if kind == "borrowers":
        loans = loan_lives(size, seed, per_borrower=3)
        return loans, Design(size, cluster=np.arange(size) // 3)
    loans = loan_lives(size, seed)
    if kind == "plain":
        return loans, Design(size)
    defaults = loans["ending"] == 1
    kept = defaults | (np.random.default_rng([seed, 1]).random(size) < 0.5)
    weight = np.where(defaults, 1.0, 2)[kept]
    return {name: each[kept] for name, each in loans.items()}, Design(len(weight), weight, True)


def true_values(size=2_000_000):
    truth = estimates(loan_lives(size, 0, followed=np.inf), Design(size))
    truth["concordance"] = subject(loan_lives(size, 0), Design(size)).concordance()
    return {name: each.value for name, each in truth.items()}


if __name__ == "__main__":
    samples, truth = int(sys.argv[1]) if sys.argv[1:] else 2000, true_values()
    print("loans", "design", "defaults", *truth, sep=" | ")
    for size, kind in BOOKS:
        held, defaults = {name: [] for name in truth}, []
        for seed in range(1, samples + 1):
            loans, design = sample(seed, size, kind)
            try:
                found = estimates(loans, design)
            except Undefined:
                continue
            defaults.append(((loans["ending"] == 1) & (loans["time"] <= HORIZONS[-1])).sum())
            for name, each in found.items():
                if each.low is not None:
                    held[name].append(each.low <= truth[name] <= each.high)
        shares = (f"{np.mean(each):.1%}" for each in held.values())
        print(f"{size:,}", kind, f"{np.mean(defaults):.0f}", *shares, sep=" | ", flush=True)
