"""Taking events in."""

import asyncio
import time
from typing import Any

import msgspec
from msgspec import Raw, Struct

from cartwise_backend.api.call import Call, plausible
from cartwise_backend.api.problems import Problem
from cartwise_backend.api.routes import Routes
from cartwise_models.errors import InvalidInputError, TooLargeError
from cartwise_models.events import Event, Removal, check_size, decode_event, encode_event
from cartwise_models.limits import MAX_REQUEST_EVENTS
from cartwise_stream.history import pack_event
from cartwise_stream.keys import shopper_key
from cartwise_stream.records import EventRecord

# A large request gives way this often, so that no ranking waits for all of it.
EVENTS_A_TURN = 5

routes = Routes()


class EventsRequest(Struct):
    # Left undecoded, so that one bad event does not sink the rest.
    events: Raw


class DescribedEventsRequest(Struct):
    events: list[Event]


class EventsQuery(Struct):
    wait: bool = False


class Rejection(Struct):
    index: int
    reason: str


class EventsAnswer(Struct):
    accepted: int
    rejected: list[Rejection]


# One slot more than the limit. Decoding into a list would first build millions of items from "[1,1,1,…".
_Slots: Any = msgspec.defstruct(
    "Events", [(f"event{slot}", Raw, Raw()) for slot in range(MAX_REQUEST_EVENTS + 1)], array_like=True
)


@routes.add("POST", "/v1/events", status=202, described_as=DescribedEventsRequest)
async def accept(call: Call, body: EventsRequest, query: EventsQuery) -> EventsAnswer:
    """Store events. With `wait`, answer once they are applied."""
    services, now = call.services, time.time()
    records, faults, only_removals = [], {}, True
    for index, text in enumerate(_split(body.events)):
        if index % EVENTS_A_TURN == EVENTS_A_TURN - 1:
            await asyncio.sleep(0)
        try:
            event = decode_event(text)
            records.append(_record(call, event, now))
            only_removals &= isinstance(event, Removal)
        except (InvalidInputError, Problem) as error:
            faults[index] = error
            services.tallies.count("events_rejected", _kind(error))
    rejected = [Rejection(index, str(error)) for index, error in faults.items()]
    if not records:
        _refuse_if_not_merely_malformed(list(faults.values()), rejected)
    if not only_removals:
        await services.headroom.require()
    ends = await services.log.append(records)
    services.tallies.count("events_accepted", amount=len(records))
    if query.wait:
        await call.applied(ends)
    return EventsAnswer(len(records), rejected)


def _split(events: Raw) -> list[Raw]:
    try:
        slots = msgspec.structs.astuple(msgspec.json.decode(events, type=_Slots))
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"{error} - at `$.events`") from None
    if slots[-1]:
        raise TooLargeError(f"`events` may hold {MAX_REQUEST_EVENTS} events. Send them in several requests.")
    return [text for text in slots if text]


def _record(call: Call, event: Event, now: float) -> EventRecord:
    plausible(event.time)
    event.user = call.shopper(event.user)
    # Encoded anew, so that no field we do not know, such as a page's address, is ever kept.
    text = encode_event(event)
    check_size(text)
    return EventRecord(shopper_key(event.user), now, pack_event(text))


def _kind(error: Exception) -> str:
    if isinstance(error, Problem) and error.status == 403:
        return "other_shopper"
    return "past_limit" if isinstance(error, TooLargeError) else "malformed"


def _refuse_if_not_merely_malformed(faults: list[Exception], rejected: list[Rejection]) -> None:
    for fault in faults:
        if status := {"other_shopper": 403, "past_limit": 422}.get(_kind(fault)):
            raise Problem(status, str(fault), accepted=0, rejected=rejected)
