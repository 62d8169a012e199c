"""The main path in Firefox, and what its store would check."""

import json
import os
import shutil
import subprocess

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import EXTENSION, PANEL_HOST, exported
from tests.browser.site import picks, shown
from tests.servers import PATIENCE_S, wait_for

PREFERENCES = {
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "extensions.webextOptionalPermissionPrompts": False,
    # The worker is put to sleep between all steps, as it is in real use.
    "extensions.background.idle.timeout": 1000,
}
ENABLE_BUTTON = """
const button = document.body.appendChild(document.createElement("button"));
button.textContent = "Enable";
button.onclick = () => {
  chrome.runtime.sendMessage({name: "enableShop", args: ["outfitters.test"]});
  chrome.permissions.request({origins: ["*://outfitters.test/*", "*://www.outfitters.test/*"]});
};
"""


@pytest.fixture
def firefox(extension, monkeypatch):
    binary = os.environ.get("CARTWISE_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (binary and driver):
        pytest.skip("no Firefox or no geckodriver on PATH")
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = FirefoxOptions()
    options.binary_location = binary
    for argument in ("-headless", "--width=1280", "--height=900"):
        options.add_argument(argument)
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(driver, service_args=["--allow-system-access"])) as browser:
        browser.install_addon(str(extension), temporary=True)
        yield browser


def until(browser, condition):
    return WebDriverWait(browser, PATIENCE_S / 2, 0.05, [WebDriverException]).until(lambda _: condition())


def find(browser, selector):
    by = By.XPATH if selector.startswith("//") else By.CSS_SELECTOR
    return until(browser, lambda: browser.find_element(by, selector))


def panel_text(browser, selector):
    """The text of an element in the panel, once it is there."""

    def read():
        root = browser.find_element(By.CSS_SELECTOR, PANEL_HOST).shadow_root
        browser.switch_to.frame(root.find_element(By.CSS_SELECTOR, "iframe"))
        try:
            return browser.find_element(By.CSS_SELECTOR, selector).text
        finally:
            browser.switch_to.default_content()

    return until(browser, read)


def test_install_to_cart_in_firefox(firefox, server, site):
    site.headers["Content-Security-Policy"] = "default-src 'self'; frame-src 'none'"
    shop = firefox.current_window_handle
    firefox.get(site.url(host="outfitters.test"))
    [welcome] = until(firefox, lambda: set(firefox.window_handles) - {shop})

    firefox.switch_to.window(welcome)
    find(firefox, "//button[.='I agree']").click()
    find(firefox, "form input").clear()
    find(firefox, "form input").send_keys(server.url)
    find(firefox, "input.code").send_keys(server.invite("fox"))
    find(firefox, "//button[.='Pair']").click()
    assert "Paired as fox" in find(firefox, "[role=status]").text
    # WebDriver cannot reach into a toolbar's popup, so this button does what the popup's does.
    firefox.execute_script(ENABLE_BUTTON)
    find(firefox, "//button[.='Enable']").click()

    firefox.switch_to.window(shop)
    assert "Backpacking Tent" in panel_text(firefox, "[aria-label=Picks]")
    middle_click = ActionChains(firefox).move_to_element(find(firefox, "#card-1 img"))
    middle_click.w3c_actions.pointer_action.click(button=MouseButton.MIDDLE)
    middle_click.perform()
    find(firefox, "#card-2 img").click()
    assert "Backpacking Tent" in panel_text(firefox, "[aria-label=Alternatives]")
    find(firefox, "#buy").click()
    firefox.back()
    assert "Birch 2" in panel_text(firefox, "[aria-label='You looked at']")
    find(firefox, "#card-3 .add").click()
    until(firefox, lambda: "Cairn 3" in panel_text(firefox, "[aria-label='You looked at']"))

    def choices():
        chosen = [event for event in exported(server, "fox") if event.get("chosen")]
        return len(chosen) >= 4 and chosen

    events = wait_for(choices, "the choices")
    assert picks(events) == [("click", 1), ("click", 2), ("cart", 2), ("cart", 3)]
    assert len({event["list"] for event in events}) == 1
    assert shown(events[0]) == list(range(1, 9))


def test_firefoxs_linter_finds_no_error(extension):
    command = [EXTENSION / "node_modules/.bin/web-ext", "lint", "--source-dir", extension, "--output=json"]
    lint = subprocess.run(command, env=os.environ | {"NO_UPDATE_NOTIFIER": "1"}, capture_output=True)

    assert json.loads(lint.stdout)["errors"] == []


def test_content_script_is_under_60_kb(extension):
    assert (extension / "content.js").stat().st_size < 60_000
