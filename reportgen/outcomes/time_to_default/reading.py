"""Reads each loan's time and ending, from two columns or from the account's later snapshots."""

from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from reportgen.config.schema import Config
from reportgen.data import filters
from reportgen.data.calendar import Calendar
from reportgen.data.outcomes import BLANK, EXCLUDED
from reportgen.data.snapshots import calendar_of, fates_of
from reportgen.data.source import Source
from reportgen.errors import InputError, quoted
from reportgen.outcomes.time_to_default.settings import models_of, target_of
from reportgen.results.figures import Message, message
from reportgen.stats.life_table import DEFAULT, OPEN, REPAID
from reportgen.stats.types import Bools, Floats, Ints, Outcomes

OUTCOME = np.dtype([("time", float), ("ending", np.int8)], align=True)


@dataclass(frozen=True)
class TimeReader:
    """Implements `data.outcomes.OutcomeReader`."""

    config: Config
    names: list[str] = field(default_factory=list)

    def outcomes(self, source: Source, rows: Ints) -> Outcomes:
        read = self._of_snapshots if self.config.target.event else self._of_columns
        outcome = np.zeros(len(rows), OUTCOME)
        outcome["time"], outcome["ending"] = read(source, rows)
        return outcome

    def unknown(self, outcomes: Outcomes) -> dict[str, Bools]:
        ending, is_untimed = outcomes["ending"], np.isnan(outcomes["time"])
        return {
            "excluded_outcome": ending == EXCLUDED,
            "no_outcome": (ending == BLANK) | is_untimed,
        }

    def is_positive(self, source: Source, rows: Ints) -> Bools | None:
        return None

    def _of_columns(self, source: Source, rows: Ints) -> tuple[Floats, Ints]:
        target = target_of(self.config)
        assert target.column and target.positive and target.time
        meanings = {DEFAULT: target.positive, OPEN: target.open, REPAID: target.repaid}
        meanings[EXCLUDED] = target.exclude
        ending_of = {label: ending for ending, labels in meanings.items() for label in labels}
        labels = source.labels(target.column).take(rows)
        places = labels.places_in(list(ending_of))
        if (unlisted := (places < 0) & (labels.codes >= 0)).any():
            problem = f"is none of the labels {quoted(ending_of)}"
            remedy = "Correct it, or list it under `positive`, `open`, `repaid` or `exclude`."
            source.refuse(target.column, rows[unlisted], problem, remedy)
        ending = np.array([*ending_of.values(), BLANK], np.int8)[places]
        time = source.numbers(target.time, rows)
        if (negative := (time < 0) & (ending >= 0)).any():
            remedy = "Correct it, or list a code that means missing under `columns.missing`."
            source.refuse(target.time, rows[negative], "is a negative time", remedy)
        return time + 0.0, ending  # turns -0.0 into 0.0

    def _of_snapshots(self, source: Source, rows: Ints) -> tuple[Floats, Ints]:
        """Return the months to the account's next default, or else to the last sight of it."""
        calendar, fates = calendar_of(source, self.config), fates_of(source, self.config)
        self._refuse_horizons_between(calendar, source)
        month, default = calendar.month[rows], fates.next_default[rows]
        until, ending = fates.last_seen[rows], np.full(len(rows), OPEN, np.int8)
        if target_of(self.config).leaver == "repaid":
            # It is repaid at the first snapshot from which it is missing.
            has_left = (until + calendar.step <= calendar.last_month) & (until >= month)
            until[has_left] += calendar.step
            ending[has_left] = REPAID
        until[default >= 0], ending[default >= 0] = default[default >= 0], DEFAULT
        ending[~calendar.has_id[rows] | (month < 0)] = BLANK
        return np.maximum(until - month, 0.0), ending

    def _refuse_horizons_between(self, calendar: Calendar, source: Source) -> None:
        """A default shows only at the next snapshot, so an earlier horizon would miss it."""
        for name, model in models_of(self.config).items():
            for label in model.columns:
                if float(label) % calendar.step:
                    raise InputError(
                        f"horizon {label} falls between the snapshots of {source.name}. Give "
                        f"horizons in months, as multiples of {calendar.step}.",
                        ("models", name, "columns"),
                    )


def reader(config: Config, _: object) -> TimeReader:
    return TimeReader(config)


def definition(config: Config) -> Message:
    target = target_of(config)
    if target.event:
        rules = [message("data.event.rule", conditions=filters.clauses(r)) for r in target.event]
        event = reduce(lambda a, b: message("data.event.either", first=a, second=b), rules)
        return message(f"time_to_default.outcome.leaver_{target.leaver}", event=event)
    return message(
        "time_to_default.outcome.columns",
        time=target.time,
        positive=target.positive,
        column=target.column,
    )
