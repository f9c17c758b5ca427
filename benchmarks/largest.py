"""The HTML report on the largest inputs, in Parquet: largest.py [ROWS DIGITS]"""

import sys
import tempfile
from pathlib import Path

from report_speed import CONFIG
from timing import COMMAND, simulate, timed

for rows, digits in [sys.argv[1:]] if sys.argv[1:] else [(10**7, 17), (10**8, 6)]:
    with tempfile.TemporaryDirectory() as folder:
        simulate(f"write_book({rows}, 'book.parquet', {digits})", folder)
        Path(folder, "job.yaml").write_text(CONFIG.replace("scored.csv", "book.parquet"))
        run = timed([*COMMAND, "run", "job.yaml", "-q", "-f", "html"], folder)
    print(
        f"{int(rows):,} rows, PDs of {digits} decimals: {run.seconds:.1f} s, {run.megabytes:.0f} MB"
    )
