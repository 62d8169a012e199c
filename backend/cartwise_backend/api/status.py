"""How the server is doing, and its upkeep."""

from aiohttp import web
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from cartwise_backend.api.call import Call
from cartwise_backend.api.routes import Routes
from cartwise_backend.metrics import read_metrics
from cartwise_backend.version import API_VERSION, VERSION
from cartwise_stream import upkeep
from cartwise_stream.progress import read_overview

routes = Routes()


class Health(Struct):
    status: str = "ok"
    version: str = VERSION
    api: int = API_VERSION


class Status(Struct):
    events: int
    lag: int
    stale_models: int
    shoppers: int
    duplicates: int
    set_aside: int
    failed_fits: int


class Rebuilding(Struct):
    shoppers: int


@routes.add("GET", "/healthz", "public")
async def health(call: Call) -> Health:
    """The process is up."""
    return Health()


@routes.add("GET", "/readyz", "public")
async def readiness(call: Call) -> Health:
    """Redis answers, so ranking works."""
    await call.services.store.redis.run("PING")
    return Health()


@routes.add("GET", "/admin/status", "admin")
async def status(call: Call) -> Status:
    """`lag` and `stale_models` are both 0 only when the server has caught up."""
    ends = await call.services.log.ends()
    overview = await read_overview(call.services.store)
    tallies = await call.services.tallies.totals()
    return Status(
        events=overview.total("applied"),
        lag=overview.lag(ends),
        stale_models=overview.stale_models,
        shoppers=overview.shoppers,
        duplicates=overview.total("duplicates"),
        set_aside=overview.total("set_aside"),
        failed_fits=int(sum(count for series, count in tallies.items() if series[0] == "fit_failures")),
    )


@routes.add("GET", "/admin/metrics", "admin", media_type="text/plain")
async def metrics(call: Call) -> web.Response:
    """The whole server's metrics, for Prometheus."""
    text = generate_latest(await read_metrics(call.services))
    return web.Response(body=text, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})


@routes.add("POST", "/admin/rebuild", "admin", status=202)
async def rebuild(call: Call) -> Rebuilding:
    """Make all derived state again from the kept events, while serving."""
    return Rebuilding(await upkeep.rebuild(call.services.store, call.services.log))
