"""A body of offers that tasks are looked up in: the operator's catalogue, or what shoppers saw alike."""

import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

from cartwise_models.arrays import Floats, Ints
from cartwise_models.candidates.fit import Matches, find
from cartwise_models.candidates.index import Entry, Index
from cartwise_models.candidates.stock import Facts, Source, Stock, among, digest, facts_of, off_the_page
from cartwise_models.candidates.taste import Taste
from cartwise_models.events import Offer

REMEMBERED_TASKS = 64
REMEMBERED_TASTES = 16
# As a share of a favoured brand's.
WORD_APPEAL = 0.25

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Offer).decode
_decode_again = lru_cache(4096)(_decode)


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
        ids: set[int] = set()
        twins, seen, categories = array("q"), array("d"), []
        for offer, time, category in sightings:
            if (name := digest(offer.id)) not in ids:
                ids.add(name)
                self._offers.append(_encode(off_the_page(offer)))
                twins.append(hash((offer.shop, offer.title, offer.price, offer.currency, offer.available)))
                seen.append(time)
                categories.append(sys.intern(category))
        del ids
        self._facts = facts_of(zip(map(_decode, self._offers), seen, strict=True))
        self._index = Index(
            Entry(offer.title, category, offer.price, offer.currency)
            for offer, category in zip(map(_decode, self._offers), categories, strict=True)
        )
        # Shops file one product in several categories. Each speaks for it, and the first is offered.
        _, firsts, groups = np.unique(np.array(twins), return_index=True, return_inverse=True)
        self._first_twins = firsts[groups]
        self._find = lru_cache(REMEMBERED_TASKS)(self._look_up)
        self._count_words = lru_cache(REMEMBERED_TASTES)(self._words_held)
        # An errand is composed again at each pin, swap and page, while its shopper's taste stands.
        self._appeal = lru_cache(REMEMBERED_TASKS)(self._weigh)

    def __len__(self) -> int:
        return len(self._offers)

    def stock(self, task: str, taste: Taste, hidden: Sequence[int] = ()) -> Stock:
        """The offers that are the thing asked for, less those whose ids have the `hidden` digests."""
        (rows, ignored, mentioned), facts = self._find(task)
        appeal = self._appeal(task, taste) if len(rows) and taste.offers else np.zeros(len(rows))
        if hidden and len(rows):
            shown = ~among(facts["id"], hidden)
            rows, facts, appeal = rows[shown], facts[shown], appeal[shown]
        # That hidden offers mention the thing would itself tell of other shoppers.
        return Stock(self._source, facts, self._reader(rows), ignored, mentioned and not hidden, appeal)

    def named(self, offer_id: str) -> Stock:
        """The offer with this id, if there is one."""
        rows = np.flatnonzero(self._facts["id"] == digest(offer_id))
        return Stock(self._source, self._facts[rows], self._reader(rows))

    def _reader(self, rows: Ints) -> Callable[[int], Offer]:
        return lambda place: _decode_again(self._offers[rows.item(place)])

    def _weigh(self, task: str, taste: Taste) -> Floats:
        (rows, _, _), facts = self._find(task)
        liking = among(facts["brand"], taste.brands) + self._count_words(taste.words)[rows] * WORD_APPEAL
        return np.where(among(facts["id"], taste.offers), 1, np.minimum(liking / 4, 0.9))

    def _words_held(self, words: tuple[str, ...]) -> Ints:
        """How many of these words each row's title has."""
        counts = np.zeros(len(self), dtype=np.int8)
        for word in words:
            counts[self._index.rows[self._index.places((word,))]] += 1
        return counts

    def _look_up(self, task: str) -> tuple[Matches, Facts]:
        matches = find(self._index, task)
        rows = np.unique(self._first_twins[matches.rows])
        return matches._replace(rows=rows), self._facts.take(rows)
