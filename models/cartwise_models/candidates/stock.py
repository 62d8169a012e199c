"""The offers that one source holds for a task, with their facts as arrays."""

from collections.abc import Callable, Iterable, Sequence
from math import nan
from typing import Literal, NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray
from xxhash import xxh64_intdigest

from cartwise_models.arrays import Bools, Floats, Ints
from cartwise_models.events import Offer

Source = Literal["request", "seen", "catalogue", "shared"]
UNKNOWN = 0
# How long a price is believed.
FRESH_DAYS = 30
FRESH_S = FRESH_DAYS * 86_400
# A rating counts as if this many more reviews had given it an ordinary one.
DOUBT_REVIEWS = 20
ORDINARY_RATING = 3.5

# Names are digests, or UNKNOWN. A number that is unknown is NaN. `seen` is in seconds since 1970.
# `merit` is a guess at what most shoppers would think of an offer, its price aside.
FACTS = np.dtype(
    [(name, np.uint64) for name in ("id", "shop", "brand")]
    + [(name, np.float64) for name in ("price", "list_price", "shipping", "rating", "reviews", "seen")]
    + [("trusted_rating", np.float64), ("merit", np.float64)]
    + [("currency", np.uint32), ("sold_out", bool), ("auction", bool)],
    align=True,
)
_BYTES = np.dtype((np.void, FACTS.itemsize))
Facts = NDArray[np.void]


class Stock(NamedTuple):
    source: Source
    facts: Facts
    # Gives the offer at a place in `facts`.
    offer: Callable[[int], Offer]
    # Words of the task that none of these offers has.
    ignored: tuple[str, ...] = ()
    # Whether the source holds any offer that mentions the thing.
    mentioned: bool = False
    # How much each offer resembles what the shopper picks, from 0 to 1. Shape: (offers,), or ().
    appeal: Floats = np.zeros(())


def off_the_page(offer: Offer) -> Offer:
    """Places on different pages say nothing about each other, so every looked-up offer counts as first."""
    return structs.replace(offer, position=1, sponsored=None)


def digest(name: str | None) -> int:
    return xxh64_intdigest(name.encode(errors="replace")) if name else UNKNOWN


def shop_digest(shop: str | None) -> int:
    return digest(shop and shop.strip().casefold().removeprefix("www."))


def currency_code(currency: str | None) -> int:
    return int.from_bytes((currency or "").encode())


def currency_name(code: int) -> str | None:
    return int(code).to_bytes(3).decode() if code else None


def among(digests: Ints, few: Sequence[int] | Ints) -> Bools:
    """Like `np.isin`, which would sort the many digests too."""
    known = np.sort(np.array(few, dtype=np.uint64))
    # Digests are spread evenly, so their last 16 bits rule nearly all of them out.
    endings = np.zeros(1 << 16, dtype=bool)
    endings[known.astype(np.uint16)] = True
    found = endings.take(digests.astype(np.uint16))
    likely = digests[places := found.nonzero()[0]]
    found[places] = known.take(known.searchsorted(likely), mode="clip") == likely
    return found


def facts_of(offers: Iterable[tuple[Offer, float]]) -> Facts:
    """The facts of offers, each given with the time at which its price was seen."""
    facts = np.fromiter((_row(offer, seen) for offer, seen in offers), FACTS)
    facts["trusted_rating"] = _trusted_rating(facts)
    with np.errstate(divide="ignore", invalid="ignore"):
        discount = np.fmin(np.fmax(1 - facts["price"] / facts["list_price"], 0), 0.5)
    facts["merit"] = facts["trusted_rating"] + np.log1p(np.fmax(facts["reviews"], 0)) / 10 + discount / 2
    return facts


def joined(parts: Sequence[Facts]) -> Facts:
    # As plain bytes, since numpy would copy them a field at a time.
    return np.concatenate([np.zeros(0, _BYTES), *(part.view(_BYTES) for part in parts)]).view(FACTS)


def _row(offer: Offer, seen: float) -> tuple[float, ...]:
    numbers = (offer.price, offer.list_price, offer.shipping, offer.rating, offer.reviews)
    return (
        digest(offer.id),
        shop_digest(offer.shop),
        digest(offer.brand and offer.brand.casefold()),
        *[nan if number is None else number for number in numbers],
        seen,
        nan,
        nan,
        currency_code(offer.currency),
        offer.available is False,
        bool(offer.auction),
    )


def _trusted_rating(facts: Facts) -> Floats:
    """The rating, drawn towards an ordinary one as far as few reviews stand behind it.

    >>> offers = [Offer("a", "A", rating=5, reviews=1), Offer("b", "B", rating=4.5, reviews=900)]
    >>> facts_of((offer, 0) for offer in offers)["trusted_rating"].round(2).tolist()
    [3.57, 4.48]
    """
    reviews = np.where(np.isnan(facts["reviews"]), DOUBT_REVIEWS, facts["reviews"])
    lead = (facts["rating"] - ORDINARY_RATING) * reviews / (reviews + DOUBT_REVIEWS)
    return ORDINARY_RATING + np.where(np.isnan(lead), 0, lead)
