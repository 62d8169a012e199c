"""Reading Kafka in a consumer group. The group shares out the partitions; Redis holds the offsets."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self, TypeVar

from kafka import ConsumerRebalanceListener, KafkaConsumer, OffsetAndMetadata, TopicPartition, errors

from cartwise_stream.log.interface import Batch, offset_outside_log
from cartwise_stream.log.kafka_settings import KafkaSettings
from cartwise_stream.log.kafka_topic import named_failures
from cartwise_stream.progress import read_offsets
from cartwise_stream.store import Store

BATCH_RECORDS = 4000
WAIT_MS = 500
# After a failover Redis may have lost its last writes, which no new record would bring to light.
CHECK_OFFSETS_EVERY_S = 3

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class _HoldNewPartitions(ConsumerRebalanceListener):  # type: ignore[misc]
    """Pauses each partition as it is assigned, since a listener must not wait on Redis for the offset."""

    def __init__(self, consumer: Any, partitions: int) -> None:
        self._consumer = consumer
        self._partitions = partitions

    def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        """Nothing is owed: a batch still being applied is fenced by its offset."""

    def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        logger.info("Reading %d of %d partitions.", len(assigned), self._partitions)
        for partition in assigned:
            self._consumer.pause(partition)
            self._consumer.seek(partition, 0)


class KafkaReader:
    def __init__(self, store: Store, settings: KafkaSettings) -> None:
        self._store = store
        self._settings = settings
        # A KafkaConsumer is not thread-safe.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="kafka-read")
        self._consumer: Any = None
        self._positions: dict[TopicPartition, int] = {}
        self._next_check = 0.0

    @classmethod
    async def open(cls, store: Store, settings: KafkaSettings) -> Self:
        reader = cls(store, settings)
        await reader._in_thread(reader._subscribe)
        return reader

    async def read(self) -> list[Batch]:
        if await self._in_thread(self._consumer.paused) or time.monotonic() > self._next_check:
            offsets = await read_offsets(self._store)
            await self._in_thread(lambda: self._resume(offsets))
            self._next_check = time.monotonic() + CHECK_OFFSETS_EVERY_S
        return await self._in_thread(self._poll)

    async def rewind(self) -> None:
        await self._in_thread(lambda: self._consumer.pause(*self._consumer.assignment()))

    async def aclose(self) -> None:
        await self._in_thread(lambda: self._consumer.close(autocommit=False, timeout_ms=2000))
        self._thread.shutdown()

    async def _in_thread(self, call: Callable[[], Result]) -> Result:
        with named_failures(self._settings):
            return await asyncio.get_running_loop().run_in_executor(self._thread, call)

    def _subscribe(self) -> None:
        self._consumer = self._settings.client(
            KafkaConsumer,
            group_id=f"{self._settings.topic}-consumers",
            enable_auto_commit=False,
            auto_offset_reset="none",
            allow_auto_create_topics=False,
            max_poll_records=BATCH_RECORDS,
            # How long a killed consumer's partitions wait. Brokers allow no less by default.
            session_timeout_ms=6000,
            heartbeat_interval_ms=1000,
            reconnect_backoff_max_ms=2000,
            metrics_enabled=False,
        )
        listener = _HoldNewPartitions(self._consumer, self._store.partitions)
        self._consumer.subscribe([self._settings.topic], listener=listener)

    def _resume(self, offsets: list[int]) -> None:
        assigned, paused = self._consumer.assignment(), self._consumer.paused()
        for partition in paused | {
            at for at in assigned if offsets[at.partition] < self._positions.get(at, 0)
        }:
            # A rebalance on the client's own thread may take the partition away meanwhile.
            with suppress(ValueError, KeyError):
                self._positions[partition] = offsets[partition.partition]
                self._consumer.seek(partition, self._positions[partition])
                self._consumer.resume(partition)

    def _poll(self) -> list[Batch]:
        try:
            polled = self._consumer.poll(timeout_ms=WAIT_MS)
        except errors.OffsetOutOfRangeError as error:
            raise offset_outside_log(f"Kafka answered {error}") from None
        batches = []
        for partition, messages in polled.items():
            start, end = self._positions[partition], messages[-1].offset + 1
            batches.append(
                Batch(partition.partition, start, end, [message.value or b"" for message in messages])
            )
            self._positions[partition] = end
        if polled:
            # Only for Kafka's own tools to show lag by. It is never read back.
            self._consumer.commit_async({at: OffsetAndMetadata(self._positions[at], "", -1) for at in polled})
        return batches
