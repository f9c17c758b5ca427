"""The rules that relate settings in different blocks of a config."""

from collections.abc import Iterator, Mapping

from reportgen.config.fields import label_key, repeated
from reportgen.config.models import Grade
from reportgen.config.schema import Config
from reportgen.errors import InputError, Key, quoted

MAX_EDGES = 99
# A rule can fail merely because another setting is absent. By the first or last name in the key of
# a problem, these are the settings whose absence can cause it.
_CAUSED_BY_ABSENCE_OF: dict[str | int, list[Key]] = {
    "window": [("columns", "date"), ("target", "observed_to"), ("report", "as_of")],
    "event": [("columns", "id")],
    "observed_to": [("target", "window")],
    "thresholds": [("costs",), ("models",)],
    "models": [("target", "classes")],
    "stability": [("datasets",), ("split",), ("models",)],
    "dataset": [("datasets",), ("split",)],
    **{name: [("datasets",)] for name in ("target", "datasets", "initial_auc")},
    **{name: [("models",)] for name in ("folds", "asset_correlation", "low_default", "model")},
}


def is_side_effect(problem: InputError, dropped: Key) -> bool:
    """Return whether a problem may be due only to this setting having been dropped as invalid."""
    key = problem.key
    causes = [each for name in key[:1] + key[-1:] for each in _CAUSED_BY_ABSENCE_OF.get(name, ())]
    causes += [("models",)] if key[:2] == ("columns", "bins") else []
    is_a_cause = any(each[: len(dropped)] == dropped[: len(each)] for each in causes)
    return is_a_cause or key[: len(dropped)] == dropped


def broken_rules(config: Config) -> Iterator[InputError]:
    """Yield an error for each rule that the config breaks, whatever its kind of outcome."""
    yield from _outcomes_are_clear(config)
    yield from _roles_are_clear(config)
    yield from _each_connection_has_one_zone(config)
    yield from _columns_have_one_job(config)
    yield from _labels_are_distinct(config)
    yield from _level_names_are_distinct(config)
    yield from _bins_are_of_features(config)
    yield from _thresholds_are_usable(config)
    yield from _commentary_is_shown(config)


def _outcomes_are_clear(config: Config) -> Iterator[InputError]:
    target, roles = config.target, [dataset.role for dataset in config.datasets.values()]
    if not target.inputs and (config.fitted or "train" not in roles or len(roles) == 1):
        yield InputError(
            "`target` is missing. Name the outcome, as in `target: {column: status, positive: "
            "bad}`. Only supplied scores, set against a dataset with `role: train`, need none.",
            ("target",),
        )
    if target.has_window and not config.columns.date:
        message = "a window runs from each row's date. Name its column, as `columns.date`."
        yield InputError(message, ("target", "window"))
    if target.event and not config.columns.id:
        message = "an event is sought in an account's later snapshots. Name `columns.id`."
        yield InputError(message, ("target", "event"))
    if target.has_window and not (target.event or target.observed_to or config.report.as_of):
        message = "say up to when the outcomes are known, with `observed_to` or `report.as_of`."
        yield InputError(message, ("target", "window"))
    if target.observed_to and not (target.has_window or target.event):
        message = "this needs `window`, the time that an outcome takes to show, such as 12m."
        yield InputError(message, ("target", "observed_to"))
    if label_key(target.outcome_column or "") in map(label_key, target.default_rule):
        message = "this is the outcome. Name a column with the status at the start of the window."
        yield InputError(message, ("target", "in_default"))


def _roles_are_clear(config: Config) -> Iterator[InputError]:
    roles = [dataset.role for dataset in config.datasets.values()]
    if config.split and len(roles) > 1:
        message = "a split divides one dataset. With several, give each a `role` instead."
        yield InputError(message, ("split",))
    if config.split and any(d.role != "test" for d in config.datasets.values()):
        yield InputError("the split assigns the roles. Remove it or the `role`.", ("split",))
    if config.split and config.split.folds and not config.fitted:
        message = "folds refit a model, and every model here is supplied. Remove the split."
        yield InputError(message, ("split", "folds"))
    for role in ("train", "validation"):
        if roles.count(role) > 1:
            yield InputError(f"only one dataset can have `role: {role}`.", ("datasets",))
    if "monitor" in roles and "train" not in roles:
        message = "a monitor dataset is compared with a baseline. Give one `role: train`."
        yield InputError(message, ("datasets",))
    if config.fitted and len(roles) > 1 and "train" not in roles:
        message = f"give one dataset `role: train`, to fit {quoted(config.fitted)} on."
        yield InputError(message, ("datasets",))


def _each_connection_has_one_zone(config: Config) -> Iterator[InputError]:
    zones: dict[str, str | None] = {}
    for name, dataset in config.datasets.items():
        connect, zone = dataset.connect, dataset.time_zone
        if connect and zones.setdefault(connect, zone) != zone:
            message = "datasets with one `connect` need one `time_zone`. Give each the same."
            yield InputError(message, ("datasets", name, "time_zone"))


