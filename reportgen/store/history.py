"""The history folder, which holds a subfolder for each run. No run in it is ever deleted."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from reportgen import registry
from reportgen.errors import InputError
from reportgen.results import Results
from reportgen.results.figures import Frozen, Message, message
from reportgen.store.safely import digest, write_all
from reportgen.store.stored import RESULTS, Damaged, parse_results

STAMP = "run.json"
ABRIDGED = ".abridged"  # a folder of copies that save time, and can be deleted
MAX_RUNS = 60  # a report looks back over at most this many
_ENTRY = re.compile(r"(\d{4}-\d\d-\d\d|undated)_[0-9a-f]{12}(_\d+)?")


class Stamp(Frozen):
    """The contents of run.json, which identifies one run in the history."""

    as_of: date | None
    identity: str  # the digest of the results, less the parts that depend on earlier runs
    sha256: str  # of the results.json beside it
    sequence: int  # the order in which runs arrived
    recorded_at: datetime

    @property
    def order(self) -> tuple[date, int]:
        return self.as_of or date.min, self.sequence


def intact_stamp(entry: Path) -> Stamp | None:
    """Return the stamp of one run in a history, unless it or the run has been damaged."""
    try:
        stamp = Stamp.model_validate_json((entry / STAMP).read_bytes())
        return stamp if digest((entry / RESULTS).read_bytes()) == stamp.sha256 else None
    except (OSError, ValidationError):
        return None


@dataclass
class History:
    """The runs in a history folder, and a message for each that cannot be read."""

    folder: Path
    entries: dict[str, Stamp] = field(default_factory=dict)
    damaged: list[Message] = field(default_factory=list)

    @classmethod
    def of(cls, folder: Path) -> "History":
        history = cls(folder)
        names = sorted(path.name for path in folder.iterdir() if _ENTRY.fullmatch(path.name))
        with ThreadPoolExecutor(2) as threads:  # hashing releases the GIL
            stamps = list(threads.map(intact_stamp, [folder / name for name in names]))
        for name, stamp in zip(names, stamps, strict=True):
            if stamp:
                history.entries[name] = stamp
            else:
                history.damaged.append(message("reason.damaged_run", entry=name))
        return history

    def before(self, results: Results, staging: Path) -> list[Results]:
        """Return the earlier runs, oldest first, including any other runs of the same date.

        The latest is whole, for comparison. The others are abridged to what a trend needs.
        """
        day, own = results.setup.report.as_of or date.min, _identity(results)
        earlier = [
            name for name, s in self.entries.items() if s.order[0] <= day and s.identity != own
        ]
        runs: list[Results] = []
        unread: list[Message] = []
        for name in sorted(earlier, key=lambda name: self.entries[name].order)[::-1][:MAX_RUNS]:
            try:
                runs.append(self._abridged(name, staging) if runs else self._whole(name, staging))
            except Damaged:
                unread.append(message("reason.damaged_run", entry=name))
            except InputError:
                unread.append(message("reason.newer_run", entry=name))
        self.damaged += reversed(unread)
        return runs[::-1]

    def _whole(self, name: str, staging: Path) -> Results:
        """Read a run, and stage an abridged copy for the runs to come."""
        run = parse_results((self.folder / name / RESULTS).read_bytes(), Path(name))
        copy = {self._abridged_path(name).name: _abridgement(run).model_dump_json().encode()}
        write_all(copy, staging / ABRIDGED)
        return run

    def keep_abridged(self, staging: Path) -> None:
        """Move the new abridged copies into place. A run that fails leaves the folder as it was."""
        for copy in (staging / ABRIDGED).glob("*"):
            (self.folder / ABRIDGED).mkdir(exist_ok=True)
            copy.replace(self.folder / ABRIDGED / copy.name)

    def _abridged(self, name: str, staging: Path) -> Results:
        with suppress(OSError, ValidationError):
            return registry.Results.model_validate_json(self._abridged_path(name).read_bytes())
        return _abridgement(self._whole(name, staging))

    def _abridged_path(self, name: str) -> Path:
        return self.folder / ABRIDGED / f"{self.entries[name].sha256}.json"

    def prepare(self, results: Results, content: bytes, staging: Path) -> tuple[Path, Path] | None:
        """Write the run to the staging folder, and return the rename that adds it to the history.

        Return None if the run is the same as the latest one of its date.
        """
        as_of, identity = results.setup.report.as_of, _identity(results)
        sequence = 1 + max((stamp.sequence for stamp in self.entries.values()), default=0)
        same_day = [name for name, stamp in self.entries.items() if stamp.as_of == as_of]
        for name in same_day:
            if (stamp := self.entries[name]).identity == identity:
                if stamp.sequence == max(self.entries[other].sequence for other in same_day):
                    return None
                # The same results have recurred after another run of this date, so are the latest.
                write_all(
                    {STAMP: _encoded(stamp.model_copy(update={"sequence": sequence}))}, staging
                )
                return staging / STAMP, self.folder / name / STAMP
        now = datetime.now(UTC).replace(microsecond=0)
        stamp = Stamp(
            as_of=as_of,
            identity=identity,
            sha256=digest(content),
            sequence=sequence,
            recorded_at=now,
        )
        write_all({RESULTS: content, STAMP: _encoded(stamp)}, staging / "entry")
        stem = f"{as_of or 'undated'}_{identity[:12]}"
        places = (self.folder / (f"{stem}_{k}" if k > 1 else stem) for k in count(1))
        return staging / "entry", next(place for place in places if not place.exists())


def _abridgement(run: Results) -> Results:
    """Return a run with its checks, its whole-sample figures and the sizes of checked groups."""
    checked = {check.figure.groups for check in run.checks}
    figures = [
        f
        for f in run.figures
        if not (f.groups or f.label) or (f.groups in checked and f.metric in ("n", "borrowers"))
    ]
    emptied: dict[str, list[object]] = {"findings": [], "chapters": [], "joined": []}
    rest = {"figures": figures, "analyses": registry.AnalysisResults(), "history": None}
    return run.model_copy(update=emptied | rest)


def _identity(results: Results) -> str:
    return digest(results.model_dump_json(exclude={"history", "findings"}).encode())


def _encoded(stamp: Stamp) -> bytes:
    return stamp.model_dump_json(indent=1).encode()
