"""The constrained field types that events and requests share, and what every event has."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from cartwise_models.limits import MAX_TITLE_CHARACTERS

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Title = Annotated[str, Meta(min_length=1, max_length=MAX_TITLE_CHARACTERS)]
OfferId = Annotated[str, Meta(min_length=1, max_length=1000)]
Link = Annotated[str, Meta(max_length=4000)]
Amount = Annotated[float, Meta(ge=0, le=1e12)]
Rating = Annotated[float, Meta(ge=0, le=5)]
Currency = Annotated[str, Meta(pattern=r"^[A-Z]{3}$", max_length=3, description="ISO 4217, such as EUR")]
Moment = Annotated[datetime, Meta(tz=True, description="RFC 3339, with the shopper's UTC offset")]


class Money(Struct, frozen=True):
    amount: Amount
    currency: Currency


class BaseEvent(Struct, tag_field="type", omit_defaults=True, kw_only=True, gc=False):
    id: Name
    time: Moment
    # A shopper's token supplies it, so it is optional on the wire and always set in what is kept.
    user: Name | None = None
