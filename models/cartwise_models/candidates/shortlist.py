"""Choosing which of too many offers to rank, so that every price has a strong offer to stand for it."""

import numpy as np

from cartwise_models.arrays import Floats, Ints
from cartwise_models.candidates.stock import Facts, trusted_rating


def shortlist(facts: Facts, costs: Floats, appeal: Floats, size: int, cheapest: int) -> Ints:
    """The places of about `size` offers, the `cheapest` few among them, in their given order."""
    if len(facts) <= size:
        return np.arange(len(facts))
    rating = trusted_rating(facts)
    with np.errstate(divide="ignore", invalid="ignore"):
        discount = np.fmin(np.fmax(1 - facts["price"] / facts["list_price"], 0), 0.5)
    merit = rating + np.log1p(np.fmax(facts["reviews"], 0)) / 10 + discount / 2 + 2 * appeal
    by_cost = costs.argsort()
    # Bands of equal count keep the list's middle price, which the scores are measured against.
    bands = size * 3 // 4
    banded = by_cost[: len(by_cost) // bands * bands].reshape(bands, -1)
    leaders = np.take_along_axis(banded, merit[banded].argmax(axis=1)[:, None], axis=1).ravel()
    # An offer of more merit than every cheaper one is what some budget would buy.
    unbeaten = by_cost[merit[by_cost] >= np.maximum.accumulate(merit[by_cost])][-(size // 8) :]
    few = size // 16
    best = [np.argpartition(-column, few)[:few] for column in (merit, rating)]
    return np.unique(np.concatenate([by_cost[: max(few, cheapest)], leaders, unbeaten, *best]))
