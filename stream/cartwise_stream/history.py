"""The kept events: the stored format, from which all else about a shopper can be made again."""

import zstandard

from cartwise_models.events import Event, decode_event
from cartwise_stream.keys import ShopperKey
from cartwise_stream.store import Store

_compressor = zstandard.ZstdCompressor(level=3)


def pack_event(text: bytes) -> bytes:
    """An event's JSON as it travels and is kept. Call it from one thread only."""
    return _compressor.compress(text)


def event_text(packed: bytes) -> bytes:
    return zstandard.decompress(packed)


def unpack_event(packed: bytes) -> Event:
    return decode_event(event_text(packed))


async def read_packed(store: Store, shopper: ShopperKey, newest: int = 0) -> list[bytes]:
    """The shopper's events in order of arrival: all of them, or the `newest` so many."""
    packed: list[bytes] = await store.redis.run("LRANGE", store.keys_of(shopper).history, -newest, -1)
    return packed


async def read_events(store: Store, shopper: ShopperKey, newest: int = 0) -> list[Event]:
    return [unpack_event(packed) for packed in await read_packed(store, shopper, newest)]
