"""Which of a task's offers may go into a bundle, and why the others may not."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Bools, Floats
from cartwise_models.candidates.stock import FRESH_S, Facts, among, digest, shop_digest
from cartwise_models.errors import InvalidInputError
from cartwise_models.morl.money import UNITS, Exchange
from cartwise_models.morl.request import ComposeRequest, TaskRequest

CAUSES = {
    "stale": "a price too old to trust",
    "sold_out": "sold out",
    "auction": "a bid, not a price",
    "no_price": "no price",
    "no_rate": "a currency with no exchange rate entered",
    "constraints": "outside your limits",
}


class Verdict(NamedTuple):
    # Shapes: (offers,). A cost is the price and known shipping in whole units, or NaN.
    allowed: Bools
    costs: Floats
    # By cause.
    left_out: Counter[str]


def judge(
    request: ComposeRequest, task: TaskRequest, facts: Facts, exchange: Exchange, now: float
) -> Verdict:
    costs = exchange.units(facts, facts["price"] + np.fmax(facts["shipping"], 0))
    no_price = np.isnan(facts["price"])
    unsure = {"auction": facts["auction"], "no_price": no_price, "no_rate": np.isnan(costs) & ~no_price}
    costs[facts["auction"]] = np.nan
    faults = {"sold_out": facts["sold_out"]} | unsure
    if task.pin is not None:
        return Verdict(_pinned(request, task, facts, faults), costs, Counter())

    allowed = np.ones(len(facts), dtype=bool)
    left_out: Counter[str] = Counter()

    def leave_out(cause: str, offers: Bools) -> None:
        if count := int(np.count_nonzero(offers := allowed & offers)):
            left_out[cause] += count
            allowed[offers] = False

    leave_out("stale", facts["seen"] < now - FRESH_S)
    needs_price = request.budget is not None or task.max_price is not None
    for cause, offers in faults.items() if needs_price else ():
        leave_out(cause, offers)
    for offers in _breaches(request, task, facts, exchange):
        leave_out("constraints", offers)
    # With no sum to keep under, a doubtful offer is better than none. Offers that were sent stay.
    for cause, offers in () if needs_price else faults.items():
        if (task.offers is None or cause == "sold_out") and (allowed & ~offers).any():
            leave_out(cause, offers)
    return Verdict(allowed, costs, left_out)


def _breaches(
    request: ComposeRequest, task: TaskRequest, facts: Facts, exchange: Exchange
) -> Iterator[Bools]:
    if task.max_price is not None:
        yield exchange.units(facts, facts["price"]) > round(task.max_price * UNITS)
    if task.min_rating:
        yield ~(facts["rating"] >= task.min_rating)
    if request.shops.include:
        yield ~among(facts["shop"], [shop_digest(shop) for shop in request.shops.include])
    if request.shops.exclude:
        yield among(facts["shop"], [shop_digest(shop) for shop in request.shops.exclude])
    if taken := [*task.exclude, *request.picked, *(other.pin for other in request.tasks if other.pin)]:
        yield among(facts["id"], [digest(name) for name in taken])


def _pinned(request: ComposeRequest, task: TaskRequest, facts: Facts, faults: dict[str, Bools]) -> Bools:
    """A pin overrides every limit but the budget."""
    pinned: Bools = facts["id"] == digest(task.pin)
    if not pinned.any():
        raise InvalidInputError(
            f"`pin` names {task.pin!r}, which is no known offer for {task.task!r}. Unpin it."
        )
    for cause, offers in faults.items() if request.budget else ():
        if (pinned & offers).any():
            raise InvalidInputError(
                f"`pin`: the offer for {task.task!r} cannot count against a budget ({CAUSES[cause]}). "
                "Unpin it, or leave out `budget`."
            )
    return pinned
