"""A reading of the server's totals, and the figures for the time between two readings."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from msgspec import Struct

from cartwise_backend.admin.samples import Samples, quantile
from cartwise_stream.trend import Span


class Reading(Struct):
    """This is stored. Its parts are open maps, so that releases may add to them and read each other's."""

    time: float
    counts: dict[str, int] = {}
    timings: dict[str, dict[str, int]] = {}
    levels: dict[str, int] = {}

    @classmethod
    def of(cls, samples: Samples, time: float) -> Self:
        api = samples.starting("route", "/v1/")
        errors = api.starting("status", "5").total("http_requests_total")
        counts = {
            "accepted": samples.total("events_accepted_total"),
            "rejected": samples.total("events_rejected_total"),
            "answered": api.total("http_requests_total") - errors,
            "server_errors": errors,
            "fit_failures": samples.total("fit_failures_total"),
            "trials": samples.total("tried_lists_total"),
            "hits": samples.having("method", "cartwise").total("first_place_hits_total"),
            "shop_hits": samples.having("method", "shop-order").total("first_place_hits_total"),
            "picks": samples.total("picks_total"),
            "panel_picks": samples.having("source", "panel").total("picks_total"),
        }
        ranking = Samples(samples.having("route", "/v1/rank") + samples.having("route", "/v1/picks"))
        timings = {
            "rank": ranking.buckets("http_request_duration"),
            "to_model": samples.buckets("click_to_model"),
            "fit": samples.having("layer", "personal").buckets("fit_duration"),
        }
        levels = {
            "lag": samples.total("lag_events"),
            "stale_models": samples.total("stale_models"),
            "shoppers": samples.total("shoppers"),
            "offers": samples.total("offers_shown_total"),
            "memory": samples.total("redis_memory_bytes"),
        }
        return cls(time, counts, timings, levels)


# Counts, shares, seconds, and levels at the end. None is a share or a time of which nothing was measured.
Figures = dict[str, float | None]


def figures_between(first: Reading, last: Reading) -> Figures:
    counts = _growth(first.counts, last.counts)
    figures: Figures = {**counts, **last.levels}
    for name, part, whole in (
        ("precision", "hits", "trials"),
        ("shop_precision", "shop_hits", "trials"),
        ("panel_share", "panel_picks", "picks"),
    ):
        figures[name] = min(counts[part] / counts[whole], 1) if counts[whole] else None
    for name, buckets in last.timings.items():
        grown = _growth(first.timings.get(name, {}), buckets)
        figures[f"{name}_median"], figures[f"{name}_p95"] = quantile(0.5, grown), quantile(0.95, grown)
    return figures


def figures_by_step(span: Span, kept: Sequence[Reading], now: Reading) -> list[Figures | None]:
    """A step runs from its first reading to the next step's. It is None if the server was not running."""
    # Two processes may both have written a step's reading.
    firsts = {int(reading.time // span.step_s): reading for reading in sorted(kept, key=_newest_first)}
    firsts.setdefault(int(now.time // span.step_s), now)
    steps = sorted(firsts)
    pairs = pairwise([*(firsts[step] for step in steps), now])
    figures = {step: figures_between(*pair) for step, pair in zip(steps, pairs, strict=True)}
    return [figures.get(step) for step in span.shown_steps(now.time)]


def _newest_first(reading: Reading) -> float:
    return -reading.time


def _growth(before: dict[str, int], after: dict[str, int]) -> Counter[str]:
    return Counter({name: max(count - before.get(name, 0), 0) for name, count in after.items()})
