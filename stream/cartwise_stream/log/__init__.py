"""The event log, on either engine, bound to the offsets that Redis holds for it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cartwise_stream import keys
from cartwise_stream.log.interface import Batch, Log, Reader, offset_outside_log
from cartwise_stream.log.kafka_settings import KafkaSettings
from cartwise_stream.log.redis_streams import RedisStreamsLog
from cartwise_stream.progress import read_offsets
from cartwise_stream.store import Store

__all__ = ["Batch", "KafkaSettings", "Log", "Reader", "open_log"]


@asynccontextmanager
async def open_log(
    store: Store, kafka: KafkaSettings | None = None, adopt: bool = False
) -> AsyncIterator[Log]:
    """Open the log. With `adopt`, take it from its oldest record, whatever log came before."""
    log: Log = RedisStreamsLog(store)
    if kafka is not None:
        # A laptop's three processes are spared the client's memory and import time.
        from cartwise_stream.log.kafka import KafkaLog

        log = await KafkaLog.open(store, kafka)
    try:
        bound = await store.redis.run("HGET", keys.LAYOUT, "log")
        if bound is None or adopt:
            await _bind(store, log, overwrite=adopt)
        elif bound.decode() != log.identity:
            raise offset_outside_log(f"they are for {bound.decode()}, and this is {log.identity}")
        else:
            await _check_offsets(store, log)
        yield log
    finally:
        await log.aclose()


async def _bind(store: Store, log: Log, overwrite: bool) -> None:
    write = "HSET" if overwrite else "HSETNX"
    await store.redis.run_all(
        [
            (write, keys.of_partition(partition).progress, "offset", offset)
            for partition, offset in enumerate(await log.beginnings())
        ]
    )
    if overwrite:
        await store.redis.run("DEL", keys.ACCEPTED)
    await store.redis.run(write, keys.LAYOUT, "log", log.identity)


async def _check_offsets(store: Store, log: Log) -> None:
    beginnings = await log.beginnings()
    for partition, (first, offset) in enumerate(zip(beginnings, await read_offsets(store), strict=True)):
        if offset < first:
            raise offset_outside_log(
                f"partition {partition} is applied up to {offset}, and starts at {first}"
            )
