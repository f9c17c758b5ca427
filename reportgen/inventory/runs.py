"""Finds finished runs, and keeps the little of each that the inventory shows."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reportgen.analyses.checks.lines import not_green
from reportgen.config.report import Report
from reportgen.document.checked import worst_first
from reportgen.document.view import View
from reportgen.errors import InputError
from reportgen.evaluation.maturity import NOT_ASSESSED
from reportgen.evaluation.metric import Format
from reportgen.registry import view_of
from reportgen.results.checks import Status
from reportgen.results.figures import Figure
from reportgen.results.history import TrendPoint
from reportgen.store.history import STAMP, intact_stamp
from reportgen.store.output import DOCUMENTS, MANIFEST, Manifest
from reportgen.store.safely import digest
from reportgen.store.stored import RESULTS, Damaged, parse_results

SIGNS_OF_A_RUN = {RESULTS, MANIFEST, STAMP, *DOCUMENTS}


@dataclass(frozen=True)
class Headline:
    label: str
    figure: Figure
    format: Format
    has_a_trend: bool  # a history keeps only the main sample's figures

    @property
    def value(self) -> float | None:
        """The figure, unless immature outcomes flatter it."""
        reason = self.figure.reason
        return None if reason and reason.code == NOT_ASSESSED.code else self.figure.value


@dataclass(frozen=True)
class FinishedRun:
    """One run's folder. Of a damaged run, nothing is trusted but what identifies it."""

    folder: Path
    damage: str = ""  # a key under `damage` in wording/inventory.yaml
    sha256: str = ""
    report: Report = field(default_factory=Report)
    outcome_kind: str = ""
    model: str = ""
    verdict: Status | None = None
    headlines: dict[str, Headline] = field(default_factory=dict)  # by column of the inventory
    worst_check: str = ""  # in words, unless it is green
    alarms: Sequence[str] = ()  # its cautions and concerns, the gravest first, less their effects
    earlier: Sequence[TrendPoint] = ()  # from its own history, the oldest first

    @property
    def is_in_a_history(self) -> bool:
        return (self.folder / STAMP).exists()

    @property
    def point(self) -> TrendPoint:
        figures = {
            each.figure.metric: each.figure for each in self.headlines.values() if each.has_a_trend
        }
        return TrendPoint(as_of=self.report.as_of, figures=dict(figures), verdict=self.verdict)


def runs_in(folders: Sequence[Path]) -> Iterator[FinishedRun]:
    """Yield each run in or beneath these folders once. A folder with none counts as damaged."""
    found: dict[Path, Path] = {}
    for given in folders:
        if not given.is_file():
            found |= {each.resolve(): each for each in list(_run_folders(given)) or [given]}
        elif given.name in SIGNS_OF_A_RUN:
            found[given.parent.resolve()] = given.parent
    return map(_read, found.values())


def _run_folders(top: Path) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for folder, inner, names in os.walk(top, onerror=unreadable.append):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        if SIGNS_OF_A_RUN.intersection(names):
            yield Path(folder)
        # The walk follows no link, which could lead in a circle, but a link may itself be a run.
        links = (path for name in inner if (path := Path(folder, name)).is_symlink())
        yield from (link for link in links if (link / RESULTS).exists())
    yield from (Path(error.filename) for error in unreadable)


def _read(folder: Path) -> FinishedRun:
    try:
        content = (folder / RESULTS).read_bytes()
        view = view_of(parse_results(content, folder))
    except OSError:
        return FinishedRun(folder, "absent")
    except InputError as error:
        return FinishedRun(folder, "unreadable" if isinstance(error, Damaged) else "newer")
    results, sha256 = view.results, digest(content)
    identity = results.setup.report, results.setup.outcome_kind, view.model.label
    if damage := _damage(folder, sha256):
        return FinishedRun(folder, damage, sha256, *identity)
    causes = [each for each in results.findings if each.severity != "note" and not each.effect_of]
    failed = [each for each in worst_first(view) if each.status != "green"]
    return FinishedRun(
        *(folder, "", sha256, *identity),
        verdict=results.verdict,
        headlines=_headlines(view),
        worst_check=not_green(view, failed[0], quoted=()) if failed else "",
        alarms=[view.word(each) for each in causes],
        earlier=results.history.trend[:-1] if results.history else [],
    )


def _damage(folder: Path, sha256: str) -> str:
    """Return how results that can be read differ from what their run recorded, if they do."""
    if (folder / STAMP).exists():
        return "" if intact_stamp(folder) else "altered"
    manifest = Manifest.of(folder) or Manifest()
    if manifest.earlier is not None:
        return "interrupted"
    return "" if manifest.files.get(RESULTS, sha256) == sha256 else "altered"


def _headlines(view: View) -> dict[str, Headline]:
    metrics = {"performance": view.kind.comparison.quoted, "level": "observed_over_expected"}
    found = {column: view.find(key) for column, key in metrics.items()}
    # The latest cases are not in the main sample, and may have moved the most.
    shifts = filter(None, (view.find("psi", dataset=each.name) for each in view.results.samples))
    found["stability"] = max(shifts, key=lambda psi: psi.value or 0, default=None)
    return {
        column: Headline(
            view.head(figure.metric),
            figure,
            view.metrics[figure.metric].format,
            has_a_trend=figure.dataset == view.sample.name,
        )
        for column, figure in found.items()
        if figure
    }
