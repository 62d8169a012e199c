"""How well and how fast the extension reads the saved pages: `python -m benchmarks reader`."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.rig import SHARED, report

SCRIPTS = Path(__file__).parents[1] / "extension" / "scripts"
PAGES = SHARED / "data" / "pages"
TIMINGS = {"first_ms": "first reading", "again_ms": "next reading", "longest_task_ms": "longest slice"}


def output_of(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


def main():
    readings = output_of("node", SCRIPTS / "read-pages.mjs", PAGES)
    scores = output_of(sys.executable, SHARED / "tools" / "score_pages.py", PAGES, given=readings)
    for measure, score in json.loads(scores.splitlines()[-1]).items():
        report(measure, score)
    timings = json.loads(output_of("node", SCRIPTS / "bench-reader.mjs", PAGES))
    for name, what in TIMINGS.items():
        for rank, milliseconds in timings[name].items():
            report(f"{what} of a page, {rank}", milliseconds, unit="ms")
