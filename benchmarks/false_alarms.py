"""How often each alarm is raised, with and without faults: false_alarms.py [SEEDS [CONFIG...]]

An alarm is a concern among the findings, or a check that is not green. CONFIG is one of BOOKS.
"""

import runpy
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from reportgen.pipeline import Job

ROOT = Path(__file__).parents[1]
BOOKS = {  # each config's simulator, and the group, label or code that names each planted fault
    "flagship": ("portfolio", {"D", "broker", "utilisation"}),
    "lifetime": ("loan_lives", {"B", "2025", "broker"}),
    "monthly_monitoring": ("snapshots", {"2026-Q1", "30 to under 60", "score_shifted"}),
    "rating_review": ("corporates", {"BB", "upgraded", "migration_not_monotonic"}),
    "lgd": ("defaults", {"2", "broker"}),
}


@cache
def simulator(name):
    return runpy.run_path(str(ROOT / f"examples/simulate_{name}.py"))[name]


def alarms(name, faults, seed):
    config, (book, planted) = ROOT / f"configs/{name}.yaml", BOOKS[name]
    tables = dict.fromkeys(Job.of(config).config.datasets, simulator(book)(seed, faults))
    results = Job.of(config, tables).compute()
    concerns = [each for each in results.findings if each.importance == "concern"]
    raised = {f"concern: {finding.code}" for finding in concerns}
    raised |= {f"{c.status}: {c.figure.metric}" for c in results.checks if c.status != "green"}
    summary = {"any alarm": raised, "any concern": concerns}
    named = {f.group or f.label for finding in concerns for f in finding.figures}
    summary["all planted faults"] = named | {each.code for each in concerns} >= planted
    cautions = {f"(caution: {f.code})" for f in results.findings if f.importance == "caution"}
    return raised | cautions | {line for line, is_so in summary.items() if is_so}


if __name__ == "__main__":
    seeds = range(1000, 1000 + (int(sys.argv[1]) if sys.argv[1:] else 400))
    for name in sys.argv[2:] or BOOKS:
        for faults in (False, True):
            with ProcessPoolExecutor() as pool:
                runs = list(pool.map(partial(alarms, name, faults), seeds, chunksize=10))
            print(f"{name} {'with' if faults else 'without'} faults, {len(seeds)} seeds")
            for alarm, count in Counter(alarm for run in runs for alarm in run).most_common():
                print(f"  {count / len(seeds):6.1%}  {alarm}", flush=True)
