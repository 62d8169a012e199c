"""What a shopper decides outright. These are events too, so that export and rebuild lose nothing."""

from typing import Annotated, Literal

from msgspec import Meta

from cartwise_models.events.fields import BaseEvent, Currency, Name

Emphasis = Literal["learned", "raised", "lowered", "off"]
Names = Annotated[list[Name], Meta(max_length=500)]
ProfileFields = Annotated[dict[Name, Annotated[str, Meta(max_length=2000)]], Meta(max_length=100)]
ExchangeRates = Annotated[dict[Currency, Annotated[float, Meta(ge=1e-9, le=1e9)]], Meta(max_length=200)]


class Profile(BaseEvent, tag="profile", kw_only=True):
    """Replaces the shopper's profile."""

    fields: ProfileFields


class PreferenceChange(BaseEvent, tag="preference", kw_only=True):
    """Raises, lowers or switches off one objective, or returns it to what was learned."""

    objective: Name
    emphasis: Emphasis


class RatesChange(BaseEvent, tag="rates", kw_only=True):
    """Replaces the shopper's exchange rates: amounts of equal worth, as in {"EUR": 1, "USD": 1.08}."""

    rates: ExchangeRates


class Removal(BaseEvent, tag="removal", kw_only=True):
    """Takes back single choice events or whole lists, whether they arrive before it or after."""

    events: Names = []
    lists: Names = []
