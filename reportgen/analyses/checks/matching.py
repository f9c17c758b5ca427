"""Which figures a check applies to."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

from reportgen.analyses.checks.settings import Check
from reportgen.config.fields import label_key
from reportgen.config.models import Threshold
from reportgen.errors import InputError, Key, quoted, suggestion
from reportgen.evaluation.metric import Metric
from reportgen.results import Results
from reportgen.results.figures import Figure, Message, message
from reportgen.results.inputs import Cutoff, ModelInfo

ALL = "all"
UNTESTED = message("reason.challenger_untested")
Places = Iterable[tuple[str, str]]  # each a model and a dataset


def checked_figures(
    results: Results, check: Check, key: Key, metric: Metric[Any], is_paired: bool
) -> Iterator[Figure]:
    """Yield the figures that a check applies to.

    A model or dataset that the check names must have the figure. Under `all`, one of them must.
    """
    names = [*(model.name for model in results.models), *results.untested_models]
    models = chosen(check.model or names[:1], names, (*key, "model"))
    wanted = _datasets(results, check, key, metric)
    if lacking := {d: why for d in wanted if (why := _lack_of_rows(results, check, metric, d))}:
        groups = ((_column(check.by, results.models[0], results), ""),) if check.by else ()
        blank = partial(Figure, metric=check.metric, value=None, groups=groups)
        yield from (blank(model=m, dataset=d, reason=lacking[d]) for m in models for d in lacking)
        if not (wanted := [name for name in wanted if name not in lacking]):
            return
    datasets = [name for name in wanted if _can_have(results, metric, name)]
    unassessed = list(_unassessed(results, check, is_paired, product(models, wanted), datasets))
    yield from unassessed
    if check.versus:
        tested = [name for name in check.versus if name not in results.untested_models]
        check = check.model_copy(update={"versus": tested})
    figures = [f for f in results.figures if f.metric == check.metric and f.dataset in datasets]
    if unassessed and (check.versus == [] or not any(f.model in models for f in figures)):
        return
    matched = []
    for model in results.models:
        own = [figure for figure in figures if figure.model == model.name]
        if model.name in models and (own or check.model != [ALL]):
            _require(own, f"{check.metric} for '{model.name}' on {quoted(datasets)}", key)
            matched += _narrowed(own, model, results, check, key)
    _require(matched, f"{check.metric} for any model", key)
    for name in datasets if check.dataset and check.dataset != [ALL] else ():
        _require([f for f in matched if f.dataset == name], f"{check.metric} on '{name}'", key)
    yield from matched


def _lack_of_rows(
    results: Results, check: Check, metric: Metric[Any], dataset: str
) -> Message | None:
    """Return the reason if a check's figures are absent because an analysis was not tested.

    Besides its own metrics, an analysis may give those of others: by its own columns, and on a
    sample that has no outcomes.
    """
    by = label_key(_column(check.by, results.models[0], results)) if check.by else ""
    is_named = label_key(dataset) in map(label_key, check.dataset or ())
    is_unjudged = is_named and not by and not results.sample(dataset).has_outcomes
    for key, untested in results.untested_analyses.items():
        if metric.owner == key or is_unjudged or by in map(label_key, untested.columns):
            own = (f for f in results.figures if (f.metric, f.dataset) == (metric.key, dataset))
            return None if any(label_key(f.by) == by for f in own) else untested.reason
    return None


def _can_have(results: Results, metric: Metric[Any], dataset: str) -> bool:
    """Return False if the metric needs outcomes, and a sample that should have them has none."""
    sample = results.sample(dataset)
    never_judged = sample.role == "monitor" and dataset != results.main_sample
    has_it = (each.metric == metric.key and each.dataset == dataset for each in results.figures)
    return sample.has_outcomes or never_judged or metric.needs == "scores" or any(has_it)


def _unassessed(
    results: Results, check: Check, is_paired: bool, places: Places, usable: list[str]
) -> Iterator[Figure]:
    """Yield a blank for each figure that the data did not allow. That is no error, and no pass."""
    rivals = [name for name in results.untested_models if name in (check.versus or [name])]
    for model, dataset in places:
        blank = partial(Figure, metric=check.metric, value=None, model=model, dataset=dataset)
        if model in results.untested_models:
            yield blank(reason=UNTESTED)
        elif dataset not in usable:
            yield blank(reason=message("reason.no_mature_outcomes"))
        elif is_paired and model == results.models[0].name:
            yield from (blank(versus=rival, reason=UNTESTED) for rival in rivals)


def _require(figures: list[Figure], what: str, key: Key) -> None:
    if not figures:
        raise InputError(
            f"this check matches nothing: there is no {what}. Calibration needs a PD, stability a "
            "dataset with `role: train`, a rate a threshold, a cost `costs`, and a gap between "
            "groups `fairness`.",
            key,
        )


def _datasets(results: Results, check: Check, key: Key, metric: Metric[Any]) -> list[str]:
    if check.dataset:
        return chosen(check.dataset, [s.name for s in results.samples], (*key, "dataset"))
    roles = ("test", "monitor") if metric.is_monitored else ("test",)
    return [s.name for s in results.samples if s.role in roles] or [results.main_sample]


def chosen(names: list[str] | None, choices: list[str], key: Key) -> list[str]:
    """Return the choices that a check names, in their own spelling. By default, all of them."""
    if names is None or (names == [ALL] and ALL not in choices):
        return choices
    spelling = {label_key(choice): choice for choice in choices}
    for name in names:
        if name not in choices and label_key(name) not in spelling:
            advice = suggestion(name, choices) if choices else "Remove it."
            raise InputError(f"this check matches nothing: there is no '{name}'. {advice}", key)
    return [name if name in choices else spelling[label_key(name)] for name in names]


def _narrowed(
    figures: list[Figure], model: ModelInfo, results: Results, check: Check, key: Key
) -> list[Figure]:
    """Return those of a model's figures that are in the check's groups, labels and cutoffs."""

    def keep(field: str, names: list[str] | None) -> list[Figure]:
        values = list(dict.fromkeys(getattr(figure, field) for figure in figures))
        if names is None and "" in values:
            return [figure for figure in figures if not getattr(figure, field)]
        kept = set(chosen(names, list(filter(None, values)), (*key, field)))
        return [figure for figure in figures if getattr(figure, field) in kept]

    by = check.by and _column(check.by, model, results)
    if not by and all(figure.by for figure in figures):
        raise InputError(f"{check.metric} is a figure of a grade or stratum. Add `by`.", key)
    figures = keep("by", [by] if by else None)
    figures = _in_groups(figures, results, check, key)
    figures = keep("label", check.label)
    figures = keep("versus", check.versus)
    return _at_cutoffs(figures, model, check, key)


def _in_groups(figures: list[Figure], results: Results, check: Check, key: Key) -> list[Figure]:
    """Return the figures of the named levels. A merged level is checked in its merged group."""
    if check.group is None:
        return figures
    parts = [_levels(figure, results) for figure in figures]
    levels = list(dict.fromkeys(level for each in parts for level in each))
    wanted = set(chosen(check.group, levels, (*key, "group")))
    return [figure for figure, own in zip(figures, parts, strict=True) if wanted & set(own)]


def _levels(figure: Figure, results: Results) -> list[str]:
    """Return the names that pick a figure's group. A cell has its grade, its period and both."""
    parts_of = partial(results.parts_of, figure.model, figure.dataset)
    if figure.by != f"{results.setup.grade_column}|{results.setup.date}":
        return parts_of(figure.by, figure.group)
    grades, periods = (parts_of(*group) for group in figure.groups)
    return [*grades, *periods, *map("|".join, product(grades, periods))]


