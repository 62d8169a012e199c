"""Work on the data as a whole: rebuilding, retention, and scrubbing erased data from Redis's files."""

import asyncio
import time
from collections.abc import Sequence

from cartwise_stream import keys
from cartwise_stream.keys import ShopperKey
from cartwise_stream.log import Log
from cartwise_stream.progress import read_overview
from cartwise_stream.records import Expiry, Rebuild, Record
from cartwise_stream.store import Store
from cartwise_stream.writes import unguarded

APPEND_AT_ONCE = 1000


async def _append_all(log: Log, records: Sequence[Record]) -> None:
    for start in range(0, len(records), APPEND_AT_ONCE):
        await log.append(records[start : start + APPEND_AT_ONCE])


async def rebuild(store: Store, log: Log) -> int:
    """Have the consumer make each shopper's derived state again. Returns how many shoppers."""
    shoppers = await store.shoppers()
    await _append_all(log, [Rebuild(shopper, time.time()) for shopper in shoppers])
    return len(shoppers)


async def expire_choices(store: Store, log: Log, days: int) -> None:
    """Have the consumer drop the choices that are older than `days`."""
    now = time.time()
    before = now - days * 86_400
    replies = await store.redis.run_all(
        [
            ("ZRANGEBYSCORE", keys.of_partition(partition).earliest, "-inf", f"({before}")
            for partition in range(store.partitions)
        ]
    )
    await _append_all(
        log, [Expiry(ShopperKey(key.decode()), now, before) for reply in replies for key in reply]
    )


async def scrub_files(store: Store, log: Log) -> None:
    """Rewrite the append-only file if it still shows data that was erased or removed."""
    overview = await read_overview(store)
    # Counted once the population is refitted, since its model holds shoppers' totals too.
    purges = overview.total("fitted_purges")
    if purges <= int(await store.redis.run("GET", keys.SCRUBBED) or 0):
        return
    await log.release(dict(enumerate(overview.offsets)))
    # A rewrite under way began too early to leave the data out.
    await _last_rewrite_succeeded(store)
    await store.redis.run("BGREWRITEAOF")
    if await _last_rewrite_succeeded(store):
        await store.redis.run(*unguarded("SET", keys.SCRUBBED, purges))


async def _last_rewrite_succeeded(store: Store) -> bool:
    while True:
        [info] = await store.redis.info("persistence")
        if not info["aof_rewrite_in_progress"] and not info["aof_rewrite_scheduled"]:
            return bool(info["aof_last_bgrewrite_status"] == "ok")
        await asyncio.sleep(0.1)
