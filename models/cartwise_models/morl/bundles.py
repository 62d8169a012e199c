"""Choosing the bundles to show: the best one, and real alternatives to it.

A real alternative differs from each other bundle in more than a third of the offers that could differ, and
neither beats nor is beaten by any of them on every objective.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats
from cartwise_models.morl import qlearning
from cartwise_models.morl.mdp import Mdp, Picks
from cartwise_models.morl.planner import TOLERANCE, Distance, Planner
from cartwise_models.morl.problem import Problem
from cartwise_models.morl.weights import draw_weights

# An alternative need not be proved the best of its kind, so its search is narrow.
SEARCH_WIDTH = 8
MOST_FAILURES = 4
# The weight left on the learned objectives, which settles ties on a plain one.
TIE_BREAK = 1e-6
# All subsets of this many shops are tried.
MOST_SHOPS = 10


class Chosen(NamedTuple):
    picks: Picks
    # Shapes: (objectives,).
    weights: Floats
    rewards: Floats
    score: float


class Selection(NamedTuple):
    # Best first.
    bundles: list[Chosen]
    # Why the first bundle might not be the best, if it might not.
    doubt: str | None


class _Shown:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.bundles: list[Chosen] = []
        free = sum(len(costs) > 1 for costs in problem.mdp.costs)
        self._most_shared = len(problem.mdp.costs) - free // 3 - 1

    def distance(self) -> Distance:
        picks = np.array([bundle.picks for bundle in self.bundles])
        alike = [looks[:, None] == looks[picks[:, task]] for task, looks in enumerate(self.problem.looks)]
        return Distance(alike, self._most_shared)

    def add_first_of(self, bundles: Iterable[Chosen]) -> bool:
        """Add the first of these that is a real alternative."""
        for bundle in bundles:
            if all(self._stands_beside(bundle, other) for other in self.bundles):
                self.bundles.append(bundle)
                return True
        return False

    def _stands_beside(self, bundle: Chosen, other: Chosen) -> bool:
        lead = bundle.rewards - other.rewards
        if not (lead.max() > TOLERANCE and lead.min() < -TOLERANCE):
            return False
        pairs = zip(self.problem.looks, bundle.picks, other.picks, strict=True)
        return bool(sum(looks[one] == looks[two] for looks, one, two in pairs) <= self._most_shared)


def by_planning(problem: Problem, count: int) -> Selection:
    """The planner's optimum, then its best under other weightings."""
    plain = problem.weights(np.ones(problem.learned))
    plan = Planner(problem.mdp, plain).best()
    shown = _Shown(problem)

    def chosen(picks: Sequence[int], weights: Floats) -> Chosen:
        rewards = problem.rewards(tuple(picks))
        return Chosen(tuple(picks), weights, rewards, float(rewards @ plain))

    first = chosen(plan.picks, plain)
    shown.add_first_of([first])
    failures = 0
    for mdp, weights, aim in _weightings(problem, first.picks, count) if count > 1 else ():
        planner = Planner(mdp, weights, problem.pattern_weight(weights))
        found = (
            chosen(picks, weights)
            for picks in planner.search(SEARCH_WIDTH, distance=shown.distance()).picks.tolist()
        )
        if aim is None:
            failures = 0 if shown.add_first_of(found) else failures + 1
        else:
            shown.add_first_of(each for each in found if each.rewards[aim] > first.rewards[aim] + TOLERANCE)
        if len(shown.bundles) == count or failures == MOST_FAILURES:
            break
    bundles = sorted(shown.bundles, key=lambda bundle: -round(bundle.score, 9))
    return Selection(
        bundles, None if plan.proved else "The search was cut short, so a better bundle may exist."
    )


def _weightings(problem: Problem, first: Picks, count: int) -> Iterator[tuple[Mdp, Floats, int | None]]:
    """What to search next: first for the lead in each plain objective, then under the priority order."""
    slight = np.full(problem.learned, TIE_BREAK)
    for aim, name in enumerate(problem.objectives[problem.learned :], problem.learned):
        if name != "shop_count":
            yield problem.mdp, problem.weights(slight, **{name: 1}), aim
        elif fewer := _in_fewer_shops(problem, first):
            yield fewer, problem.weights(np.ones(problem.learned)), aim
    drawn = draw_weights(problem.priority, MOST_FAILURES * count, np.random.default_rng(0))
    for weights in drawn * problem.learned:
        yield problem.mdp, problem.weights(weights), None


def _in_fewer_shops(problem: Problem, first: Picks) -> Mdp | None:
    """The process, held to the fewest shops that can fill it within the budget."""
    mdp, shops = problem.mdp, problem.shops
    used = problem.shop_count(first)
    if used < 2:
        return None
    names, reach = np.unique(np.concatenate([np.unique(each) for each in shops]), return_counts=True)
    names = names[np.argsort(-reach, kind="stable")[:MOST_SHOPS]]
    # For each subset of shops, numbered by its bits, each task's lowest cost and highest worth.
    costs, worths = np.full((1, len(shops)), np.inf), np.full((1, len(shops)), -np.inf)
    scores = [rewards[:, : problem.learned].sum(axis=1) for rewards in mdp.rewards]
    for name in names:
        sold = [each == name for each in shops]
        lowest = [cost.min(where=here, initial=np.inf) for cost, here in zip(mdp.costs, sold, strict=True)]
        highest = [score.max(where=here, initial=-np.inf) for score, here in zip(scores, sold, strict=True)]
        costs = np.concatenate([costs, np.minimum(costs, lowest)])
        worths = np.concatenate([worths, np.maximum(worths, highest)])
    totals, sizes = costs.sum(axis=1), np.bitwise_count(np.arange(len(costs)))
    possible = np.flatnonzero(np.isfinite(totals) & (totals <= mdp.budget) & (sizes < used))
    if not len(possible):
        return None
    subset = possible[np.lexsort((-worths.sum(axis=1)[possible], sizes[possible]))[0]]
    chosen = names[(subset >> np.arange(len(names))) & 1 == 1]
    ceiling = min(mdp.budget, sum(cost.max() for cost in mdp.costs))
    closed = [
        np.where(np.isin(each, chosen), cost, ceiling + 1)
        for each, cost in zip(shops, mdp.costs, strict=True)
    ]
    return replace(mdp, costs=closed, budget=ceiling)


def by_q_learning(problem: Problem, count: int, *, equal: bool, runs: int = qlearning.RUNS) -> Selection:
    """The paper's way: a run for each weighting, and their bundles in order of expected Q-value."""
    rng = np.random.default_rng(0)
    weights = draw_weights(problem.priority, runs, rng)
    if equal:
        weights[:] = 1 / problem.learned
    learned = qlearning.learn(problem.mdp, weights, rng)
    picks, first_runs = np.unique(learned.picks, axis=0, return_index=True)
    expected = weights.mean(axis=0)
    earned = [(rewards @ expected)[picks[:, task]] for task, rewards in enumerate(problem.mdp.rewards)]
    values = qlearning.DISCOUNT ** np.arange(len(earned)) @ np.array(earned)
    shown = _Shown(problem)
    for place in np.argsort(-values.round(9), kind="stable"):
        bundle = tuple(picks[place].tolist())
        chosen = Chosen(bundle, weights[first_runs[place]], problem.rewards(bundle), float(values[place]))
        if shown.add_first_of([chosen]) and len(shown.bundles) == count:
            break
    coarse = "" if learned.exact_states else ", over rounded sums of money"
    return Selection(
        shown.bundles, f"Q-learning sampled the bundles{coarse}, and proves none of them the best."
    )
