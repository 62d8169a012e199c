"""What is read, what leaves the browser, and what a shop can learn."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PANEL_HOST, RefusedError
from tests.browser.site import cards, listing, page, picks

RUNNING = "cartwise.isRunning()"


def ask_as_content_script(chromium, tab, name, *args):
    request = json.dumps({"name": name, "args": args})
    [answer] = chromium.in_content_scripts(tab, f"chrome.runtime.sendMessage({request})")
    return answer


def test_nothing_is_read_before_consent(fresh_chromium, server, site):
    with pytest.raises(RefusedError, match="Agree to what Cartwise collects"):
        fresh_chromium.ask("pair", server.url, server.invite("unconsenting"))
    fresh_chromium.enable(site.url())

    assert fresh_chromium.in_content_scripts(fresh_chromium.open(site.url()), RUNNING) == []


def test_script_runs_only_on_enabled_shops_and_never_in_a_private_window(chromium, site, visit):
    assert chromium.in_content_scripts(visit(), RUNNING) == [True]
    for host in ("other.localhost", "pharmacy.outfitters.localhost", "outfitters.test"):
        assert chromium.in_content_scripts(chromium.open(site.url(host=host)), RUNNING) == []

    with chromium.context.browser.new_context() as private:
        tab = private.new_page()
        tab.goto(site.url())
        assert chromium.in_content_scripts(tab, RUNNING) == []
    settings = chromium.open("chrome://extensions")
    details = settings.evaluate("(id) => chrome.developerPrivate.getExtensionInfo(id)", chromium.id)
    assert not details["incognitoAccess"]["isEnabled"], "it cannot even be allowed there"


@pytest.mark.parametrize("turn_off", [("setPaused", True), ("disableShop", "outfitters.localhost")])
def test_pausing_or_disabling_stops_open_tabs_at_once(chromium, site, visit, turn_off):
    tab = visit()
    chromium.ask(*turn_off)
    expect(tab.locator(PANEL_HOST)).to_have_count(0)
    tab.click("#card-1 .add")
    assert ask_as_content_script(chromium, tab, "hello")["failure"]["code"] == "forbidden"
    assert chromium.in_content_scripts(chromium.open(site.url()), RUNNING) == []

    chromium.ask("setPaused", False)
    chromium.enable(site.url())
    chromium.reading(tab)
    tab.click("#card-2 .add")
    assert picks(chromium.choices()) == [("cart", 2)]


def test_nothing_is_read_on_sign_in_account_and_checkout_pages(chromium, site, visit):
    grid = f"<ul>{cards(range(31, 39))}</ul>"
    private = {
        "/checkout": listing(range(31, 39)),
        "/account/orders": listing(range(31, 39)),
        "/welcome-back": page(f"<h1>Hello</h1><form><input type='password'></form>{grid}"),
        "/step-2": page(f"<h1>Nearly there</h1><input autocomplete='cc-number'>{grid}"),
    }
    site.pages |= private
    tab = visit()
    for path in private:
        tab.goto(site.url(path))
        tab.click("#card-31 .add")
        assert tab.locator(PANEL_HOST).count() == 0
    tab.goto(site.url())
    chromium.reading(tab)
    tab.evaluate("history.pushState(null, '', '/cart')")
    tab.click("#card-1 .add")
    tab.go_back()
    tab.click("#card-2 .add")

    assert picks(chromium.choices()) == [("cart", 2)]
    assert "/product/103" not in json.dumps(chromium.events())


def test_content_script_gets_no_secret_and_cannot_speak_for_another_shop(chromium, visit):
    tab = visit()
    for name in ("status", "call", "record", "page", "setting", "enableShop", "pair", "erase", "constructor"):
        assert ask_as_content_script(chromium, tab, name)["failure"]["code"] == "forbidden"
    reach = """Promise.all(
        [chrome.storage.local.get(null), chrome.storage.session.get(null).catch(() => "denied")])"""
    assert chromium.in_content_scripts(tab, reach) == [[{}, "denied"]]

    offer = {"id": "rival.example/1", "shop": "rival.example", "title": "Tent", "url": "javascript:alert(1)"}
    offers = [offer | {"referrer": "https://elsewhere.example/", "price": -1}]
    listed = {"kind": "listing", "list": "forged", "task": "forged", "offers": offers, "seen": offers}
    assert ask_as_content_script(chromium, tab, "act", listed, offer["id"], "click") == {}
    [choice] = chromium.choices()
    shop = "outfitters.localhost"
    assert choice["shown"] == [{"id": f"{shop}/rival.example/1", "title": "Tent", "shop": shop}]


def test_content_script_hears_no_score_or_reason(chromium, visit):
    tab = visit()
    listen = "heard = []; chrome.runtime.onMessage.addListener((message) => void heard.push(message))"
    chromium.in_content_scripts(tab, listen)
    panel = chromium.panel(tab)
    panel.get_by_role("button", name="Open Cartwise").click()
    expect(panel.get_by_role("list", name="Picks")).to_be_visible()
    chromium.reading(tab)

    [heard] = chromium.in_content_scripts(tab, "heard")
    assert {message["name"] for message in heard} == {"listed", "resize"}
    assert all(message["args"] == [] for message in heard if message["name"] == "listed")


def test_shop_cannot_read_the_panel_or_mount_its_own(chromium, visit):
    tab = visit()
    ours = chromium.panel(tab)
    seen_by_shop = tab.evaluate(
        """[document.querySelector("[data-cartwise]").shadowRoot, frames.length,
            performance.getEntries().filter((entry) => entry.name.includes("extension:")).length]"""
    )
    assert seen_by_shop == [None, 0, 0]
    probe = "(url) => fetch(url).then(() => 'found', () => 'hidden')"
    for name in ("panel.html", "shopper.html"):
        assert tab.evaluate(probe, f"chrome-extension://{chromium.id}/{name}") == "hidden"

    # Even a shop that learned the frame's address would lack its pass.
    [address] = chromium.in_content_scripts(tab, "chrome.runtime.getURL('panel.html')")
    embed = "(src) => document.body.append(Object.assign(document.createElement('iframe'), {src}))"
    tab.evaluate(embed, f"{address}#guess")
    [theirs] = chromium.until(lambda: [it for it in tab.frames if it.url.endswith("#guess")], "their frame")
    with pytest.raises(RefusedError, match="forbidden"):
        chromium.ask("status", sender=theirs)
    assert "token" not in json.dumps(chromium.ask("status", sender=ours))
    with pytest.raises(RefusedError, match="forbidden"):
        chromium.ask("erase", sender=ours)


def test_erasing_leaves_nothing_in_the_browser(chromium, visit):
    visit().click("#card-1 .add")
    chromium.choices()
    chromium.ask("erase")

    assert chromium.events() == []
    assert [chromium.in_database(store, "store.count()") for store in ("trail", "outbox", "settings")] == [
        0
    ] * 3
    assert "outfitters" not in json.dumps(chromium.control.evaluate("chrome.storage.session.get(null)"))
    status = chromium.ask("status")
    assert (status["consented"], status["shops"], status.get("pairing")) == (False, [], None)
