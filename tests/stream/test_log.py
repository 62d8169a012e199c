"""One suite for both engines. Kafka's is the broker that CARTWISE_TEST_KAFKA names, if it is set."""

import json
import random
import uuid
from contextlib import aclosing, closing

import pytest
from kafka import KafkaAdminClient

from cartwise_models.errors import SetupError
from cartwise_stream import keys
from cartwise_stream.keys import shopper_key
from cartwise_stream.log import KafkaSettings, open_log
from cartwise_stream.records import EventRecord, decode_record
from cartwise_stream.store import open_store
from tests.made_up import browsing
from tests.servers import QUICK_JOIN
from tests.stream.pipeline import Pipeline, derived, empty, folded_at_once


def new_topic(broker):
    options = {name: json.loads(value) for name, value in (option.split("=") for option in QUICK_JOIN)}
    return KafkaSettings(broker, f"cartwise-test-{uuid.uuid4().hex}", options=options)


@pytest.fixture
async def store(plain_redis):
    await empty(plain_redis)
    async with open_store(plain_redis, partitions=3) as opened:
        yield opened


@pytest.fixture(params=["redis-streams", "kafka"])
def engine(request):
    return new_topic(request.getfixturevalue("kafka")) if request.param == "kafka" else None


def records(user, payloads):
    return [EventRecord(shopper_key(user), 0, payload) for payload in payloads]


async def read(reader, count):
    batches = []
    while sum(len(batch.records) for batch in batches) < count:
        batches += await reader.read()
    return batches


def payloads(batches, user):
    found = [decode_record(packed) for batch in batches for packed in batch.records]
    return [one.packed for one in found if one.shopper == shopper_key(user)]


async def test_each_shoppers_records_come_back_whole_and_in_order(store, engine):
    sent = {f"user {n}": [b"%d" % place for place in range(40)] + [bytes(900 << 10)] for n in range(5)}
    async with open_log(store, engine) as log, aclosing(await log.reader()) as reader:
        assert await log.append([]) == {}
        assert await log.ends() == await log.beginnings() == [0, 0, 0]
        ends = {}
        for user, texts in sent.items():
            ends |= await log.append(records(user, texts))
        batches = await read(reader, 205)

        assert {user: payloads(batches, user) for user in sent} == sent
        assert await log.ends() == [ends.get(partition, 0) for partition in range(3)]
        position = [0, 0, 0]
        for batch in batches:
            assert batch.start == position[batch.partition]
            position[batch.partition] = batch.end
        assert position == await log.ends()


async def test_reading_starts_from_the_offset_in_redis_and_goes_back_to_it(store, engine):
    progress = keys.of_partition(store.partition_of(shopper_key("ana"))).progress
    async with open_log(store, engine) as log:
        for text in (b"a", b"b", b"c"):
            await log.append(records("ana", [text]))
        await store.redis.run("HSET", progress, "offset", 1)
        async with aclosing(await log.reader()) as reader:
            assert payloads(await read(reader, 2), "ana") == [b"b", b"c"]
            await store.redis.run("HSET", progress, "offset", 2)
            await reader.rewind()
            assert payloads(await read(reader, 1), "ana") == [b"c"]


async def test_events_sent_shuffled_and_twice_count_as_in_order(store, engine):
    events = browsing("ana", lists=12, seed=1)
    sent = random.Random(1).sample(2 * events, 2 * len(events))
    async with Pipeline.on(store, engine) as pipeline:
        for start in range(0, len(sent), 10):
            await pipeline.apply(*sent[start : start + 10])
    assert await derived(store, "ana") == folded_at_once(events)


async def test_offsets_of_another_log_are_refused_until_the_operator_adopts_it(store, kafka):
    events, topic = browsing("ana", lists=4, seed=2), new_topic(kafka)
    async with Pipeline.on(store) as pipeline:
        await pipeline.apply(*events[:3])
    with pytest.raises(SetupError, match=r"for Redis Streams, and this is Kafka.*--adopt-log"):
        async with open_log(store, topic):
            pass
    async with open_log(store, topic, adopt=True), Pipeline.on(store, topic) as pipeline:
        await pipeline.apply(*events)
    assert await derived(store, "ana") == folded_at_once(events)


async def test_offset_before_the_start_of_the_log_is_an_error_not_a_reset(store):
    async with open_log(store) as log:
        await log.release(await log.append(records("ana", [b"lost"])))
    with pytest.raises(SetupError, match="is applied up to 0, and starts at 1"):
        async with open_log(store):
            pass


async def test_offset_past_the_end_of_the_log_is_an_error_not_a_wait(store):
    async with Pipeline.on(store) as pipeline:
        await store.redis.run("HSET", keys.of_partition(0).progress, "offset", 7)
        with pytest.raises(SetupError, match="is applied up to 7, and ends at 0"):
            await pipeline.consumer.turn()


async def test_redis_that_lost_its_last_writes_catches_up_from_kafka(store, kafka):
    events = browsing("ana", lists=6, seed=3)
    async with Pipeline.on(store, new_topic(kafka)) as pipeline:
        await pipeline.apply(*events[:4])
        backup = {key: await store.redis.run("DUMP", key) for key in await store.redis.run("KEYS", "*")}
        await pipeline.apply(*events[4:])
        await store.redis.run_all(
            [("FLUSHALL",), *(("RESTORE", key, 0, dump) for key, dump in backup.items())]
        )
        while (await pipeline.overview()).total("applied") < len(events):
            await pipeline.consumer.turn()
    assert await derived(store, "ana") == folded_at_once(events)


@pytest.mark.parametrize(
    ("partitions", "configs", "fault"),
    [
        (5, {"flush.messages": "1"}, "has 5 partitions"),
        (3, {"flush.messages": "1", "cleanup.policy": "compact"}, "is compacted"),
        (3, {}, "could lose accepted events"),
    ],
)
async def test_unfit_topic_is_refused_with_its_fault(store, kafka, partitions, configs, fault):
    topic = new_topic(kafka)
    with closing(KafkaAdminClient(bootstrap_servers=kafka)) as admin:
        spec = {"num_partitions": partitions, "replication_factor": 1, "configs": configs}
        admin.create_topics({topic.topic: spec}, wait_for_metadata=True)
    with pytest.raises(SetupError, match=fault):
        async with open_log(store, topic):
            pass
