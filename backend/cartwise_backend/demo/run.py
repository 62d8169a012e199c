"""`cartwise demo`: the shops, a server that knows the made-up shopper, and a window on them."""

import asyncio
import shutil
from collections.abc import Sequence
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec

from cartwise_backend.client import Client
from cartwise_backend.demo.history import SHOPPER, TASTE, past_choices
from cartwise_backend.demo.server import open_server
from cartwise_backend.demo.shops import Shop
from cartwise_backend.demo.site import open_shops
from cartwise_backend.demo.window import find_browser, has_display, open_window
from cartwise_backend.extension_export import write_unpacked
from cartwise_backend.serve.lifetime import together
from cartwise_models.errors import SetupError

# Left out of the history, so that the first page shows taste carried over from other things.
FIRST_TASK = "tent"

WELCOME = """
Everything here is made up: the shops, their products, and the shopper "{shopper}".
That shopper likes {taste},
and has never looked for a tent.

  Shops:       {first}
               {second}
  Admin page:  {server}/admin
  Its token:   {token}

Open a tent and go back, then search for a sleeping bag and a stove, and ask the panel for a bundle.
"""
BY_HAND = """\
{reason}
To use a browser of your own, take a fresh profile, so that the demo does not meet a Cartwise that you use.
In Chrome, open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
  {extension}
Within ten minutes it pairs by itself. After that, make a code for "{shopper}" on the admin page.

Press Ctrl-C to stop. Nothing is kept."""


async def run_demo(browser: str | None, with_window: bool) -> None:
    if browser and not shutil.which(browser):
        raise SetupError(f"--chromium names {browser}, which is not a program here.")
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="cartwise-demo-")))
        extension = folder / "extension"
        write_unpacked(extension)
        click.echo("Starting the demo...")
        shops = await stack.enter_async_context(open_shops())
        server = await stack.enter_async_context(open_server(folder / "data"))
        await asyncio.to_thread(_teach, server.client, shops)
        await asyncio.to_thread(_prepare_pairing, server.client, shops, extension)

        first, second = (f"{shop.url}/search?q={FIRST_TASK}" for shop in shops)
        addresses = {"first": first, "second": second, "server": server.client.url}
        click.echo(WELCOME.format(shopper=SHOPPER, taste=TASTE, token=server.admin_token, **addresses))
        endings = [server.process]
        try:
            program = _choose_browser(browser, with_window)
            endings.append(await stack.enter_async_context(open_window(program, folder, extension, first)))
            click.echo("Quit the browser or press Ctrl-C to stop. Nothing is kept.")
        except SetupError as reason:
            click.echo(BY_HAND.format(reason=reason, extension=extension, shopper=SHOPPER))
        await together(*(process.wait() for process in endings))
        if server.process.returncode:
            raise SetupError(f"The demo's server ended with status {server.process.returncode}.")


def _teach(client: Client, shops: Sequence[Shop]) -> None:
    events = [past for past in past_choices(shops, datetime.now().astimezone()) if past.task != FIRST_TASK]
    client.call("POST", "/v1/events", msgspec.json.encode({"events": events}))
    for _ in client.catching_up():
        pass


def _prepare_pairing(client: Client, shops: Sequence[Shop], extension: Path) -> None:
    """A copy of the extension that holds demo.json consents, pairs and enables the shops by itself."""
    code = client.call("POST", "/admin/invitations", {"shopper": SHOPPER})["code"]
    setup = {"server": client.url, "code": code, "shops": [shop.host for shop in shops]}
    (extension / "demo.json").write_bytes(msgspec.json.encode(setup))


def _choose_browser(named: str | None, with_window: bool) -> str:
    if not with_window:
        raise SetupError("No window was opened, as you asked.")
    if named:
        return named
    if not has_display():
        raise SetupError("No window was opened, because there is no display.")
    if browser := find_browser():
        return browser
    raise SetupError("No window was opened, because neither Chromium nor Chrome was found (see --chromium).")
