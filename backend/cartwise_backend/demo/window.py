"""Opens a browser window, with a profile of its own and the extension loaded."""

import asyncio
import os
import shutil
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import orjson

from cartwise_models.errors import SetupError

BROWSERS = (
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
FLAGS = (
    # Chrome ignores --load-extension. It loads one over the DevTools pipe, as Chromium does.
    "--remote-debugging-pipe",
    "--enable-unsafe-extension-debugging",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--password-store=basic",
    "--use-mock-keychain",
    "--window-size=1440,900",
)
# The pipe is descriptors 3 and 4, which only a shell can portably give a child.
PIPE_ON_STDIO = ("/bin/sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 </dev/null >&2')
START_SECONDS = 60
STOP_SECONDS = 10


def has_display() -> bool:
    return sys.platform == "darwin" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def find_browser() -> str | None:
    found = filter(None, map(shutil.which, BROWSERS))
    # A snap has a temporary folder of its own, and cannot read ours.
    return next((path for path in found if not path.startswith("/snap/")), None)


@asynccontextmanager
async def open_window(browser: str, folder: Path, extension: Path, url: str) -> AsyncIterator[Process]:
    """Show `url`. The browser also quits if this process dies, because its pipe closes."""
    flags = [*FLAGS, f"--user-data-dir={folder / 'profile'}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    log = folder / "browser.log"
    with log.open("wb") as errors:
        process = await asyncio.create_subprocess_exec(
            *PIPE_ON_STDIO,
            browser,
            *flags,
            url,
            stdin=PIPE,
            stdout=PIPE,
            stderr=errors,
            start_new_session=True,
        )
    try:
        await _load_extension(process, extension, log)
        yield process
    finally:
        await _close(process)


async def _load_extension(process: Process, extension: Path, log: Path) -> None:
    assert process.stdout
    _send(process, "Extensions.loadUnpacked", path=str(extension))
    try:
        answer = await asyncio.wait_for(process.stdout.readuntil(b"\0"), START_SECONDS)
    except (TimeoutError, asyncio.IncompleteReadError):
        lines = (await asyncio.to_thread(log.read_text, errors="replace")).strip().splitlines()
        raise SetupError(
            f"The browser did not start: {lines[-1] if lines else 'it gave no reason'}"
        ) from None
    if error := orjson.loads(answer[:-1]).get("error"):
        raise SetupError(f"The browser did not load the extension: {error['message']}")


async def _close(process: Process) -> None:
    if process.returncode is None:
        _send(process, "Browser.close")
    with suppress(TimeoutError):
        await asyncio.wait_for(process.communicate(), STOP_SECONDS)
    # Its helpers may outlive it by a moment, and would write into a profile that is being deleted.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    await process.wait()


def _send(process: Process, method: str, **params: str) -> None:
    assert process.stdin
    # A browser that fails at once has closed its pipe already.
    if not process.stdin.is_closing():
        process.stdin.write(orjson.dumps({"id": 1, "method": method, "params": params}) + b"\0")
