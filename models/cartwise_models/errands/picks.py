"""The offers of a page that are worth a shopper's next look."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from cartwise_models.candidates.fit import fits
from cartwise_models.errands.state import Errand, Sighting
from cartwise_models.events import Offer
from cartwise_models.methods import Query, Ranker, Reason

MAX_LOOKED_AT = 4


class PickedOffer(Struct):
    offer: Offer
    reasons: list[Reason]


class LeftOut(Struct):
    accessories: int
    dismissed: int
    sold_out: int


class Selection(Struct):
    picks: list[PickedOffer]
    # Newest first.
    looked_at: list[Sighting]
    left_out: LeftOut


def companions(errand: Errand | None, search: str) -> list[str]:
    """The offer that each of the errand's other tasks has settled on, or last opened."""
    if errand is None:
        return []
    own = errand.task_for(search)
    held = [task.purchases or task.opened for task in errand.tasks if task is not own]
    return [sightings[-1].offer.id for sightings in held if sightings]


def select(ranker: Ranker, query: Query, errand: Errand | None, count: int) -> Selection:
    """The best `count` offers that are the thing asked for, in stock, and neither opened nor ruled out."""
    offers = query.offers
    ranking = ranker.rank(query)
    opened = {sighting.offer.id for task in (errand.tasks if errand else ()) for sighting in task.opened}
    dismissed = ranking.dismissed
    sold_out = np.array([offer.available is False for offer in offers], dtype=bool) & ~dismissed
    accessories = ~fits(query.task, offers) & ~dismissed & ~sold_out
    out = (dismissed | sold_out | accessories).tolist()

    best: dict[str, int] = {}
    for index in ranking.order.tolist():
        # A shop may show one product twice, as an advertisement and again in its place.
        if len(best) < count and not out[index] and offers[index].id not in opened:
            best.setdefault(offers[index].id, index)
    return Selection(
        [PickedOffer(offers[index], ranking.reasons(index)) for index in best.values()],
        _looked_at(errand, query.task, offers),
        LeftOut(int(accessories.sum()), int(dismissed.sum()), int(sold_out.sum())),
    )


def _looked_at(errand: Errand | None, search: str, offers: Sequence[Offer]) -> list[Sighting]:
    """What was opened for this task on any shop, and for other tasks if it is on this page."""
    if errand is None:
        return []
    own, here = errand.task_for(search), {offer.id: offer for offer in offers}
    found = {
        offer.id: Sighting(here.get(offer.id, offer), sighting.time)
        for task in errand.tasks
        for sighting in task.opened
        if (offer := sighting.offer).id in here or task is own
    }
    return sorted(found.values(), key=lambda sighting: sighting.time)[::-1][:MAX_LOOKED_AT]
