"""Remakes docs/panel.png from the demo's made-up shops and shopper: `python -m scripts.make_screenshot`."""

import base64
from pathlib import Path

from playwright.sync_api import Frame, Page, expect

from tests.browser.harness import FLAGS
from tests.browser.panel import fill, open_panel
from tests.browser.stage import staged

TARGET = Path(__file__).parents[1] / "docs" / "panel.png"
WINDOW = {"width": 1100, "height": 724}
SCALE = 1.5
PANEL = {"x": 696, "y": 0, "width": 404, "height": 724}


def wait_until_drawn(panel: Frame) -> None:
    expect(panel.locator(".offer").first).to_be_visible()
    expect(panel.locator(".picture .icon, .loading, [aria-busy=true]")).to_have_count(0)


def picture(tab: Page, panel: Frame, **area: object) -> str:
    wait_until_drawn(panel)
    panel.evaluate("document.activeElement.blur()")
    tab.mouse.move(0, 0)
    return f"data:image/png;base64,{base64.b64encode(tab.screenshot(**area)).decode()}"


def main() -> None:
    # An emulated scale does not reach into the panel's frame.
    FLAGS.append(f"--force-device-scale-factor={SCALE}")
    with staged(viewport=WINDOW | {"height": 2400}, device_scale_factor=SCALE) as (
        chromium,
        (fernhollow, parcelbay),
    ):
        for task in ("tent", "sleeping bag", "stove"):
            for shop in (parcelbay, fernhollow):
                before = len(chromium.events())
                tab, panel = open_panel(chromium, f"{shop.url}/search?q={task}")
                chromium.until(lambda: len(chromium.events()) > before, "the view")  # noqa: B023
                wait_until_drawn(panel)
        tab.set_viewport_size(WINDOW)
        tab.goto(f"{fernhollow.url}/search?q=tent")
        tab.locator("li.card a").first.press("Enter")
        chromium.choices()
        tab.goto(f"{fernhollow.url}/search?q=tent")
        panel = chromium.panel(tab)
        expect(panel.get_by_role("list", name="You looked at")).to_be_visible()
        picks = picture(tab, panel)

        panel.get_by_role("tab", name="Errand").press("Enter")
        panel.get_by_role("button", name="Save as errand").press("Enter")
        fill(panel, "Errand name", "Camping trip")
        expect(panel.get_by_role("button", name="Close errand")).to_be_visible()
        panel.get_by_role("button", name="Set a budget").press("Enter")
        fill(panel, "Budget", "400")
        expect(panel.get_by_role("button", name="Budget $400")).to_be_visible()
        tab.evaluate(
            "document.body.style.visibility = 'hidden'; document.documentElement.style.background = '#e2f2ea'"
        )
        errand = picture(tab, panel, clip=PANEL)

        sheet = chromium.open("about:blank")
        sheet.set_viewport_size({"width": WINDOW["width"] + PANEL["width"], "height": WINDOW["height"]})
        sheet.set_content(
            f"""<body style="display: flex; margin: 0">
              <img src="{picks}" style="height: 100vh"><img src="{errand}" style="height: 100vh">"""
        )
        sheet.screenshot(path=TARGET)


if __name__ == "__main__":
    main()
