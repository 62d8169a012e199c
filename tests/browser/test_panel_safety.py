"""What shops write stays text, and what the panel shows tells them nothing."""

import html
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.panel import (
    open_panel,
    open_section,
    panel_on,
    picks,
    task,
)
from tests.browser.site import PICTURE, listing, title_of

MARKUP = "<img src=x onerror=alert(1)><b>Dome</b> Tent"
LONG = "W" * 995 + " Tent"
BACKWARDS = "\u202eخيمة للتخييم Tent"
HOSTILE = [MARKUP, LONG, BACKWARDS]

FAULTS = """() => ({
  markup: document.querySelectorAll("b, img[src=x], [onerror]").length,
  links: [...document.querySelectorAll("[href], [src]")]
    .filter((node) => /^\\s*javascript:/i.test(node.getAttribute("href") ?? node.getAttribute("src"))).length,
  overflows: [document.documentElement, ...document.querySelectorAll(".scroll, .panel")]
    .filter((node) => node.scrollWidth > node.clientWidth).length,
  tall: [...document.querySelectorAll(".title, h2")].filter((node) => node.offsetHeight > 60).length,
})"""


def assert_harmless(within):
    assert within.evaluate(FAULTS) == {"markup": 0, "links": 0, "overflows": 0, "tall": 0}


def test_hostile_titles_on_a_page_stay_text_in_the_picks(chromium, site):
    shop = listing(range(1, 5))
    for number, title in enumerate([*HOSTILE, MARKUP], 1):
        shop = shop.replace(title_of(number), html.escape(title))
    site.pages["/search"] = shop
    _, panel = open_panel(chromium, site.url())
    expect(picks(panel).filter(has_text=MARKUP).first).to_be_visible()
    assert_harmless(panel)


def test_hostile_history_stays_text_everywhere(chromium, site):
    script = "javascript:alert(1)"
    base = {"user": chromium.shopper, "time": datetime.now(UTC).isoformat()}
    facts = {"url": script, "image": script, "shop": MARKUP, "brand": MARKUP, "price": 103, "currency": "USD"}
    offers = [{"id": f"x/{number}", "title": title} | facts for number, title in enumerate(HOSTILE)]
    picked = {
        "type": "choice",
        "shown": offers,
        "chosen": [offer["id"] for offer in offers],
        "action": "click",
    }
    events = [
        {"type": "errand", "goal": "g", "name": MARKUP},
        {"type": "profile", "fields": {MARKUP: LONG, BACKWARDS: MARKUP}},
        picked | {"task": "tent"},
        *({"type": "task", "goal": "g", "task": title} for title in HOSTILE),
    ]
    chromium.server.send(*(base | event | {"id": str(number)} for number, event in enumerate(events)))

    tab, panel = open_panel(chromium, site.url())
    looked_at = panel.get_by_role("list", name="You looked at")
    expect(looked_at).to_contain_text(MARKUP)
    expect(looked_at.get_by_role("link")).to_have_count(0)
    assert_harmless(panel)
    panel.get_by_role("tab", name="Errand").click()
    expect(task(panel, MARKUP)).to_be_visible()
    expect(panel.get_by_role("region", name="Total")).to_be_visible()
    assert_harmless(panel)
    tab.goto(site.url("/product/1003"))
    panel = panel_on(chromium, tab)
    expect(panel.get_by_role("list", name="Alternatives")).to_be_visible()
    assert_harmless(panel)

    for section in ("Recent choices", "Profile"):
        page = open_section(chromium, section)
        expect(page.get_by_text(MARKUP).first).to_be_visible()
        assert_harmless(page)


def test_shop_is_asked_for_all_its_pictures_alike_and_for_none_from_elsewhere(chromium, site, demo_shops):
    fernhollow, _ = demo_shops
    asked = []
    listen = lambda request: "/panel.html" in request.frame.url and asked.append(request)  # noqa: E731

    chromium.enable(site.url())
    tab = chromium.context.new_page()
    tab.on("request", listen)
    site.pages["/search"] = listing(range(1, 13)).replace("picture.svg", "photo/svg")
    site.pages["/photo/svg"] = PICTURE
    tab.goto(site.url())
    panel = panel_on(chromium, tab)
    expect(panel.get_by_role("list", name="Picks").locator("img")).to_have_count(3)
    in_page_order = [site.url(f"/photo/svg?{number}") for number in range(1, 13)]
    chromium.until(lambda: all(chromium.ask("keptPictures", in_page_order)), "the copies")
    pictures = [request for request in asked if "/photo/" in request.url]
    assert [request.url for request in pictures] == in_page_order
    assert not any(request.headers.get("referer") for request in pictures)
    chromium.until(chromium.events, "the view")

    asked.clear()
    chromium.enable(fernhollow.url)
    tab.goto(f"{fernhollow.url}/search?q=stove")
    panel = panel_on(chromium, tab)
    panel.get_by_role("tab", name="Errand").click()
    expect(task(panel, "tent").locator("img")).to_be_visible()
    assert [request.url for request in asked if "outfitters" in request.url] == []
