"""Who is calling, and whether they may."""

import hmac
import ipaddress
import math
import time
from collections.abc import Iterable
from functools import lru_cache

from cachetools import LRUCache, TTLCache
from yarl import URL

from cartwise_backend.api.problems import Problem
from cartwise_stream.devices import Device, Devices, digest

# A shopper may make this many seconds' worth of requests at once.
BURST_S = 6
CONTACT_PRECISION_S = 60
MOST_TRACKED = 100_000


class Access:
    def __init__(
        self, admin_token: str, devices: Devices, allowed_hosts: Iterable[str], rate_limit: int
    ) -> None:
        self._admin_digest = digest(admin_token)
        self._devices = devices
        self._hosts = frozenset(host.lower() for host in allowed_hosts) | {"localhost"}
        self._rate_limit = rate_limit
        # By shopper, the time until which their requests so far have used up their allowance.
        self._spent_until: LRUCache[str, float] = LRUCache(MOST_TRACKED)
        self._noted: TTLCache[str, bool] = TTLCache(MOST_TRACKED, CONTACT_PRECISION_S)

    def check_host(self, header: str) -> None:
        """A page that rebinds its own name to this machine still sends that name."""
        name = _host_name(header)
        if name is not None and name not in self._hosts:
            raise Problem(421, f"This server does not answer as {name!r}. Add that name with --allowed-host.")

    async def identify(self, authorization: str) -> Device | None:
        """The shopper's device that the header names, or None for the admin."""
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Problem(401, "Send a token, as `Authorization: Bearer TOKEN`.")
        if hmac.compare_digest(digest(token), self._admin_digest):
            return None
        device = await self._devices.find(token)
        if device is None:
            raise Problem(401, "This token is unknown or was revoked. Pair again, with `cartwise pair`.")
        self._spend(device.shopper)
        if device.id not in self._noted:
            self._noted[device.id] = True
            await self._devices.note_contact(token)
        return device

    def _spend(self, shopper: str) -> None:
        now = time.monotonic()
        spent_until = max(self._spent_until.get(shopper, now), now)
        if (early := spent_until - now - BURST_S) > 0:
            detail = f"A shopper may make {self._rate_limit} requests a second. Wait, and try again."
            raise Problem(429, detail, retry_after=math.ceil(early))
        self._spent_until[shopper] = spent_until + 1 / self._rate_limit


@lru_cache(maxsize=100)
def _host_name(header: str) -> str | None:
    """The name in a Host header, or None for an IP address, which cannot be rebound."""
    try:
        name = URL.build(scheme="http", authority=header).host or ""
    except ValueError:
        return header
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name.lower()
    return None
