"""What the panel shows on a listing."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from cartwise_backend.api.call import Call, plausible
from cartwise_backend.api.routes import Routes
from cartwise_models.errands.picks import Selection, companions, select
from cartwise_models.events import Choice
from cartwise_models.events.choices import Offers
from cartwise_models.events.fields import Moment, Name, Title
from cartwise_models.methods import Query
from cartwise_stream.history import read_packed, unpack_event
from cartwise_stream.keys import shopper_key

routes = Routes()


class PicksRequest(Struct):
    task: Title
    offers: Offers
    count: Annotated[int, Meta(ge=1, le=20)] = 3
    user: Name | None = None
    time: Moment | None = None
    place: Name | None = None


class PicksAnswer(Selection):
    model: str
    lists: int


class ListsRequest(Struct):
    task: Title
    user: Name | None = None


class ListsAnswer(Struct):
    lists: list[str]


@routes.add("POST", "/v1/picks")
async def picks(call: Call, body: PicksRequest) -> PicksAnswer:
    """The best offers of a page, less accessories and what the shopper has opened or ruled out."""
    known, time = await call.known(body.user), plausible(body.time)
    errand = known.shopper.errands.errand_for(body.task, time)
    query = Query(body.task, body.offers, time, body.place, companions(errand, body.task))
    found = select(known.ranker, query, errand, body.count)
    return PicksAnswer(found.picks, found.looked_at, found.left_out, known.ranker.model, known.ranker.lists)


@routes.add("POST", "/v1/lists")
async def lists(call: Call, body: ListsRequest) -> ListsAnswer:
    """The ids of all the lists shown for a search, in any letter case. Removing them forgets the search."""
    history = await read_packed(call.services.store, shopper_key(call.shopper(body.user)))
    return ListsAnswer(await asyncio.to_thread(_lists_for, body.task, history))


def _lists_for(search: str, history: list[bytes]) -> list[str]:
    choices = (event for event in map(unpack_event, history) if isinstance(event, Choice))
    return list({choice.list_id: None for choice in choices if choice.task.casefold() == search.casefold()})
