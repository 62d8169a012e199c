"""The answer of a ranking method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cartwise_models.arrays import Bools, Floats, Ints
from cartwise_models.reasons import Reason


def no_reasons(_: int) -> list[Reason]:
    return []


@dataclass
class Ranking:
    # Shape: (offers, objectives). A row sums to its offer's score.
    rewards: Floats
    # The same, but for the paper's method and its baselines: the features in 0..1, before any weights.
    scaled: Floats
    objectives: tuple[str, ...]
    # Of each objective: 0 is the highest, and equal levels have no order.
    priority: Ints
    dismissed: Bools
    # Those of the offer at an index.
    reasons: Callable[[int], list[Reason]] = no_reasons

    @cached_property
    def scores(self) -> Floats:
        scores: Floats = np.add.reduce(self.rewards, axis=1)
        return scores

    @cached_property
    def order(self) -> Ints:
        """Best first; ties in the order given."""
        return (-self.scores).argsort(kind="stable")
