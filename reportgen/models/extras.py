"""Nearest neighbours and gradient boosting, which need scikit-learn."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from reportgen.config.models import Boosting, Knn
from reportgen.config.schema import Config
from reportgen.errors import InputError
from reportgen.models.estimator import CannotFit, Estimator, Training, log_odds
from reportgen.models.scores import Scale
from reportgen.stats.design import bessel
from reportgen.stats.types import Floats

QUERY_CELLS = 2_000_000


def missing_extras(config: Config) -> Iterator[InputError]:
    for name, model in config.models.items():
        if isinstance(model, Knn | Boosting) and find_spec("sklearn") is None:
            extra = model.type.replace("_", "-")
            yield InputError(
                f"type {model.type} needs the extra '{extra}'. Run `pip install scikit-learn`, or "
                f"`pip install '.[{extra}]'` in reportgen's checkout.",
                ("models", name),
            )


def knn(training: Training, model: Knn) -> Estimator:
    """Each class's share of the k nearest cases, and of any that tie with the last of them."""
    from sklearn.neighbors import NearestNeighbors

    training.require_no_copies()
    size = training.design.size
    if model.k > size:
        raise CannotFit(f"k is {model.k}, and there are {size:,.0f} cases. Lower `k`.")
    weight, mean, scatter = training.moments()
    deviation = np.sqrt(np.diag(scatter) / weight * bessel(size))
    points, point = np.unique(training.x, axis=0, return_inverse=True)
    cases = np.bincount(point, training.design.cases)
    votes = np.zeros((len(points), len(training.classes)))
    np.add.at(votes, (point, training.y), training.design.weights)
    index = NearestNeighbors().fit((points - mean) / deviation)

    def shares(x: Floats) -> Floats:
        queries, query = np.unique(x, axis=0, return_inverse=True)
        totals = _poll(index, (queries - mean) / deviation, cases, votes, model.k, model.k + 1)
        share: Floats = (totals / totals.sum(axis=1, keepdims=True))[query]
        return share[:, 1] if share.shape[1] == 2 else share

    return Estimator(shares, Scale("probability"), parameters=None)


def _poll(index: Any, queries: Floats, cases: Any, votes: Floats, k: int, reach: int) -> Floats:
    """The votes round each query. Those whose tie runs past `reach` points look twice as far."""
    reach = min(reach, len(cases))
    totals = []
    for block in np.array_split(
        queries, min(len(queries) * reach // QUERY_CELLS + 1, len(queries))
    ):
        distances, neighbours = index.kneighbors(block, reach)
        kth = (np.cumsum(cases[neighbours], axis=1) >= k).argmax(axis=1)
        radius = distances[np.arange(len(block)), kth]
        inside = distances**2 <= radius[:, None] ** 2 * (1 + 1e-11) + 1e-13
        total = (votes[neighbours] * inside[:, :, None]).sum(axis=1)
        if reach < len(cases) and (open_ended := inside[:, -1]).any():
            total[open_ended] = _poll(index, block[open_ended], cases, votes, k, 2 * reach)
        totals.append(total)
    return np.concatenate(totals)


def gradient_boosting(training: Training, model: Boosting) -> Estimator:
    from sklearn.ensemble import HistGradientBoostingClassifier

    training.require_no_copies()
    design = training.design
    if design.weight is not None and not design.sampled:
        raise CannotFit(
            "gradient_boosting sizes its leaves in rows, so it cannot take frequency weights or "
            "grouped rows. Give it a row for each case, or use another model."
        )
    trees = HistGradientBoostingClassifier(
        max_iter=model.trees,
        max_depth=model.depth,
        max_leaf_nodes=None,
        learning_rate=model.learning_rate,
        early_stopping=False,
        random_state=0,
    )
    with threadpool_limits(1):  # again, now that scikit-learn has brought threads of its own
        trees.fit(
            training.x, training.y, sample_weight=training.weights if design.sampled else None
        )

    def risk(x: Floats) -> Floats:
        raw: Floats = trees.decision_function(x)
        return raw if raw.ndim == 1 else log_odds(list(raw.T))

    return Estimator(risk, Scale("log_odds"), parameters=None)
