"""What the panel shows on a product's page."""

import asyncio
from datetime import datetime

from msgspec import Struct, structs

from cartwise_backend.api.call import Call, plausible
from cartwise_backend.api.compose import OFFERS
from cartwise_backend.api.routes import Routes
from cartwise_models.candidates.seen import Seen
from cartwise_models.candidates.stock import FRESH_S
from cartwise_models.errands.comparison import Comparison, LowestPrice, compare, lowest_price
from cartwise_models.errands.picks import companions
from cartwise_models.events import Offer
from cartwise_models.events.fields import Moment, Name, Title
from cartwise_models.methods import Query
from cartwise_models.morl.money import Exchange

routes = Routes()


class CompareRequest(Struct):
    task: Title
    offer: Offer
    user: Name | None = None
    time: Moment | None = None
    place: Name | None = None


class OfferHome(Struct):
    """The task that buying the offer would close."""

    goal: str
    task: str
    bought: bool


class CompareAnswer(Comparison, kw_only=True):
    # The words by which the alternatives were found.
    task: str
    lowest: LowestPrice | None
    errand: OfferHome | None
    model: str
    lists: int


@routes.add("POST", "/v1/compare")
async def compare_offer(call: Call, body: CompareRequest) -> CompareAnswer:
    """How an offer compares with those the shopper saw for its task, and its lowest price seen."""
    known, time, offer = await call.known(body.user), plausible(body.time), body.offer
    seen = await call.request.app[OFFERS].seen.of(known)
    exchange = Exchange(offer.currency, (known.shopper.decisions.rates, call.services.settings.rates))

    def answer() -> CompareAnswer:
        sightings = seen.sightings(offer.id)
        errand, task = known.shopper.errands.home_of(offer.id, body.task, time) or (None, None)
        search = task.search if task else body.task
        query = Query(search, [offer], time, body.place, companions(errand, search))
        bought = task and any(purchase.offer.id == offer.id for purchase in task.purchases)
        opened = {sighting.offer.id for sighting in task.opened} if task else set()
        return CompareAnswer(
            **structs.asdict(
                compare(known.ranker, query, _fresh_offers(seen, search, time), opened, exchange)
            ),
            task=search,
            lowest=lowest_price(offer, sightings),
            errand=OfferHome(errand.goal, task.name, bool(bought)) if errand and task else None,
            model=known.ranker.model,
            lists=known.ranker.lists,
        )

    return await asyncio.to_thread(answer)


def _fresh_offers(seen: Seen, search: str, now: datetime) -> list[Offer]:
    stock = seen.stock(search)
    [places] = (stock.facts["seen"] >= now.timestamp() - FRESH_S).nonzero()
    return [stock.offer(place) for place in places.tolist()]
