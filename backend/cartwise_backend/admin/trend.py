"""Takes a reading of the totals every minute, and answers with the charts' figures."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Literal

import msgspec
from aiohttp import web
from msgspec import Struct

from cartwise_backend.admin.figures import Figures, Reading, figures_between, figures_by_step
from cartwise_backend.admin.samples import Samples, quantile
from cartwise_backend.api.call import Call
from cartwise_backend.api.routes import Routes
from cartwise_backend.api.services import SERVICES, Services
from cartwise_backend.metrics import read_metrics
from cartwise_models.errors import UnavailableError
from cartwise_stream.trend import Span, keep_reading, read_readings

MINUTE_S = 60
SPANS = {"hour": Span(MINUTE_S, 60), "day": Span(20 * MINUTE_S, 72), "month": Span(12 * 60 * MINUTE_S, 60)}

routes = Routes()


class TrendQuery(Struct):
    span: Literal["hour", "day", "month"] = "hour"


class RouteFigures(Struct):
    route: str
    requests: int
    errors: int
    median: float | None
    p95: float | None


class Trend(Struct):
    # In seconds since 1970.
    start: int
    step: int
    steps: list[Figures | None]
    whole: Figures
    routes: list[RouteFigures]
    rejections: dict[str, int]


@routes.add("GET", "/admin/trend", "admin")
async def trend(call: Call, query: TrendQuery) -> Trend:
    """The figures of the admin page's charts. Their form changes with the page: scrape /admin/metrics."""
    span, samples = SPANS[query.span], Samples.of(await read_metrics(call.services))
    now = Reading.of(samples, time.time())
    stored = await read_readings(call.services.store, span, now.time)
    kept = [msgspec.json.decode(reading, type=Reading) for reading in stored]
    rejections = samples.totals_by("events_rejected_total", "reason") | {
        "duplicate": samples.total("events_duplicate_total"),
        "set_aside": samples.total("events_set_aside_total"),
    }
    return Trend(
        start=span.shown_steps(now.time).start * span.step_s,
        step=span.step_s,
        steps=figures_by_step(span, kept, now),
        whole=figures_between(min([*kept, now], key=lambda reading: reading.time), now),
        routes=_route_figures(samples.starting("route", "/v1/")),
        rejections={reason: count for reason, count in rejections.items() if count},
    )


def _route_figures(samples: Samples) -> list[RouteFigures]:
    figures = []
    for route, requests in samples.totals_by("http_requests_total", "route").items():
        own = samples.having("route", route)
        errors = own.starting("status", "5").total("http_requests_total")
        buckets = own.buckets("http_request_duration")
        figures.append(RouteFigures(route, requests, errors, quantile(0.5, buckets), quantile(0.95, buckets)))
    return sorted(figures, key=lambda route: -route.requests)


async def taking_readings(app: web.Application) -> AsyncIterator[None]:
    async def every_minute() -> None:
        while True:
            # A second into the minute, so that a timer that fires early still lands in the new step.
            await asyncio.sleep(MINUTE_S + 1 - time.time() % MINUTE_S)
            await _take_reading(app[SERVICES])

    # The first comes before any request, so that the charts miss none.
    await _take_reading(app[SERVICES])
    task = asyncio.create_task(every_minute())
    yield
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


async def _take_reading(services: Services) -> None:
    # An outage shows as a gap in the charts.
    with suppress(UnavailableError):
        reading = Reading.of(Samples.of(await read_metrics(services)), time.time())
        for span in SPANS.values():
            await keep_reading(services.store, span, reading.time, msgspec.json.encode(reading))
