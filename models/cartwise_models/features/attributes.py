"""What the page says of each offer, measured against the rest of its list."""

import struct
from collections.abc import Sequence
from itertools import chain

import numpy as np

from cartwise_models.arrays import Floats, Keys
from cartwise_models.events import Offer
from cartwise_models.features import ATTRIBUTES
from cartwise_models.memo import memo
from cartwise_models.tally import find
from cartwise_models.text import key
from cartwise_models.traits import Traits

LOWEST_PRICE = 0.01
# A rating counts half when it rests on this many reviews.
DOUBTFUL_REVIEWS = 5
_SECOND_HAND = ("used", "refurb", "renewed", "pre-owned", "preowned", "open box", "damaged", "for parts")
# Shipping, auction, sponsored, available, condition and currency. Offers mostly agree on these.
_Terms = tuple[float | None, bool | None, bool | None, bool | None, str | None, str | None]


class Facts:
    """The offers' fields as arrays of shape (offers,), with NaN for what is unknown."""

    def __init__(self, offers: Sequence[Offer], traits: Traits, task_words: Keys) -> None:
        numbers = [
            (one.price, one.list_price, one.rating, one.reviews, one.position or place)
            for place, one in enumerate(offers, 1)
        ]
        terms = [(o.shipping, o.auction, o.sponsored, o.available, o.condition, o.currency) for o in offers]
        columns = np.fromiter(chain.from_iterable(numbers), float, 5 * len(offers)).reshape(-1, 5).T
        self.price, self.rating, self.position = columns[0], columns[2], columns[4]
        rare = np.frombuffer(b"".join(map(_read_terms, terms))).reshape(-1, 5).T
        self.currencies: Keys = rare[4].astype(np.uint32)
        self.log_cost: Floats = np.log(np.maximum(self.price + rare[0], LOWEST_PRICE))
        # The paper's F2: the original price over the price, which is 1 where none is struck out.
        self.discount: Floats = np.fmax(columns[1] / np.maximum(self.price, LOWEST_PRICE), 1.0)

        # In the order of `ATTRIBUTES`. Shape: (features, offers).
        self.attributes = values = np.empty((len(ATTRIBUTES), len(offers)))
        reviews = columns[3] + 1.0
        values[0], values[1], values[2] = self.log_cost, self.rating, np.log(reviews)
        if len(currencies := set(self.currencies.tolist())) > 1:
            for currency in currencies:
                comparable = self.currencies == currency
                values[0, comparable] -= _medians(values[:1, comparable])[0]
            values[1:3] -= _medians(values[1:3])
        else:
            values[:3] -= _medians(values[:3])
        values[1] *= np.fmin(reviews / (reviews + (DOUBTFUL_REVIEWS + 1.0)), 1.0)
        values[3], values[4] = np.log(self.discount), np.log(self.position)
        asked = traits.over_words(np.sign(find(task_words, traits.words)))
        values[5], values[6:] = asked / max(len(task_words) - 1, 1), rare[1:4]


@memo(limit=1000)
def _read_terms(terms: _Terms) -> bytes:
    """Five floats: what comes on top of the price, the last three attributes, and the currency's key."""
    shipping, auction, sponsored, available, condition, currency = terms
    # A bid is not what the offer will cost.
    on_top = np.nan if auction else shipping or 0
    second_hand = condition is not None and any(word in condition.lower() for word in _SECOND_HAND)
    flags = bool(sponsored), second_hand, available is False
    return struct.pack("5d", on_top, *flags, key("currency", currency or "unknown"))


def _medians(rows: Floats) -> Floats:
    """Of the known values in each row; many times quicker than `np.nanmedian`. Shape: (rows, 1)."""
    ordered, medians = rows.copy(), np.empty((len(rows), 1))
    ordered.sort()
    for number in range(len(rows)):
        # NaN sorts last.
        known = int((row := ordered[number]).searchsorted(np.nan))
        medians[number, 0] = (row.item((known - 1) // 2) + row.item(known // 2)) / 2
    return medians
