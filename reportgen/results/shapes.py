"""Curves, tables and outlines: the results that are more than one figure."""

from typing import Literal

from reportgen.results.figures import Frozen, Measure

Path = list[tuple[float, float]]


class Curve(Frozen):
    """Points along the ranking, riskiest first, at least `min_group` borrowers apart.

    They are for drawing only. The two lists of exposure have points of their own.
    """

    depth: list[float]
    sensitivity: list[float]
    false_positive_rate: list[float]
    precision: list[float]
    lift: list[float]
    ks_point: int
    exposure: list[float] | None = None
    positive_exposure: list[float] | None = None


class Band(Frozen):
    riskiest_score: float
    safest_score: float
    size: float
    positives: float
    rate: Measure
    lift: Measure
    depth: float  # this and the rest are cumulative, from the riskiest band to this one
    gain: Measure
    negatives_reached: Measure
    gap: float | None
    exposure: float | None = None
    positive_exposure: float | None = None


class Sweep(Frozen):
    """Exact figures on a grid of thresholds, by metric."""

    thresholds: list[float]
    figures: dict[str, list[float | None]]


class Histogram(Frozen):
    """Each class's share in each bin. The two end bins are open."""

    axis: Literal["log_odds", "linear"]
    edges: list[float]
    negatives: list[float]
    positives: list[float]
    medians: tuple[float, float] | None  # of the negatives' and the positives' scores


class Transfer(Frozen):
    """The precision that each cutoff would have at one prevalence."""

    prevalence: float
    precision: list[Measure]


class Reliability(Frozen):
    """Predicted against observed, in a group of neighbouring probabilities."""

    size: float
    positives: float
    expected: float
    expected_rate: float
    rate: Measure
    ratio: Measure


class Bin(Frozen):
    kind: Literal["range", "level", "missing", "unseen", "code", "stray"]
    low: float | None = None
    high: float | None = None
    holds_low: bool = False
    holds_high: bool = False
    level: str | None = None
    share: float = 0
    baseline_share: float | None = None
    part: float | None = None  # of the stability index
    rate: float | None = None
    evidence: float | None = None
    with_small: bool = False  # it has taken in bins that were too small to show


class Binning(Frozen):
    """A model's scores, or a feature, in one sample."""

    dataset: str
    model: str
    feature: str
    bins: list[Bin]
    rounded: bool = False  # the samples were saved at different precisions, and meet at the coarser


class Profile(Frozen):
    """One model on the whole of one sample. With one class only, the curves are absent."""

    model: str
    dataset: str
    training: bool
    left_out: dict[str, float]
    distinct_scores: int | None = None
    only_zero_and_one: bool = False
    bands: list[Band] = []
    curve: Curve | None = None
    sweep: Sweep | None = None
    histogram: Histogram | None = None
    transfers: list[Transfer] = []
    reliability: list[Reliability] = []  # safest first
    degrees_of_freedom: int | None = None  # of the Hosmer-Lemeshow test on those groups
    without_exposure: float = 0
    matrix: list[list[float]] = []  # K classes: truth in rows, prediction in columns
    class_curves: dict[str, Curve] = {}
    left_out_positives: float | None = None  # among the cases with no score, if not too few to say
    all_positive_at_the_top: float = 0  # cases that look already in default, and were not left out


class Stretch(Frozen):
    start: float
    end: float
    leader: str


class Comparison(Frozen):
    """Over which false positive rates each of two ROC curves is the higher."""

    model: str
    versus: str
    dataset: str
    stretches: list[Stretch]
    share_higher: float
    share_lower: float


class Outline(Frozen):
    """Encloses the densest `share` of a class."""

    label: int
    share: float
    paths: list[Path]


class Boundary(Frozen):
    model: str
    threshold: float | None
    paths: list[Path]
    x_at_median_y: float | None


class Panel(Frozen):
    x: str
    y: str
    by: str
    group: str
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    median_y: float
    outlines: list[Outline]
    boundaries: list[Boundary]
