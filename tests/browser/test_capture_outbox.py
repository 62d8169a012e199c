"""A choice reaches the server once, whatever happens on the way."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PANEL_HOST
from tests.browser.proxy import NO_ANSWER
from tests.browser.site import listing, picks

OFFER = {"id": "outfitters.localhost/product/1001", "title": "Ridge Tent"}
VIEW = {"type": "choice", "task": "tent", "shown": [OFFER]}
CLICK = VIEW | {"chosen": [OFFER["id"]], "action": "click"}


@pytest.fixture
def proxied(chromium, server, proxy):
    chromium.pair(server, address=proxy.url)
    return chromium


def waiting(chromium):
    return chromium.ask("status")["waiting"]


def test_click_survives_a_stopped_worker_and_a_tab_that_closes_at_once(chromium, site):
    site.pages["/search"] = listing(extra="<script>onclick = () => (close(), false)</script>")
    chromium.enable(site.url())
    with chromium.context.expect_page() as opened:
        chromium.ask("open", [site.url()])
    tab = opened.value
    expect(chromium.panel(tab).get_by_role("list", name="Picks")).to_be_visible()
    chromium.until(chromium.events, "the view")
    chromium.ask("reconnect")
    chromium.stop_worker()
    with tab.expect_event("close"):
        tab.mouse.click(300, 150)

    [choice] = chromium.choices()
    assert (picks([choice]), len(choice["shown"])) == ([("click", 2)], 8)
    slips = "chrome.storage.local.get(null)"
    chromium.until(lambda: chromium.control.evaluate(slips) == {}, "the slip to be removed")


def test_click_made_while_server_is_down_arrives_once_after_a_restart(fresh_chromium, server, proxy, site):
    chromium = fresh_chromium
    chromium.pair(server, address=proxy.url)
    chromium.enable(site.url())
    tab = chromium.open(site.url())
    chromium.until(lambda: chromium.events() and not waiting(chromium), "the view")
    proxy.cut()
    tab.click("#card-2 .add")
    chromium.until(lambda: chromium.badge() == "1", "the toolbar to count the click")
    expect(chromium.open_page("popup").get_by_role("alert")).to_contain_text("1 event waiting")
    stopped = datetime.now().astimezone()

    chromium.restart()
    assert waiting(chromium) == 1
    proxy.mend()

    [choice] = chromium.choices()
    assert picks([choice]) == [("cart", 2)]
    assert datetime.fromisoformat(choice["time"]) < stopped
    chromium.until(lambda: chromium.badge() == "", "the toolbar to clear")
    assert len(chromium.reading(chromium.open(site.url()))["offers"]) == 24, "the shop is still enabled"


def test_after_days_offline_an_alarm_still_retries_within_two_minutes(proxied, proxy):
    proxy.cut()
    assert not proxied.ask("record", CLICK)["applied"]
    state = proxied.in_database("state", "store.get('state')")
    a_week_later = f"store.put({json.dumps(state | {'retry': {'failures': 5000, 'due': 0}})}, 'state')"
    proxied.in_database("state", a_week_later)
    proxied.ask("reconnect")
    alarm = proxied.control.evaluate(
        "chrome.alarms.get('deliver').then((it) => it.scheduledTime - Date.now())"
    )
    assert 60_000 < alarm <= 120_000

    proxied.stop_worker()
    proxy.mend()
    proxied.in_database("state", a_week_later)
    proxied.control.evaluate("chrome.alarms.create('deliver', {when: Date.now()})")
    assert picks(proxied.choices()) == [("click", 1)]


def test_event_whose_answer_was_lost_counts_once(proxied, proxy):
    proxy.answer = lambda request: proxy.forward(request) and NO_ANSWER
    proxied.ask("record", CLICK)
    proxy.mend()
    proxied.until(lambda: not waiting(proxied), "the outbox to empty")

    assert len(proxy.events_sent()) > 1
    assert len(proxied.events()) == 1


def test_page_that_is_not_the_servers_answer_loses_nothing(proxied, proxy):
    proxy.answer = lambda _: (200, "<h1>Welcome to the hotel's network</h1>")
    assert not proxied.ask("record", CLICK)["applied"]
    assert "not a Cartwise server" in proxied.ask("status")["trouble"]["message"]
    proxy.mend()

    assert picks(proxied.choices()) == [("click", 1)]


def test_batch_is_split_for_a_proxy_and_a_refused_event_is_reported(proxied, proxy):
    def small_only(request):
        is_large = request.body and len(request.body["events"]) > 2
        return (413, "<h1>Too large</h1>") if is_large else proxy.forward(request)

    proxy.answer = small_only
    half_a_character = "{type: 'profile', fields: {hobbies: '🥾'.slice(0, 1)}}"
    proxied.control.evaluate(f"chrome.runtime.sendMessage({{name: 'record', args: [{half_a_character}]}})")
    assert proxied.ask("record", *[CLICK] * 4, VIEW | {"task": ""})["applied"]

    assert len(proxied.events()) == 5
    expect(proxied.open_page("popup").get_by_role("alert")).to_contain_text("refused 1 event: Expected `str`")


def test_full_outbox_drops_views_before_choices_and_says_so(proxied, proxy):
    def record(draft, count, megabytes):
        # Made in the browser, since it is slow to pass in.
        send = """([draft, count, size]) => chrome.runtime.sendMessage(
            {name: "record", args: Array(count).fill({...draft, task: "x".repeat(size)})})"""
        proxied.control.evaluate(send, [draft, count, megabytes << 20])
        return proxied.ask("status")

    proxy.cut()
    proxied.ask("record", CLICK, {"type": "removal", "lists": ["a gift"]})
    record(VIEW, 2, 15)
    status = record(CLICK, 3, 15)
    assert (status["waiting"], status["lost"]["views"], status["lost"]["choices"]) == (6, 1, 0)
    status = record(CLICK, 2, 15)
    assert (status["waiting"], status["lost"]["views"], status["lost"]["choices"]) == (5, 2, 2)
    assert proxied.in_database("outbox", "store.index('kind').count('decision')") == 1

    popup = proxied.open_page("popup")
    expect(popup.get_by_text("2 views and 2 choices were dropped")).to_be_visible()
    popup.get_by_role("button", name="Got it").click()
    expect(popup.get_by_text("were dropped")).to_have_count(0)


def test_waiting_choices_never_reach_another_shopper(proxied, server, proxy):
    proxy.cut()
    proxied.ask("record", CLICK)
    proxied.pair(server)

    assert (waiting(proxied), proxied.events()) == (0, [])


def test_update_leaves_one_script_and_one_panel_on_an_open_tab(fresh_chromium, server, site):
    chromium = fresh_chromium
    chromium.pair(server)
    chromium.enable(site.url())
    tab = chromium.open(site.url())
    former = chromium.panel(tab).url
    chromium.reload_extension()

    chromium.until(lambda: chromium.panel(tab).url != former, "the new panel")
    assert tab.locator(PANEL_HOST).count() == 1
    running = chromium.in_content_scripts(tab, "cartwise.isRunning()")
    assert running.count(True) == 1
    tab.click("#card-2 .add")
    tab.click("#card-3 .add")
    assert picks(chromium.choices(2)) == [("cart", 2), ("cart", 3)]
