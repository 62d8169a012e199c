"""One request, with its caller known."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
from aiohttp import web

from cartwise_backend.api.problems import Problem
from cartwise_backend.api.services import Services
from cartwise_models.errors import TooLargeError, UnavailableError
from cartwise_models.events.fields import Name
from cartwise_models.limits import MAX_DAYS_AHEAD
from cartwise_stream.devices import Device
from cartwise_stream.keys import shopper_key
from cartwise_stream.progress import wait_until_applied
from cartwise_stream.rankers import Known

APPLY_PATIENCE_S = 30


@dataclass(slots=True)
class Call:
    request: web.Request
    services: Services
    # None for the admin, and on public routes.
    device: Device | None

    def shopper(self, user: str | None = None) -> str:
        """The shopper this call acts for, given the `user` that its body names."""
        if user is None and (user := self.request.query.get("user")) is not None:
            msgspec.convert({"user": user.encode().decode()}, UserQuery)
        if self.device is None:
            if user is None:
                raise Problem(422, "`user` is missing: the admin token must name the shopper it acts for.")
            return user
        if user not in (None, self.device.shopper):
            raise Problem(403, "`user` names another shopper. A shopper's token acts for that shopper only.")
        return self.device.shopper

    async def known(self, user: str | None = None) -> Known:
        """That shopper's current state and ranker."""
        return await self.services.rankers.get(shopper_key(self.shopper(user)))

    async def applied(self, ends: Mapping[int, int]) -> None:
        """Wait for the consumer to apply what `Log.append` returned these offsets for."""
        try:
            async with asyncio.timeout(APPLY_PATIENCE_S):
                await wait_until_applied(self.services.store, ends)
        except TimeoutError:
            raise UnavailableError("This is stored, but the consumer has not applied it yet") from None


class UserQuery(msgspec.Struct):
    user: Name | None = None


def plausible(moment: datetime | None) -> datetime:
    """A client's `time`, checked against the clock. Without one, now."""
    if moment is None:
        return datetime.now(UTC)
    if not 0 <= moment.timestamp() <= time.time() + MAX_DAYS_AHEAD * 86_400:
        raise TooLargeError(
            f"`time` must lie between 1970 and {MAX_DAYS_AHEAD} days from now. Check the device's clock."
        )
    return moment
