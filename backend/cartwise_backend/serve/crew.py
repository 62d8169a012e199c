"""Extra processes that share a backlog with their consumer, so that an import or a rebuild uses more cores.

They last only as long as the backlog, and so cost an idle server nothing. Run as a module, this is one of
them. Its standard input is a socket to the consumer, and it ends when that closes.
"""

import asyncio
import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

from cartwise_backend.serve.lifetime import run_until_stopped
from cartwise_models.errors import CartwiseError
from cartwise_stream.consumer.batches import BatchApplier
from cartwise_stream.log import Batch
from cartwise_stream.records import is_rebuild
from cartwise_stream.store import Store, open_store

MOST_PROCESSES = 4
# With fewer events beside the largest partition's, starting a process takes longer than it saves.
BACKLOG_EVENTS = 300
# A rebuild is one record, and replays a whole history. This is a guess at its events.
HISTORY_EVENTS = 20
LINGER_S = 3
PAUSE_AFTER_FAILURE_S = 60

logger = logging.getLogger(__name__)


class _Hand:
    def __init__(self, redis_url: str) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=theirs.fileno(), process_group=0)
        self._pipe.send(redis_url)

    def apply_all(self, batches: list[Batch]) -> dict[int, int]:
        self._pipe.send(batches)
        applied: dict[int, int] = self._pipe.recv()
        return applied

    def end(self) -> None:
        self._process.kill()
        self._process.wait()


def _events_in(batch: Batch) -> int:
    return sum(HISTORY_EVENTS if is_rebuild(packed) else 1 for packed in batch.records)


class Crew:
    def __init__(self, store: Store, redis_url: str) -> None:
        self._own, self._redis_url = BatchApplier(store), redis_url
        self._size = min(os.cpu_count() or 1, store.partitions, MOST_PROCESSES)
        self._hands: list[_Hand] = []
        self._needed_until = self._paused_until = 0.0

    async def apply_all(self, batches: list[Batch]) -> dict[int, int]:
        """As `BatchApplier.apply_all`. The batches of a process that failed are read again."""
        self._fit_to(batches)
        # A partition stays with one process, which holds its shoppers' checkpoints.
        size = len(self._hands) + 1
        own, *shares = ([each for each in batches if each.partition % size == n] for n in range(size))
        lent = [self._lend(hand, share) for hand, share in zip(self._hands, shares, strict=True) if share]
        applied: dict[int, int] = {}
        for outcome in await asyncio.gather(*lent, self._own.apply_all(own), return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
            applied |= outcome
        return applied

    def _fit_to(self, batches: list[Batch]) -> None:
        now, sizes = time.monotonic(), sorted(map(_events_in, batches))
        if sum(sizes[:-1]) >= BACKLOG_EVENTS:
            self._needed_until = now + LINGER_S
        if not self._paused_until <= now < self._needed_until:
            self.close()
        elif not self._hands:
            try:
                self._hands += (_Hand(self._redis_url) for _ in range(self._size - 1))
            except OSError as error:
                self._pause(f"could not start: {error}")

    async def _lend(self, hand: _Hand, batches: list[Batch]) -> dict[int, int]:
        try:
            return await asyncio.to_thread(hand.apply_all, batches)
        except (EOFError, OSError):
            self._pause("has ended")
            return {}

    def _pause(self, failure: str) -> None:
        logger.warning("A process to share the backlog %s. The consumer goes on alone.", failure)
        self._paused_until = time.monotonic() + PAUSE_AFTER_FAILURE_S

    def close(self) -> None:
        while self._hands:
            self._hands.pop().end()


async def _work(pipe: Connection) -> None:
    # The consumer meets the same outage, and reports it.
    with suppress(EOFError, OSError, CartwiseError):
        async with open_store(pipe.recv()) as store:
            applier = BatchApplier(store)
            while True:
                pipe.send(await applier.apply_all(pipe.recv()))


if __name__ == "__main__":
    run_until_stopped(_work(Connection(sys.stdin.fileno())))
