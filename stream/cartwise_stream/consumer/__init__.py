"""The consumer: reads the log, and keeps each shopper's events and counters in Redis."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import NoReturn

from cartwise_stream.log import Batch, Log, Reader
from cartwise_stream.news import announce
from cartwise_stream.outages import repeat
from cartwise_stream.store import Store

# `BatchApplier.apply_all`, or something that shares its work out.
Apply = Callable[[list[Batch]], Awaitable[dict[int, int]]]


class Consumer:
    def __init__(self, store: Store, log: Log, reader: Reader, apply: Apply) -> None:
        self._store = store
        self._log = log
        self._reader = reader
        self._apply = apply
        self._in_step = True

    async def turn(self) -> None:
        """Apply what the log has next."""
        if not self._in_step:
            await self._reader.rewind()
        # This stays false if anything below fails, for then the reader is ahead of what was applied.
        self._in_step = False
        batches = await self._reader.read()
        applied = await self._apply(batches)
        self._in_step = len(applied) == len(batches)
        if applied:
            await announce(self._store)
            await self._log.release(applied)


async def consume(store: Store, log: Log, apply: Apply) -> NoReturn:
    async with aclosing(await log.reader()) as reader:
        await repeat("consumer", Consumer(store, log, reader, apply).turn)
