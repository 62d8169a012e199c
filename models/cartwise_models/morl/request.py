"""What a shopper asks to have composed. Its JSON is the body of POST /v1/compose."""

from typing import Annotated

from msgspec import Meta, Struct, field

from cartwise_models.events import Money
from cartwise_models.events.choices import OfferIds, Offers
from cartwise_models.events.fields import Amount, Currency, Moment, Name, OfferId, Rating, Title
from cartwise_models.limits import MAX_COMPOSITION_BUNDLES, MAX_COMPOSITION_TASKS
from cartwise_models.methods import Method

ShopNames = Annotated[list[Name], Meta(max_length=500)]


class TaskRequest(Struct):
    task: Title
    # All of these are candidates. Without them, offers are looked up.
    offers: Offers | None = None
    max_price: Amount | None = None
    min_rating: Rating | None = None
    pin: OfferId | None = None
    exclude: OfferIds = []


class ShopFilter(Struct):
    include: ShopNames = []
    exclude: ShopNames = []


class ComposeRequest(Struct, rename={"picked": "with"}):
    tasks: Annotated[list[TaskRequest], Meta(min_length=1, max_length=MAX_COMPOSITION_TASKS)]
    budget: Money | None = None
    currency: Currency | None = None
    shops: ShopFilter = field(default_factory=ShopFilter)
    picked: OfferIds = []
    count: Annotated[int, Meta(ge=1, le=MAX_COMPOSITION_BUNDLES)] = 5
    user: Name | None = None
    time: Moment | None = None
    place: Name | None = None
    method: Method = "cartwise"

    def __post_init__(self) -> None:
        if self.budget and self.currency not in (None, self.budget.currency):
            raise ValueError("`currency` is not the budget's. Leave it out: totals are in the budget's")
        pins = [task.pin for task in self.tasks if task.pin is not None]
        if len(set(pins)) < len(pins):
            raise ValueError("`pin` names one offer for two tasks, and an offer can fill only one")
