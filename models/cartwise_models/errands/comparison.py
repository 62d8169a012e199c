"""How one offer compares with the alternatives that a shopper saw."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import dropwhile
from math import isnan, nan

import numpy as np
from msgspec import Struct, structs

from cartwise_models.errands.picks import PickedOffer
from cartwise_models.events import Offer
from cartwise_models.methods import Query, Ranker, Reason
from cartwise_models.morl.money import Exchange

MAX_ALTERNATIVES = 3
# Five stars from two reviews make no offer the best rated.
FEW_REVIEWS = 10


class Standing(Struct):
    # From 1. Equals share a place.
    place: int
    of: int


class Alternative(PickedOffer):
    label: str
    # Its price less that of the offer compared, in that one's currency.
    price_difference: float | None


class LowestPrice(Struct):
    price: float
    currency: str | None
    time: datetime


class Comparison(Struct):
    reasons: list[Reason] = []
    # Each is absent when there is nothing to compare with.
    overall: Standing | None = None
    price: Standing | None = None
    rating: Standing | None = None
    alternatives: list[Alternative] = []


def compare(
    ranker: Ranker, query: Query, seen: Sequence[Offer], opened: Collection[str], exchange: Exchange
) -> Comparison:
    """Compare the query's one offer with those of `seen` that can still be bought."""
    [own] = query.offers
    rivals = {offer.id: offer for offer in seen if offer.id != own.id and offer.available is not False}
    # Places on different pages say nothing about one another.
    offers = [structs.replace(offer, position=1) for offer in (own, *rivals.values())]
    ranking = ranker.rank(Query(query.task, offers, query.time, query.place, query.picked))
    # The click that opened an offer for this task must not argue for it.
    habit = ranking.rewards[:, ranking.objectives.index("habit")]
    is_opened = np.array([offer.id in opened for offer in offers])
    unopened = habit[~is_opened & ~ranking.dismissed]
    ordinary = np.median(unopened) if len(unopened) else habit[~ranking.dismissed].min(initial=np.inf)
    worth = ranking.scores - (habit - ordinary).clip(min=0) * is_opened
    rows = [row for row in (-worth).argsort(kind="stable").tolist() if row == 0 or not ranking.dismissed[row]]
    if len(rows) == 1:
        return Comparison()

    # By row, best first. Higher is better in each.
    scores = {row: float(worth[row]) for row in rows}
    prices = {row: _price(offers[row], exchange) for row in rows}
    thrift = {row: -price for row, price in prices.items() if not isnan(price)}
    ratings = {row: rating for row in rows if (rating := offers[row].rating) is not None}
    trusted = {row: rating for row, rating in ratings.items() if row == 0 or _is_well_reviewed(offers[row])}

    labels: dict[int, str] = {}
    for label, merits in (("best for you", scores), ("cheapest", thrift), ("best rated", trusted)):
        best = max(merits, key=merits.__getitem__, default=0)
        if best != 0 and merits[best] != merits.get(0):
            labels.setdefault(best, label)
    for row in [row for row in rows if row != 0 and row not in labels][: MAX_ALTERNATIVES - len(labels)]:
        labels[row] = "also good"

    def reasons(row: int) -> list[Reason]:
        return [one for one in ranking.reasons(row) if one.code != "habit" or offers[row].id not in opened]

    def difference(row: int) -> float | None:
        return round(thrift[0] - thrift[row], 3) if 0 in thrift and row in thrift else None

    alternatives = [
        Alternative(offers[row], reasons(row), label, difference(row)) for row, label in labels.items()
    ]
    return Comparison(reasons(0), _standing(scores), _standing(thrift), _standing(ratings), alternatives)


def lowest_price(offer: Offer, sightings: Sequence[tuple[Offer, datetime]]) -> LowestPrice | None:
    """The lowest price seen before the present one, or else the present one. Sightings come newest first."""
    prices = [
        LowestPrice(seen.price, seen.currency, time)
        for seen, time in sightings
        if seen.price is not None and seen.currency == offer.currency and not (seen.auction or offer.auction)
    ]
    earlier = list(dropwhile(lambda seen: seen.price == offer.price, prices))
    return min(earlier or prices, key=lambda seen: seen.price, default=None)


def _price(offer: Offer, exchange: Exchange) -> float:
    """NaN where it cannot be compared: a bid, no price, or no rate."""
    return nan if offer.price is None or offer.auction else offer.price * exchange.factor(offer.currency)


def _is_well_reviewed(offer: Offer) -> bool:
    return offer.reviews is None or offer.reviews >= FEW_REVIEWS


def _standing(merits: Mapping[int, float]) -> Standing | None:
    if 0 not in merits or len(merits) == 1:
        return None
    return Standing(1 + sum(merit > merits[0] for merit in merits.values()), len(merits))
