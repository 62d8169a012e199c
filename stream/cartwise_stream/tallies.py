"""Counts and timings that several processes add up in Redis, so that any of them can report the totals."""

from bisect import bisect_left
from collections import defaultdict
from typing import NoReturn

import orjson

from cartwise_stream import keys
from cartwise_stream.outages import repeat
from cartwise_stream.store import Store
from cartwise_stream.writes import unguarded

BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, float("inf"))
FLUSH_EVERY_S = 2

# A name, then its label values. A timing adds one more: its bucket's bound, or "sum".
Series = tuple[str, ...]

_BOUNDS = tuple(map(str, BUCKETS_S))


class Tallies:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsent: defaultdict[Series, float] = defaultdict(float)

    def count(self, *series: str, amount: float = 1) -> None:
        self._unsent[series] += amount

    def time(self, *series: str, seconds: float) -> None:
        self._unsent[*series, _BOUNDS[bisect_left(BUCKETS_S, seconds)]] += 1
        self._unsent[*series, "sum"] += seconds

    async def flush(self) -> None:
        """Send what was tallied here. If Redis fails meanwhile, those few tallies are lost."""
        unsent, self._unsent = self._unsent, defaultdict(float)
        if unsent:
            await self._store.redis.run_all(
                [unguarded("HINCRBYFLOAT", keys.TALLIES, orjson.dumps(key), n) for key, n in unsent.items()]
            )

    async def keep_flushing(self) -> NoReturn:
        await repeat("sender of metrics", self.flush, FLUSH_EVERY_S)

    async def totals(self) -> dict[Series, float]:
        await self.flush()
        stored = await self._store.redis.run("HGETALL", keys.TALLIES)
        return {tuple(orjson.loads(series)): float(amount) for series, amount in stored.items()}
