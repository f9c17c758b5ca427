"""Statistics for three or more classes.

`truth` and `predicted` hold class numbers, and `scores` has one column for each class.
"""

from itertools import permutations

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.distribution import MIN_PROBABILITY
from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.influence import Linearised
from reportgen.stats.ranking import linearised_auc
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Floats, Ints


def confusion_matrix(truth: Ints, predicted: Ints, classes: int, design: Design) -> Floats:
    """Return the weighted counts, with true classes in rows and predicted classes in columns."""
    cells = np.bincount(truth.astype(int) * classes + predicted, design.weights, classes**2)
    return cells.astype(float).reshape(classes, classes)


def kappa(truth: Ints, predicted: Ints, classes: int, design: Design) -> Estimate:
    """Return Cohen's (1960) kappa: (agreement − chance agreement) / (1 − chance agreement).

    The interval is by the delta method, as in Fleiss, Cohen and Everitt (1969).

    >>> design = Design(4, np.array([20.0, 5, 10, 15]))
    >>> found = kappa(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]), 2, design)
    >>> round(found.value, 6), round(found.low, 6)  # statsmodels: cohens_kappa
    (0.4, 0.151092)
    """
    counts = confusion_matrix(truth, predicted, classes, design)
    total = counts.sum()
    true_shares, predicted_shares = counts.sum(axis=1) / total, counts.sum(axis=0) / total
    agreed, by_chance = np.trace(counts) / total, true_shares @ predicted_shares
    if by_chance == 1:
        raise Undefined("reason.one_class_only")
    value = (agreed - by_chance) / (1 - by_chance)
    on_chance = predicted_shares[truth] + true_shares[predicted] - 2 * by_chance
    influence = ((truth == predicted) - agreed - (1 - value) * on_chance) / (1 - by_chance) / total
    return normal(float(value), design.variance(influence), -1, 1)


def hand_till_auc(truth: Ints, scores: Floats, design: Design) -> Linearised:
    """Return the AUC of Hand and Till (2001), the mean over all ordered pairs of classes.

    The AUC of the pair (j, k) is that of the score for j, on the cases of those two classes alone.
    """
    members = [np.flatnonzero(truth == k) for k in range(scores.shape[1])]
    _need_every_class(all(len(rows) for rows in members))
    pairs = list(permutations(range(len(members)), 2))
    total, influence = 0.0, np.zeros(len(truth))
    for k, other in pairs:
        rows = np.concatenate([members[k], members[other]])
        pair = tally(truth[rows] == k, scores[rows, k], design.take(rows), keep_rows=True)
        area = linearised_auc(pair)
        total += area.value
        influence[rows] += area.influence
    return Linearised(total / len(pairs), influence / len(pairs))


def macro_auc(against_the_rest: list[Tally]) -> Linearised:
    """Return the unweighted mean of the AUCs of each class against all the others."""
    _need_every_class(all(each.tp[-1] for each in against_the_rest))
    areas = [linearised_auc(each) for each in against_the_rest]
    influence = np.mean([area.influence for area in areas], axis=0)
    return Linearised(float(np.mean([area.value for area in areas])), influence)


def log_loss(probability_of_truth: Floats, design: Design) -> Estimate:
    """Return the mean of −ln(the probability given to the true class), with a normal interval."""
    losses = -np.log(np.maximum(probability_of_truth, MIN_PROBABILITY))
    mean = design.mean(losses)
    return normal(mean, design.variance((losses - mean) / design.weights.sum()), floor=0)


def _need_every_class(present: bool) -> None:
    if not present:
        raise Undefined("reason.empty_class")
