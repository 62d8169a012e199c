"""One way to talk to Redis, whether it is one server or a cluster."""

import asyncio
from collections.abc import Sequence
from typing import Any, Self
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from cartwise_models.errors import SetupError, UnavailableError

Argument = str | bytes | int | float
Command = tuple[Argument, ...]

TIMEOUT_S = 30

_FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "socket_connect_timeout": 5,
    # The client's own timeout makes a task for every write, so each call has one around it instead.
    "socket_timeout": None,
    "max_connections": 10_000,
}


class Connection:
    """Runs commands. Every failure is an `UnavailableError` that names the server, less its password."""

    def __init__(self, client: Redis | RedisCluster, address: str) -> None:
        self._client: Any = client
        self.address = address

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            parts = urlsplit(url)
            address = parts.netloc.rpartition("@")[2] or parts.path
            # One retry replaces a pooled connection that a restart of Redis has closed.
            single = Redis.from_url(url, retry=Retry(NoBackoff(), 1), **_OPTIONS)
        except ValueError as error:
            raise SetupError(f"--redis-url is not usable: {error}") from None
        connection = cls(single, address)
        try:
            # A large data set takes a while to load, which is no fault.
            while (info := await asyncio.wait_for(single.info(), TIMEOUT_S))["loading"]:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        except _FAILURES as error:
            await connection.close()
            raise UnavailableError(
                f"Cannot reach Redis at {address}: {str(error).rstrip('.') or 'no answer'}. "
                "Check --redis-url, and that Redis is running."
            ) from None
        if not info.get("cluster_enabled"):
            return connection
        await connection.close()
        return cls(RedisCluster.from_url(url, **_OPTIONS), address)

    async def close(self) -> None:
        await self._client.aclose()

    async def run(self, *command: Argument) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_S):
                return await self._client.execute_command(*command)
        except _FAILURES as error:
            raise self._unavailable(error) from error

    async def run_all(self, commands: Sequence[Command]) -> list[Any]:
        """Run the commands in one round trip, not atomically."""
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            async with asyncio.timeout(TIMEOUT_S):
                return list(await pipeline.execute())
        except _FAILURES as error:
            raise self._unavailable(error) from error

    async def info(self, section: str) -> list[dict[str, Any]]:
        """A section of INFO, from each server that holds data."""
        if isinstance(self._client, Redis):
            return [await self.run("INFO", section)]
        try:
            async with asyncio.timeout(TIMEOUT_S):
                await self._client.initialize()
                nodes = self._client.get_primaries()
                return [await self._client.info(section, target_nodes=node) for node in nodes]
        except _FAILURES as error:
            raise self._unavailable(error) from error

    def _unavailable(self, error: Exception) -> UnavailableError:
        # A pipeline's error quotes its command, which may hold a shopper's data.
        cause = str(error).rpartition("caused error: ")[2]
        return UnavailableError(f"Redis at {self.address} is not serving: {cause or type(error).__name__}")
