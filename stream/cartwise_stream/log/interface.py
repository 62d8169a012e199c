"""The event log: ordered partitions of records, numbered from 0."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from cartwise_models.errors import SetupError
from cartwise_stream.records import Record


class Batch(NamedTuple):
    partition: int
    # The offset that the reader started from, and the one after the last record.
    start: int
    end: int
    records: list[bytes]


class Reader(Protocol):
    """Reads on from the offsets stored in Redis."""

    async def read(self) -> list[Batch]:
        """The next records, at most one batch a partition. Waits a moment if there are none."""

    async def rewind(self) -> None:
        """Go back to the stored offsets, because what was read has not been applied."""

    async def aclose(self) -> None: ...


class Log(Protocol):
    @property
    def identity(self) -> str:
        """Differs between any two logs whose offsets mean different records."""

    async def append(self, records: Sequence[Record]) -> dict[int, int]:
        """Return once the records are durable, with the offset after them in each partition."""

    async def ends(self) -> list[int]:
        """By partition, the offset after the last record that `append` returned for."""

    async def beginnings(self) -> list[int]:
        """By partition, the first offset that the log still holds."""

    async def release(self, offsets: dict[int, int]) -> None:
        """The records before these offsets are applied, so the log may drop them."""

    async def reader(self) -> Reader: ...

    async def aclose(self) -> None: ...


def offset_outside_log(finding: str) -> SetupError:
    return SetupError(
        f"The offsets stored in Redis do not fit the event log: {finding}. Events may be missing, so nothing "
        "was reset. Restore the matching backup, or start once with --adopt-log to read on from the oldest "
        "record that the log holds."
    )
