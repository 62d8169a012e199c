"""docs/privacy.md lists every field that leaves the browser."""

import json
import re
import typing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import msgspec
from playwright.sync_api import expect

from cartwise_models.events import Event
from tests.browser.panel import fill, open_panel, open_section, picks, press, task

NOTICE = Path(__file__).parents[2] / "docs" / "privacy.md"
# What these hold has a row of its own, or is the shopper's own words.
OFFERS, NOT_DESCENDED = {"shown", "offers", "offer"}, {"events", "fields", "rates"}
USUAL_HEADERS = re.compile(
    r"host|connection|content-\w+|accept(-\w+)?|user-agent|origin|sec-.*|pragma|cache-control"
)


def documented():
    rows = re.findall(r"^\| `([^`]+)` \|.*\|([^|]*)\|$", NOTICE.read_text(), re.MULTILINE)
    return {name: set(re.findall(r"`(\w+)`", fields)) for name, fields in rows}


def note_fields(found, row, value):
    """Add the names of all fields in `value`, at any depth, to their rows of `found`."""
    found.setdefault(row, set())
    for item in value if isinstance(value, list) else [value]:
        for name, inner in item.items() if isinstance(item, dict) else ():
            found[row].add(name)
            if name not in NOT_DESCENDED:
                note_fields(found, "offer" if name in OFFERS else row, inner)


def fields_sent(proxy):
    found = {}
    for request in proxy.requests:
        address = urlsplit(request.path)
        row = f"{request.method} {re.sub(r'(?<=/devices/).*', '{id}', address.path)}"
        note_fields(found, row, [request.body, parse_qs(address.query)])
    for event in proxy.events_sent():
        note_fields(found, event["type"], event)
    return found


def use_the_panel(chromium, shop):
    tab, panel = open_panel(chromium, f"{shop.url}/search?q=tent&session=SECRET-1#SECRET-2")
    tab.evaluate("document.cookie = 'visitor=SECRET-3'")
    tab.locator("input[name=q]").fill("SECRET-4")
    tab.evaluate("for (const link of document.links) link.search += '&utm_source=SECRET-5&gclid=SECRET-6'")
    panel.get_by_role("button", name="Not interested").first.click()
    press(panel, "Undo")
    tab.locator("li.card a").first.click()
    tab.wait_for_url("**/product/**")
    panel = chromium.panel(tab)
    expect(panel.get_by_role("list", name="Alternatives")).to_be_visible()
    panel.get_by_role("tab", name="Errand").click()
    press(panel, "Set a budget")
    fill(panel, "Budget", "900")
    expect(panel.get_by_role("button", name="Close errand")).to_be_visible()
    press(task(panel, "tent"), "Pin")
    expect(panel.get_by_role("button", name="Pin")).to_have_attribute("aria-pressed", "true")
    press(task(panel, "tent"), "I bought this")
    expect(task(panel, "tent")).to_contain_text("Bought")

    tab.goto(f"{shop.url}/search?q=stove")
    panel = chromium.panel(tab)
    expect(picks(panel)).to_have_count(3)
    press(panel, "Forget this search")
    press(panel.get_by_role("dialog"), "Forget")
    expect(panel.get_by_text("Search forgotten")).to_be_visible()


def use_the_shoppers_page(chromium):
    page = open_section(chromium, "Preferences")
    page.get_by_role("radio", name="Off").first.click()
    page.get_by_role("link", name="Recent choices").click()
    expect(page.get_by_role("list", name="Choices")).to_be_visible()
    page.get_by_role("link", name="Profile").click()
    page.get_by_label("Hobbies").fill("hiking")
    press(page, "Save profile")
    fill(page, "Rate", "1.08")
    expect(page.get_by_text("1 EUR = 1.08 USD")).to_be_visible()
    chromium.server.token(chromium.shopper)
    page.get_by_role("link", name="Devices and data").click()
    page.get_by_role("listitem").filter(has_text="A test").get_by_role("button", name="Unpair").click()
    press(page.get_by_role("dialog"), "Unpair")
    expect(page.get_by_role("listitem").filter(has_text="A test")).to_have_count(0)
    with page.expect_download():
        page.get_by_role("button", name="Export").click()
    chromium.ask("erase")


def test_notice_lists_all_that_is_sent(chromium, server, proxy, demo_shops):
    destinations = set()
    chromium.context.on("request", lambda request: destinations.add(urlsplit(request.url)[:2]))
    chromium.pair(server, address=proxy.url)
    use_the_panel(chromium, demo_shops[0])
    use_the_shoppers_page(chromium)

    sent, listed = fields_sent(proxy), documented()
    assert sent.keys() == listed.keys()
    assert {row: sent[row] - listed[row] for row in sent if sent[row] - listed[row]} == {}
    assert "SECRET" not in json.dumps(proxy.requests)
    assert "/search" not in json.dumps(proxy.requests)
    headers = {name.lower() for request in proxy.requests for name in request.headers}
    assert {name for name in headers if not USUAL_HEADERS.fullmatch(name)} == {"authorization"}
    on_the_web = {f"{scheme}://{host}" for scheme, host in destinations if scheme.startswith("http")}
    assert on_the_web == {proxy.url, demo_shops[0].url}


def test_notice_lists_every_field_that_the_server_takes_in_an_event():
    listed = documented()
    for event in typing.get_args(Event):
        taken = {field.encode_name for field in msgspec.structs.fields(event)} - {"user"}
        assert taken <= listed[event.__struct_config__.tag]
