"""Offers that enough shoppers saw alike to be shown to another, who learns nothing of any one of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from cartwise_models.candidates.shelf import Shelf, Sighting
from cartwise_models.candidates.stock import digest
from cartwise_models.events import Choice, Offer

WITNESSES = 3
MOST_OFFERS = 20_000
DAY_S = 86_400
# Passed on where as many witnesses agree on them. Shipping is not: it can tell where a shopper lives.
_DETAILS = ("shop", "image", "brand", "list_price", "rating", "reviews", "condition")


class SharedOffer(Struct, gc=False):
    offer: Offer
    # The start of the day by which enough shoppers had seen it, in seconds since 1970.
    seen: float
    # Named where they are just enough, since for one of them the others are too few.
    witnesses: list[str]


def seen_alike(choices: Iterable[tuple[str, Choice]]) -> list[SharedOffer]:
    """From shoppers and their choices, the offers whose link, title and price enough of them saw."""
    reports: defaultdict[tuple[object, ...], dict[str, tuple[float, Offer]]] = defaultdict(dict)
    for shopper, choice in choices:
        time = choice.time.timestamp()
        for offer in choice.shown:
            if offer.url and offer.price is not None:
                terms = (offer.available is False, bool(offer.auction))
                by_shopper = reports[offer.id, offer.url, offer.title, offer.price, offer.currency, terms]
                if shopper not in by_shopper or by_shopper[shopper][0] <= time:
                    by_shopper[shopper] = (time, offer)
    shared = [_agreed(by_shopper) for by_shopper in reports.values() if len(by_shopper) >= WITNESSES]
    return sorted(shared, key=lambda each: (-each.seen, each.offer.id, each.offer.price))[:MOST_OFFERS]


def _agreed(by_shopper: dict[str, tuple[float, Offer]]) -> SharedOffer:
    times, offers = zip(*by_shopper.values(), strict=True)
    first = offers[0]
    core = Offer(first.id, first.title, first.url, price=first.price, currency=first.currency)
    details = {"available": False if first.available is False else None, "auction": first.auction or None}
    # Any reader may be a witness, so a detail needs one more than the offer, unless all agree on it.
    needed = min(len(offers), WITNESSES + 1)
    for name in _DETAILS:
        [(value, count)] = Counter(getattr(offer, name) for offer in offers).most_common(1)
        details[name] = value if count >= needed else None
    day = sorted(times)[-WITNESSES] // DAY_S * DAY_S
    witnesses = sorted(by_shopper) if len(by_shopper) == WITNESSES else []
    return SharedOffer(structs.replace(core, **details), day, witnesses)


class SharedShelf:
    def __init__(self, offers: Sequence[SharedOffer]) -> None:
        self.shelf = Shelf("shared", (Sighting(each.offer, each.seen) for each in offers))
        self._hidden: defaultdict[str, list[int]] = defaultdict(list)
        for each in offers:
            for witness in each.witnesses:
                self._hidden[witness].append(digest(each.offer.id))

    def hidden_from(self, shopper: str) -> Sequence[int]:
        """The digests of the ids that too few others have seen."""
        return self._hidden.get(shopper, ())
