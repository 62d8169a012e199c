"""Sending a log's events to the server, in requests within its limits."""

from collections.abc import Iterable, Iterator

from cartwise_backend.client import Client, RefusedError
from cartwise_backend.importers.choice_log import Complain
from cartwise_models.events import Event, encode_event
from cartwise_models.limits import MAX_EVENT_BYTES, MAX_REQUEST_BYTES, MAX_REQUEST_EVENTS

Request = list[tuple[int, bytes]]


def send_events(client: Client, events: Iterable[tuple[int, Event]], complain: Complain) -> int:
    """Send events, given with their line numbers. Returns how many the server accepted."""
    accepted = 0
    for request in _requests(events):
        try:
            answer = client.call(
                "POST", "/v1/events", b'{"events":[%b]}' % b",".join(text for _, text in request)
            )
        except RefusedError as refusal:
            if "rejected" not in refusal.problem:
                raise
            answer = refusal.problem
        accepted += answer["accepted"]
        for rejection in answer["rejected"]:
            complain(request[rejection["index"]][0], rejection["reason"])
    return accepted


def _requests(events: Iterable[tuple[int, Event]]) -> Iterator[Request]:
    request: Request = []
    size = 0
    for number, event in events:
        request.append((number, encode_event(event)))
        size += len(request[-1][1])
        if len(request) == MAX_REQUEST_EVENTS or size > MAX_REQUEST_BYTES - 2 * MAX_EVENT_BYTES:
            yield request
            request, size = [], 0
    if request:
        yield request
