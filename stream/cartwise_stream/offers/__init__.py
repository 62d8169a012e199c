"""The offers that bundles draw on: the operator's catalogue, a shopper's own, and those seen alike."""

import asyncio

from cartwise_models.candidates.sources import Sources
from cartwise_stream.offers.catalogue import Catalogue
from cartwise_stream.offers.seen import SeenOffers
from cartwise_stream.offers.shared import SharedOffers
from cartwise_stream.rankers import Known
from cartwise_stream.store import Store


class OfferStore:
    """One service process's indexes, each rebuilt when what Redis holds has changed."""

    def __init__(self, store: Store) -> None:
        self.catalogue = Catalogue(store)
        self.seen = SeenOffers(store)
        self._shared = SharedOffers(store)

    async def sources(self, known: Known) -> Sources:
        shelves = await asyncio.gather(self.seen.of(known), self.catalogue.shelf(), self._shared.shelf())
        return Sources(known.key, *shelves)
