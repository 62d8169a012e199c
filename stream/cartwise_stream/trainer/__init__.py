"""The trainer: refits the population model when it is due, then each shopper with news."""

import asyncio
import time
from typing import NoReturn

from cartwise_stream.log import Log
from cartwise_stream.model_store import PopulationStore
from cartwise_stream.news import wait_for_news
from cartwise_stream.outages import repeat
from cartwise_stream.progress import Overview, read_overview
from cartwise_stream.store import Store
from cartwise_stream.tallies import Tallies
from cartwise_stream.trainer.personal import refresh_shoppers
from cartwise_stream.trainer.population import refresh_population

# During an import every fit would be out of date at once, so the trainer holds back, but not for ever.
BURST_EVENTS = 50
BURST_PATIENCE_S = 30
LOOK_AGAIN_S = 0.1
IDLE_S = 5
# News too slight to make a population fit due is still taken in after this long.
POPULATION_AGE_S = 600


class Trainer:
    def __init__(self, store: Store, log: Log) -> None:
        self._store = store
        self._log = log
        self._populations = PopulationStore(store)
        self._tallies = Tallies(store)
        self._heard = b"0"
        self._accepted = 0
        self._holding_since: float | None = None

    async def turn(self) -> None:
        ends = await self._log.ends()
        overview = await read_overview(self._store)
        if self._holds_back(sum(ends), overview.lag(ends)):
            await asyncio.sleep(LOOK_AGAIN_S)
        elif not overview.stale_models and not _population_is_old(overview):
            self._heard = await wait_for_news(self._store, self._heard, IDLE_S)
        elif not await self._refresh(overview):
            await asyncio.sleep(LOOK_AGAIN_S)

    def _holds_back(self, accepted: int, lag: int) -> bool:
        bursting = max(accepted - self._accepted, lag) >= BURST_EVENTS
        self._accepted = accepted
        if not bursting:
            self._holding_since = None
            return False
        self._holding_since = self._holding_since or time.monotonic()
        return time.monotonic() - self._holding_since < BURST_PATIENCE_S

    async def _refresh(self, overview: Overview) -> bool:
        """False if other trainers have all the work in hand."""
        # Personal models boost from the population's scores, so the population comes first.
        if overview.population_due or _population_is_old(overview):
            if not await refresh_population(self._store, self._populations, self._tallies):
                return False
            overview = await read_overview(self._store)
            self._holding_since = None
        population = await self._populations.get(overview.population)
        done = [
            await refresh_shoppers(self._store, partition, population, self._tallies)
            for partition, stale in enumerate(overview.stale)
            if stale
        ]
        await self._tallies.flush()
        return not done or any(done)


def _population_is_old(overview: Overview) -> bool:
    # A population's version is the time of its fit, in microseconds.
    return overview.unfitted_news > 0 and time.time() - overview.population / 1e6 > POPULATION_AGE_S


async def train(store: Store, log: Log) -> NoReturn:
    await repeat("trainer", Trainer(store, log).turn)
