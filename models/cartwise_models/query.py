"""A list of offers to be ranked, and the same list as arrays."""

from array import array
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Ints, Keys, starts_of
from cartwise_models.events import Offer
from cartwise_models.text import NOTHING, key, split, word_key, words

MAX_OFFER_WORDS = 32
MAX_DESCRIPTION_CHARACTERS = 300


class Query(Struct, gc=False):
    task: str
    offers: Sequence[Offer]
    time: datetime
    place: str | None = None
    # The ids of the offers already picked for this goal.
    picked: Sequence[str] = ()


class Sheet:
    """The keys of a query. An offer's traits are its id, its brand, its shop and its distinct words."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.size = size = len(query.offers)
        self.task, self.task_words = task_keys(query.task)
        heads, tails = zip(
            *[_traits(each.id, each.brand, each.shop, each.title, each.description) for each in query.offers],
            strict=True,
        )
        self.traits: Keys = np.frombuffer(b"".join(heads + tails), np.uint32)
        self.offers, self.brands, self.shops = self.traits[: 3 * size].reshape(size, 3).T
        self.words = self.traits[3 * size :]
        self.word_counts: Ints = np.fromiter(map(len, tails), np.intp, size) >> 2
        self.word_starts = starts_of(self.word_counts)


@lru_cache(maxsize=1000)
def task_keys(task: str) -> tuple[int, Keys]:
    """The key of a task, the same for "Tents 2 person" and "2 person tent", and the keys of its words."""
    name = " ".join(sorted(set(words(task)))) or task
    keys = sorted({NOTHING, *map(word_key, split(task))})
    return key("task", name), np.array(keys, np.uint32)


@lru_cache(maxsize=10_000)
def _traits(
    offer: str, brand: str | None, shop: str | None, title: str, description: str | None
) -> tuple[bytes, bytes]:
    text = f"{title} {description[:MAX_DESCRIPTION_CHARACTERS]}" if description else title
    keys = dict.fromkeys(map(word_key, split(text)))
    keys.pop(NOTHING, None)
    head = key("offer", offer), key("brand", brand and brand.lower()), key("shop", shop)
    return array("I", head).tobytes(), array("I", keys or [NOTHING])[:MAX_OFFER_WORDS].tobytes()
