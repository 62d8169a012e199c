"""The decision process that both solvers share.

A state is the tasks done, the offers picked and the money spent. An action picks an offer for the next
task. Its reward is a vector over objectives, plus the offer's pattern with each offer picked before. An
action is closed if it passes the budget, or picks an offer that already fills another task.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats, Ints, starts_of

# One offer for each task, by its place among that task's offers.
Picks = tuple[int, ...]


class Regrets(NamedTuple):
    """For one task, how far each offer's pattern falls short of an earlier pick's best."""

    earlier: Ints
    # Where each earlier task's offers begin in the table. Shapes: (earlier tasks,).
    starts: Ints
    # Shape: (offers of all those tasks, offers).
    table: Floats


@dataclass(frozen=True)
class Mdp:
    # For each task. Shape: (offers, objectives).
    rewards: Sequence[Floats]
    # For each task, in whole units, so that sums are exact. Shape: (offers,).
    costs: Sequence[Floats]
    # For each task, numbers that are equal where two tasks hold the same offer. Shape: (offers,).
    identities: Sequence[Ints]
    budget: float = math.inf
    # By pair of tasks (earlier, later). Shape: (earlier task's offers, later task's offers).
    patterns: Mapping[tuple[int, int], Floats] = field(default_factory=dict)

    @property
    def tasks(self) -> range:
        return range(len(self.rewards))

    @cached_property
    def clashes(self) -> frozenset[tuple[int, int]]:
        """The pairs of tasks (earlier, later) that have an offer in common."""
        held = [set(identities.tolist()) for identities in self.identities]
        return frozenset((a, b) for a, b in combinations(self.tasks, 2) if not held[a].isdisjoint(held[b]))

    @cached_property
    def hopeful_patterns(self) -> tuple[list[Floats], dict[int, Regrets]]:
        """The patterns in two parts: each offer's best with every later task, and that task's regrets."""
        credits: list[Floats] = [np.zeros(len(costs)) for costs in self.costs]
        shortfalls: dict[int, dict[int, Floats]] = {}
        for (earlier, later), pattern in self.patterns.items():
            best = pattern.max(axis=1)
            credits[earlier] += best
            shortfalls.setdefault(later, {})[earlier] = best[:, None] - pattern
        sizes = np.array([len(costs) for costs in self.costs])
        return credits, {
            task: Regrets(np.array([*parts]), starts_of(sizes[[*parts]]), np.concatenate([*parts.values()]))
            for task, parts in shortfalls.items()
        }

    @cached_property
    def by_cost(self) -> list[tuple[Ints, Floats]]:
        """For each task, its offers from the cheapest up, and their costs."""
        return [(costs.argsort(), np.sort(costs)) for costs in self.costs]

    @cached_property
    def cheapest(self) -> Picks:
        """The bundle of lowest cost, whether or not it fits the budget."""
        picks = cheapest_picks(self.costs, self.identities)
        return tuple(picks[task] for task in self.tasks)

    def cost(self, picks: Picks) -> float:
        return float(sum(costs[pick] for costs, pick in zip(self.costs, picks, strict=True)))

    def reward(self, picks: Picks) -> Floats:
        """Undiscounted, and without patterns. Shape: (objectives,)."""
        earned: Floats = np.array([self.rewards[task][pick] for task, pick in enumerate(picks)]).sum(axis=0)
        return earned

    def pattern(self, picks: Picks) -> float:
        return float(sum(worth.item(picks[a], picks[b]) for (a, b), worth in self.patterns.items()))


def cheapest_picks(costs: Sequence[Floats], identities: Sequence[Ints]) -> dict[int, int]:
    """The cheapest way to give as many tasks as possible an offer of their own, as {task: offer}."""
    picks = {task: int(cost.argmin()) for task, cost in enumerate(costs)}
    if len({int(identities[task][pick]) for task, pick in picks.items()}) == len(picks):
        return picks
    # Imported late: it is slow to load, and tasks seldom want the same offer.
    from scipy.optimize import linear_sum_assignment

    # The other tasks cannot take all of a task's n cheapest, so it never needs a dearer one.
    near = [np.argsort(cost, kind="stable")[: len(costs)] for cost in costs]
    offers = np.unique(np.concatenate([identities[task][places] for task, places in enumerate(near)]))
    out_of_reach = 1 + sum(cost[places].max() for cost, places in zip(costs, near, strict=True))
    table = np.full((len(costs), len(offers)), out_of_reach)
    place = np.full(table.shape, -1)
    for task, places in enumerate(near):
        columns = np.searchsorted(offers, identities[task][places])
        table[task, columns], place[task, columns] = costs[task][places], places
    matched = zip(*linear_sum_assignment(table), strict=True)
    return {int(task): int(place[task, column]) for task, column in matched if place[task, column] >= 0}
