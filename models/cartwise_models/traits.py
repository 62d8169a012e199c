"""The keys that an offer is counted and looked up under."""

import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np

from cartwise_models.arrays import Floats, Ints, Keys, starts_of
from cartwise_models.events import Offer
from cartwise_models.memo import memo, memo_of_many
from cartwise_models.tally import find
from cartwise_models.text import NOTHING, STOP_KEYS, key, written_keys

MAX_OFFER_WORDS = 32
MAX_OFFER_CHARACTERS = 400
_pack_head = struct.Struct("III").pack
_NO_WORDS = struct.pack("I", NOTHING)
_STOP_KEYS = np.array([NOTHING, *sorted(STOP_KEYS)], np.uint32)


class Traits:
    """The keys of some offers: the id, the brand, the shop and the distinct words of each."""

    def __init__(self, heads: bytes, words: bytes, word_counts: Ints) -> None:
        self.size = len(word_counts)
        self.keys: Keys = np.frombuffer(heads + words, np.uint32)
        self.heads = self.keys[: 3 * self.size].reshape(self.size, 3)
        self.offers, self.brands, self.shops = self.heads[:, 0], self.heads[:, 1], self.heads[:, 2]
        # An offer without words has `NOTHING` for one, so that no run is empty.
        self.words = self.keys[3 * self.size :]
        self.word_counts = word_counts
        self.word_starts = starts_of(word_counts)

    @classmethod
    def of(cls, offers: Sequence[Offer]) -> Self:
        heads = [
            _pack_head(key("offer", one.id), brand_key(one.brand), _shop_key(one.shop)) for one in offers
        ]
        words = word_keys(list(map(offer_text, offers)))
        counts = np.fromiter(map(len, words), np.intp, len(words)) >> 2
        return cls(b"".join(heads), b"".join(words), counts)

    def over_words(self, values: Floats | Ints) -> Floats:
        """From a value for each word, the sum for each offer, along the last axis."""
        return np.add.reduceat(values, self.word_starts, axis=-1)


def offer_text(offer: Offer) -> str:
    return (f"{offer.title} {offer.description}" if offer.description else offer.title)[:MAX_OFFER_CHARACTERS]


@memo(limit=10_000)
def brand_key(brand: str | None) -> int:
    return key("brand", brand and brand.lower())


@memo(limit=1000)
def _shop_key(shop: str | None) -> int:
    return key("shop", shop)


@memo_of_many(limit=25_000)
def word_keys(texts: list[str]) -> list[bytes]:
    """For each text, the keys of its first distinct words, less function words, at four bytes each."""
    written, counts = written_keys(texts)
    keys, owners = np.frombuffer(written, np.uint32), np.arange(len(texts)).repeat(counts)
    kept = find(_STOP_KEYS, keys) == 0
    # Sorted by key and then by place, a word that its text repeats comes right after itself.
    places = np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))) & 0xFFFFFFFF
    pairs = (owners << 32 | keys).take(places)
    kept[places[1:][pairs[1:] == pairs[:-1]]] = False
    packed, ends = keys[kept].tobytes(), 4 * np.bincount(owners[kept], minlength=len(texts)).cumsum()
    spans = pairwise([0, *ends.tolist()])
    return [packed[start:end][: 4 * MAX_OFFER_WORDS] or _NO_WORDS for start, end in spans]
