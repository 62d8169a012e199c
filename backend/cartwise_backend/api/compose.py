"""Composing bundles."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web

from cartwise_backend.api.call import Call, plausible
from cartwise_backend.api.problems import Problem
from cartwise_backend.api.routes import Routes
from cartwise_backend.api.services import SERVICES
from cartwise_models.morl import composer
from cartwise_models.morl.answer import BudgetError, Composition
from cartwise_models.morl.request import ComposeRequest
from cartwise_stream.offers import OfferStore

OFFERS = web.AppKey("offers", OfferStore)
# Composing holds the interpreter, so more at once would only slow every other request.
_TURNS = web.AppKey("composing", asyncio.Semaphore)

routes = Routes()


async def lifetime(app: web.Application) -> AsyncIterator[None]:
    app[OFFERS], app[_TURNS] = OfferStore(app[SERVICES].store), asyncio.Semaphore(2)
    yield


@routes.add("POST", "/v1/compose")
async def compose(call: Call, body: ComposeRequest) -> Composition:
    """The best bundles for this shopper, one offer a task, within the constraints."""
    app, now = call.request.app, plausible(body.time)
    known = await call.known(body.user)
    looks_up = any(task.offers is None for task in body.tasks)
    sources = await app[OFFERS].sources(known) if looks_up else None
    priorities = await call.services.rankers.priorities(known, body.method)
    rates = (known.shopper.decisions.rates, call.services.settings.rates)
    try:
        async with app[_TURNS]:
            return await asyncio.to_thread(
                composer.compose, body, now, known.ranker, priorities=priorities, sources=sources, rates=rates
            )
    except BudgetError as error:
        raise Problem(422, str(error), cheapest=error.cheapest) from None
