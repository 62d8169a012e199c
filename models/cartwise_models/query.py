"""A list of offers to be ranked, and the keys that it is counted and looked up under."""

import struct
from array import array
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Floats, Ints, Keys, starts_of
from cartwise_models.events import Offer
from cartwise_models.memo import memo
from cartwise_models.tally import find
from cartwise_models.text import NOTHING, key, split, word_key, words

MAX_OFFER_WORDS = 32
MAX_OFFER_CHARACTERS = 400
HOURS = ("morning", "noon", "afternoon", "evening")
_HOUR_LEVELS = [3] * 5 + [0] * 6 + [1] * 3 + [2] * 4 + [3] * 6
_pack_head = struct.Struct("III").pack


class Traits:
    """The keys of some offers: the id, the brand, the shop and the distinct words of each."""

    def __init__(self, heads: bytes, words: bytes, word_counts: Ints) -> None:
        self.size = len(word_counts)
        self.keys: Keys = np.frombuffer(heads + words, np.uint32)
        self.heads = self.keys[: 3 * self.size].reshape(self.size, 3)
        self.offers, self.brands, self.shops = self.heads.T
        # An offer without words has `NOTHING` for one, so that no run is empty.
        self.words = self.keys[3 * self.size :]
        self.word_counts = word_counts
        self.word_starts = starts_of(word_counts)
        self._among: tuple[bytes, Ints] = b"", word_counts[:0]

    def among(self, keys: Keys) -> Ints:
        """The place of each trait among sorted `keys`. The last answer is kept for a second asking."""
        if (asked := keys.tobytes()) != self._among[0]:
            self._among = asked, find(keys, self.keys)
        return self._among[1]

    def over_words(self, values: Floats) -> Floats:
        """From a value for each word, the sum for each offer."""
        return np.add.reduceat(values, self.word_starts)


class Setting(Struct, frozen=True, gc=False):
    """The keys of what surrounds a list."""

    # The task, and the task together with the day, the hour and the place. Shape: (4,).
    contexts: Keys
    task_words: Keys
    # The offers already picked for the goal.
    partners: Keys


class Query(Struct, dict=True):
    """Its keys are worked out once, so it must not be changed after it was ranked."""

    task: str
    offers: Sequence[Offer]
    time: datetime
    place: str | None = None
    # The ids of the offers already picked for this goal.
    picked: Sequence[str] = ()

    @cached_property
    def traits(self) -> Traits:
        heads = [
            _pack_head(key("offer", one.id), brand_key(one.brand), _shop_key(one.shop)) for one in self.offers
        ]
        words = [_word_keys(offer_text(offer)) for offer in self.offers]
        counts = np.fromiter(map(len, words), np.intp, len(words)) >> 2
        return Traits(b"".join(heads), b"".join(words), counts)

    @property
    def hour(self) -> str:
        return HOURS[_HOUR_LEVELS[self.time.hour]]

    def setting(self, partners: Keys | None = None) -> Setting:
        task, task_words = task_keys(self.task)
        circumstances = key("day", str(self.time.weekday())), key("hour", self.hour), key("place", self.place)
        if partners is None:
            partners = np.array([key("offer", offer) for offer in dict.fromkeys(self.picked)], np.uint32)
        contexts = [task, *[circumstance and circumstance ^ task for circumstance in circumstances]]
        return Setting(np.array(contexts, np.uint32), task_words, partners)


def offer_text(offer: Offer) -> str:
    return (f"{offer.title} {offer.description}" if offer.description else offer.title)[:MAX_OFFER_CHARACTERS]


@lru_cache(maxsize=1000)
def task_keys(task: str) -> tuple[int, Keys]:
    """The key of a task, the same for "Tents 2 person" and "2 person tent", and the keys of its words."""
    name = " ".join(sorted(set(words(task)))) or task
    keys = sorted({NOTHING, *map(word_key, split(task))})[:MAX_OFFER_WORDS]
    return key("task", name), np.array(keys, np.uint32)


@memo(limit=10_000)
def brand_key(brand: str | None) -> int:
    return key("brand", brand and brand.lower())


@memo(limit=1000)
def _shop_key(shop: str | None) -> int:
    return key("shop", shop)


@memo(limit=10_000)
def _word_keys(text: str) -> bytes:
    keys = dict.fromkeys(map(word_key, split(text)))
    keys.pop(NOTHING, None)
    return array("I", [*keys][:MAX_OFFER_WORDS] or [NOTHING]).tobytes()
