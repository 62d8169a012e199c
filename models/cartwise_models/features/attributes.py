"""What the page says of each offer, measured against the rest of its list."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

import numpy as np

from cartwise_models.arrays import Floats, Keys
from cartwise_models.events import Offer
from cartwise_models.features import ATTRIBUTES
from cartwise_models.tally import find
from cartwise_models.text import key
from cartwise_models.traits import Traits

LOWEST_PRICE = 0.01
# A rating counts half when it rests on this many reviews.
DOUBTFUL_REVIEWS = 5
_NUMBERS = attrgetter("price", "rating", "reviews", "list_price", "position")
_RARE = attrgetter("shipping", "auction", "sponsored", "available", "condition", "currency")
_SECOND_HAND = ("used", "refurb", "renewed", "pre-owned", "preowned", "open box", "damaged", "for parts")


class Facts:
    """The offers' fields as arrays of shape (offers,), with NaN for what is unknown."""

    def __init__(self, offers: Sequence[Offer], traits: Traits, task_words: Keys) -> None:
        numbers = np.fromiter(chain.from_iterable(map(_NUMBERS, offers)), float, 5 * len(offers))
        self.price, self.rating, self.reviews, self.list_price, position = numbers.reshape(-1, 5).T
        self.position: Floats = np.where(position > 0, position, np.arange(1.0, len(offers) + 1))
        # Offers mostly agree on these fields, so each combination is worked out once.
        rare = list(map(_RARE, offers))
        kinds = {kind: number for number, kind in enumerate(dict.fromkeys(rare))}
        table = np.array([_read_rare(*kind) for kind in kinds])
        rows = table.take([kinds[kind] for kind in rare] if len(kinds) > 1 else [0] * len(rare), axis=0).T
        self.log_cost: Floats = np.log(np.maximum(self.price + rows[0], LOWEST_PRICE))
        self.flags = rows[1:4]
        self.currencies: Keys = rows[4].astype(np.uint32)
        self.distinct_currencies = set(table[:, 4].tolist())
        ratio = np.maximum(self.list_price, LOWEST_PRICE) / np.maximum(self.price, LOWEST_PRICE)
        # The paper's F2: the original price over the price, which is 1 where none is struck out.
        self.discount: Floats = np.fmax(ratio, 1)
        # In the order of `ATTRIBUTES`. Shape: (features, offers).
        self.attributes = _attributes(self, traits, task_words)


def _read_rare(
    shipping: float | None,
    auction: bool | None,
    sponsored: bool | None,
    available: bool | None,
    condition: str | None,
    currency: str | None,
) -> tuple[float, ...]:
    # A bid is not what the offer will cost.
    on_top = np.nan if auction else shipping or 0
    second_hand = condition is not None and any(word in condition.lower() for word in _SECOND_HAND)
    return on_top, bool(sponsored), second_hand, available is False, key("currency", currency or "unknown")


def _attributes(facts: Facts, traits: Traits, task_words: Keys) -> Floats:
    values = np.empty((len(ATTRIBUTES), traits.size))
    values[0], values[1], values[2] = facts.log_cost, facts.rating, np.log1p(facts.reviews)
    if len(facts.distinct_currencies) > 1:
        for currency in facts.distinct_currencies:
            comparable = facts.currencies == currency
            values[0, comparable] -= _medians(values[:1, comparable])[0]
        values[1:3] -= _medians(values[1:3])
    else:
        values[:3] -= _medians(values[:3])
    values[1] *= np.fmin((facts.reviews + 1) / (facts.reviews + DOUBTFUL_REVIEWS + 2), 1)
    values[3], values[4] = np.log(facts.discount), np.log(facts.position)
    asked = np.minimum(find(task_words, traits.words), 1.0)
    values[5] = traits.over_words(asked) / max(len(task_words) - 1, 1)
    values[6:] = facts.flags
    return values


def _medians(rows: Floats) -> Floats:
    """Of the known values in each row; many times quicker than `np.nanmedian`. Shape: (rows, 1)."""
    known = (rows == rows).sum(axis=1).tolist()
    ordered = np.sort(rows)
    return np.array(
        [[(ordered[row, (n - 1) // 2] + ordered[row, n // 2]) / 2] for row, n in enumerate(known)]
    )
