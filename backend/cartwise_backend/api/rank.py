"""Ranking a list, and telling what was learned."""

import asyncio

from msgspec import Struct

from cartwise_backend.api.call import Call, plausible
from cartwise_backend.api.routes import Routes
from cartwise_models.events.choices import OfferIds, Offers
from cartwise_models.events.fields import Moment, Name, Title
from cartwise_models.methods import Method, Query, Reason
from cartwise_models.preferences import Preference

OFFERS_WITH_REASONS = 3

routes = Routes()


class RankRequest(Struct, rename={"picked": "with"}):
    task: Title
    offers: Offers
    user: Name | None = None
    time: Moment | None = None
    place: Name | None = None
    method: Method = "cartwise"
    picked: OfferIds = []


class RankedOffer(Struct, omit_defaults=True, gc=False):
    id: str
    score: float
    reasons: list[Reason] | None = None


class RankAnswer(Struct):
    offers: list[RankedOffer]
    model: str
    lists: int


class PreferencesQuery(Struct):
    method: Method = "cartwise"


class PreferencesAnswer(Struct):
    preferences: list[Preference]
    model: str
    lists: int


@routes.add("POST", "/v1/rank")
async def rank(call: Call, body: RankRequest) -> RankAnswer:
    """Order the offers for this shopper, best first."""
    query = Query(body.task, body.offers, plausible(body.time), body.place, body.picked)
    # This runs while Redis is being asked.
    asyncio.get_running_loop().call_soon(query.prepare)
    known = await call.known(body.user)
    ranking = known.ranker.rank(
        query, body.method, await call.services.rankers.priorities(known, body.method)
    )
    order, scores = ranking.order.tolist(), ranking.scores.tolist()
    offers = [RankedOffer(body.offers[index].id, scores[index]) for index in order]
    for offer, index in zip(offers, order[:OFFERS_WITH_REASONS], strict=False):
        offer.reasons = ranking.reasons(index)
    return RankAnswer(offers, known.model(body.method), known.ranker.lists)


@routes.add("GET", "/v1/preferences")
async def preferences(call: Call, query: PreferencesQuery) -> PreferencesAnswer:
    """What was learned about this shopper, in priority order."""
    known = await call.known()
    learned = known.ranker.preferences(await call.services.rankers.priorities(known, query.method))
    return PreferencesAnswer(learned, known.model(query.method), known.ranker.lists)
