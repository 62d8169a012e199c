"""How far each partition has come. These numbers are written with the offset, so they are exact."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, repeat

import msgspec

from cartwise_models.errors import SetupError
from cartwise_stream import keys
from cartwise_stream.store import Store

# The population is refitted once its data has grown by this share, or at any news while that is cheap.
REFIT_GROWTH = 0.02
SMALL_POPULATION_NEWS = 1000


class Progress(msgspec.Struct):
    # The next record to apply.
    offset: int = 0
    applied: int = 0
    duplicates: int = 0
    set_aside: int = 0
    offers_shown: int = 0
    page_picks: int = 0
    panel_picks: int = 0
    # Events that bear on the population model.
    news: int = 0
    # Erasures, removals and rebuilds, after which the population model must start afresh.
    purges: int = 0
    # The population model to serve, and the two counts above when its data was read.
    population: int = 0
    fitted_news: int = 0
    fitted_purges: int = 0


@dataclass(frozen=True)
class Overview:
    partitions: list[Progress]
    # By partition, the shoppers with unfitted news.
    stale: list[int]
    shoppers: int

    def total(self, count: str) -> int:
        return sum(getattr(progress, count) for progress in self.partitions)

    @property
    def offsets(self) -> list[int]:
        return [progress.offset for progress in self.partitions]

    @property
    def population(self) -> int:
        return max(progress.population for progress in self.partitions)

    @property
    def purge_due(self) -> bool:
        return self.total("purges") > self.total("fitted_purges")

    @property
    def unfitted_news(self) -> int:
        return self.total("news") - self.total("fitted_news")

    @property
    def population_due(self) -> bool:
        fitted = self.total("fitted_news")
        half_announced = len({progress.population for progress in self.partitions}) > 1
        tolerated = REFIT_GROWTH * fitted if fitted > SMALL_POPULATION_NEWS else 0
        return self.purge_due or half_announced or self.unfitted_news > tolerated

    @property
    def stale_models(self) -> int:
        return sum(self.stale) + self.population_due

    def lag(self, ends: list[int]) -> int:
        """Records not yet applied, given the log's ends as they were before this overview was read."""
        return sum(max(end - offset, 0) for end, offset in zip(ends, self.offsets, strict=True))


async def read_overview(store: Store) -> Overview:
    partitions = [keys.of_partition(partition) for partition in range(store.partitions)]
    # Each offset is read before its stale marks, so a batch that shows as applied shows its marks too.
    replies = await store.redis.run_all(
        [
            command
            for key in partitions
            for command in (("HGETALL", key.progress), ("ZCARD", key.stale), ("ZCARD", key.shoppers))
        ]
    )
    progress = [{name.decode(): value.decode() for name, value in reply.items()} for reply in replies[::3]]
    return Overview(
        msgspec.convert(progress, list[Progress], strict=False), replies[1::3], sum(replies[2::3])
    )


async def read_offsets(store: Store) -> list[int]:
    replies = await store.redis.run_all(
        [("HGET", keys.of_partition(partition).progress, "offset") for partition in range(store.partitions)]
    )
    if None in replies:
        raise SetupError(
            f"Redis at {store.redis.address} has lost its data. "
            "Restore a backup, or restart Cartwise to begin anew."
        )
    return list(map(int, replies))


async def wait_until_applied(store: Store, ends: Mapping[int, int]) -> None:
    """Return once the consumer has passed these offsets, given by partition."""
    commands = [("HGET", keys.of_partition(partition).progress, "offset") for partition in ends]
    for pause in chain((0.002,) * 10, (0.01,) * 50, repeat(0.1)):
        offsets = await store.redis.run_all(commands)
        if all(int(offset or 0) >= end for offset, end in zip(offsets, ends.values(), strict=True)):
            return
        await asyncio.sleep(pause)
