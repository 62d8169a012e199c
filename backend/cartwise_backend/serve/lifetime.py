"""How a serving process begins and ends."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvloop

Work = Coroutine[Any, Any, Any]


def run_until_stopped(work: Work) -> None:
    """Run `work`, cancelling it on Ctrl-C, SIGTERM or a closed terminal."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # The client logs each failed connection. We report an outage once.
    logging.getLogger("kafka").setLevel(logging.CRITICAL)

    # A batch makes many short-lived objects and few cycles, so the collector's default pace is wasted.
    gc.freeze()
    gc.set_threshold(50_000)

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGINT:
                # A second signal must not break off the cleaning up.
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        with suppress(asyncio.CancelledError):
            await task

    uvloop.run(main())


async def together(*works: Work) -> None:
    """Run these until the first one ends, and raise its error, if any."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()
