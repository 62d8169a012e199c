"""From install to the first pick, and each way that can fail."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PANEL_HOST, Chromium
from tests.browser.panel import faults_in_both_schemes, picks, press
from tests.browser.site import picks as actions
from tests.servers import free_port


def pair_by_hand(welcome, address, code):
    welcome.get_by_label("Server", exact=True).fill(address)
    welcome.get_by_label("Pairing code").fill(code)
    press(welcome, "Pair")


def test_install_to_first_pick(fresh_chromium, server, site):
    chromium, url = fresh_chromium, site.url(host="www.outfitters.test")
    tab = chromium.open(url)

    def opened_by_itself():
        return [page for page in chromium.context.pages if "welcome" in page.url and page != chromium.control]

    [welcome] = chromium.until(opened_by_itself, "the welcome page")
    expect(welcome.get_by_text("whoever runs that server can read all of it")).to_be_visible()
    assert (faults_in_both_schemes(welcome), chromium.badge()) == ([], "!")
    press(welcome, "I agree")
    pair_by_hand(welcome, server.url.removeprefix("http://") + "/ ", server.invite("newcomer").lower())
    expect(welcome.get_by_role("status")).to_contain_text("Paired as newcomer")
    welcome.get_by_label("A name for this device").check()
    welcome.get_by_label("Name of the place").fill("cabin")
    assert faults_in_both_schemes(welcome) == []

    chromium.allow(url)
    popup = chromium.popup_over(tab)
    expect(popup.get_by_role("heading", name="outfitters.test")).to_be_visible()
    assert faults_in_both_schemes(popup) == []
    tab.evaluate("window.sameLoad = true")
    press(popup, "Enable on this shop")
    expect(picks(chromium.panel(tab))).to_have_count(3)
    assert tab.evaluate("window.sameLoad")

    tab.click("#card-1 a")
    chromium.server, chromium.shopper = server, "newcomer"
    assert chromium.choices()[0]["place"] == "cabin"

    press(popup, "Disable on this shop")
    is_granted = "chrome.permissions.contains({origins: ['*://outfitters.test/*']})"
    chromium.until(lambda: not popup.evaluate(is_granted), "the permission to be handed back")


def test_permission_taken_away_in_the_browser_disables_the_shop(chromium, site):
    url = site.url(host="outfitters.test")
    chromium.enable(url)
    tab = chromium.open(url)
    chromium.reading(tab)
    chromium.control.evaluate("chrome.permissions.remove({origins: ['*://outfitters.test/*']})")

    expect(tab.locator(PANEL_HOST)).to_have_count(0)
    assert chromium.ask("status")["shops"] == []


def test_each_failure_to_pair_names_its_cause_and_cure(chromium, server, proxy, site):
    used = server.invite("twice")
    chromium.ask("pair", server.url, used)
    chromium.ask("unpair")
    welcome = chromium.open_page("welcome")

    def fails(address, code, message):
        pair_by_hand(welcome, address, code)
        expect(welcome.get_by_role("alert")).to_contain_text(message)

    fails(f"http://127.0.0.1:{free_port()}", used, "Start the server with “cartwise serve”")
    fails(server.url, used, "already used. Run “cartwise pair” for a new one")
    fails("http://nas.test:8420", used, "Plain HTTP to nas.test would let others")
    fails(site.url("", host="127.0.0.1"), used, "is not a Cartwise server. Check the address")
    fails("my server", used, "is not a server's address")
    for api, cure in ((2, "Update the extension"), (0, "Update the server")):
        proxy.answer = lambda _, api=api: (200, {"status": "ok", "version": "7.0", "api": api})
        fails(proxy.url, used, f"does not fit the server (7.0). {cure}")
    assert {request.path for request in proxy.requests} == {"/healthz"}, "no code is spent on it"


def test_revoked_device_says_so_and_keeps_its_choices_until_paired_again(chromium, server, visit):
    tab = visit()
    chromium.until(lambda: chromium.events() and not chromium.ask("status")["waiting"], "the view")
    server.token(chromium.shopper)
    devices = chromium.ask("call", {"method": "GET", "path": "/v1/me"})["devices"]
    [this_one] = [device for device in devices if device["current"]]
    assert (len(devices), this_one["name"].split()[0]) == (2, "Chromium")
    server.call("DELETE", f"/v1/devices/{this_one['id']}?user={chromium.shopper}")
    tab.click("#card-2 .add")
    chromium.until(lambda: chromium.badge() == "1", "the toolbar to count the click")

    popup = chromium.open_page("popup")
    expect(popup.get_by_role("alert")).to_contain_text("it was revoked")
    assert faults_in_both_schemes(popup) == []
    with chromium.context.expect_page() as opened:
        press(popup, "Pair again")
    pair_by_hand(opened.value, server.url, server.invite(chromium.shopper))
    assert actions(chromium.choices()) == [("cart", 2)]


def test_location_is_coarse_and_a_refusal_falls_back(chromium):
    welcome = chromium.open_page("welcome")
    chromium.context.grant_permissions([])
    welcome.get_by_label("My rough location").click()
    expect(welcome.get_by_role("alert")).to_contain_text("The browser gave no location")
    expect(welcome.get_by_label("My time zone")).to_be_checked()

    chromium.context.grant_permissions(["geolocation"])
    chromium.context.set_geolocation({"latitude": 52.516275, "longitude": 13.377704})
    welcome.get_by_label("My rough location").click()
    expect(welcome.get_by_text("around 52.50,13.40")).to_be_visible()
    assert "52.516" not in json.dumps(chromium.in_database("state", "store.getAll()"))

    chromium.context.set_geolocation({"latitude": 48.1372, "longitude": 11.5756})
    chromium.open_page("popup")
    chromium.until(lambda: chromium.ask("status")["place"].startswith("48.1"), "the place to follow")


@pytest.mark.parametrize(
    ("shop", "is_honoured"), [("outfitters.localhost", True), ("outfitters.test", False)]
)
def test_demo_copy_sets_itself_up_on_this_machine_only(
    playwright, extension, server, tmp_path, shop, is_honoured
):
    copy = shutil.copytree(extension, tmp_path / "copy")
    demo = {"server": server.url, "code": server.invite("demo"), "shops": [shop]}
    (copy / "demo.json").write_text(json.dumps(demo))

    with Chromium(playwright, tmp_path / "profile", copy) as chromium:

        def has_welcomed():
            return sum("welcome" in page.url for page in chromium.context.pages) > 1

        chromium.until(lambda: chromium.ask("status")["shops"] or has_welcomed(), "the install to end")
        status = chromium.ask("status")
        assert (status["consented"], "pairing" in status, not has_welcomed()) == (is_honoured,) * 3
