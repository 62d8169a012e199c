"""The whole product on loopback, with the demo's shops and shopper, for benchmarks and screenshots."""

import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from playwright.sync_api import sync_playwright

from cartwise_backend.demo.history import SHOPPER, past_choices
from cartwise_backend.demo.site import running_shops
from tests.browser.harness import EXTENSION, Chromium
from tests.servers import running_server


@contextmanager
def staged(**browser_options):
    """A paired browser whose shopper has a history, and the two shops."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        subprocess.run(["node", EXTENSION / "scripts/build.mjs", folder / "extension"], check=True)
        server, shops = stack.enter_context(running_server(folder)), stack.enter_context(running_shops())
        server.send(*msgspec.to_builtins(list(past_choices(shops, datetime.now().astimezone()))))
        server.settle()
        playwright = stack.enter_context(sync_playwright())
        chromium = Chromium(playwright, folder / "profile", folder / "extension", **browser_options)
        stack.enter_context(chromium).pair(server, SHOPPER)
        yield chromium, shops
