"""Each shopper as the service needs them, always current, for one small read of Redis a request."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache

from cartwise_models.layers import Personal, Population
from cartwise_models.methods import Method, Priorities, Ranker, fit_priorities, needs_priorities
from cartwise_models.shopper import Shopper
from cartwise_stream import keys
from cartwise_stream.keys import ShopperKey
from cartwise_stream.model_store import PopulationStore
from cartwise_stream.state import State, read_trainees, size_of
from cartwise_stream.store import Store

CACHE_BYTES = 96 << 20

# Gives the population's version and, unless the caller's copy is current, the shopper's state.
_READ = """#!lua flags=no-writes
local population = redis.call('HGET', KEYS[1], 'population') or '0'
local held = redis.call('HMGET', KEYS[2], 'version', 'fitted')
if (held[1] or '') .. (held[2] or '') == ARGV[1] then return {population} end
return {population, redis.call('HGETALL', KEYS[2])}
"""


@dataclass
class Known:
    """A shopper at one version, with what has been worked out from it."""

    key: ShopperKey
    state: State
    shopper: Shopper
    personal: Personal
    population: Population
    ranker: Ranker = field(init=False)
    priorities: Priorities | None = None

    def __post_init__(self) -> None:
        self.ranker = Ranker(
            self.key, self.shopper.counters, self.shopper.decisions, self.population, self.personal
        )

    @property
    def version(self) -> str:
        """Changes with every event of the shopper's. Empty for a shopper with none."""
        return self.state.version

    def model(self, method: Method) -> str:
        """The name of the model that answers by this method."""
        return self.ranker.model if method == "cartwise" else method


class Rankers:
    def __init__(self, store: Store, known_brands: Sequence[str] = ()) -> None:
        self._store = store
        self._known_brands = known_brands
        self._populations = PopulationStore(store)
        self._population: Population | None = None
        self._known: LRUCache[ShopperKey, Known] = LRUCache(
            CACHE_BYTES, lambda known: size_of(known.state.parts)
        )

    async def get(self, shopper: ShopperKey) -> Known:
        partition, known = self._store.partition_of(shopper), self._known.get(shopper)
        version, *changed = await self._store.redis.run(
            "EVAL",
            _READ,
            2,
            keys.of_partition(partition).progress,
            keys.of_shopper(partition, shopper).state,
            known.state.version + known.state.fitted if known else "none held",
        )
        population = await self._populations.get(int(version))
        if known and not changed and known.population is population:
            return known
        if population is not self._population:
            # Every ranker holds its population, so old ones would pile up.
            self._known.clear()
            self._population = population
        state = (
            known.state
            if known and not changed
            else State.of(zip(changed[0][::2], changed[0][1::2], strict=True))
        )
        known = Known(shopper, state, Shopper.unpack(state.parts), state.personal_model(), population)
        if size_of(state.parts) <= CACHE_BYTES:
            self._known[shopper] = known
        return known

    async def priorities(self, known: Known, method: Method) -> Priorities | None:
        """What `method` needs beyond the ranker: the paper's ablations, fitted on first use."""
        if not needs_priorities(method):
            return None
        if known.priorities is None:
            [trainee] = await read_trainees(self._store, [known.key])
            known.priorities = await asyncio.to_thread(
                fit_priorities, trainee.member, known.population, self._known_brands
            )
        return known.priorities
