"""What travels on the log. Erasure and rebuilding do too, so they take their turn among the events."""

import msgspec

from cartwise_stream.keys import ShopperKey


class _Record(msgspec.Struct, array_like=True, gc=False):
    shopper: ShopperKey
    # When the service accepted it, in seconds since 1970.
    accepted: float


class EventRecord(_Record, tag="event"):
    packed: bytes


class Erasure(_Record, tag="erase"):
    # Like an event's id, it makes a second delivery harmless.
    id: str


class Rebuild(_Record, tag="rebuild"):
    pass


class Expiry(_Record, tag="expire"):
    # Choices made before this time, in seconds since 1970, are dropped.
    before: float


Record = EventRecord | Erasure | Rebuild | Expiry

encode_record = msgspec.msgpack.Encoder().encode
_decoder: msgspec.msgpack.Decoder[Record] = msgspec.msgpack.Decoder(Record)
decode_record = _decoder.decode
_rebuilds = msgspec.msgpack.Decoder(Rebuild)


def is_rebuild(packed: bytes) -> bool:
    try:
        return bool(_rebuilds.decode(packed))
    except (msgspec.DecodeError, ValueError):
        return False