def _column(by: str, model: ModelInfo, results: Results) -> str:
    """Return the `by` of the figures that a check means. Periods and grades have other names."""
    setup = results.setup
    if by in setup.strata:
        return by
    if "|" in by and by != setup.date:
        columns = [_column(each, model, results) for each in by.split("|")]
        columns = [setup.grade_column if each == "grade" else each for each in columns]
        return "|".join(sorted(columns, key=lambda column: column == setup.date))
    if setup.date and by in ("period", setup.period):
        return setup.date
    return setup.grade_column if model.type == "grade" and by == model.inputs[0] else by


def _at_cutoffs(figures: list[Figure], model: ModelInfo, check: Check, key: Key) -> list[Figure]:
    has_threshold = figures[0].threshold is not None
    if check.threshold is None:
        if has_threshold and model.default_cutoffs:
            problem = f"{check.metric} depends on the cutoff. Name one in `thresholds`."
            raise InputError(problem, key)
        return figures
    if not has_threshold:
        raise InputError(f"{check.metric} has no threshold. Remove it.", (*key, "threshold"))
    found = [{c.threshold for c in model.cutoffs if _is(c, wanted)} for wanted in check.threshold]
    if not all(found):
        problem = f"this check matches nothing: '{model.name}' has no such cutoff."
        raise InputError(f"{problem} Add it to `thresholds`.", (*key, "threshold"))
    return [figure for figure in figures if any(figure.threshold in each for each in found)]


def _is(cutoff: Cutoff, wanted: Threshold) -> bool:
    if wanted.rule:
        return (cutoff.rule, cutoff.aim) == (wanted.rule, wanted.aim)
    if wanted.grade:
        return label_key(cutoff.grade) == label_key(wanted.grade)
    return cutoff.threshold == wanted.value
