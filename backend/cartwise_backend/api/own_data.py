"""A shopper's own data: seeing it, taking it away, erasing it."""

import secrets
import time
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from cartwise_backend.api.call import Call
from cartwise_backend.api.pairing import DeviceView, view_of
from cartwise_backend.api.routes import Routes
from cartwise_models.events import Action, Offer
from cartwise_models.lists import ChoiceList, steps
from cartwise_stream.history import event_text, read_events, read_packed
from cartwise_stream.keys import ShopperKey, shopper_key
from cartwise_stream.records import Erasure

CHOICE_LOG = "application/x-ndjson"
# Views and merged lists make for several events a choice.
EVENTS_READ_PER_CHOICE = 8
EVENTS_WRITTEN_AT_ONCE = 50

routes = Routes()


class Me(Struct):
    shopper: str
    profile: dict[str, str]
    rates: dict[str, float]
    devices: list[DeviceView]


class ChoicesQuery(Struct):
    limit: Annotated[int, Meta(ge=1, le=200)] = 50


class ChosenOffer(Offer, kw_only=True):
    action: Action


class RecentChoice(Struct):
    offers: list[ChosenOffer]
    list: str
    time: datetime
    task: str
    goal: str | None
    shown: int


class RecentChoices(Struct):
    choices: list[RecentChoice]


@routes.add("GET", "/v1/me")
async def me(call: Call) -> Me:
    """The shopper's name, profile, exchange rates and devices."""
    decisions = (await call.known()).shopper.decisions
    devices = await call.services.devices.of(call.shopper())
    return Me(
        call.shopper(), decisions.profile, decisions.rates, [view_of(one, call) for one in devices.values()]
    )


@routes.add("GET", "/v1/choices")
async def choices(call: Call, query: ChoicesQuery) -> RecentChoices:
    """The latest lists on which the shopper acted, newest first."""
    newest = max(query.limit, 50) * EVENTS_READ_PER_CHOICE
    events = await read_events(call.services.store, shopper_key(call.shopper()), newest)
    lists = [step for step in reversed(steps(events)) if isinstance(step, ChoiceList) and step.actions]
    return RecentChoices([_recent(shown) for shown in lists[: query.limit]])


def _recent(shown: ChoiceList) -> RecentChoice:
    offers = [
        ChosenOffer(**msgspec.structs.asdict(offer), action=shown.actions[offer.id])
        for offer in shown.offers
        if offer.id in shown.actions
    ]
    return RecentChoice(offers, shown.id, shown.time, shown.task, shown.goal, len(shown.offers))


@routes.add("GET", "/v1/export", media_type=CHOICE_LOG)
async def export(call: Call) -> web.StreamResponse:
    """The shopper's choice log, in order of arrival."""
    return await _choice_log(call, [shopper_key(call.shopper())])


@routes.add("GET", "/admin/export", "admin", media_type=CHOICE_LOG)
async def export_all(call: Call) -> web.StreamResponse:
    """Every shopper's choice log."""
    return await _choice_log(call, await call.services.store.shoppers())


async def _choice_log(call: Call, shoppers: Iterable[ShopperKey]) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": CHOICE_LOG})
    for shopper in shoppers:
        history = await read_packed(call.services.store, shopper)
        await response.prepare(call.request)
        for start in range(0, len(history), EVENTS_WRITTEN_AT_ONCE):
            lines = map(event_text, history[start : start + EVENTS_WRITTEN_AT_ONCE])
            await response.write(b"\n".join(lines) + b"\n")
    return response


@routes.add("DELETE", "/v1/me")
async def erase(call: Call) -> None:
    """Erase all that is kept about the shopper, and revoke their devices."""
    shopper, log = call.shopper(), call.services.log

    async def append_erasure() -> dict[int, int]:
        return await log.append([Erasure(shopper_key(shopper), time.time(), secrets.token_hex(8))])

    # Erasing comes first, since a revoked device could not try again. The second erasure takes
    # whatever another device sent in between.
    ends = await append_erasure()
    if await call.services.devices.revoke(shopper):
        ends = await append_erasure()
    await call.applied(ends)
