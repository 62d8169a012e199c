from datetime import UTC, datetime

import msgspec
import pytest
from playwright.sync_api import expect

from cartwise_backend.demo.history import past_choices
from cartwise_backend.demo.shops import demo_shops
from tests.browser.harness import FLAGS, find_chromium, serious_accessibility_faults

HOSTILE = "<img src=x onerror=alert(1)> &user=ana#" + "\u05d0" * 150


@pytest.fixture(scope="module")
def server(module_server):
    if module_server.request("GET", "/admin").status == 404:
        pytest.skip("the admin page is not built: run `npm run build` in the extension's folder")
    return module_server


@pytest.fixture(scope="module")
def browser(playwright):
    with playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS) as launched:
        yield launched


@pytest.fixture
def page(browser, server):
    """The page, checked for staying within its content security policy and on its own server."""
    with browser.new_context(locale="en-US") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.goto(f"{server.url}/admin")
        yield page
    assert faults == []


def sign_in(page, token):
    page.get_by_label("Admin token").fill(token)
    page.keyboard.press("Enter")


def legend(page, chart):
    return page.get_by_role("region", name=chart, exact=True).get_by_role("definition")


def test_the_page_is_empty_until_given_the_admin_token_and_forgets_it_on_signing_out(page, server):
    assert (
        "default-src 'none'" in server.request("GET", "/admin", token="").headers["Content-Security-Policy"]
    )
    for wrong in (server.token("a shopper"), "wrong \u05d0"):
        sign_in(page, wrong)
        expect(page.get_by_role("alert")).to_contain_text("not this server's admin token")
        assert serious_accessibility_faults(page) == []
        page.reload()
    sign_in(page, server.admin_token)
    expect(page.get_by_text("Caught up")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Sign out").click()
    page.reload()
    expect(page.get_by_label("Admin token")).to_be_visible()


def test_charts_show_what_happened_before_the_page_was_opened_even_after_a_restart(page, server):
    choices = msgspec.to_builtins(list(past_choices(demo_shops(1, 2), datetime.now(UTC)))[:40])
    for choice in choices[:10]:
        choice["source"] = "panel"
    server.call("POST", "/v1/events", {"events": [*choices, {"type": "nonsense"}]})
    server.settle()
    server.stop()
    server.start()
    lines = server.call("GET", "/admin/metrics").splitlines()
    metrics = {line.rpartition(" ")[0]: float(line.split()[-1]) for line in lines if line[0] != "#"}
    precision = [
        metrics[f'cartwise_first_place_hits_total{{method="{method}"}}']
        / metrics["cartwise_tried_lists_total"]
        for method in ("cartwise", "shop-order")
    ]

    sign_in(page, server.admin_token)
    expect(legend(page, "Events")).to_have_text(["40", "1"])
    expect(legend(page, "Panel picks taken")).to_have_text("25%")
    shown = [int(text.rstrip("%")) / 100 for text in legend(page, "First pick right").all_inner_texts()]
    assert shown == pytest.approx(precision, abs=0.0051)
    assert page.get_by_role("region", name="Events", exact=True).locator("g.main line").count() == 1
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert serious_accessibility_faults(page) == []

    page.get_by_role("slider", name="Events over time").focus()
    for _ in range(10):
        page.keyboard.press("ArrowLeft")
    expect(legend(page, "Events")).to_have_text(["–", "–"])


def test_an_invited_shopper_pairs_and_a_revoked_one_is_locked_out(page, server):
    sign_in(page, server.admin_token)
    page.get_by_label("Invite a shopper").fill(HOSTILE)
    page.get_by_role("button", name="Make a pairing code").click()
    pairing = {"code": page.locator(".pairing-code").inner_text(), "device": HOSTILE}
    token = server.call("POST", "/v1/pair", pairing, token="")["token"]
    assert server.call("GET", "/v1/me", token=token)["shopper"] == HOSTILE

    page.reload()
    row = page.locator(".shopper", has_text=HOSTILE)
    expect(row).to_contain_text("Last contact just now")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_accessibility_faults(page) == []
    page.once("dialog", lambda dialog: dialog.accept())
    row.get_by_role("button", name="Revoke").click()
    expect(row).to_have_count(0)
    assert server.request("GET", "/v1/me", token=token).status == 401


def test_a_server_that_is_down_is_named(page, server):
    sign_in(page, server.admin_token)
    expect(page.get_by_role("heading", name="Health")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("button", name="30 days").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
