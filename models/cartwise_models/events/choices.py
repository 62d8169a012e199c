"""What a shopper was shown, and what they picked."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cartwise_models.events.fields import Amount, BaseEvent, Currency, Link, Name, OfferId, Rating, Title
from cartwise_models.limits import MAX_LIST_OFFERS

Action = Literal["click", "cart", "purchase", "dismiss"]
Source = Literal["page", "panel"]
Label = Annotated[str, Meta(max_length=300)]
# Data frames write a count that is sometimes missing as 12.0.
Count = Annotated[int, Meta(ge=0, le=10**12)] | Annotated[float, Meta(ge=0, le=1e12)]


class Offer(Struct, omit_defaults=True, gc=False):
    """One product at one shop. A missing value is unknown, never zero."""

    id: OfferId
    title: Title
    url: Link | None = None
    shop: Label | None = None
    image: Link | None = None
    brand: Label | None = None
    description: Annotated[str, Meta(max_length=10_000)] | None = None
    price: Amount | None = None
    list_price: Amount | None = None
    shipping: Amount | None = None
    currency: Currency | None = None
    rating: Rating | None = None
    reviews: Count | None = None
    position: Annotated[int, Meta(ge=1, le=10**6)] | None = None
    sponsored: bool | None = None
    auction: bool | None = None
    available: bool | None = None
    condition: Label | None = None


Offers = Annotated[list[Offer], Meta(max_length=MAX_LIST_OFFERS)]
OfferIds = Annotated[list[OfferId], Meta(max_length=MAX_LIST_OFFERS)]


class Choice(BaseEvent, tag="choice", kw_only=True):
    """A list as it was shown. With nothing `chosen` it is a view."""

    task: Title
    shown: Offers
    chosen: OfferIds = []
    action: Action | None = None
    place: Name | None = None
    goal: Name | None = None
    list: Name | None = None
    source: Source | None = None

    def __post_init__(self) -> None:
        if not self.shown:
            raise ValueError("`shown` is empty: send the offers that were on the page")
        if not self.chosen:
            return
        if self.action is None:
            raise ValueError("`action` is missing: say click, cart, purchase or dismiss")
        if strays := set(self.chosen).difference([offer.id for offer in self.shown]):
            raise ValueError(f"`chosen` names {min(strays)!r}, which is not in `shown`")

    @property
    def list_id(self) -> str:
        return self.list or self.id
