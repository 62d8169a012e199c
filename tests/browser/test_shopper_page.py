"""The shopper's own page."""

import json
from datetime import datetime

import msgspec
import pytest
from playwright.sync_api import expect

from cartwise_backend.demo.history import past_choices
from tests.browser.harness import serious_accessibility_faults
from tests.browser.panel import (
    faults_in_both_schemes,
    open_panel,
    open_section,
    picks,
    press,
)
from tests.browser.site import listing, title_of


@pytest.fixture
def history(chromium, demo_shops):
    events = msgspec.to_builtins(
        list(past_choices(demo_shops, datetime.now().astimezone(), chromium.shopper))
    )[-6:]
    chromium.server.send(*events)
    return events


def learned(chromium):
    return chromium.server.call("GET", f"/v1/preferences?user={chromium.shopper}")


def test_price_switched_off_changes_the_picks_at_once(chromium, site):
    site.pages["/search"] = listing(range(1, 9)).replace("$101.00", "$400.00")
    tab, panel = open_panel(chromium, site.url())
    expect(picks(panel).first).to_have_text(title_of(2))

    page = open_section(chromium, "Preferences")
    cards = page.get_by_role("list", name="Preferences").get_by_role("listitem")
    expect(cards.get_by_role("heading")).to_have_text(
        [one["label"] for one in learned(chromium)["preferences"]]
    )
    price = page.get_by_role("listitem", name="Price", exact=True)
    expect(price.get_by_role("img")).to_be_visible()
    assert faults_in_both_schemes(page) == []
    price.get_by_role("radio", name="Off").click()
    chromium.until(
        lambda: any(one["emphasis"] == "off" for one in learned(chromium)["preferences"]), "the change"
    )
    expect(price.get_by_role("radio", name="Off")).to_be_checked()
    expect(price).to_contain_text("Switched off")
    expect(price.get_by_role("radio", name="Off")).to_be_focused()

    tab.bring_to_front()
    expect(picks(panel).first).to_have_text(title_of(1))


def test_removed_choice_no_longer_counts(chromium, history):
    page = open_section(chromium, "Recent choices")
    rows = page.get_by_role("list", name="Choices").get_by_role("listitem")
    expect(rows.get_by_role("heading")).to_have_text([event["task"] for event in reversed(history)])
    assert faults_in_both_schemes(page) == []
    assert learned(chromium)["lists"] == 6

    rows.first.get_by_role("button", name="Remove the choice").click()
    press(page.get_by_role("dialog"), "Remove")
    expect(rows.get_by_role("heading")).to_have_text([event["task"] for event in reversed(history[:-1])])
    assert learned(chromium)["lists"] == 5


def test_profile_and_rates_are_saved_and_imported_fields_stay(chromium, history):
    chromium.server.send(
        {
            "type": "profile",
            "id": "p",
            "user": chromium.shopper,
            "time": history[0]["time"],
            "fields": {"pet": "cat"},
        }
    )
    page = open_section(chromium, "Profile")
    page.get_by_label("Hobbies").fill("hiking, chess")
    press(page, "Save profile")
    expect(page.get_by_text("Profile saved")).to_be_visible()
    page.get_by_label("Rate", exact=True).fill("1.08")
    press(page, "Set rate")
    expect(page.get_by_text("1 EUR = 1.08 USD")).to_be_visible()
    assert serious_accessibility_faults(page) == []
    me = chromium.server.call("GET", f"/v1/me?user={chromium.shopper}")
    assert (me["profile"], me["rates"]) == (
        {"hobbies": "hiking, chess", "pet": "cat"},
        {"EUR": 1, "USD": 1.08},
    )


def test_shops_are_paused_and_disabled(chromium, site):
    chromium.enable(site.url())
    page = open_section(chromium, "Shops")
    press(page, "Pause")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert serious_accessibility_faults(page) == []
    press(page, "Disable outfitters.localhost")
    expect(page.get_by_text("No shop is enabled")).to_be_visible()
    status = chromium.ask("status")
    assert (status["paused"], status["shops"]) == (True, [])


def test_other_device_is_unpaired_and_data_is_exported_then_erased(chromium, history):
    server, phone = chromium.server, chromium.server.token(chromium.shopper)
    chromium.ask("keepPicture", "https://shop.example/tent.png", "data:,")
    page = open_section(chromium, "Devices and data")
    devices = page.get_by_role("list", name="Devices").get_by_role("listitem")
    expect(devices).to_have_count(2)
    assert faults_in_both_schemes(page) == []
    devices.filter(has_text="A test").get_by_role("button", name="Unpair").click()
    press(page.get_by_role("dialog"), "Unpair")
    expect(devices).to_have_count(1)
    assert server.request("GET", "/v1/me", token=phone).status == 401

    with page.expect_download() as download:
        press(page, "Export")
    assert [json.loads(line) for line in download.value.path().read_text().splitlines()] == history

    press(page, "Erase…")
    press(page.get_by_role("dialog"), "Erase everything")
    expect(page.get_by_text("Everything is erased")).to_be_visible()
    assert chromium.events() == []
    assert learned(chromium)["lists"] == 0
    assert chromium.ask("keptPictures", ["https://shop.example/tent.png"]) == [None]
