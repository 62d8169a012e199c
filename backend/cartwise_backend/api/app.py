"""The service's routes, put together."""

from functools import cache

import orjson
from aiohttp import web

from cartwise_backend.admin import page, trend
from cartwise_backend.api import (
    catalogue,
    compare,
    compose,
    errands,
    events,
    own_data,
    pairing,
    picks,
    rank,
    status,
)
from cartwise_backend.api.call import Call
from cartwise_backend.api.middleware import guard_and_time
from cartwise_backend.api.openapi import describe
from cartwise_backend.api.routes import Routes
from cartwise_backend.api.services import SERVICES, Services
from cartwise_models.limits import MAX_REQUEST_BYTES

routes = Routes()
routes += events.routes
routes += rank.routes
routes += compose.routes
routes += catalogue.routes
routes += picks.routes
routes += errands.routes
routes += compare.routes
routes += own_data.routes
routes += pairing.routes
routes += status.routes
routes += page.routes
routes += trend.routes


@routes.add("GET", "/openapi.json", "public")
async def openapi(call: Call) -> web.Response:
    """This description."""
    return web.Response(body=_description(), content_type="application/json")


@cache
def _description() -> bytes:
    return orjson.dumps(describe(routes))


def make_app(services: Services) -> web.Application:
    app = web.Application(middlewares=[guard_and_time], client_max_size=MAX_REQUEST_BYTES)
    app[SERVICES] = services
    app.cleanup_ctx.append(compose.lifetime)
    app.cleanup_ctx.append(trend.taking_readings)
    for route in routes:
        app.router.add_route(route.method, route.path, route.handler())
    return app
