"""Refitting the personal models of the shoppers with news."""

import asyncio
import time
from collections.abc import Sequence

from cartwise_models.layers import Population, fit_personal
from cartwise_stream import keys
from cartwise_stream.keys import ShopperKey
from cartwise_stream.state import Trainee, read_trainees
from cartwise_stream.store import Store
from cartwise_stream.tallies import Tallies
from cartwise_stream.trainer.fitting import fitting
from cartwise_stream.trainer.lease import lease
from cartwise_stream.trainer.trials import try_new_lists
from cartwise_stream.writes import GuardedWrite

FIT_AT_ONCE = 100


async def refresh_shoppers(store: Store, partition: int, population: Population, tallies: Tallies) -> bool:
    """Fit the partition's longest-waiting shoppers. False if another trainer is doing so."""
    shared = keys.of_partition(partition)
    async with lease(store, shared.lease) as token:
        if token is None:
            return False
        stale = await store.redis.run("ZRANGE", shared.stale, 0, FIT_AT_ONCE - 1, "WITHSCORES")
        trainees = await read_trainees(store, [ShopperKey(key.decode()) for key in stale[::2]])
        await try_new_lists(store, tallies, trainees, population)
        # The thread gets tallies of its own, since these may be flushed at any moment.
        fit_tallies = Tallies(store)
        models = await asyncio.to_thread(_fit_all, trainees, population, fit_tallies)
        swaps = []
        for trainee, model in zip(trainees, models, strict=True):
            state_key, version = store.keys_of(trainee.key).state, trainee.state.version
            # A shopper who has changed meanwhile stays stale, and one who was erased stays erased.
            swap = GuardedWrite(state_key, version, field="version")
            if version:
                swap.add("HSET", state_key, "personal", model, "fitted", version)
            swap.add("ZREM", shared.stale, trainee.key)
            swaps.append(swap.command())
        for accepted, swapped in zip(stale[1::2], await store.redis.run_all(swaps), strict=True):
            if swapped:
                fit_tallies.time("click_to_model", seconds=max(time.time() - float(accepted), 0))
        await fit_tallies.flush()
        return True


def _fit_all(trainees: Sequence[Trainee], population: Population, tallies: Tallies) -> list[bytes]:
    models = []
    for trainee in trainees:
        model = trainee.state.personal
        with fitting("personal", tallies):
            model = fit_personal(trainee.member, population, trainee.state.personal_model()).pack()
        models.append(model)
    return models
