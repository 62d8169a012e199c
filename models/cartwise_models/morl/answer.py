"""A composition. Its JSON is the answer of POST /v1/compose."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from cartwise_models.candidates.stock import Source
from cartwise_models.errors import InvalidInputError
from cartwise_models.events import Money, Offer
from cartwise_models.methods import Reason


class BundledOffer(Offer, kw_only=True):
    # Declared again without a default, so that it is written even when unknown.
    price: float | None
    task: str
    # Price and known shipping, in the answer's currency.
    cost: float | None
    converted: bool
    pinned: bool
    source: Source
    seen: datetime | None
    reasons: list[Reason]


class Bundle(Struct):
    label: str
    offers: list[BundledOffer]
    total: float | None
    # Whether the total rests on an exchange rate.
    approximate: bool
    unknown_shipping: int
    shops: int
    score: float
    reasons: list[Reason]
    weights: dict[str, float]
    rewards: dict[str, float]


class Unfilled(Struct):
    task: str
    code: Literal["no_offers", "no_good_match", "constraints"]
    text: str


class LeftOut(Struct):
    """Offers that fit a task and could not be used, each counted under its first cause."""

    stale: int = 0
    sold_out: int = 0
    auction: int = 0
    no_price: int = 0
    no_rate: int = 0
    constraints: int = 0


class Composition(Struct):
    bundles: list[Bundle]
    currency: str | None
    # Whether the first bundle is proved the best of all that fit the tasks.
    optimal: bool
    notes: list[str]
    unfilled: list[Unfilled]
    left_out: LeftOut
    next_tasks: list[str]
    model: str
    lists: int


class BudgetError(InvalidInputError):
    def __init__(self, message: str, cheapest: Money) -> None:
        super().__init__(message)
        self.cheapest = cheapest
