"""Upper bounds on what the remaining tasks can add to a bundle."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats
from cartwise_models.morl.mdp import Mdp

MAX_FRONTIER_POINTS = 1024
# The share of an offer's shortfall that is moved into its patterns. The rest keeps the frontiers telling.
MOVED_SHARE = 0.9


class Frontier(NamedTuple):
    """The most worth that each sum of money can buy. Both arrays rise."""

    costs: Floats
    worths: Floats

    @classmethod
    def of(cls, costs: Floats, worths: Floats) -> "Frontier":
        """From points in order of cost."""
        best = np.maximum.accumulate(worths)
        rises = np.empty(len(best), dtype=bool)
        rises[0], rises[1:] = True, best[1:] > best[:-1]
        costs, best = costs[rises], best[rises]
        if len(costs) <= MAX_FRONTIER_POINTS:
            return cls(costs, best)
        # A run of points becomes one, with its lowest cost and its highest worth: still an upper bound.
        edges = np.linspace(0, len(costs), MAX_FRONTIER_POINTS + 1).astype(np.intp)
        return cls(costs[edges[:-1]], best[edges[1:] - 1])

    def plus(self, other: "Frontier") -> "Frontier":
        if len(other.costs) == 1:
            return Frontier(self.costs + other.costs, self.worths + other.worths)
        costs = (self.costs[:, None] + other.costs).ravel()
        order = costs.argsort()
        return Frontier.of(costs[order], (self.worths[:, None] + other.worths).take(order))

    def within(self, money: Floats) -> Floats:
        worths: Floats = np.concatenate(([-np.inf], self.worths))[self.costs.searchsorted(money, "right")]
        return worths


def frontiers(mdp: Mdp, worths: Sequence[Floats], tasks: range) -> list[Frontier]:
    """For each of these tasks, the frontier of it and those after it. Last comes that of no task."""
    rest = [Frontier(np.zeros(1), np.zeros(1))]
    for task in reversed(tasks):
        order, costs = mdp.by_cost[task]
        rest.insert(0, Frontier.of(costs, worths[task][order]).plus(rest[0]))
    return rest


def sharpened(mdp: Mdp, weights: Floats, pattern_weight: float) -> Mdp:
    """A process with one objective, in which every bundle is worth the same but the bounds are tighter.

    A bound that credits an offer with its best pattern forgets that the partner may be a poor offer. So
    most of each offer's shortfall from its task's best is moved out of its reward and into its patterns.
    """
    worths = [rewards @ weights for rewards in mdp.rewards]
    patterns = {pair: pattern_weight * pattern for pair, pattern in mdp.patterns.items()}
    hopes, price = [worth.copy() for worth in worths], _price_of_money(mdp, worths)
    for task in reversed(mdp.tasks):
        if partners := [earlier for earlier, later in patterns if later == task]:
            net = hopes[task] - price * mdp.costs[task]
            moved = MOVED_SHARE * (net.max() - net)
            worths[task] += moved
            for earlier in partners:
                patterns[earlier, task] -= moved / len(partners)
                hopes[earlier] += patterns[earlier, task].max(axis=1)
    return replace(mdp, rewards=[worth[:, None] for worth in worths], patterns=patterns)


def _price_of_money(mdp: Mdp, worths: Sequence[Floats]) -> float:
    """The worth that one more unit of budget would buy."""
    if not 0 < mdp.budget < math.inf:
        return 0
    whole = frontiers(mdp, worths, mdp.tasks)[0]
    budgets = np.array([max(whole.costs[0], 0.95 * mdp.budget), 1.05 * mdp.budget])
    return float(np.ptp(whole.within(budgets)) / np.ptp(budgets))
