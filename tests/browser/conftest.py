import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from cartwise_backend.demo.site import running_shops
from tests.browser.harness import EXTENSION, Chromium, find_chromium
from tests.browser.proxy import running_proxy
from tests.browser.site import running_site


@pytest.fixture(scope="session")
def extension(tmp_path_factory):
    """The extension, built from the source as it is now."""
    if not shutil.which("node") or not (EXTENSION / "node_modules").is_dir():
        pytest.skip("the extension cannot be built: run `npm ci` in its folder")
    folder = tmp_path_factory.mktemp("extension")
    subprocess.run(["node", EXTENSION / "scripts/build.mjs", folder], check=True)
    return folder


# Playwright holds the thread's event loop, which asynchronous tests in other modules need back.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        if not find_chromium(running):
            pytest.skip("no Chromium: put one on PATH, or name it in CARTWISE_CHROMIUM")
        yield running


@pytest.fixture(scope="module")
def module_chromium(playwright, extension, tmp_path_factory):
    with Chromium(playwright, tmp_path_factory.mktemp("profile"), extension) as chromium:
        yield chromium


@pytest.fixture
def chromium(module_chromium, server):
    """A browser paired with `server` as a new shopper, with no shop enabled."""
    module_chromium.pair(server)
    yield module_chromium
    module_chromium.reset()


@pytest.fixture
def fresh_chromium(playwright, extension, tmp_path):
    """A browser of its own, in which the extension was just installed."""
    with Chromium(playwright, tmp_path / "profile", extension) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def demo_shops():
    with running_shops() as shops:
        yield shops


@pytest.fixture
def site():
    """A web server for pages that the test writes."""
    with running_site() as running:
        yield running


@pytest.fixture
def proxy(server):
    """Stands between the browser and `server`, to record the traffic or to spoil it."""
    with running_proxy(server) as running:
        yield running


@pytest.fixture
def visit(chromium, site):
    """Open a page of the test's shop, with the panel out of the way."""
    chromium.enable(site.url())
    chromium.ask("setSetting", "collapsed", True)

    def open_and_read(path="/search?q=tent"):
        tab = chromium.open(site.url(path))
        chromium.reading(tab)
        return tab

    return open_and_read