def _columns_have_one_job(config: Config) -> Iterator[InputError]:
    barred = {label_key(config.columns.id): "identifies rows"} if config.columns.id else {}
    barred[label_key(config.target.outcome_column or "")] = "is the outcome"
    uses: list[tuple[str, Key]] = [(s.column, ("strata", k)) for k, s in enumerate(config.strata)]
    for name, model in config.models.items():
        uses += [(column, ("models", name)) for column in model.inputs + model.features]
    for column, key in uses:
        if reason := barred.get(label_key(column)):
            yield InputError(f"'{column}' {reason}, so it cannot be used here. Remove it.", key)
    if twice := repeated(each.column for each in [*config.strata, config.columns.date] if each):
        message = f"'{twice}' is listed twice, here or as the date. List it once."
        yield InputError(message, ("strata",))
    if config.target.total and config.columns.weight:
        message = "a grouped table is weighted by its own counts. Remove `weight`."
        yield InputError(message, ("columns", "weight"))
    if label := repeated(model.label or name for name, model in config.models.items()):
        yield InputError(f"two models are called '{label}'. Rename one.", ("models",))


def _labels_are_distinct(config: Config) -> Iterator[InputError]:
    """A label may repeat neither another label nor the name of something that has none."""
    labels = config.columns.labels
    if twice := repeated(labels):
        yield InputError(f"'{twice}' has two labels. Keep one.", ("columns", "labels", twice))
        return
    datasets = {name: dataset.label for name, dataset in config.datasets.items()}
    for name, problem in _clashes(datasets):
        yield InputError(problem, ("datasets", name, "label"))
    spelling = {label_key(name): name for name in [*config.columns_in_use, *labels]}
    in_use = (spelling[label_key(column)] for column in config.columns_in_use)
    for name, problem in _clashes({column: labels.get(column) for column in in_use}):
        yield InputError(problem, ("columns", "labels", name))


def _level_names_are_distinct(config: Config) -> Iterator[InputError]:
    levels = config.columns.levels or {}
    if twice := repeated(levels):
        yield InputError(f"'{twice}' is listed twice. List it once.", ("columns", "levels", twice))
    for column, names in levels.items():
        if twice := repeated(names) or repeated(names.values()):
            problem = f"'{twice}' is there twice. Give each value one name of its own."
            yield InputError(problem, ("columns", "levels", column))


def _clashes(labels: dict[str, str | None]) -> Iterator[tuple[str, str]]:
    """Yield each name whose label is taken, with the problem."""
    owners = {label_key(name): name for name, label in labels.items() if not label}
    for name, label in labels.items():
        if label and (owner := owners.setdefault(label_key(label), name)) != name:
            yield name, f"'{owner}' and '{name}' would both be called '{label}'. Change one."


def _bins_are_of_features(config: Config) -> Iterator[InputError]:
    bins = config.columns.bins or {}
    features = {label_key(name) for model in config.models.values() for name in model.features}
    for name, edges in bins.items():
        key = ("columns", "bins", name)
        if label_key(name) not in features:
            yield InputError(f"no model has '{name}' among its `features`. Add it there.", key)
        if label_key(name) in map(label_key, config.columns.categorical):
            yield InputError(f"'{name}' is also listed as `categorical`. Keep one.", key)
        if len(edges) > MAX_EDGES:
            yield InputError(f"this is too long. The limit is {MAX_EDGES} edges.", key)
    if twice := repeated(bins):
        yield InputError(f"'{twice}' is listed twice. Keep one.", ("columns", "bins", twice))


def two_class_settings(config: Config) -> Iterator[InputError]:
    """Yield an error for each setting in use that applies only to two classes."""
    two_class_only: dict[Key, object] = {
        ("thresholds",): config.thresholds,
        ("flag_when",): config.flag_when != ">=",
        ("costs",): config.costs,
        ("asset_correlation",): config.asset_correlation,
    }
    for name, model in config.models.items():
        for key in ("thresholds", "master_scale", "initial_auc", "significant_digits"):
            two_class_only["models", name, key] = getattr(model, key, None)
    yield from settings_in_use(two_class_only, "this applies to two classes only. Remove it.")


def settings_in_use(settings: Mapping[Key, object], problem: str) -> Iterator[InputError]:
    """Yield this problem for each of these settings that the config gives."""
    return (InputError(problem, key) for key, given in settings.items() if given)


def _commentary_is_shown(config: Config) -> Iterator[InputError]:
    for key in config.report.commentary:
        if config.report.sections and key not in config.report.sections:
            message = "`sections` leaves this one out. List it there, or remove the commentary."
            yield InputError(message, ("report", "commentary", key))
    for index, chapter in enumerate(config.report.chapters):
        if (shown := config.report.sections) and chapter.after not in (None, "summary", *shown):
            message = "`sections` leaves this one out. List it there, or name another."
            yield InputError(message, ("report", "chapters", index, "after"))


def _thresholds_are_usable(config: Config) -> Iterator[InputError]:
    for name, model in config.models.items():
        key: Key = ("models", name, "thresholds") if model.thresholds else ("thresholds",)
        for threshold in config.thresholds_of(name) or ():
            if threshold.optimum == "min_cost" and not config.costs:
                yield InputError("min_cost needs `costs`, the price of each mistake.", key)
            grades = list(model.grades) if isinstance(model, Grade) else []
            if threshold.grade and label_key(threshold.grade) not in map(label_key, grades):
                yield InputError(f"'{threshold.grade}' is no grade of '{name}'.", key)
            if grades and model.in_points and threshold.value is not None:
                yield InputError(f"name a grade of '{name}': {quoted(grades)}.", key)
            if not model.in_points and not 0 <= (threshold.value or 0) <= 1:
                yield InputError(
                    f"{threshold.value:g} is no threshold for '{name}', which gives "
                    "probabilities from 0 to 1. Write 20% as 0.2, and put a cutoff in points "
                    "under its own model's `thresholds`.",
                    key,
                )
