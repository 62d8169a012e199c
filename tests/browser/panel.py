"""Reaching into the panel and the shopper's page as a person does: by role and name."""

from tests.browser.harness import serious_accessibility_faults


def open_panel(chromium, url):
    """The tab and its panel, with the shop enabled."""
    chromium.enable(url)
    tab = chromium.open(url)
    return tab, panel_on(chromium, tab)


def panel_on(chromium, tab):
    """The panel, once the pointer reaches it: until a frame's first paint, clicks go to the page beneath."""
    panel = chromium.panel(tab)
    logo = panel.locator("main img").first

    def is_reached():
        logo.hover()
        return logo.evaluate("(logo) => logo.matches(':hover')")

    chromium.until(is_reached, "the panel to be painted")
    return panel


def open_section(chromium, name):
    """A section of the shopper's page."""
    tab = chromium.open_page("shopper")
    tab.get_by_role("link", name=name).click()
    return tab


def picks(panel):
    return panel.get_by_role("list", name="Picks").get_by_role("link")


def task(panel, name):
    return panel.get_by_role("list", name="Bundle").get_by_role("listitem", name=name, exact=True)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def fill(panel, label, text):
    field = panel.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def frame_box(panel):
    return panel.evaluate("[innerWidth, innerHeight]")


def faults_in_both_schemes(tab, within=None):
    faults = []
    for scheme in ("dark", "light"):
        tab.emulate_media(color_scheme=scheme)
        (within or tab).wait_for_function(f"() => matchMedia('(prefers-color-scheme: {scheme})').matches")
        faults += serious_accessibility_faults(within or tab)
    return faults
