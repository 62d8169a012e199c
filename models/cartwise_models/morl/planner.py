"""The planner: the bundle of highest worth that fits the budget, undiscounted.

    worth = Σ ω · reward(offer) + ωₚ Σ pattern(offer, other offer)

This is a multiple-choice knapsack with terms for pairs, which is NP-hard. The search goes task by task
and keeps the states of highest promise: the worth so far, plus the most that the remaining tasks could
add with the money left. That never underestimates, so a bundle is proved the best when no state that was
dropped promised more.

>>> mdp = Mdp(
...     rewards=[np.array([[5.0], [4.0]]), np.array([[3.0], [1.0]])],
...     costs=[np.array([90.0, 40.0]), np.array([50.0, 10.0])],
...     identities=[np.array([0, 1]), np.array([2, 3])],
...     budget=100,
... )
>>> Planner(mdp, np.ones(1)).best()
Plan(picks=(1, 0), worth=7.0, ceiling=7.0)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Bools, Floats, Ints
from cartwise_models.morl.bounds import frontiers, sharpened
from cartwise_models.morl.mdp import Mdp, Picks

# The most terms that one search adds up: for each state and action, a reward and its patterns.
MAX_STEPS = 2_000_000
FIRST_WIDTH = 16
TOLERANCE = 1e-9


class Plan(NamedTuple):
    picks: Picks
    worth: float
    # No bundle is worth more than this.
    ceiling: float

    @property
    def proved(self) -> bool:
        return self.ceiling <= self.worth + TOLERANCE


class Found(NamedTuple):
    # Whole bundles, best first. Shape: (bundles, tasks).
    picks: Ints
    # The highest promise of a state that was dropped for lack of room.
    dropped: float


@dataclass(frozen=True)
class Distance:
    """Keeps a search away from earlier bundles."""

    # For each task, whether an offer is like the one in an earlier bundle. Shape: (bundles, offers).
    alike: Sequence[Bools]
    # How many alike offers a bundle may share with each earlier one.
    most_shared: int


class Planner:
    def __init__(self, mdp: Mdp, weights: Floats, pattern_weight: float = 1.0) -> None:
        self._mdp = mdp
        self._weights, self._pattern_weight = weights, pattern_weight
        # An offer is credited in advance with its best pattern in each later task. The later pick
        # then pays back the difference, its regret.
        credits, self._regrets = mdp.hopeful_patterns
        self._hopes = [
            rewards @ weights + pattern_weight * credit
            for rewards, credit in zip(mdp.rewards, credits, strict=True)
        ]
        # For each task, what the tasks after it can add.
        self._rest = frontiers(mdp, self._hopes, mdp.tasks[1:])

    def worth(self, picks: Picks) -> float:
        earned = float(self._mdp.reward(picks) @ self._weights)
        return earned + self._pattern_weight * self._mdp.pattern(picks)

    def best(self) -> Plan:
        """Search narrowly and then, unless that was a proof, widely. The cheapest must fit the budget."""
        mdp, sizes = self._mdp, [len(hopes) for hopes in self._hopes]
        widest = max(1, MAX_STEPS // (sum(sizes) + sum(sizes[later] for _, later in mdp.patterns)))
        plan = self._improved(Plan(mdp.cheapest, self.worth(mdp.cheapest), np.inf), min(FIRST_WIDTH, widest))
        if plan.proved:
            return plan
        return Planner(sharpened(mdp, self._weights, self._pattern_weight), np.ones(1))._improved(
            plan, widest
        )

    def _improved(self, plan: Plan, width: int) -> Plan:
        found = self.search(width, floor=plan.worth + TOLERANCE)
        picks = tuple(found.picks[0].tolist()) if len(found.picks) else plan.picks
        worth = self.worth(picks)
        return Plan(picks, worth, max(worth, min(plan.ceiling, found.dropped)))

    def search(self, width: int, floor: float = -np.inf, distance: Distance | None = None) -> Found:
        """Up to `width` bundles worth more than `floor`, keeping `width` states after each task."""
        mdp = self._mdp
        picks = np.zeros((1, len(mdp.tasks)), dtype=np.intp)
        money, worth, dropped = np.array([mdp.budget], dtype=float), np.zeros(1), -np.inf
        shared = np.zeros((1, len(distance.alike[0]) if distance else 0), dtype=np.intp)
        for task in mdp.tasks:
            # Shapes: (states, offers).
            worths = worth[:, None] + self._gains(task, picks)
            left = money[:, None] - mdp.costs[task]
            promise = worths + self._rest[task].within(left)
            if distance:
                promise[(shared >= distance.most_shared) @ distance.alike[task]] = -np.inf
            kept, best_dropped = _highest(promise.ravel(), width, floor)
            states, offers = np.divmod(kept, promise.shape[1])
            picks, money, worth = picks.take(states, axis=0), left.take(kept), worths.take(kept)
            picks[:, task] = offers
            if distance:
                shared = shared.take(states, axis=0) + distance.alike[task].T[offers]
            dropped = max(dropped, best_dropped)
        return Found(picks, dropped)

    def _gains(self, task: int, picks: Ints) -> Floats:
        """What each offer adds to each state. Shape: (states, offers), or (offers,) where they agree."""
        gains, identities = self._hopes[task], self._mdp.identities
        if regrets := self._regrets.get(task):
            rows = picks.T[regrets.earlier] + regrets.starts[:, None]
            gains = gains - self._pattern_weight * np.add.reduce(regrets.table.take(rows, axis=0))
        for earlier in range(task) if self._mdp.clashes else ():
            if (earlier, task) in self._mdp.clashes:
                taken = identities[earlier][picks[:, earlier], None] == identities[task]
                gains = np.where(taken, -np.inf, gains)
        return gains


def _highest(promise: Floats, count: int, floor: float) -> tuple[Ints, float]:
    """The places of the `count` highest promises above the floor, best first, and the next best promise."""
    next_best = float(np.partition(promise, -count - 1)[-count - 1]) if len(promise) > count else -np.inf
    places = (promise >= next_best if next_best > floor else promise > floor).nonzero()[0]
    return places[(-promise[places]).argsort(kind="stable")[:count]], next_best
