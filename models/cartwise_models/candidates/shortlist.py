"""Choosing which of too many offers to rank, so that every price has a strong offer to stand for it."""

import numpy as np

from cartwise_models.arrays import Floats, Ints


def shortlist(costs: Floats, merit: Floats, rating: Floats, size: int, cheapest: int) -> Ints:
    """The places of about `size` offers, the `cheapest` few among them, in their given order."""
    if len(costs) <= size:
        return np.arange(len(costs))
    by_cost = costs.argsort()
    # Bands of equal count keep the list's middle price, which the scores are measured against.
    bands = size * 3 // 4
    banded = by_cost[: len(by_cost) // bands * bands].reshape(bands, -1)
    leaders = banded[np.arange(bands), merit.take(banded).argmax(axis=1)]
    # An offer of more merit than every cheaper one is what some budget would buy.
    rising = merit.take(by_cost)
    unbeaten = by_cost[rising >= np.maximum.accumulate(rising)][-(size // 8) :]
    few = size // 16
    best = [np.argpartition(-column, few)[:few] for column in (merit, rating)]
    kept = np.zeros(len(costs), dtype=bool)
    kept[np.concatenate([by_cost[: max(few, cheapest)], leaders, unbeaten, *best])] = True
    return kept.nonzero()[0]
