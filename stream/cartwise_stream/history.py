"""The kept events: the stored format, from which all else about a shopper can be made again."""

from cartwise_models.compression import Codec
from cartwise_models.events import Event, decode_event
from cartwise_stream.keys import ShopperKey
from cartwise_stream.store import Store

_codec = Codec(level=3)


def pack_event(text: bytes) -> bytes:
    """An event's JSON as it travels and is kept."""
    return _codec.compress(text)


def event_text(packed: bytes) -> bytes:
    return _codec.decompress(packed)


def unpack_event(packed: bytes) -> Event:
    return decode_event(event_text(packed))


async def read_packed(store: Store, shopper: ShopperKey, newest: int = 0) -> list[bytes]:
    """The shopper's events in order of arrival: all of them, or the `newest` so many."""
    packed: list[bytes] = await store.redis.run("LRANGE", store.keys_of(shopper).history, -newest, -1)
    return packed


async def read_events(store: Store, shopper: ShopperKey, newest: int = 0) -> list[Event]:
    return [unpack_event(packed) for packed in await read_packed(store, shopper, newest)]
