"""Errands and their bundles, on the demo's two shops."""

import re
from datetime import datetime

import msgspec
from playwright.sync_api import expect

from cartwise_backend.demo.history import past_choices
from tests.browser.panel import (
    faults_in_both_schemes,
    fill,
    open_panel,
    press,
    task,
)


def open_errand(chromium, url):
    tab, panel = open_panel(chromium, url)
    panel.get_by_role("tab", name="Errand").click()
    return tab, panel


def amount(text):
    return float(re.search(r"\$([\d.]+)", text)[1])


def test_errand_across_two_shops_ends_in_a_purchase(chromium, demo_shops):
    fernhollow, parcelbay = demo_shops
    _, panel = open_errand(chromium, f"{fernhollow.url}/search?q=tent")
    expect(task(panel, "tent").get_by_role("link")).to_be_visible()
    press(panel, "Save as errand")
    fill(panel, "Errand name", "Camping")
    expect(panel.get_by_role("button", name="Close errand")).to_be_visible()

    tab, panel = open_errand(chromium, f"{parcelbay.url}/search?q=stove")
    tent, stove, total = task(panel, "tent"), task(panel, "stove"), panel.get_by_role("region", name="Total")
    expect(total).to_contain_text("2 offers, 2 shops")
    expect(tent).to_contain_text(fernhollow.host)
    expect(tent.locator("img")).to_have_attribute("src", re.compile("^data:image/"))
    expect(panel.get_by_role("combobox", name="Errand")).to_contain_text("Camping")

    press(panel, "Set a budget")
    fill(panel, "Budget", "20")
    expect(panel.get_by_role("alert")).to_contain_text("No bundle fits your budget")
    panel.get_by_role("button", name="Raise the budget").click()
    expect(total).to_be_visible()
    panel.get_by_role("button", name="Budget $").click()
    fill(panel, "Budget", "400")
    expect(panel.get_by_role("radio").nth(1)).to_be_attached()
    assert faults_in_both_schemes(tab, panel) == []

    swapped = stove.get_by_role("link").inner_text()
    press(stove, "Swap")
    expect(stove.get_by_role("link")).not_to_have_text(swapped)
    press(stove, "Pin")
    expect(stove.get_by_role("button", name="Pin")).to_have_attribute("aria-pressed", "true")
    links = {row.get_by_role("link").get_attribute("href") for row in (tent, stove)}
    press(total, "Open all")
    chromium.until(lambda: links <= {page.url for page in chromium.context.pages}, "both offers' tabs")
    chromium.choices(2)

    tab.bring_to_front()
    tent.get_by_role("button", name="I bought this").dblclick()
    expect(tent).to_contain_text("Bought")
    expect(total).to_contain_text("1 offer, 1 shop")
    [purchase] = [event for event in chromium.events() if event.get("action") == "purchase"]
    [bought] = purchase["shown"]
    expect(tent).to_contain_text(bought["title"])
    assert amount(panel.get_by_text(re.compile(r"\$[\d.]+ left")).inner_text()) == round(
        400 - bought["price"], 2
    )

    press(panel, "Close errand")
    expect(panel.get_by_text("No errand under way")).to_be_visible()
    press(panel.get_by_role("status"), "Undo")
    expect(tent).to_contain_text("Bought")


def test_what_usually_follows_a_task_is_suggested(chromium, demo_shops):
    history = past_choices(demo_shops, datetime.now().astimezone(), chromium.shopper)
    chromium.server.send(*msgspec.to_builtins(list(history)))
    _, panel = open_errand(chromium, f"{demo_shops[0].url}/search?q=backpack")
    press(panel.get_by_role("list", name="Suggested tasks"), "Add lantern")
    expect(task(panel, "lantern")).to_be_visible()
    expect(panel.get_by_role("button", name="Add lantern")).to_have_count(0)


def test_tasks_are_added_searched_for_renamed_moved_and_removed(chromium, demo_shops):
    fernhollow, _ = demo_shops
    tab, panel = open_errand(chromium, f"{fernhollow.url}/search?q=tent")
    expect(task(panel, "tent")).to_be_visible()
    for name in ("Office", "Camping"):
        press(panel, "New errand")
        fill(panel, "Errand name", name)
        expect(panel.get_by_role("combobox", name="Errand").locator("option:checked")).to_contain_text(name)
    for name in ("desk lamp", "lantern"):
        fill(panel, "New task", name)
        expect(task(panel, name)).to_contain_text("You have seen no offers for this yet.")

    with chromium.context.expect_page() as opened:
        task(panel, "lantern").get_by_role("link", name=f"Search {fernhollow.host}").click()
    opened.value.wait_for_url(f"{fernhollow.url}/search?q=lantern")
    chromium.until(
        lambda: any(event.get("shown") and event["task"] == "lantern" for event in chromium.events()), "it"
    )
    opened.value.close()
    expect(task(panel, "lantern").get_by_role("button", name="Swap")).to_be_visible()

    task(panel, "lantern").get_by_role("button", name="Edit").click()
    assert faults_in_both_schemes(tab, panel) == []
    fill(panel, "Task name", "Something to read by")
    expect(task(panel, "Something to read by").get_by_role("link")).to_contain_text("Lantern")

    task(panel, "desk lamp").get_by_role("button", name="Edit").click()
    panel.get_by_label("Move to").select_option(index=1)
    press(panel, "Save")
    expect(task(panel, "desk lamp")).to_have_count(0)
    panel.get_by_role("combobox", name="Errand").select_option(label="\u2068Office\u2069")
    task(panel, "desk lamp").get_by_role("button", name="Edit").click()
    press(panel, "Remove")
    expect(panel.get_by_text("No tasks yet")).to_be_visible()
