"""The migration matrix, and the subjects of its metrics."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import special

from reportgen.analyses.migration.moves import EXITS, Moves, can_follow, moves_of, previous_column
from reportgen.analyses.migration.result import MatrixLayout, MatrixRow, MigrationResult
from reportgen.data.strata import joined_name
from reportgen.evaluation.run import Run
from reportgen.stats import migration
from reportgen.stats.confusion import Confusion, cell_counts
from reportgen.stats.estimate import Estimate, Undefined, bonferroni
from reportgen.stats.types import Floats, Ints

UP, STAY, DOWN = np.eye(3)


@dataclass(frozen=True)
class Directions:
    """How many of those who have a grade at both dates moved up, stayed and moved down."""

    counts: Confusion

    def share(self, direction: Floats) -> Estimate:
        return self._table.rate(direction, UP + STAY + DOWN)

    def drift_p(self) -> float:
        """Return the two-sided p-value of the sign test. H0: up and down are equally likely."""
        tails = (migration.sign_test_p(self._table, *each) for each in ((UP, DOWN), (DOWN, UP)))
        return min(2 * min(tails), 1.0)

    @property
    def _table(self) -> Confusion:
        if not self.counts.cells.any():
            raise Undefined("reason.nobody_rated_twice")
        return self.counts


@dataclass(frozen=True)
class Neighbours:
    """A cell off the diagonal, and the next one towards it. Each is a mask over their row."""

    row: Confusion
    far: Floats
    near: Floats
    tests: int  # in the whole matrix

    def z(self) -> float:
        return migration.neighbour_z(self.row, self.near, self.far)

    def z_p(self) -> float:
        return float(special.ndtr(self.z()))

    def fuller_p(self) -> float:
        """Return the sign test's p-value, with the Bonferroni correction."""
        return bonferroni(migration.sign_test_p(self.row, self.far, self.near), self.tests)


@dataclass(frozen=True, eq=False)
class Migration:
    layout: MatrixLayout
    matrix: Floats  # of those who have a grade at both dates, with no grades merged
    rows: dict[range, Confusion]  # as published: by starting grades, over the grades and `EXITS`
    directions: Directions
    periods: dict[str, Directions]

    def neighbours(self, span: range) -> Iterator[tuple[int, Neighbours]]:
        """Yield each cell of a row but its diagonal, which in a merged row is several cells."""
        grades, row = len(self.matrix), self.rows[span]
        tests = sum(grades - len(each) for each, table in self.rows.items() if table.cells.any())
        cells = np.eye(len(row.cells))
        for end in (k for k in range(grades) if k not in span):
            nearer = end + (1 if end < span.start else -1)
            near = cells[list(span)].sum(axis=0) if nearer in span else cells[nearer]
            yield end, Neighbours(row, cells[end], near, tests)


def migrations(run: Run) -> dict[tuple[str, str], Migration]:
    """Return each migration that the data allows, by sample and model."""
    return {
        (name, model): _migration(run, name, model, moves)
        for name, group in run.samples.items()
        for model in group.scores
        if can_follow(run.config, model) and (moves := moves_of(run, group, model))
    }


def result(run: Run) -> MigrationResult:
    return MigrationResult(matrices=[each.layout for each in run.once(migrations).values()])


def _migration(run: Run, dataset: str, model: str, moves: Moves) -> Migration:
    layout = _layout(run, dataset, model, moves)
    start, end, design, grades = moves.start, moves.end, moves.design, len(layout.grades)
    rated = (start >= 0) & (end < grades)
    weight = None if design.weight is None else design.weight[rated]
    matrix = np.bincount(start[rated] * grades + end[rated], weight, grades**2).astype(float)

    def row(span: range) -> Confusion:
        own = (start >= span.start) & (start < span.stop)
        return cell_counts(end[own], grades + len(EXITS), design.take(own))

    def directions(rows: Ints) -> Directions:
        return Directions(cell_counts(np.sign(end[rows] - start[rows]) + 1, 3, design.take(rows)))

    return Migration(
        layout,
        matrix.reshape(grades, grades),
        {span: row(span) for span in moves.spans},
        directions(np.flatnonzero(rated)),
        {name: directions(rows[rated[rows]]) for name, rows in moves.periods.items()},
    )


def _layout(run: Run, dataset: str, model: str, moves: Moves) -> MatrixLayout:
    scale, previous = moves.group.scores[model].scale.grades, previous_column(run.config, model)
    assert scale
    grades = list(scale.names)
    rows = [grades[span.start : span.stop] for span in moves.spans]
    return MatrixLayout(
        model=model,
        dataset=dataset,
        rows=[MatrixRow(name=joined_name(each), grades=each) for each in rows],
        grades=grades,
        exits={each: f"({each})" if each in grades else each for each in moves.exits},
        months=moves.months,
        previous=previous,
        new=moves.new,
        off_scale=moves.off_scale,
        unread=moves.unread,
    )
