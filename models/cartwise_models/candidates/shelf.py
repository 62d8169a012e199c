"""A body of offers that tasks are looked up in: the operator's catalogue, or what shoppers saw alike."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

from cartwise_models.arrays import Ints
from cartwise_models.candidates.fit import Matches, find
from cartwise_models.candidates.index import Entry, Index
from cartwise_models.candidates.stock import Facts, Source, Stock, digest, facts_of
from cartwise_models.candidates.taste import MOST_WORDS, Taste
from cartwise_models.events import Offer

REMEMBERED_TASKS = 64

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Offer).decode


class Sighting(NamedTuple):
    offer: Offer
    # When its price was seen, in seconds since 1970.
    seen: float
    category: str = ""


class Shelf:
    """Where two offers have one id, the first stands."""

    def __init__(self, source: Source, sightings: Iterable[Sighting]) -> None:
        self._source = source
        # Encoded, an offer takes a third of the memory, and few are ever looked at.
        self._offers: list[bytes] = []
        self._rows: dict[int, int] = {}
        entries: list[Entry] = []
        twins, seen = [], []
        for offer, time, category in sightings:
            if self._rows.setdefault(digest(offer.id), len(entries)) == len(entries):
                self._offers.append(_encode(offer))
                entries.append(Entry(offer.title, category, offer.price, offer.currency))
                twins.append(hash((offer.shop, offer.title, offer.price, offer.currency, offer.available)))
                seen.append(time)
        self._facts = facts_of(zip(map(_decode, self._offers), seen, strict=True))
        self._index = Index(entries)
        # Shops file one product in several categories. Each speaks for it, and the first is offered.
        _, firsts, groups = np.unique(np.array(twins, np.int64), return_index=True, return_inverse=True)
        self._first_twins = firsts[groups]
        self._find = lru_cache(REMEMBERED_TASKS)(self._look_up)

    def __len__(self) -> int:
        return len(self._offers)

    def stock(self, task: str, taste: Taste, hidden: Ints | None = None) -> Stock:
        """The offers that are the thing asked for, less those whose ids have the `hidden` digests."""
        (rows, ignored, mentioned), facts = self._find(task)
        if hidden is not None:
            shown = ~np.isin(facts["id"], hidden)
            rows, facts, mentioned = rows[shown], facts[shown], False
        stock = Stock(
            self._source, facts, lambda place: _decode(self._offers[rows[place]]), ignored, mentioned
        )
        if not (len(rows) and taste.offers):
            return stock
        words = np.zeros(len(self), dtype=np.int8)
        for word in taste.words:
            words[self._index.rows[self._index.places((word,))]] += 1
        is_picked, has_brand = (
            np.isin(facts[name], np.array(digests, np.uint64))
            for name, digests in (("id", taste.offers), ("brand", taste.brands))
        )
        return stock._replace(appeal=np.maximum(is_picked, (has_brand + words[rows] / MOST_WORDS * 3) / 5))

    def named(self, offer_id: str) -> Stock:
        """The offer with this id, if there is one."""
        rows = [row for row in [self._rows.get(digest(offer_id))] if row is not None]
        return Stock(self._source, self._facts[rows], lambda place: _decode(self._offers[rows[place]]))

    def _look_up(self, task: str) -> tuple[Matches, Facts]:
        matches = find(self._index, task)
        rows = np.unique(self._first_twins[matches.rows])
        return matches._replace(rows=rows), self._facts.take(rows)
