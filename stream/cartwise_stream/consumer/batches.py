"""Applying one partition's batch exactly once: its effects, duplicate marks and offset land in one script."""

import asyncio
import logging
from collections import Counter
from typing import NamedTuple

import msgspec
import zstandard
from cachetools import LRUCache

from cartwise_models.errors import InvalidInputError
from cartwise_stream import keys
from cartwise_stream.connection import Command
from cartwise_stream.consumer.fold import Fold
from cartwise_stream.consumer.inbox import Inbox
from cartwise_stream.consumer.update import Update
from cartwise_stream.keys import ShopperKey
from cartwise_stream.log import Batch
from cartwise_stream.records import decode_record
from cartwise_stream.state import State
from cartwise_stream.store import Store
from cartwise_stream.writes import GuardedWrite

CACHE_BYTES = 48 << 20
MOST_UNREADABLE = 20
UNREADABLE_KEPT_S = 7 * 86_400

logger = logging.getLogger(__name__)


class _Held(NamedTuple):
    version: str
    fold: Fold


class BatchApplier:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: LRUCache[ShopperKey, _Held] = LRUCache(CACHE_BYTES, lambda held: held.fold.size)

    async def apply_all(self, batches: list[Batch]) -> dict[int, int]:
        """The new offset of each partition whose batch landed."""
        waiting, applied = iter(batches), {}

        async def work() -> None:
            for batch in waiting:
                if await self.apply(batch):
                    applied[batch.partition] = batch.end

        # One batch is computed while Redis syncs another.
        for failure in await asyncio.gather(work(), work(), return_exceptions=True):
            if failure:
                raise failure
        return applied

    async def apply(self, batch: Batch) -> bool:
        """False if the stored offset is not the batch's start: another consumer was here first."""
        shared = keys.of_partition(batch.partition)
        write = GuardedWrite(shared.progress, batch.start, field="offset")
        counts: Counter[str] = Counter()
        inboxes, unreadable = self._open(batch)
        if unreadable:
            counts["set_aside"] += len(unreadable)
            write.add_many("LPUSH", shared.unreadable, unreadable[-MOST_UNREADABLE:])
            write.add("LTRIM", shared.unreadable, 0, MOST_UNREADABLE - 1)
            write.add("EXPIRE", shared.unreadable, UNREADABLE_KEPT_S)
        for shopper, fold in (await self._prepare(inboxes)).items():
            # If the write fails, Redis keeps the old version, and what is held here is not used again.
            version = await Update(self._store, shopper, write, counts).apply(inboxes[shopper], fold)
            if version and fold.size <= CACHE_BYTES:
                self._held[shopper] = _Held(version, fold)
        for name, count in (+counts).items():
            write.add("HINCRBY", shared.progress, name, count)
        write.add("HSET", shared.progress, "offset", batch.end)
        return bool(await self._store.redis.run(*write.command()))

    def _open(self, batch: Batch) -> tuple[dict[ShopperKey, Inbox], list[bytes]]:
        inboxes: dict[ShopperKey, Inbox] = {}
        unreadable = []
        for packed in batch.records:
            try:
                record = decode_record(packed)
                if self._store.partition_of(record.shopper) != batch.partition:
                    raise InvalidInputError("its shopper belongs to another partition")
                inboxes.setdefault(record.shopper, Inbox(record.accepted)).add(record)
            except (msgspec.DecodeError, zstandard.ZstdError, InvalidInputError, ValueError) as error:
                logger.warning("Set aside a record of partition %d: %s", batch.partition, error)
                unreadable.append(packed)
        return inboxes, unreadable

    async def _prepare(self, inboxes: dict[ShopperKey, Inbox]) -> dict[ShopperKey, Fold]:
        """Sort each inbox by the stored marks, and get each shopper's state."""
        redis, keys_of = self._store.redis, self._store.keys_of
        asked = {shopper: inbox.marks_to_look_up() or [b""] for shopper, inbox in inboxes.items()}
        commands: list[Command] = []
        for shopper, marks in asked.items():
            own = keys_of(shopper)
            commands += (("SMISMEMBER", own.marks, *marks), ("HGET", own.state, "version"))
        replies = await redis.run_all(commands)
        folds = {}
        for shopper, found, version in zip(asked, replies[::2], replies[1::2], strict=True):
            inboxes[shopper].sort(
                {mark for mark, stored in zip(asked[shopper], found, strict=True) if stored}
            )
            held = self._held.pop(shopper, None)
            if version is None:
                folds[shopper] = Fold({})
            elif held and held.version == version.decode() and not inboxes[shopper].rebuilt:
                folds[shopper] = held.fold
        if missing := [shopper for shopper in asked if shopper not in folds]:
            states = await redis.run_all([("HGETALL", keys_of(shopper).state) for shopper in missing])
            for shopper, fields in zip(missing, states, strict=True):
                folds[shopper] = Fold(State.of(fields.items()).parts, distrust=inboxes[shopper].rebuilt)
        return folds
