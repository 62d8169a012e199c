"""The consumer's call to the trainers, which lets them sleep while nothing happens."""

from cartwise_stream import keys
from cartwise_stream.store import Store
from cartwise_stream.writes import unguarded


async def announce(store: Store) -> None:
    await store.redis.run(*unguarded("XADD", keys.NEWS, "MAXLEN", 1, "*", "news", 1))


async def wait_for_news(store: Store, heard: bytes, seconds: float) -> bytes:
    """Wait for an announcement after `heard` (at first, b"0"), and return the last one."""
    reply = await store.redis.run("XREAD", "BLOCK", int(seconds * 1000), b"STREAMS", keys.NEWS, heard)
    return reply[0][1][-1][0] if reply else heard
