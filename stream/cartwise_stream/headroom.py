"""Watermarks: new events are turned away while there is still room to apply, erase and rank."""

import shutil
import time
from pathlib import Path

from cartwise_models.errors import UnavailableError
from cartwise_stream.log import Log
from cartwise_stream.progress import read_offsets
from cartwise_stream.store import Store

MEMORY_WATERMARK = 0.85
# Beyond this, the disk must hold a second copy of the data, for Redis to rewrite its file.
DISK_RESERVE_BYTES = 128 << 20
MOST_LAG = 100_000
CHECK_EVERY_S = 0.5


class Headroom:
    def __init__(self, store: Store, log: Log, redis_folder: Path | None) -> None:
        self._store = store
        self._log = log
        self._redis_folder = redis_folder
        self._checked = -CHECK_EVERY_S
        self._shortage: str | None = None

    async def require(self) -> None:
        if time.monotonic() - self._checked >= CHECK_EVERY_S:
            self._shortage = await self._find_shortage()
            self._checked = time.monotonic()
        if self._shortage:
            raise UnavailableError(f"New events are not taken for now: {self._shortage}")

    async def _find_shortage(self) -> str | None:
        servers = await self._store.redis.info("memory")
        if any(0 < server["maxmemory"] * MEMORY_WATERMARK < server["used_memory"] for server in servers):
            return (
                f"Redis has used {MEMORY_WATERMARK:.0%} of its maxmemory. Raise it, or set --retention-days"
            )
        if self._redis_folder:
            needed = DISK_RESERVE_BYTES + servers[0]["used_memory"]
            if shutil.disk_usage(self._redis_folder).free < needed:
                return f"the data folder's disk is nearly full. Keep {needed >> 20} MiB free"
        lag = sum(await self._log.ends()) - sum(await read_offsets(self._store))
        return f"{lag:,} events wait for the consumer" if lag > MOST_LAG else None
