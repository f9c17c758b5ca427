"""Descriptions of the data that was read and the models that were fitted."""

import datetime
from typing import Literal

from reportgen.results.figures import Frozen, Message, message

DATAFRAME = message("source.read_as.dataframe")
# In the latest periods, the default rate falls away, or many outcomes are still blank or excluded.
Immaturity = Literal["falling", "unresolved"]


class EngineUse(Frozen):
    """What was asked of an engine, for all the datasets that share the table."""

    query: str  # the SELECT that gives the table, or empty for a file
    passed: bool  # whether a Python caller passed it as an Ibis table
    queries: int
    counts_returned: int
    rows_fetched: int
    fetched_for: Message | None  # why counts were not enough
    for_its_size: bool = False  # whether this is a large file that DuckDB counted unasked


class SetAside(Frozen):
    """Cases that were left out for one reason, and that may include positives."""

    reason: Literal[
        "in_default", "unweighted", "immature", "undated", "no_id", "unobserved",
        "open_workout", "nothing_undrawn",
    ]  # fmt: skip
    cases: float
    positives: float | None  # None where they are unknown, or the cases too few to say


class SourceInfo(Frozen):
    dataset: str
    file: str  # its name, or else that of the table, the query or the Python type
    sha256: str  # of the file, of a DataFrame's columns in use, or of an engine's results
    read_as: Message
    column_notes: dict[str, list[Message]]  # by column, anything unusual in how it was read
    where: str  # the config's filter, restated
    rows_read: int
    left_out: dict[str, int]  # rows, by the code of the reason, such as no_outcome
    rows_used: int
    engine: EngineUse | None = None
    set_aside: list[SetAside] = []
    marked_by: list[str] = []  # the columns that show its accounts in default
    label: str | None = None  # of the dataset
    conditions: dict[str, str] = {}  # the parts of `where`, by column
    last_mature_day: datetime.date | None = None  # if its own snapshots decide it

    @property
    def was_passed(self) -> bool:
        """Whether a Python caller passed the data, so that the config does not say where it is."""
        return self.engine.passed if self.engine else self.read_as == DATAFRAME

    @property
    def encoding(self) -> object:
        """The name of a text file's encoding, or None for any other source."""
        kind = self.read_as.parameters.get("kind")
        return (kind if isinstance(kind, Message) else self.read_as).parameters.get("encoding")


class SampleInfo(Frozen):
    name: str
    role: Literal["train", "validation", "test", "monitor"]
    size: float
    has_outcomes: bool
    class_sizes: list[float]  # cases observed. Empty if there are no outcomes, or no classes
    class_shares: list[float]  # weighted
    borrowers: int | None  # None unless some have several rows
    class_borrowers: list[int]  # how many have a row in each class that the first model scores
    training_rows: int  # how many of its rows are also in the training sample
    immaturity: Immaturity | None = None  # the sign of it, if the config gives no window
    years: int = 1  # the correlated binomial test gives each year its own economic factor
    label: str | None = None  # its dataset's. The samples of a split have none

    @property
    def looks_immature(self) -> bool:
        return self.immaturity is not None


class JoinedGroup(Frozen):
    """A group, such as a stratum or a grade, made of several as one had too few borrowers."""

    dataset: str
    model: str = ""  # if the groups are its own. Strata and periods are the same for all models
    by: str
    group: str
    parts: list[str]  # of a sample's own strata, periods and grades, the largest first


class Coefficient(Frozen):
    term: str
    estimate: float
    standard_error: float | None = None
    z: float | None = None
    p: float | None = None
    label: str | None = None  # the term, with its columns under their labels


class FitInfo(Frozen):
    group: str
    class_sizes: list[float]
    priors: list[float]
    baselines: dict[str, str]
    coefficients: list[Coefficient]
    statistics: dict[str, float]
    withheld_terms: int = 0  # how many rest on too few borrowers to be shown


class Cutoff(Frozen):
    threshold: float
    grade: str = ""  # the grade that the threshold falls on, if any
    just_past: float | None = None  # the last score, where a rule flags nobody or everybody
    rule: str = ""  # empty where the config states the threshold
    aim: float | None = None  # of a flag_rate or sensitivity rule
    chosen_on: str | None = None


class TableFile(Frozen):
    """The file of a scorecard's points table."""

    file: str  # its name
    sha256: str
    bins: int


class ModelInfo(Frozen):
    name: str
    label: str
    type: str
    scale: Literal["log_odds", "probability", "riskier", "safer", "estimate"]
    inputs: list[str]
    features: list[str]
    has_pd: bool
    scaling: dict[str, float] | None
    grades: dict[str, float | None]  # safest first, each with its PD if the config gives one
    master_scale: bool
    initial_auc: float | None
    fit_by: str | None
    interactions: list[list[str]]
    settings: dict[str, int | float]
    parameters: int | None
    fits: list[FitInfo]
    cutoffs: list[Cutoff]
    default_cutoffs: bool
    unresolved_rules: dict[str, Message]  # the rules that gave no cutoff, each with the reason
    significant_digits: int | None = None
    table: TableFile | None = None

    @property
    def is_probability(self) -> bool:
        return self.scale in ("log_odds", "probability")


class OnSample(Frozen):
    """The base of a result that is about one model on the whole of one sample."""

    model: str
    dataset: str


class Coverage(OnSample):
    """The cases of a sample to which a model gives no score."""

    training: bool  # the model was developed on this sample
    left_out: dict[str, float]  # by the first column that they lack
    left_out_positives: float | None = None  # None if they are too few to show
