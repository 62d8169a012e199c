"""The storage suite. It runs on the installed Redis, the bundled Valkey and a three-node cluster."""

import random
import time
from contextlib import aclosing
from datetime import datetime

from cartwise_models.counters import SNAPSHOT_WINDOW
from cartwise_stream import keys, upkeep
from cartwise_stream.consumer.batches import BatchApplier
from cartwise_stream.history import read_events
from cartwise_stream.keys import shopper_key
from cartwise_stream.records import Erasure, EventRecord
from tests.made_up import at, browsing, choice, decision
from tests.stream.pipeline import derived, folded_at_once, record

ANA = shopper_key("ana")


async def kept_ids(store):
    return [event.id for event in await read_events(store, ANA)]


async def test_log_sent_shuffled_and_duplicated_from_two_devices_counts_as_in_order(store, pipeline):
    rng = random.Random(7)
    histories = {user: browsing(user, lists=15, seed=seed) for seed, user in enumerate(("ana", "ben", "cy"))}
    events = [event for history in histories.values() for event in history]
    sent = rng.sample(events, len(events)) + rng.sample(events, len(events) // 2)
    rng.shuffle(sent)
    for start in range(0, len(sent), 9):
        await pipeline.apply(*sent[start : start + 9])

    for user, history in histories.items():
        assert await derived(store, user) == folded_at_once(history)
    overview = await pipeline.overview()
    assert (overview.total("applied"), overview.total("duplicates")) == (len(events), len(events) // 2)


async def test_only_the_latest_snapshots_are_kept(store, pipeline):
    events = [choice("ana", number, number, pick=number % 4) for number in range(SNAPSHOT_WINDOW + 30)]
    for batch in (events[:10], events[10:-15], events[-15:]):
        await pipeline.apply(*batch)
    parts, snapshots = await derived(store, "ana")
    assert (parts, snapshots) == folded_at_once(events)
    assert len(snapshots) == SNAPSHOT_WINDOW


async def test_stalled_consumer_that_wakes_changes_nothing(store, pipeline):
    events = [choice("ana", number, number) for number in range(4)]
    await pipeline.log.append([record(event) for event in events[:2]])
    async with aclosing(await pipeline.log.reader()) as stalled:
        [held] = await stalled.read()
    await pipeline.apply(*events[2:])
    before = await pipeline.overview()

    assert not await BatchApplier(store).apply(held)
    assert await pipeline.overview() == before
    assert await derived(store, "ana") == folded_at_once(events)


async def test_unreadable_record_is_set_aside_and_blocks_nothing(store, pipeline):
    await store.redis.run("XADD", keys.log_stream(store.partition_of(ANA)), "0-*", "record", b"\xc1 not ours")
    await pipeline.apply(EventRecord(ANA, 0, b"not zstd"), choice("ana", "good"))
    assert await kept_ids(store) == ["good"]
    assert (await pipeline.overview()).total("set_aside") == 2


async def test_removed_choices_leave_the_history_whether_they_come_before_or_after(store, pipeline):
    staying = [choice("ana", "a", 0), choice("ana", "b", 1, list="shared")]
    gone = [choice("ana", "c", 2, pick=1, list="shared"), choice("ana", "d", 3, list="gift")]
    late = [choice("ana", "e", 5, list="gift"), choice("ana", "f", 6)]
    await pipeline.apply(*staying, *gone)
    await pipeline.apply(decision("removal", "ana", "r", 4, events=["c", "f"], lists=["gift"]))
    for event in late + gone:
        await pipeline.apply(event)

    assert await kept_ids(store) == ["a", "b", "r"]
    assert await derived(store, "ana") == folded_at_once(staying)


async def test_neither_a_retry_nor_a_replay_undoes_erasure(store, pipeline):
    events, erasure = browsing("ana", lists=5, seed=3), Erasure(ANA, time.time(), "once")
    await pipeline.apply(*events[:-1])
    await pipeline.train()
    await pipeline.apply(events[-1], erasure)
    await pipeline.apply(*events)
    own = store.keys_of(ANA)
    assert await store.redis.run("EXISTS", own.history, own.state, own.snapshots) == 0
    assert await store.shoppers() == []

    await pipeline.apply(fresh := choice("ana", "fresh start"))
    await pipeline.apply(*events, erasure)
    assert await derived(store, "ana") == folded_at_once([fresh])


async def test_rebuild_mends_damaged_state(store, pipeline):
    events = browsing("ana", lists=10, seed=4)
    await pipeline.apply(*events)
    await store.redis.run("HSET", store.keys_of(ANA).state, "extent", "damaged", "stray", "part")
    await store.redis.run("HSET", store.keys_of(ANA).snapshots, 99, "stray")
    assert await upkeep.rebuild(store, pipeline.log) == 1
    await pipeline.apply()
    assert await derived(store, "ana") == folded_at_once(events)


async def test_retention_drops_old_choices_and_keeps_decisions(store, pipeline):
    days = (time.time() - datetime.fromisoformat(at(0)).timestamp()) // 86_400
    profile, recent = decision("profile", "ana", "p", -9000, fields={}), choice("ana", "recent", 9000)
    await pipeline.apply(profile, choice("ana", "old", -8000), recent, choice("ben", "recent", 9000))
    for _ in range(2):
        await upkeep.expire_choices(store, pipeline.log, days)
        await pipeline.apply()
    assert await kept_ids(store) == ["p", "recent"]
    assert (await pipeline.overview()).total("purges") == 1


async def test_applied_records_leave_the_stream(store, pipeline):
    await pipeline.apply(*browsing("ana", lists=3, seed=5))
    assert await pipeline.log.beginnings() == await pipeline.log.ends() != [0] * store.partitions
