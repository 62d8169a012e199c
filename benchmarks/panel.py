"""How long after a page's cards the picks appear: `python -m benchmarks panel`.

Both moments are paints, as Chromium's Element Timing reports them, with a real server behind the panel.
"""

import os
import statistics
from collections.abc import Iterator
from itertools import count, cycle

from tests.browser.harness import Chromium
from tests.browser.site import Site, cards, page, running_site
from tests.browser.stage import staged

TARGET_MS = 150
ROUNDS = 15
KINDS = ("Tent", "Stove", "Lantern", "Backpack", "Kettle")
# Cards, and when their pictures load. Those of 100 cards at once keep the page itself busy.
PAGES = ((24, "eager"), (100, "lazy"), (100, "eager"))

PAINTED = """(after) => new Promise((resolve) => new PerformanceObserver((entries) => {
  const times = entries.getEntries().map((entry) => performance.timeOrigin + entry.renderTime);
  if (times.some((time) => time > after)) resolve(times.find((time) => time > after));
}).observe({type: "element", buffered: true}))"""
NEXT_SEARCH = """([address, cards]) => {
  history.pushState(null, "", address);
  document.querySelector("ul").innerHTML = cards;
  return performance.timeOrigin + performance.now();
}"""

_firsts = count(1000, 1000)


def searches(size: int, loading: str) -> Iterator[tuple[str, str]]:
    """Addresses and their cards. No offer or picture is one that was met before."""
    for kind, first in zip(cycle(KINDS), _firsts):
        shown = cards(range(first, first + size), kind).replace("<img ", f"<img loading='{loading}' ")
        yield f"/search?q={kind.lower()}", shown.replace("<h3>", "<h3 elementtiming='card'>", 1)


def measure(chromium: Chromium, site: Site, pages: Iterator[tuple[str, str]], in_place: bool) -> list[float]:
    tab, delays = chromium.open("about:blank"), []
    for turn, (address, shown) in zip(range(ROUNDS + 1), pages, strict=False):
        if in_place and turn:
            start = tab.evaluate(NEXT_SEARCH, [address, shown])
        else:
            site.pages["/search"], start = page(f"<h1>Search results</h1><ul>{shown}</ul>"), 0
            tab.goto(site.url(address), wait_until="commit")
        # A person's pause. Polling for the picks would compete with them for the processor.
        tab.wait_for_timeout(1500)
        delays.append(chromium.panel(tab).evaluate(PAINTED, start) - tab.evaluate(PAINTED, start))
    tab.close()
    return delays[1:]


def main() -> None:
    with staged() as (chromium, _), running_site() as site:
        chromium.enable(site.url())
        print(f"Cards to picks, in ms, over {ROUNDS} searches each. The target is a median of {TARGET_MS}.")
        for name, in_place in (("page load", False), ("search in place", True)):
            for size, loading in PAGES:
                delays = measure(chromium, site, searches(size, loading), in_place)
                median, high = statistics.median(delays), statistics.quantiles(delays, n=10)[-1]
                what = f"{name}, {size} cards, {loading} pictures"
                print(f"{what:<43} median {median:4.0f}, p90 {high:4.0f} (load {os.getloadavg()[0]:.1f})")


if __name__ == "__main__":
    main()
