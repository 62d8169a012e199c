"""All that one shopper's bundles may draw on."""

from dataclasses import dataclass

import numpy as np

from cartwise_models.arrays import Bools
from cartwise_models.candidates.seen import Seen
from cartwise_models.candidates.shared import SharedShelf
from cartwise_models.candidates.shelf import Shelf
from cartwise_models.candidates.stock import Stock, among, digest


@dataclass(frozen=True)
class Sources:
    shopper: str
    seen: Seen
    catalogue: Shelf
    shared: SharedShelf

    def stocks(self, task: str, pin: str | None = None) -> list[Stock]:
        """The offers for a task, and a pinned one even if it does not fit. An id comes once, as last seen."""
        hidden, taste = self.shared.hidden_from(self.shopper), self.seen.taste
        stocks = [
            self.seen.stock(task),
            self.catalogue.stock(task, taste),
            self.shared.shelf.stock(task, taste, hidden),
        ]
        if pin is not None:
            stocks += [self.seen.named(pin), self.catalogue.named(pin)]
            stocks += [] if digest(pin) in hidden else [self.shared.shelf.named(pin)]
        # Offers that have every word of the task leave no room for those that lack one.
        if any(len(stock.facts) and not stock.ignored for stock in stocks[:3]):
            stocks = [stock for stock in stocks if not stock.ignored]
        return _without_repeats(stocks)


def _without_repeats(stocks: list[Stock]) -> list[Stock]:
    if sum(bool(len(stock.facts)) for stock in stocks) < 2:
        return stocks
    ids, seen = (np.concatenate([stock.facts[name] for stock in stocks]) for name in ("id", "seen"))
    largest = max(stocks, key=lambda stock: len(stock.facts))
    kept = ~among(ids, np.concatenate([stock.facts["id"] for stock in stocks if stock is not largest]))
    newest_first = np.flatnonzero(~kept)[np.argsort(-seen[~kept], kind="stable")]
    kept[newest_first[np.unique(ids[newest_first], return_index=True)[1]]] = True
    ends = np.cumsum([len(stock.facts) for stock in stocks])
    return [_only(stock, part) for stock, part in zip(stocks, np.split(kept, ends[:-1]), strict=True)]


def _only(stock: Stock, kept: Bools) -> Stock:
    if kept.all():
        return stock
    places = np.flatnonzero(kept)
    return stock._replace(
        facts=stock.facts.take(places),
        offer=lambda place: stock.offer(places.item(place)),
        appeal=np.broadcast_to(stock.appeal, kept.shape)[places],
    )
