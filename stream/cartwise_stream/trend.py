"""Readings of the server's totals, for the admin page's charts: one a step, for a fixed number of steps."""

from typing import NamedTuple

from cartwise_stream.store import Store


class Span(NamedTuple):
    step_s: int
    steps: int

    @property
    def key(self) -> str:
        """Sorted set: readings, by step. Steps are numbered from 1970."""
        return f"cartwise:trend:{self.step_s}"

    def shown_steps(self, now: float) -> range:
        current = int(now // self.step_s)
        return range(current - self.steps + 1, current + 1)


async def keep_reading(store: Store, span: Span, now: float, reading: bytes) -> None:
    """Keep this reading if it is its step's first. It must hold its time, since equal members merge."""
    shown = span.shown_steps(now)
    if not await store.redis.run("ZCOUNT", span.key, shown[-1], shown[-1]):
        await store.redis.run_all(
            [("ZADD", span.key, shown[-1], reading), ("ZREMRANGEBYSCORE", span.key, "-inf", f"({shown[0]}")]
        )


async def read_readings(store: Store, span: Span, now: float) -> list[bytes]:
    shown = span.shown_steps(now)
    return list(await store.redis.run("ZRANGEBYSCORE", span.key, shown[0], shown[-1]))
