"""Background work waits out an outage of Redis or Kafka, and says so once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NoReturn

from cartwise_models.errors import UnavailableError

RETRY_S = 0.5

logger = logging.getLogger(__name__)


async def repeat(name: str, turn: Callable[[], Awaitable[None]], pause_s: float = 0) -> NoReturn:
    """Run `turn` for ever, `pause_s` apart."""
    waiting = False
    while True:
        try:
            await turn()
        except UnavailableError as error:
            if not waiting:
                logger.warning("The %s is waiting. %s", name, error)
            waiting = True
        else:
            if waiting:
                logger.info("The %s is working again.", name)
            waiting = False
        # A connection that breaks just as the task is cancelled can swallow the cancellation.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        await asyncio.sleep(RETRY_S if waiting else pause_s)
