"""A real Chromium with the built extension in it. It can reach no host but this machine."""

import json
import os
import shutil
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.servers import PATIENCE_S

EXTENSION = Path(__file__).parents[2] / "extension"
PANEL_HOST = "[data-cartwise]"
WINDOW = {"width": 1280, "height": 800}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--enable-unsafe-extension-debugging",
    "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP *.test 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=PATIENCE_S * 500)


class RefusedError(Exception):
    """The worker answered with a failure."""


def find_chromium(playwright):
    on_path = shutil.which("chromium") or shutil.which("chromium-browser")
    path = os.environ.get("CARTWISE_CHROMIUM") or on_path or playwright.chromium.executable_path
    return path if Path(path).exists() else None


def shop_of(url):
    return urlsplit(url).hostname.removeprefix("www.")


def exported(server, shopper):
    log = server.call("GET", f"/v1/export?user={shopper}")
    return [json.loads(line) for line in log.splitlines()]


class Chromium:
    def __init__(self, playwright, profile, extension, **options):
        self.playwright, self.profile, self.extension, self.options = playwright, profile, extension, options
        self.server = self.shopper = None

    def __enter__(self):
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=find_chromium(self.playwright),
            args=[
                *FLAGS,
                f"--disable-extensions-except={self.extension}",
                f"--load-extension={self.extension}",
            ],
            # A zone with an odd offset, so that no test passes by the machine's being in UTC.
            env=os.environ | {"TZ": "Asia/Tehran"},
            **{"viewport": WINDOW, "locale": "en-US"} | self.options,
        )
        self.context.set_default_timeout(PATIENCE_S * 500)
        self.control = self.context.pages[0]
        [worker] = self.until(lambda: self.context.service_workers, "the worker")
        self.id = urlsplit(worker.url).netloc
        self.open_control()
        return self

    def __exit__(self, *_):
        self.context.close()

    def open_control(self):
        """The tab from which tests speak to the worker, as the extension's own pages do."""
        self.control = self.open_page("welcome")

    def restart(self):
        self.__exit__()
        self.__enter__()

    def reload_extension(self):
        """Load the extension anew, as an update does."""
        answers = """() => new Promise((resolve) => {
          chrome.runtime.sendMessage({name: "status", args: []}).then(resolve, () => resolve());
          setTimeout(resolve, 10_000);
        })"""

        def reload():
            settings = self.open("chrome://extensions")
            settings.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
            settings.evaluate("(id) => chrome.developerPrivate.reload(id)", self.id)
            self.open_control()
            return self.control.evaluate(answers)

        # On a slow disk Chromium can start a worker whose every call it refuses, with "No SW".
        self.until(reload, "a worker that the browser accepts")

    def until(self, condition, what, patience=PATIENCE_S / 2):
        """Poll until `condition` gives something. Unlike a plain sleep, this lets Playwright's events in."""
        deadline = time.monotonic() + patience
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Gave up waiting for {what}"
            self.control.wait_for_timeout(20)
        return result

    def ask(self, name, *args, sender=None):
        """Send one of src/messages.ts's requests, from `sender` (a page or a frame) if given."""
        send = "(request) => chrome.runtime.sendMessage({...request, pass: location.hash.slice(1)})"
        answer = (sender or self.control).evaluate(send, {"name": name, "args": list(args)})
        if "failure" in answer:
            raise RefusedError(answer["failure"]["code"], answer["failure"]["message"])
        return answer.get("value")

    def pair(self, server, shopper=None, address=None):
        """Consent and pair, as a new shopper unless one is named."""
        self.server, self.shopper = server, shopper or f"shopper-{uuid.uuid4().hex[:8]}"
        self.ask("consent")
        self.ask("pair", address or server.url, server.invite(self.shopper))
        return self.shopper

    def allow(self, url):
        """Answer the browser's prompt for a shop ahead of time, since a headless one cannot show it."""
        settings = self.open("chrome://extensions")
        for host in (shop_of(url), f"www.{shop_of(url)}"):
            grant = "([id, pattern]) => chrome.developerPrivate.addHostPermission(id, pattern)"
            settings.evaluate(grant, [self.id, f"*://{host}/*"])
        settings.close()

    def enable(self, url):
        shop = shop_of(url)
        if not shop.endswith("localhost") and shop != "127.0.0.1":
            self.allow(url)
            request = "(origins) => chrome.permissions.request({origins})"
            assert self.control.evaluate(request, [f"*://{shop}/*", f"*://www.{shop}/*"])
        self.ask("enableShop", shop)
        assert shop in self.ask("status")["shops"]

    def open(self, url):
        page = self.context.new_page()
        page.goto(url, wait_until="domcontentloaded")
        return page

    def open_page(self, name):
        """One of the extension's own pages: welcome, popup or shopper."""
        return self.open(f"chrome-extension://{self.id}/{name}.html")

    def popup_over(self, page):
        """The toolbar's popup as it would be for `page`. Playwright sees no real popup, so this is a tab."""
        page.bring_to_front()
        # Pressing the toolbar's button is what lets the popup see the tab's address.
        devtools = self.context.browser.new_browser_cdp_session()
        tabs = devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        [target] = [tab["targetId"] for tab in tabs if tab["url"] == page.url]
        devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": target})
        with self.context.expect_page(lambda opened: opened.url.endswith("?tab")) as popup:
            self.control.evaluate("chrome.tabs.create({url: 'popup.html?tab', active: false})")
        return popup.value

    def open_saved(self, url, html):
        """Show `html` under any address from `url` on, with every other request of the page refused."""
        page = self.context.new_page()

        def answer(route):
            if route.request.is_navigation_request() and route.request.frame == page.main_frame:
                route.fulfill(body=html, content_type="text/html; charset=utf-8")
            else:
                route.abort()

        page.route("http*://**/*", answer)
        page.goto(url, wait_until="domcontentloaded")
        return page

    def panel(self, page):
        """The panel's frame on `page`, once it is there."""

        def mounted():
            return next((frame for frame in page.frames if "/panel.html#" in frame.url), None)

        frame = self.until(mounted, "the panel")
        frame.wait_for_load_state("domcontentloaded")
        return frame

    def reading(self, page, where=bool):
        """What the panel is told of `page`, once `where` holds for it."""

        def read():
            told = self.ask("page", sender=self.panel(page))
            return told and where(told) and told

        return self.until(read, "the page to be read")

    def events(self):
        """The shopper's choice log, as the server holds it now."""
        return exported(self.server, self.shopper)

    def choices(self, count=1):
        """The events that have an action, once there are `count` of them."""

        def arrived():
            choices = [event for event in self.events() if event.get("chosen")]
            return len(choices) >= count and choices

        return self.until(arrived, f"{count} choices on the server")

    def stop_worker(self):
        devtools = self.context.new_cdp_session(self.control)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        devtools.detach()

    def badge(self):
        return self.control.evaluate("chrome.action.getBadgeText({})")

    def in_content_scripts(self, page, expression):
        """The value of `expression` in each of the extension's script worlds on `page`."""
        devtools, worlds = self.context.new_cdp_session(page), []
        devtools.on("Runtime.executionContextCreated", lambda event: worlds.append(event["context"]))
        devtools.send("Runtime.enable")
        run = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        ours = [world["id"] for world in worlds if world["name"] == "Cartwise"]
        answers = [devtools.send("Runtime.evaluate", run | {"contextId": world}) for world in ours]
        devtools.detach()
        assert not [answer for answer in answers if "exceptionDetails" in answer]
        return [answer["result"].get("value") for answer in answers]

    def reset(self):
        """Back to a fresh install, but for consent. It is much quicker than starting another browser."""
        for page in self.context.pages:
            if page != self.control:
                page.close()
        self.ask("unpair")
        self.ask("setPaused", False)
        self.ask("setPlace", {"kind": "zone"})
        for shop in self.ask("status")["shops"]:
            self.ask("disableShop", shop)
        self.in_database("settings", "store.clear()")

    def in_database(self, store, request):
        """The result of one IndexedDB request, such as "store.getAll()"."""
        return self.control.evaluate(
            f"""async () => {{
              const result = (request) => new Promise((resolve, reject) => {{
                request.onsuccess = () => resolve(request.result);
                request.onerror = () => reject(request.error);
              }});
              const database = await result(indexedDB.open("cartwise"));
              const store = database.transaction("{store}", "readwrite").objectStore("{store}");
              return result({request}).finally(() => database.close());
            }}"""
        )


def serious_accessibility_faults(page):
    """What axe-core finds serious or critical on a page or in a frame."""
    page.evaluate((EXTENSION / "node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate("axe.run({iframes: false})")["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
