"""Splits a sample at random, stratified by class, with each borrower's rows kept together."""

from dataclasses import replace

import numpy as np

from reportgen.config.data import Split
from reportgen.data.sample import Sample
from reportgen.errors import InputError
from reportgen.stats.types import Floats, Ints

MAX_CASES = 999_999_999  # numpy's bound for drawing without replacement from counts


def split_sample(whole: Sample, split: Split) -> list[Sample]:
    """Return the training sample, and the held-out or cross-validated one."""
    shares = [split.test, 1 - split.test] if split.test else [1.0] * (split.folds or 0)
    assigned = _assign_parts(
        whole, np.cumsum(shares) / sum(shares), np.random.default_rng(split.seed)
    )
    assert assigned.fold is not None
    if len(np.unique(assigned.fold)) < len(shares):
        units = "borrowers" if whole.design.is_clustered else "cases"
        message = f"there are too few {units}: a part of this split is empty."
        raise InputError(f"{message} Remove the split, or make its parts larger.", ("split",))
    train, test = split.samples
    if split.folds:
        return [replace(whole, name=train, role="train"), replace(assigned, name=test)]
    return [
        replace(assigned.take(assigned.fold == 1), name=train, role="train", fold=None),
        replace(assigned.take(assigned.fold == 0), name=test, fold=None),
    ]


def _assign_parts(sample: Sample, ends: Floats, random: np.random.Generator) -> Sample:
    """Return the sample with each row's part as its `fold`. `ends` are the cumulative shares."""
    design, has_classes = sample.design, sample.outcome.dtype.kind == "i"
    classes = sample.outcome if has_classes else np.zeros(design.rows, int)
    if design.weight is not None and design.independent:
        return _assign_counts(sample, classes, ends, random)
    unit = np.arange(design.rows) if design.cluster is None else design.cluster
    unit_class = np.zeros(int(unit.max()) + 1, int)
    np.maximum.at(unit_class, unit, classes)
    part = np.zeros(len(unit_class), int)
    assigned = 0
    for k in np.unique(unit_class):
        units = random.permutation(np.flatnonzero(unit_class == k))
        part[units] = np.repeat(np.arange(len(ends)), _part_sizes(assigned, len(units), ends))
        assigned += len(units)
    return replace(sample, fold=part[unit])


def _assign_counts(
    sample: Sample, classes: Ints, ends: Floats, random: np.random.Generator
) -> Sample:
    """Divide the cases of frequency-weighted rows among the parts, as if each had its own row."""
    if sample.design.size > MAX_CASES:
        message = f"a split takes at most {MAX_CASES:,} cases. Give datasets a `role` instead."
        raise InputError(message, ("split",))
    counts = np.zeros((len(ends), sample.design.rows), int)
    for k in np.unique(classes):
        rows = np.flatnonzero(classes == k)
        left = sample.design.weights[rows].astype(int)
        for part, size in enumerate(_part_sizes(int(counts.sum()), int(left.sum()), ends)):
            counts[part, rows] = random.multivariate_hypergeometric(left, int(size))
            left -= counts[part, rows]
    parts, rows = np.nonzero(counts)
    pieces = sample.take(rows)
    weight = counts[parts, rows].astype(float)
    return replace(pieces, design=replace(pieces.design, weight=weight), fold=parts)


def _part_sizes(assigned: int, count: int, ends: Floats) -> Ints:
    """Return how many of a class's `count` cases go to each part.

    Equal folds take the left-over cases in turn, starting after those already `assigned`, so that
    their sizes stay even.
    """
    if np.allclose(np.diff(ends, prepend=0), ends[0]):
        each, left_over = divmod(count, len(ends))
        turns = np.arange(assigned, assigned + left_over) % len(ends)
        return each + np.bincount(turns, minlength=len(ends))
    return np.diff(np.round(ends * count).astype(int), prepend=0)
