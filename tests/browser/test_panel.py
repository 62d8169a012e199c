"""The panel on a listing and on a product page."""

import re

from playwright.sync_api import expect

from tests.browser.harness import serious_accessibility_faults
from tests.browser.panel import (
    faults_in_both_schemes,
    frame_box,
    open_panel,
    panel_on,
    picks,
    press,
)
from tests.browser.site import card, cards, listing, page, title_of
from tests.servers import running_server


def test_opened_pick_moves_to_looked_at_and_its_page_compares_it(chromium, demo_shops):
    fernhollow, _ = demo_shops
    tab, panel = open_panel(chromium, f"{fernhollow.url}/search?q=tent")
    expect(picks(panel)).to_have_count(3)
    expect(panel.get_by_text("Cartwise does not know you yet.")).to_be_visible()
    first = panel.get_by_role("list", name="Picks").get_by_role("listitem").first
    title = picks(panel).first.inner_text()
    [stocked] = [stocked for stocked in fernhollow.search("tent") if stocked.product.title == title]
    expect(first).to_contain_text(f"${stocked.price}")
    expect(first.locator("img")).to_be_visible()
    expect(first.get_by_role("list", name="Reasons")).to_be_visible()
    assert faults_in_both_schemes(tab, panel) == []

    tab.get_by_role("link", name=title).first.press("Enter")
    tab.wait_for_url("**/product/*")
    panel = panel_on(chromium, tab)
    expect(panel.get_by_role("list", name="Alternatives").get_by_role("link")).to_have_count(3)
    expect(panel.get_by_text("You have not seen it for less.")).to_be_visible()
    assert faults_in_both_schemes(tab, panel) == []

    tab.go_back()
    panel = panel_on(chromium, tab)
    expect(panel.get_by_role("list", name="You looked at")).to_contain_text(title)
    expect(picks(panel)).to_have_count(3)
    assert title not in picks(panel).all_inner_texts()


def test_product_page_tells_the_lowest_price_seen(chromium, site):
    site.pages["/search"] = listing().replace("$103.00", "$79.00")
    tab, _ = open_panel(chromium, site.url())
    chromium.until(chromium.events, "the view")
    tab.goto(site.url("/product/1003"))
    expect(
        panel_on(chromium, tab).get_by_text(re.compile(r"lowest price you saw was \$79, .*(now|ago)"))
    ).to_be_visible()


def test_pick_is_shown_on_the_page_ruled_out_and_brought_back_by_keyboard(chromium, site):
    site.pages["/search"] = listing(range(24, 0, -1)).replace("$101.00", "$60.00")
    tab, panel = open_panel(chromium, site.url())
    expect(picks(panel)).to_have_count(3)
    before = picks(panel).all_inner_texts()
    number = before[0].split()[1]
    tab.evaluate("number => scrollTo(0, number > 12 ? 1e4 : 0)", int(number))
    expect(tab.locator(f"#card-{number}")).not_to_be_in_viewport()

    picks(panel).first.focus()
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator(f"#card-{number}")).to_be_in_viewport()

    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(panel.get_by_text("Left out: 1 you ruled out")).to_be_visible()
    assert before[0] not in picks(panel).all_inner_texts()

    expect(panel.get_by_role("button", name="Undo")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(picks(panel).first).to_have_text(before[0])


def test_cheap_accessories_are_no_picks(chromium, site):
    pegs = card(30, "Tent Pegs, Pack of 10").replace("$130.00", "$6.00")
    site.pages["/search"] = page(f"<h1>Search results</h1><ul>{pegs}{cards(range(1, 9))}</ul>")
    _, panel = open_panel(chromium, site.url())
    expect(panel.get_by_text("Left out: 1 poor match")).to_be_visible()
    assert not any("Pegs" in title for title in picks(panel).all_inner_texts())


def test_forgotten_search_leaves_no_choice_on_any_of_its_pages(chromium, site):
    site.pages["/more"] = listing(range(25, 37))
    tab, _ = open_panel(chromium, site.url())
    tab.get_by_role("link", name=title_of(2)).click()
    chromium.choices()
    tab.goto(site.url("/more?q=Tent"))
    panel = panel_on(chromium, tab)
    expect(panel.get_by_role("list", name="You looked at")).to_be_visible()
    press(panel, "Forget this search")
    assert serious_accessibility_faults(panel) == []
    press(panel.get_by_role("dialog"), "Forget")
    expect(panel.get_by_text("Search forgotten")).to_be_visible()
    assert chromium.server.call("GET", f"/v1/choices?user={chromium.shopper}") == {"choices": []}
    assert chromium.server.call("POST", "/v1/errands", {"user": chromium.shopper})["errands"] == []


def test_collapsed_panel_is_a_small_tab_and_stays_so(chromium, site):
    tab, panel = open_panel(chromium, site.url())
    picks(panel).first.press("Escape")
    expect(panel.get_by_role("button", name="Open Cartwise")).to_be_focused()
    chromium.until(lambda: chromium.ask("setting", "collapsed"), "the setting")
    tab.reload()
    panel = panel_on(chromium, tab)
    expect(panel.get_by_role("button", name="Open Cartwise")).to_be_visible()
    chromium.until(lambda: frame_box(panel) == [30, 44], "the small frame")
    assert serious_accessibility_faults(panel) == []
    press(panel, "Open Cartwise")
    expect(picks(panel)).to_have_count(3)


def test_shop_can_neither_break_nor_read_the_panel(chromium, site):
    site.headers["Content-Security-Policy"] = "default-src 'self'; frame-src 'none'"
    hostile = "iframe, body > :last-child { display: none !important } * { color: red !important }"
    site.pages["/style.css"] += hostile
    tab, panel = open_panel(chromium, site.url())
    expect(picks(panel)).to_have_count(3)
    panel.get_by_role("tab", name="Errand").click()
    expect(panel.get_by_role("tab", name="Errand")).to_have_css("color", "rgb(27, 33, 30)")
    reach = """() => [frames.length, [...document.querySelectorAll("*")].some((node) => node.shadowRoot),
                      /Errand|panel.html/.test(document.documentElement.outerHTML)]"""
    assert tab.evaluate(reach) == [0, False, False]


def test_panel_says_when_the_server_is_down_and_recovers(chromium, site, tmp_path):
    with running_server(tmp_path) as server:
        chromium.pair(server)
        server.stop()
        tab, panel = open_panel(chromium, site.url())
        expect(panel.get_by_text("Your server is out of reach")).to_be_visible()
        expect(panel.get_by_text(re.compile("Nothing is lost: .* in this browser"))).to_be_visible()
        assert faults_in_both_schemes(tab, panel) == []
        server.start()
        chromium.ask("reconnect")
        expect(picks(panel)).to_have_count(3)
