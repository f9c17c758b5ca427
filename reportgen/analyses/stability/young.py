"""Whether the scores of the latest cohort of snapshots, which has no outcomes yet, have moved."""

from reportgen.analyses.features.findings import Drift, drift_of
from reportgen.document.view import View
from reportgen.results.figures import MISSING, Message, message


def latest_drift(view: View) -> Drift | None:
    """Return the drift of the latest period that has a PSI, if all its rows are immature."""
    results, by = view.results, view.results.setup.date
    if not (results.setup.event and by):
        return None
    periods = [
        (period, sample.name)
        for sample in results.samples
        for period in results.groups(sample.name, by, metric="psi")
        if period != MISSING and sample.role != "train"
    ]
    if not periods:
        return None
    period, dataset = max(periods)
    if view.find(view.kind.mean_outcome, dataset=dataset, by=by, group=period):
        return None
    return drift_of(view, "psi", dataset=dataset, by=by, group=period)


def sentence(view: View, drift: Drift) -> Message:
    scores = message("stability.binned.grades" if view.model.grades else "stability.binned.scores")
    against = message("stability.young.mature")
    if baseline := view.results.baseline:
        against = message("stability.young.baseline", baseline=baseline)
    given = {"scores": scores, "psi": drift.figure, "cohort": drift.figure.group}
    return message(f"stability.young.{drift.reading}", against=against, **given)
