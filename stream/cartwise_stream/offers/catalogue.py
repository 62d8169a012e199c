"""The operator's catalogue: named feeds of offers, each uploaded in parts and put in place whole.

This is stored data, not derived: a feed is a hash of numbered parts, each a zstd frame of a JSON array.
"""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated

import msgspec
import zstandard
from msgspec import Meta, Struct

from cartwise_models.candidates.shelf import Shelf, Sighting
from cartwise_models.errors import InvalidInputError, TooLargeError
from cartwise_models.events import Offer
from cartwise_stream.keys import shopper_key as name_digest
from cartwise_stream.store import Store

MAX_CATALOGUE_OFFERS = 1_000_000
MAX_FEEDS = 1000
UPLOAD_PATIENCE_S = 3600

# Hash: a feed's name to its `Feed`.
_FEEDS = "cartwise:{catalogue}:feeds"

_ADD_PART = """#!lua
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[4])
redis.call('EXPIRE', KEYS[2], ARGV[4])
"""
_PUT_IN_PLACE = """#!lua flags=allow-oom
if redis.call('HLEN', KEYS[1]) ~= tonumber(ARGV[3]) then return 0 end
redis.call('RENAME', KEYS[1], KEYS[3])
redis.call('PERSIST', KEYS[3])
redis.call('HSET', KEYS[4], ARGV[1], ARGV[2])
redis.call('UNLINK', KEYS[2])
return 1
"""
_REMOVE = """#!lua flags=allow-oom
redis.call('UNLINK', KEYS[1])
return redis.call('HDEL', KEYS[2], ARGV[1])
"""


class CatalogueOffer(Offer):
    # The shop's own path, such as "Outdoors > Tents".
    category: Annotated[str, Meta(max_length=1000)] | None = None


class Feed(Struct):
    name: str
    offers: int
    imported: datetime
    upload: str


def _upload_keys(upload: str) -> tuple[str, str]:
    """Two hashes by part number: the parts, and how many offers each holds."""
    stem = f"cartwise:{{catalogue}}:upload:{name_digest(upload)}"
    return stem, f"{stem}:sizes"


def _feed_key(name: str) -> str:
    return f"cartwise:{{catalogue}}:feed:{name_digest(name)}"


class Catalogue:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._indexing = asyncio.Lock()
        self._indexed: list[Feed] = []
        self._shelf = Shelf("catalogue", [])

    async def feeds(self) -> list[Feed]:
        """Newest first."""
        feeds = [msgspec.json.decode(text, type=Feed) for text in await self._redis.run("HVALS", _FEEDS)]
        return sorted(feeds, key=lambda feed: (feed.imported, feed.name), reverse=True)

    async def add_part(self, upload: str, number: int, offers: Sequence[CatalogueOffer]) -> None:
        packed = await asyncio.to_thread(lambda: zstandard.compress(msgspec.json.encode(offers)))
        await self._redis.run(
            "EVAL", _ADD_PART, 2, *_upload_keys(upload), number, packed, len(offers), UPLOAD_PATIENCE_S
        )

    async def put_in_place(self, name: str, upload: str, parts: int) -> Feed:
        """Make an upload the feed of this name, in place of any earlier one. It is safe to repeat."""
        feeds, (staged, sizes) = await self.feeds(), _upload_keys(upload)
        counts = [int(count) for count in await self._redis.run("HVALS", sizes)]
        if not counts and (done := [feed for feed in feeds if (feed.name, feed.upload) == (name, upload)]):
            return done[0]
        others = [feed.offers for feed in feeds if feed.name != name]
        if sum(counts) + sum(others) > MAX_CATALOGUE_OFFERS or len(others) >= MAX_FEEDS:
            await self._redis.run("UNLINK", staged, sizes)
            raise TooLargeError(
                f"The catalogue may hold {MAX_CATALOGUE_OFFERS:,} offers in {MAX_FEEDS:,} feeds. "
                "Remove a feed, or import fewer offers."
            )
        feed = Feed(name, sum(counts), datetime.now(UTC), upload)
        keys = (staged, sizes, _feed_key(name), _FEEDS)
        if not await self._redis.run("EVAL", _PUT_IN_PLACE, 4, *keys, name, msgspec.json.encode(feed), parts):
            raise InvalidInputError(
                f"`parts` is {parts}, but the upload holds {len(counts)}. Nothing was changed. "
                f"Send every part, then finish within {UPLOAD_PATIENCE_S // 60} minutes."
            )
        return feed

    async def remove(self, name: str) -> bool:
        return bool(await self._redis.run("EVAL", _REMOVE, 2, _feed_key(name), _FEEDS, name))

    async def shelf(self) -> Shelf:
        if await self.feeds() != self._indexed:
            # Shielded, so that a client who gives up does not waste the work.
            await asyncio.shield(self._index())
        return self._shelf

    async def _index(self) -> None:
        async with self._indexing:
            if (feeds := await self.feeds()) != self._indexed:
                parts = [await self._redis.run("HGETALL", _feed_key(feed.name)) for feed in feeds]
                self._shelf = await asyncio.to_thread(Shelf, "catalogue", _sightings(feeds, parts))
                self._indexed = feeds


def _sightings(feeds: Sequence[Feed], parts: Sequence[dict[bytes, bytes]]) -> Iterator[Sighting]:
    for feed, by_number in zip(feeds, parts, strict=True):
        seen = feed.imported.timestamp()
        for number in sorted(by_number, key=int):
            for offer in msgspec.json.decode(
                zstandard.decompress(by_number[number]), type=list[CatalogueOffer]
            ):
                yield Sighting(offer, seen, offer.category or "")
