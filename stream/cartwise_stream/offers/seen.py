"""The offers that a shopper saw. They are read from the kept events, so removal and erasure reach them."""

import asyncio
from typing import NamedTuple

from cachetools import TTLCache

from cartwise_models.candidates.seen import Seen, Visit
from cartwise_models.events import Choice, Offer
from cartwise_stream.history import read_packed, unpack_event
from cartwise_stream.keys import ShopperKey
from cartwise_stream.rankers import Known
from cartwise_stream.store import Store

NEWEST_EVENTS = 1000
# Of those, the newest are read until their titles come to this.
MOST_CHARACTERS = 8 << 20
CACHE_BYTES = 48 << 20
CACHE_S = 900


class _Held(NamedTuple):
    version: str
    # By packed event, so that a new version reads only the new ones. None for an event that shows no page.
    visits: dict[bytes, Visit | None]
    seen: Seen

    def size(self) -> int:
        held = sum(
            len(packed) + 1000 + len(visit.text if visit else "") for packed, visit in self.visits.items()
        )
        return min(CACHE_BYTES, 100_000 + held)


class SeenOffers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: TTLCache[ShopperKey, _Held] = TTLCache(CACHE_BYTES, CACHE_S, getsizeof=_Held.size)

    async def of(self, known: Known) -> Seen:
        held = self._held.get(known.key)
        if held is None or held.version != known.version:
            events = await read_packed(self._store, known.key, NEWEST_EVENTS)
            held = await asyncio.to_thread(_read, known.version, events, held.visits if held else {})
            self._held[known.key] = held
        return held.seen


def _read(version: str, events: list[bytes], earlier: dict[bytes, Visit | None]) -> _Held:
    visits, characters = {}, 0
    for packed in reversed(events):
        visits[packed] = visit = earlier[packed] if packed in earlier else _visit(packed)
        characters += len(visit.text) if visit else 0
        if characters > MOST_CHARACTERS:
            break
    return _Held(version, visits, Seen(visit for visit in reversed(visits.values()) if visit))


def page_choice(packed: bytes) -> Choice | None:
    """The event, if it tells what a shop's page showed. Our own panel only repeats old prices."""
    event = unpack_event(packed)
    return event if isinstance(event, Choice) and event.source != "panel" else None


def _visit(packed: bytes) -> Visit | None:
    def shown() -> list[Offer]:
        choice = page_choice(packed)
        return choice.shown if choice else []

    choice = page_choice(packed)
    return Visit.of(choice, shown) if choice else None
