"""Offers that several shoppers saw alike. The trainer makes them anew from the kept events."""

import asyncio
from collections.abc import Iterator, Sequence

import msgspec
import zstandard
from xxhash import xxh64_hexdigest

from cartwise_models.candidates.shared import WITNESSES, SharedOffer, SharedShelf, seen_alike
from cartwise_models.events import Choice
from cartwise_stream.history import event_text
from cartwise_stream.keys import ShopperKey
from cartwise_stream.offers.seen import page_choice
from cartwise_stream.store import Store
from cartwise_stream.writes import unguarded

MOST_SHOPPERS = 300
MOST_EVENTS = 6000
MOST_EVENTS_A_SHOPPER = 500

# Hash: `offers`, a zstd frame of JSON, and its digest as the `version`.
_SHARED = "cartwise:shared-offers"


async def refresh_shared_offers(store: Store, shoppers: Sequence[ShopperKey]) -> None:
    """Replace the shared offers with those that these shoppers, most recently active first, saw lately."""
    shoppers = shoppers[:MOST_SHOPPERS] if len(shoppers) >= WITNESSES else []
    newest = min(MOST_EVENTS_A_SHOPPER, MOST_EVENTS // max(1, len(shoppers)))
    version, *histories = await store.redis.run_all(
        [("HGET", _SHARED, "version")]
        + [("LRANGE", store.keys_of(each).history, -newest, -1) for each in shoppers]
    )
    text = await asyncio.to_thread(lambda: msgspec.json.encode(seen_alike(_choices(shoppers, histories))))
    if version != (current := xxh64_hexdigest(text).encode()):
        await store.redis.run(
            *unguarded("HSET", _SHARED, "version", current, "offers", zstandard.compress(text))
        )


def _choices(
    shoppers: Sequence[ShopperKey], histories: Sequence[list[bytes]]
) -> Iterator[tuple[str, Choice]]:
    for shopper, history in zip(shoppers, histories, strict=True):
        for packed in history:
            # An imported log often has no links, and is then not worth decoding.
            if b'"url"' in event_text(packed) and (choice := page_choice(packed)):
                yield shopper, choice


class SharedOffers:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._indexing = asyncio.Lock()
        self._version: bytes | None = None
        self._shelf = SharedShelf([])

    async def shelf(self) -> SharedShelf:
        if await self._redis.run("HGET", _SHARED, "version") != self._version:
            async with self._indexing:
                version, packed = await self._redis.run("HMGET", _SHARED, "version", "offers")
                if version != self._version:
                    self._shelf, self._version = await asyncio.to_thread(_unpack, packed), version
        return self._shelf


def _unpack(packed: bytes | None) -> SharedShelf:
    return SharedShelf(
        msgspec.json.decode(zstandard.decompress(packed), type=list[SharedOffer]) if packed else []
    )
