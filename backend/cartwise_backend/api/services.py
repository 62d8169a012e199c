"""What handlers work with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from aiohttp import web

from cartwise_backend.api.access import Access
from cartwise_backend.settings import Settings
from cartwise_stream.devices import Devices
from cartwise_stream.headroom import Headroom
from cartwise_stream.log import Log
from cartwise_stream.rankers import Rankers
from cartwise_stream.store import Store
from cartwise_stream.tallies import Tallies


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    log: Log
    access: Access
    devices: Devices
    headroom: Headroom
    rankers: Rankers
    tallies: Tallies

    @classmethod
    def over(
        cls, settings: Settings, store: Store, log: Log, admin_token: str, redis_folder: Path | None
    ) -> Self:
        devices = Devices(store)
        access = Access(admin_token, devices, (settings.host, *settings.allowed_hosts), settings.rate_limit)
        headroom = Headroom(store, log, redis_folder)
        rankers = Rankers(store, settings.known_brands)
        return cls(settings, store, log, access, devices, headroom, rankers, Tallies(store))


SERVICES = web.AppKey("services", Services)
