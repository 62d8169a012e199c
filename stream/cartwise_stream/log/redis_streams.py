"""The log on Redis Streams, for one machine. The record at offset n has the entry id 0-(n+1)."""

from collections.abc import Sequence

from cartwise_stream import keys
from cartwise_stream.log.interface import Batch, offset_outside_log
from cartwise_stream.progress import read_offsets
from cartwise_stream.records import Record, encode_record
from cartwise_stream.store import Store

BATCH_RECORDS = 800
WAIT_MS = 2000

# The service stops at a watermark before Redis is full. An erasure must pass even then.
_APPEND = """#!lua flags=allow-oom
local ids = {}
for at = 1, #ARGV, 2 do
  local stream = tonumber(ARGV[at])
  ids[stream] = redis.call('XADD', KEYS[stream], '0-*', 'record', ARGV[at + 1])
end
return ids
"""
_EXTENTS = """#!lua flags=no-writes
local extents = {}
for number, key in ipairs(KEYS) do
  extents[number] = {0, '0-0'}
  if redis.call('EXISTS', key) == 1 then
    local info = redis.call('XINFO', 'STREAM', key)
    for at = 1, #info, 2 do
      if info[at] == 'length' then extents[number][1] = info[at + 1] end
      if info[at] == 'last-generated-id' then extents[number][2] = info[at + 1] end
    end
  end
end
return extents
"""


def _offset_after(entry_id: bytes) -> int:
    return int(entry_id.removeprefix(b"0-"))


class RedisStreamsLog:
    identity = "Redis Streams"

    def __init__(self, store: Store) -> None:
        self._store = store

    async def append(self, records: Sequence[Record]) -> dict[int, int]:
        numbers: dict[int, int] = {}
        arguments: list[int | bytes] = []
        for record in records:
            partition = self._store.partition_of(record.shopper)
            arguments += (numbers.setdefault(partition, len(numbers) + 1), encode_record(record))
        if not numbers:
            return {}
        streams = map(keys.log_stream, numbers)
        ids = await self._store.redis.run("EVAL", _APPEND, len(numbers), *streams, *arguments)
        return dict(zip(numbers, map(_offset_after, ids), strict=True))

    async def ends(self) -> list[int]:
        return [end for _, end in await self._extents()]

    async def beginnings(self) -> list[int]:
        return [end - length for length, end in await self._extents()]

    async def _extents(self) -> list[tuple[int, int]]:
        streams = [keys.log_stream(partition) for partition in range(self._store.partitions)]
        extents = await self._store.redis.run("EVAL", _EXTENTS, len(streams), *streams)
        return [(length, _offset_after(last)) for length, last in extents]

    async def release(self, offsets: dict[int, int]) -> None:
        await self._store.redis.run_all(
            [
                ("XTRIM", keys.log_stream(partition), "MINID", f"0-{end + 1}")
                for partition, end in offsets.items()
            ]
        )

    async def reader(self) -> "RedisStreamsReader":
        return RedisStreamsReader(self._store, self)

    async def aclose(self) -> None:
        """The connection is the store's to close."""


class RedisStreamsReader:
    def __init__(self, store: Store, log: RedisStreamsLog) -> None:
        self._store = store
        self._log = log
        self._partitions = {
            keys.log_stream(partition).encode(): partition for partition in range(store.partitions)
        }
        self._positions: list[int] = []

    async def read(self) -> list[Batch]:
        if not self._positions:
            self._positions = await self._stored_offsets()
        after = [f"0-{position}" for position in self._positions]
        replies = await self._store.redis.run(
            "XREAD", "COUNT", BATCH_RECORDS, "BLOCK", WAIT_MS, b"STREAMS", *self._partitions, *after
        )
        batches = []
        for stream, entries in replies or []:
            partition, end = self._partitions[stream], _offset_after(entries[-1][0])
            records = [fields.get(b"record", b"") for _, fields in entries]
            batches.append(Batch(partition, self._positions[partition], end, records))
            self._positions[partition] = end
        return batches

    async def _stored_offsets(self) -> list[int]:
        offsets = await read_offsets(self._store)
        for partition, (offset, end) in enumerate(zip(offsets, await self._log.ends(), strict=True)):
            if offset > end:
                raise offset_outside_log(
                    f"partition {partition} is applied up to {offset}, and ends at {end}"
                )
        return offsets

    async def rewind(self) -> None:
        self._positions = []

    async def aclose(self) -> None:
        """The connection is the store's to close."""
