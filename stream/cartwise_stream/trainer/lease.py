"""Leases share the work among trainers, and let one take over from another that died."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cartwise_models.errors import UnavailableError
from cartwise_stream.store import Store
from cartwise_stream.writes import GuardedWrite, unguarded

LEASE_MS = 4000


@asynccontextmanager
async def lease(store: Store, key: str) -> AsyncIterator[str | None]:
    """Hold `key` for as long as the block runs. Gives the holder's token, or None if another has it."""
    token = secrets.token_hex(8)
    if not await store.redis.run(*unguarded("SET", key, token, "NX", "PX", LEASE_MS)):
        yield None
        return

    async def expire_in(milliseconds: int) -> None:
        write = GuardedWrite(key, token)
        write.add("PEXPIRE", key, milliseconds)
        with suppress(UnavailableError):
            await store.redis.run(*write.command())

    async def renew() -> None:
        while True:
            await asyncio.sleep(LEASE_MS / 4000)
            await expire_in(LEASE_MS)

    renewing = asyncio.create_task(renew())
    try:
        yield token
    finally:
        renewing.cancel()
        await expire_in(0)
