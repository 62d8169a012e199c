"""A Redis that holds Cartwise's data, in a format that this release knows."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cartwise_models.errors import SetupError
from cartwise_stream import keys
from cartwise_stream.connection import Connection
from cartwise_stream.keys import ShopperKey

FORMAT = 1
DEFAULT_PARTITIONS = 12

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Store:
    redis: Connection
    partitions: int

    def partition_of(self, shopper: ShopperKey) -> int:
        return int(shopper, 16) % self.partitions

    def keys_of(self, shopper: ShopperKey) -> keys.ShopperKeys:
        return keys.of_shopper(self.partition_of(shopper), shopper)

    async def shoppers(self) -> list[ShopperKey]:
        replies = await self.redis.run_all(
            [("ZRANGE", keys.of_partition(partition).shoppers, 0, -1) for partition in range(self.partitions)]
        )
        return sorted(ShopperKey(shopper.decode()) for reply in replies for shopper in reply)


@asynccontextmanager
async def open_store(url: str, partitions: int | None = None) -> AsyncIterator[Store]:
    """Connect, and record the format and the number of partitions if this Redis is new."""
    redis = await Connection.open(url)
    try:
        await _check_settings(redis)
        yield Store(redis, await _agree_on_layout(redis, partitions))
    finally:
        await redis.close()


async def _check_settings(redis: Connection) -> None:
    for memory in await redis.info("memory"):
        if memory.get("maxmemory") and memory["maxmemory_policy"].startswith("allkeys"):
            raise SetupError(
                f"Redis at {redis.address} evicts keys when full ({memory['maxmemory_policy']}), "
                "which would lose shoppers' data. Set `maxmemory-policy noeviction`."
            )


async def warn_if_not_durable(store: Store) -> None:
    if not all(server.get("aof_enabled") for server in await store.redis.info("persistence")):
        logger.warning(
            "Redis at %s keeps no append-only file, so its crash would lose accepted events. "
            "Set `appendonly yes` and `appendfsync always`.",
            store.redis.address,
        )


async def _agree_on_layout(redis: Connection, wanted: int | None) -> int:
    found, partitions = await redis.run("HMGET", keys.LAYOUT, "format", "partitions")
    if found is not None and int(found) > FORMAT:
        raise SetupError(
            f"The data in Redis at {redis.address} has format {int(found)}, and this Cartwise reads "
            f"up to {FORMAT}. Nothing was changed. Upgrade Cartwise."
        )
    if partitions is None:
        # Roles may start at the same moment: the first to write wins.
        *_, partitions = await redis.run_all(
            [
                ("HSETNX", keys.LAYOUT, "format", FORMAT),
                ("HSETNX", keys.LAYOUT, "partitions", wanted or DEFAULT_PARTITIONS),
                ("HGET", keys.LAYOUT, "partitions"),
            ]
        )
    if wanted not in (None, int(partitions)):
        raise SetupError(
            f"This data is laid out in {int(partitions)} partitions, not {wanted}. Leave out --partitions, "
            "or export the data and import it into a new server."
        )
    return int(partitions)
