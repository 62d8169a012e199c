"""The operator's catalogue."""

from typing import Annotated

from msgspec import Meta, Struct

from cartwise_backend.api.call import Call
from cartwise_backend.api.compose import OFFERS
from cartwise_backend.api.problems import Problem
from cartwise_backend.api.routes import Routes
from cartwise_models.events.fields import Name
from cartwise_stream.offers.catalogue import CatalogueOffer, Feed

MAX_PARTS = 10_000

routes = Routes()


class FeedPart(Struct):
    # Any name that the client makes up for this upload.
    upload: Name
    number: Annotated[int, Meta(ge=0, lt=MAX_PARTS)]
    offers: Annotated[list[CatalogueOffer], Meta(min_length=1)]


class FinishedUpload(Struct):
    name: Name
    upload: Name
    parts: Annotated[int, Meta(ge=1, le=MAX_PARTS)]


class FeedQuery(Struct):
    name: Name


class CatalogueAnswer(Struct):
    feeds: list[Feed]


@routes.add("GET", "/admin/catalogue", "admin")
async def catalogue(call: Call) -> CatalogueAnswer:
    """The catalogue's feeds, newest first."""
    return CatalogueAnswer(await call.request.app[OFFERS].catalogue.feeds())


@routes.add("POST", "/admin/catalogue/parts", "admin")
async def add_feed_part(call: Call, body: FeedPart) -> None:
    """Upload a part of a feed. Nothing is offered until the upload is finished."""
    await call.services.headroom.require()
    await call.request.app[OFFERS].catalogue.add_part(body.upload, body.number, body.offers)


@routes.add("POST", "/admin/catalogue/feeds", "admin")
async def finish_feed(call: Call, body: FinishedUpload) -> Feed:
    """Make an upload the feed of this name, in place of any earlier one. Answers once it can be searched."""
    stored = call.request.app[OFFERS].catalogue
    feed = await stored.put_in_place(body.name, body.upload, body.parts)
    await stored.shelf()
    return feed


@routes.add("DELETE", "/admin/catalogue/feeds", "admin")
async def remove_feed(call: Call, query: FeedQuery) -> None:
    """Remove a feed."""
    if not await call.request.app[OFFERS].catalogue.remove(query.name):
        raise Problem(404, "`name` is no feed's. GET /admin/catalogue lists them.")
