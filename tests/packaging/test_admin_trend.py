import pytest
from hypothesis import given
from hypothesis import strategies as st

from cartwise_backend.admin.figures import Reading, figures_between, figures_by_step
from cartwise_backend.admin.samples import quantile
from cartwise_stream.store import open_store
from cartwise_stream.trend import Span, keep_reading, read_readings
from tests.servers import RedisServer

SPAN = Span(step_s=60, steps=5)


def test_quantiles_interpolate_within_a_bucket_and_stop_at_the_last_bound():
    buckets = {"0.1": 0, "1.0": 8, "10.0": 9, "+Inf": 10}
    assert quantile(0.4, buckets) == pytest.approx(0.55)
    assert quantile(0.95, buckets) == 10
    assert quantile(0.5, {"1.0": 0, "+Inf": 0}) is quantile(0.5, {}) is None


def test_shares_and_times_cover_only_the_time_between_two_readings():
    first = Reading(0, {"trials": 100, "hits": 10, "picks": 3}, {"rank": {"1.0": 50, "2.0": 50, "+Inf": 50}})
    last = Reading(9, {"trials": 104, "hits": 13, "picks": 3}, {"rank": {"1.0": 50, "2.0": 60, "+Inf": 60}})
    figures = figures_between(first, last)
    assert (figures["trials"], figures["precision"], figures["rank_median"]) == (4, 0.75, 1.5)
    assert figures["panel_share"] is None


def test_a_stopped_server_leaves_a_gap_and_a_step_read_twice_counts_once():
    kept = [Reading(time, {"accepted": count}) for time, count in ((61, 0), (62, 1), (121, 5), (250, 7))]
    steps = figures_by_step(SPAN, kept, Reading(270, {"accepted": 10}))
    assert [step and step["accepted"] for step in steps] == [None, 5, 2, None, 3]


@given(
    st.lists(st.tuples(st.integers(0, 299), st.integers(0, 1000)), min_size=2, unique_by=lambda pair: pair[0])
)
def test_the_steps_add_up_to_the_whole(arrivals):
    times, counts = map(sorted, zip(*arrivals, strict=True))
    *kept, now = (Reading(time, {"accepted": count}) for time, count in zip(times, counts, strict=True))
    steps = figures_by_step(SPAN, kept, now)
    assert sum(step["accepted"] for step in steps if step) == counts[-1] - counts[0]


async def test_the_history_keeps_each_steps_first_reading_and_is_capped(tmp_path):
    with RedisServer(tmp_path) as redis:
        async with open_store(redis.url) as store:
            for now in range(0, 600, 20):
                await keep_reading(store, SPAN, now, b"%d" % now)
            assert await read_readings(store, SPAN, 599) == [b"300", b"360", b"420", b"480", b"540"]
            assert await store.redis.run("ZCARD", SPAN.key) == SPAN.steps
