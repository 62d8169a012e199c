"""How long the content script holds up a page: `python -m benchmarks.capture [FOLDER]`.

FOLDER holds saved pages and their manifest.jsonl. The built extension runs on each with its panel open, while
Chromium traces. The pages have no scripts, so each task of theirs that runs one is ours.
"""

import gzip
import json
import statistics
import sys
from pathlib import Path

from tests.browser.harness import Chromium
from tests.browser.stage import staged

PAGES = Path(__file__).parents[2] / "shared" / "data" / "pages"
TARGET_MS = 50
RUNS_SCRIPT = {"EvaluateScript", "FunctionCall", "RunMicrotasks"}
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 400)))"


def longest_task(trace: list[dict]) -> tuple[float, float]:
    """Our longest task in milliseconds: by the clock, and by its thread's own processor time."""
    ours = (event for event in trace if "/content.js" in event.get("args", {}).get("data", {}).get("url", ""))
    thread = next((event["pid"], event["tid"]) for event in ours if event["name"] in RUNS_SCRIPT)
    spans = [event for event in trace if (event["pid"], event["tid"]) == thread and "dur" in event]
    starts = [event["ts"] for event in spans if event["name"] in RUNS_SCRIPT]
    tasks = [
        task
        for task in spans
        if task["name"] == "RunTask" and any(0 <= start - task["ts"] <= task["dur"] for start in starts)
    ]
    return max(task["dur"] for task in tasks) / 1000, max(task.get("tdur", 0) for task in tasks) / 1000


def trace_visit(chromium: Chromium, url: str, html: bytes) -> list[dict]:
    """Load the page, scroll it and press on it."""
    browser = chromium.context.browser
    browser.start_tracing(categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    tab = chromium.open_saved(url, html)
    tab.evaluate(PAINTED)
    tab.mouse.wheel(0, 1500)
    tab.mouse.click(200, 400, button="right")
    tab.evaluate(PAINTED)
    trace = json.loads(browser.stop_tracing())["traceEvents"]
    tab.close()
    return trace


def main(folder: Path = PAGES) -> None:
    if not folder.is_dir():
        print(f"Skipped: there are no saved pages in {folder}")
        return
    pages = [json.loads(line) for line in (folder / "manifest.jsonl").read_text().splitlines()]
    longest = {}
    with staged() as (chromium, _):
        print(f"content.js: {(chromium.extension / 'content.js').stat().st_size:,} bytes")
        for page in pages:
            chromium.enable(page["url"])
            html = gzip.decompress((folder / page["file"]).read_bytes())
            longest[page["file"]] = longest_task(trace_visit(chromium, page["url"], html))
    for place, measure in enumerate(("by the clock", "processor time")):
        times = {name: both[place] for name, both in longest.items()}
        over = {name: round(time) for name, time in times.items() if time >= TARGET_MS}
        median, high = statistics.median(times.values()), statistics.quantiles(times.values(), n=20)[-1]
        print(
            f"Longest task of each of {len(times)} pages, {measure}: median {median:.0f} ms, "
            f"95th percentile {high:.0f} ms, most {max(times.values()):.0f} ms; {TARGET_MS} ms or more: {over}"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
