"""The log on Kafka, keyed by shopper. kafka-python blocks, so its calls run in threads."""

import asyncio
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, Self

from kafka import KafkaConsumer, KafkaProducer, TopicPartition

from cartwise_models.errors import UnavailableError
from cartwise_stream import keys
from cartwise_stream.log.kafka_reader import KafkaReader
from cartwise_stream.log.kafka_settings import KafkaSettings
from cartwise_stream.log.kafka_topic import named_failures, prepare_topic
from cartwise_stream.records import Record, encode_record
from cartwise_stream.store import Store

# The producer never pushes back, so what waits for the broker is capped here.
MOST_BYTES_IN_FLIGHT = 32 << 20
DELIVERY_TIMEOUT_S = 8


class KafkaLog:
    def __init__(self, store: Store, settings: KafkaSettings, identity: str) -> None:
        self.identity = identity
        self._store = store
        self._settings = settings
        self._threads = ThreadPoolExecutor(16, thread_name_prefix="kafka-append")
        self._bytes_in_flight = 0
        self._producer: Any = None
        self._producer_lock = threading.Lock()

    @classmethod
    async def open(cls, store: Store, settings: KafkaSettings) -> Self:
        return cls(store, settings, await asyncio.to_thread(prepare_topic, settings, store.partitions))

    async def append(self, records: Sequence[Record]) -> dict[int, int]:
        messages = [
            (self._store.partition_of(one.shopper), one.shopper.encode(), encode_record(one))
            for one in records
        ]
        if not messages:
            return {}
        if self._bytes_in_flight > MOST_BYTES_IN_FLIGHT:
            raise UnavailableError(f"Kafka at {self._settings.servers} is not keeping up")
        size = sum(len(value) for *_, value in messages)
        self._bytes_in_flight += size
        try:
            async with asyncio.timeout(2 * DELIVERY_TIMEOUT_S):
                ends = await asyncio.get_running_loop().run_in_executor(self._threads, self._send, messages)
        except TimeoutError:
            raise UnavailableError(f"Kafka at {self._settings.servers} is not answering") from None
        finally:
            self._bytes_in_flight -= size
        # Kept in Redis so that lag counts just what was accepted, and is known while the broker is away.
        await self._store.redis.run(
            "ZADD", keys.ACCEPTED, "GT", *(n for at, end in ends.items() for n in (end, at))
        )
        return ends

    def _send(self, messages: list[tuple[int, bytes, bytes]]) -> dict[int, int]:
        with named_failures(self._settings):
            producer = self._current_producer()
            try:
                topic = self._settings.topic
                sent = [producer.send(topic, value, key, partition=at) for at, key, value in messages]
                acknowledged = [future.get(DELIVERY_TIMEOUT_S) for future in sent]
            except Exception:
                # Dropping it drops its backlog too. The client sends those events again.
                self._drop_producer(producer)
                raise
        return {record.partition: record.offset + 1 for record in acknowledged}

    def _current_producer(self) -> Any:
        with self._producer_lock:
            self._producer = self._producer or self._settings.client(
                KafkaProducer,
                acks="all",
                batch_size=256 << 10,
                max_block_ms=3000,
                request_timeout_ms=5000,
                delivery_timeout_ms=DELIVERY_TIMEOUT_S * 1000,
                allow_auto_create_topics=False,
                metrics_enabled=False,
            )
            return self._producer

    def _drop_producer(self, producer: Any) -> None:
        with self._producer_lock:
            if producer is None or producer is not self._producer:
                return
            self._producer = None
        producer.close(timeout=0)

    async def ends(self) -> list[int]:
        ends = await self._store.redis.run("ZMSCORE", keys.ACCEPTED, *range(self._store.partitions))
        return [int(end or 0) for end in ends]

    async def beginnings(self) -> list[int]:
        return await asyncio.to_thread(self._beginnings)

    def _beginnings(self) -> list[int]:
        partitions = [
            TopicPartition(self._settings.topic, number) for number in range(self._store.partitions)
        ]
        with named_failures(self._settings), closing(self._settings.client(KafkaConsumer)) as consumer:
            offsets = consumer.beginning_offsets(partitions, timeout_ms=10_000)
        return [offsets[partition] for partition in partitions]

    async def release(self, offsets: dict[int, int]) -> None:
        """Kafka drops records by its retention."""

    async def reader(self) -> KafkaReader:
        return await KafkaReader.open(self._store, self._settings)

    async def aclose(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._drop_producer, self._producer)
