"""The snapshots on which a book is watched: young ones and those in default as well as cases."""

from dataclasses import dataclass

import numpy as np

from reportgen.config.schema import Config
from reportgen.data.calendar import STRAY_SHARE
from reportgen.data.loading import Data
from reportgen.data.snapshots import Snapshots, snapshots_of
from reportgen.data.source import Source
from reportgen.data.weights import weights_of_rows
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Watched:
    """The main sample's table, and the rows that any dataset picks from it."""

    config: Config
    source: Source
    snapshots: Snapshots
    datasets: list[str]
    is_picked: Bools  # over the source. A row with no weight is not
    dates: Ints  # the months of the snapshots, up to the last that is observed
    history: Ints  # the rows up to then, by account and then by date

    def weights(self, rows: Ints) -> Floats:
        weights = weights_of_rows(self.config, self.source, rows)
        return np.ones(len(rows)) if weights is None else weights

    def balances(self, rows: Ints) -> Floats | None:
        """Return the exposures, if the table has any. One in credit is 0, and a stray is NaN."""
        column = self.config.columns.exposure
        if not column or column not in self.source.columns:
            return None
        return np.maximum(self.source.numbers_and_strays(column, rows)[0], 0)


def watched_in(data: Data, config: Config) -> Watched:
    source = data.main.source
    snapshots = snapshots_of(source, config)
    datasets = [each for each in data.datasets if each.sample.source is source]
    is_picked = np.zeros(source.rows, bool)
    for each in datasets:
        weights = weights_of_rows(config, source, each.picked)
        is_picked[each.picked if weights is None else each.picked[weights > 0]] = True
    month = snapshots.month[snapshots.order]
    dates = _book_dates(month[month <= snapshots.last_month])
    history = snapshots.order[month <= dates.max(initial=-1)]
    names = [each.sample.name for each in datasets]
    return Watched(config, source, snapshots, names, is_picked, dates, history)


def _book_dates(month: Ints) -> Ints:
    """Return the months in which the book was extracted.

    A month with a tiny share of the rows of the one before holds only misdated rows. Taken
    for a snapshot of the book, it would show nearly every account as an exit.
    """
    sizes = np.bincount(month)
    dates: list[int] = []
    for each in np.flatnonzero(sizes).tolist():
        if not dates or sizes[each] >= STRAY_SHARE * sizes[dates[-1]]:
            dates.append(each)
    return np.array(dates, int)
