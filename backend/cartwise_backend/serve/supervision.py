"""Keeping a child process running, and ending it."""

import asyncio
import logging
from asyncio.subprocess import Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from cartwise_models.errors import SetupError

# A child ends with this when starting it again would not help. It has said why.
NEEDS_OPERATOR = 78
RESTART_PAUSE_S = 0.5
STOP_PATIENCE_S = 5

logger = logging.getLogger(__name__)


async def keep_running(
    name: str, start: Callable[[], Awaitable[Process]], running: Process | None = None
) -> NoReturn:
    while True:
        process = running or await start()
        status, running = await process.wait(), None
        if status == NEEDS_OPERATOR:
            raise SetupError(f"The {name} cannot go on, for the reason above.")
        logger.warning("The %s ended with status %d, and is started again.", name, status)
        await asyncio.sleep(RESTART_PAUSE_S)


async def stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), STOP_PATIENCE_S)
        except TimeoutError:
            process.kill()
    await process.wait()
