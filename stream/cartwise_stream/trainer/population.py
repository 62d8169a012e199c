"""Refitting the population model, on a bounded share of the shoppers."""

import asyncio
import heapq
import time

from cartwise_models.layers import Population, fit_population
from cartwise_stream import keys
from cartwise_stream.keys import ShopperKey
from cartwise_stream.model_store import PopulationStore
from cartwise_stream.offers.shared import refresh_shared_offers
from cartwise_stream.progress import Overview, read_overview
from cartwise_stream.state import Trainee, read_trainees
from cartwise_stream.store import Store
from cartwise_stream.tallies import Tallies
from cartwise_stream.trainer.fitting import fitting
from cartwise_stream.trainer.lease import lease
from cartwise_stream.trainer.trials import try_new_lists
from cartwise_stream.writes import GuardedWrite, unguarded

# The most recently active shoppers are taken, until either bound is reached.
MOST_MEMBERS = 5000
MOST_LISTS = 40_000
READ_AT_ONCE = 50


async def refresh_population(store: Store, populations: PopulationStore, tallies: Tallies) -> bool:
    """Fit on what has been applied, if that is news. False if another trainer is doing so."""
    async with lease(store, keys.POPULATION_LEASE) as token:
        if token is None:
            return False
        # Read before the data, so that whatever comes during the fit still counts as news after it.
        overview = await read_overview(store)
        if not (overview.population_due or overview.unfitted_news):
            return True
        serving = await populations.get(overview.population)
        shoppers = await _most_recent_shoppers(store)
        trainees = await _read_members(store, shoppers)
        await try_new_lists(store, tallies, trainees, serving)
        # A model that rests on erased data is not continued from, and does not survive a failed fit.
        fitted = previous = Population() if overview.purge_due else serving
        with fitting("population", tallies):
            fitted = await asyncio.to_thread(fit_population, [one.member for one in trainees], previous)
        version = max(overview.population + 1, time.time_ns() // 1000)
        swap = GuardedWrite(keys.POPULATION_LEASE, token)
        swap.add("HSET", keys.POPULATION, "version", version, "model", await asyncio.to_thread(fitted.pack))
        if not await store.redis.run(*swap.command()):
            return False
        with fitting("shared-offers", tallies):
            await refresh_shared_offers(store, shoppers)
        await _announce(store, overview, version)
        return True


async def _most_recent_shoppers(store: Store) -> list[ShopperKey]:
    replies = await store.redis.run_all(
        [
            ("ZREVRANGE", keys.of_partition(partition).shoppers, 0, MOST_MEMBERS - 1, "WITHSCORES")
            for partition in range(store.partitions)
        ]
    )
    by_time = [(float(at), key) for reply in replies for key, at in zip(reply[::2], reply[1::2], strict=True)]
    return [ShopperKey(key.decode()) for _, key in heapq.nlargest(MOST_MEMBERS, by_time)]


async def _read_members(store: Store, shoppers: list[ShopperKey]) -> list[Trainee]:
    trainees: list[Trainee] = []
    for start in range(0, len(shoppers), READ_AT_ONCE):
        trainees += await read_trainees(store, shoppers[start : start + READ_AT_ONCE])
        if sum(len(one.numbers) for one in trainees) >= MOST_LISTS:
            break
    return sorted(trainees, key=lambda trainee: trainee.key)


async def _announce(store: Store, overview: Overview, version: int) -> None:
    """Tell each partition, so that one read gives a request both its shopper and the model to use."""
    commands = []
    for partition, progress in enumerate(overview.partitions):
        fields = ("population", version, "fitted_news", progress.news, "fitted_purges", progress.purges)
        commands.append(unguarded("HSET", keys.of_partition(partition).progress, *fields))
    await store.redis.run_all(commands)
