"""The population model: stored whole, swapped whole, and held once by each process."""

import asyncio

from cartwise_models.layers import Population
from cartwise_stream import keys
from cartwise_stream.store import Store


class PopulationStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loading = asyncio.Lock()
        self._version = 0
        self._population = Population()

    async def get(self, version: int) -> Population:
        """The model that a partition announces as `version`, or a newer one."""
        # Versions only rise, so a partition that is not yet told of the newest causes no reload.
        if version > self._version:
            async with self._loading:
                if version > self._version:
                    await self._load()
        return self._population

    async def _load(self) -> None:
        version, packed = await self._store.redis.run("HMGET", keys.POPULATION, "version", "model")
        if packed is not None:
            self._population = await asyncio.to_thread(Population.unpack, packed)
            self._version = int(version)
