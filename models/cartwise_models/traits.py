"""The keys that an offer is counted and looked up under."""

import struct
from collections.abc import Sequence
from typing import Self

import numpy as np

from cartwise_models.arrays import Floats, Ints, Keys, starts_of
from cartwise_models.events import Offer
from cartwise_models.memo import memo
from cartwise_models.text import NOTHING, key, word_keys

MAX_OFFER_WORDS = 32
MAX_OFFER_CHARACTERS = 400
_pack_head = struct.Struct("III").pack
_NO_WORDS = struct.pack("I", NOTHING)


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
        words = [_word_keys(offer_text(offer)) for offer in offers]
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


@memo(limit=10_000)
def _word_keys(text: str) -> bytes:
    return word_keys(text)[: 4 * MAX_OFFER_WORDS] or _NO_WORDS
