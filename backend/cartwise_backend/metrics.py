"""The whole server's metrics. They are read from Redis, so every service process reports the same."""

from collections.abc import Iterator, Mapping

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from cartwise_backend.api.services import Services
from cartwise_stream.offers.catalogue import Catalogue
from cartwise_stream.progress import read_overview
from cartwise_stream.tallies import BUCKETS_S, Series

# By tally: the metric's name, its help text and its labels.
_COUNTERS = {
    "requests": ("http_requests", "Requests answered", ("route", "status")),
    "events_accepted": ("events_accepted", "Events answered with 202", ()),
    "events_rejected": ("events_rejected", "Events turned away as invalid", ("reason",)),
    "fit_failures": ("fit_failures", "Fits that failed, leaving the last model to serve", ("layer",)),
    "tried_lists": ("tried_lists", "Lists scored before they were learned from", ()),
    "first_place_hits": ("first_place_hits", "Tried lists whose first offer was picked", ("method",)),
}
_HISTOGRAMS = {
    "request": ("http_request_duration_seconds", "Time to answer", ("route",)),
    "fit": ("fit_duration_seconds", "Time to fit a model", ("layer",)),
    "click_to_model": ("click_to_model_seconds", "Time from accepting a choice to serving its refit", ()),
}
# By field of `Progress`.
_PROGRESS = {
    "applied": ("events_applied", "Events applied, each once"),
    "duplicates": ("events_duplicate", "Events that had been applied before"),
    "set_aside": ("events_set_aside", "Records that could not be read or learned from"),
    "offers_shown": ("offers_shown", "Offers on the lists applied"),
}


class Metrics(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families


async def read_metrics(services: Services) -> Metrics:
    ends = await services.log.ends()
    overview = await read_overview(services.store)
    memory = await services.store.redis.info("memory")
    feeds = await Catalogue(services.store).feeds()
    picks = CounterMetricFamily(
        "cartwise_picks", "Offers picked, on the page or in the panel", labels=["source"]
    )
    for source in ("page", "panel"):
        picks.add_metric([source], overview.total(f"{source}_picks"))
    gauges = [
        ("lag_events", "Events accepted and not yet applied", overview.lag(ends)),
        (
            "stale_models",
            "Shoppers with unfitted news, plus one if a population fit is due",
            overview.stale_models,
        ),
        ("shoppers", "Shoppers with events", overview.shoppers),
        ("catalogue_offers", "Offers in the operator's catalogue", sum(feed.offers for feed in feeds)),
        ("redis_memory_bytes", "Memory that Redis uses", sum(server["used_memory"] for server in memory)),
        (
            "redis_memory_limit_bytes",
            "Redis's maxmemory; 0 is none",
            sum(server["maxmemory"] for server in memory),
        ),
    ]
    return Metrics(
        [
            *_tallied(await services.tallies.totals()),
            *(
                CounterMetricFamily(f"cartwise_{name}", text, overview.total(count))
                for count, (name, text) in _PROGRESS.items()
            ),
            picks,
            *(GaugeMetricFamily(f"cartwise_{name}", text, value) for name, text, value in gauges),
        ]
    )


def _tallied(totals: Mapping[Series, float]) -> Iterator[Metric]:
    for tally, (name, text, labels) in _COUNTERS.items():
        counter = CounterMetricFamily(f"cartwise_{name}", text, labels=labels)
        for series in sorted(series for series in totals if series[0] == tally) if labels else [(tally,)]:
            counter.add_metric(series[1:], totals.get(series, 0))
        yield counter
    for tally, (name, text, labels) in _HISTOGRAMS.items():
        histogram = HistogramMetricFamily(f"cartwise_{name}", text, labels=labels)
        for series in sorted({series[:-1] for series in totals if series[0] == tally}):
            buckets, count = [], 0.0
            for bound in BUCKETS_S:
                count += totals.get((*series, str(bound)), 0)
                buckets.append((floatToGoString(bound), count))  # type: ignore[no-untyped-call]
            histogram.add_metric(series[1:], buckets, totals.get((*series, "sum"), 0))
        yield histogram
