"""From a metric and its subject to a figure, or to the reason that there is none."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from reportgen.evaluation.catalogue.metric import Metric
from reportgen.results.figures import Figure, Measure
from reportgen.stats.estimate import Estimate, Undefined

T = TypeVar("T")


def measure(compute: Callable[[], Estimate | float]) -> Measure:
    return Measure(**_fields(compute))


def figures(
    metrics: Sequence[Metric[T]], subject: T | None, keys: dict[str, Any], withheld: str = ""
) -> Iterator[Figure]:
    for metric in metrics:
        if withheld or subject is None:
            yield Figure(metric=metric.key, value=None, note=withheld, **keys)
        else:
            yield Figure(metric=metric.key, **_fields(metric.compute, subject), **keys)


def _fields(compute: Callable[..., Estimate | float], *subject: object) -> dict[str, Any]:
    try:
        result = compute(*subject)
    except Undefined as reason:
        return {"value": None, "note": str(reason)}
    return vars(result) if isinstance(result, Estimate) else {"value": result}
