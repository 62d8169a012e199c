"""How long the content script holds up a page: `python -m benchmarks.capture [FOLDER]`.

FOLDER holds saved pages and their manifest.jsonl. The built extension runs on each listing with its panel
open, while Chromium traces. The pages have no scripts, so any script that runs on them is ours.
"""

import gzip
import json
import statistics
import sys
from pathlib import Path

from rich.console import Console
from rich.progress import track

from tests.browser.harness import Chromium
from tests.browser.stage import staged

PAGES = Path(__file__).parents[2] / "shared" / "data" / "pages"
TARGET_MS = 50
RUNS_SCRIPT = {"EvaluateScript", "FunctionCall", "RunMicrotasks"}
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 400)))"


def longest_task(trace: list[dict]) -> tuple[float, float]:
    """The most milliseconds that our script took of one task: by the clock, and in processor time.

    Layout that the script forces counts. The page's own parsing in the same task does not.
    """
    ours = (event for event in trace if "/content.js" in event.get("args", {}).get("data", {}).get("url", ""))
    thread = next((event["pid"], event["tid"]) for event in ours if event["name"] in RUNS_SCRIPT)
    spans = [event for event in trace if (event["pid"], event["tid"]) == thread and "dur" in event]
    tasks, counted_until = [[0, 0]], 0
    for span in sorted(spans, key=lambda span: (span["ts"], -span["dur"])):
        if span["ts"] < counted_until:
            continue
        if span["name"] == "RunTask":
            tasks.append([0, 0])
        elif span["name"] in RUNS_SCRIPT:
            counted_until = span["ts"] + span["dur"]
            tasks[-1][0] += span["dur"] / 1000
            tasks[-1][1] += span.get("tdur", 0) / 1000
    return max(clock for clock, _ in tasks), max(processor for _, processor in tasks)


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
    manifest = map(json.loads, (folder / "manifest.jsonl").read_text().splitlines())
    # Listings take the most reading, and a traced visit takes seconds.
    pages = [page for page in manifest if page["kind"] == "listing"]
    longest = {}
    with staged() as (chromium, _):
        print(f"content.js: {(chromium.extension / 'content.js').stat().st_size:,} bytes")
        for page in track(pages, "Visiting", console=Console(stderr=True)):
            chromium.enable(page["url"])
            html = gzip.decompress((folder / page["file"]).read_bytes())
            longest[page["file"]] = longest_task(trace_visit(chromium, page["url"], html))
    for place, measure in enumerate(("by the clock", "processor time")):
        times = {name: both[place] for name, both in longest.items()}
        over = {name: round(time) for name, time in times.items() if time >= TARGET_MS}
        median, high = statistics.median(times.values()), statistics.quantiles(times.values(), n=20)[-1]
        print(
            f"Longest task of each of {len(times)} pages, {measure}: median {median:.0f} ms, "
            f"95th percentile {high:.0f} ms, most {max(times.values()):.0f} ms; "
            f"{TARGET_MS} ms or more: {over}"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
