"""How long after a page's cards the picks appear: `python -m benchmarks.panel`.

Both moments are paints, as Chromium's Element Timing reports them, with a real server behind the panel.
"""

import os
import statistics

from tests.browser.harness import Chromium
from tests.browser.site import Site, cards, page, running_site
from tests.browser.stage import staged

TARGET_MS = 150
ROUNDS = 21
KINDS = ("Tent", "Stove", "Lantern", "Backpack", "Kettle")

PAINTED = """(after) => new Promise((resolve) => new PerformanceObserver((entries) => {
  const times = entries.getEntries().map((entry) => performance.timeOrigin + entry.renderTime);
  if (times.some((time) => time > after)) resolve(times.find((time) => time > after));
}).observe({type: "element", buffered: true}))"""
NEXT_SEARCH = """([address, cards]) => {
  history.pushState(null, "", address);
  document.querySelector("ul").innerHTML = cards;
  return performance.timeOrigin + performance.now();
}"""


def fresh_cards(round: int, count: int) -> tuple[str, str]:
    """A search and its cards. No offer or picture is one that was met before."""
    kind, first = KINDS[round % len(KINDS)], 1000 * count + round * count
    timed = cards(range(first, first + count), kind).replace("<h3>", "<h3 elementtiming='card'>")
    return f"/search?q={kind.lower()}", timed


def measure(chromium: Chromium, site: Site, count: int, in_place: bool) -> list[float]:
    tab, delays = chromium.open("about:blank"), []
    for round in range(ROUNDS + 1):
        address, shown = fresh_cards(round + ROUNDS * in_place, count)
        if in_place and round:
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
            for count in (24, 100):
                delays = measure(chromium, site, count, in_place)
                median, worst = statistics.median(delays), statistics.quantiles(delays, n=10)[-1]
                load = os.getloadavg()[0]
                print(
                    f"{name:>16}, {count:3} cards: median {median:4.0f}, p90 {worst:4.0f} (load {load:.1f})"
                )


if __name__ == "__main__":
    main()
