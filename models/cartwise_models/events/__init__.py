"""The events of a choice log. Their JSON is both the wire format and the stored one."""

import msgspec

from cartwise_models.errors import InvalidInputError, TooLargeError
from cartwise_models.events.choices import Action, Choice, Offer
from cartwise_models.events.decisions import Emphasis, PreferenceChange, Profile, RatesChange, Removal
from cartwise_models.events.errands import ErrandEvent
from cartwise_models.events.fields import Money
from cartwise_models.limits import MAX_EVENT_BYTES

__all__ = [
    "Action",
    "Choice",
    "Decision",
    "Emphasis",
    "ErrandEvent",
    "Event",
    "Money",
    "Offer",
    "PreferenceChange",
    "Profile",
    "RatesChange",
    "Removal",
    "check_size",
    "decode_event",
    "encode_event",
]

Decision = Profile | PreferenceChange | RatesChange | ErrandEvent
Event = Choice | Decision | Removal

_decoder: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
encode_event = msgspec.json.Encoder().encode


def decode_event(text: bytes | msgspec.Raw) -> Event:
    """Validate one event's JSON.

    >>> decode_event(b'{"type": "profile", "id": "p1", "time": "2027-01-02T18:00:00Z"}')
    Traceback (most recent call last):
    cartwise_models.errors.InvalidInputError: Object missing required field `fields`
    """
    check_size(text)
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        # msgspec has one error type, and words a broken upper bound in these ways.
        past_limit = " <= " in str(error) or "out of range" in str(error)
        raise (TooLargeError if past_limit else InvalidInputError)(str(error)) from None


def check_size(text: bytes | msgspec.Raw) -> None:
    if len(text) > MAX_EVENT_BYTES:
        raise TooLargeError(f"An event may take {MAX_EVENT_BYTES >> 10} KiB; send fewer offers in `shown`")
