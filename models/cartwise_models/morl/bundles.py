"""Choosing the bundles to show: the best one, and real alternatives to it.

A real alternative differs from each other bundle in more than a third of the offers that could differ, and
neither beats nor is beaten by any of them on every objective.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats, starts_of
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
        self._problem = problem
        self.bundles: list[Chosen] = []
        sizes = np.array([len(costs) for costs in problem.mdp.costs])
        self._starts, self._sizes = starts_of(sizes), sizes
        self._most_shared = len(sizes) - int((sizes > 1).sum()) // 3 - 1
        # Shapes: (bundles, the offers of all tasks) and (bundles, objectives).
        self._alike = np.zeros((0, sizes.sum()), dtype=bool)
        self._rewards = np.zeros((0, len(problem.objectives)))

    def distance(self) -> Distance:
        spans = zip(self._starts.tolist(), self._sizes.tolist(), strict=True)
        return Distance([self._alike[:, start : start + size] for start, size in spans], self._most_shared)

    def add_first_of(self, bundles: Iterable[Chosen]) -> bool:
        """Add the first of these that is a real alternative."""
        for bundle in bundles:
            leads, places = bundle.rewards - self._rewards, self._starts + bundle.picks
            trades = (leads.max(axis=1) > TOLERANCE) & (leads.min(axis=1) < -TOLERANCE)
            if (trades & (self._alike[:, places].sum(axis=1) <= self._most_shared)).all():
                looks = self._problem.looks
                self._alike = np.concatenate([self._alike, [looks == looks[places].repeat(self._sizes)]])
                self._rewards = np.concatenate([self._rewards, [bundle.rewards]])
                self.bundles.append(bundle)
                return True
        return False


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
    names, numbers = np.unique(np.concatenate(shops), return_inverse=True)
    cells = (numbers, np.arange(len(shops)).repeat([len(each) for each in shops]))
    # Each shop's lowest cost and highest worth for each task.
    lowest, highest = np.full((len(names), len(shops)), np.inf), np.full((len(names), len(shops)), -np.inf)
    np.minimum.at(lowest, cells, np.concatenate(mdp.costs))
    np.maximum.at(highest, cells, np.concatenate(mdp.rewards)[:, : problem.learned].sum(axis=1))
    widest = np.isinf(lowest).sum(axis=1).argsort(kind="stable")[:MOST_SHOPS]
    # The same for each subset of those shops, numbered by its bits.
    costs, worths = np.full((1, len(shops)), np.inf), np.full((1, len(shops)), -np.inf)
    for shop in widest:
        costs = np.concatenate([costs, np.minimum(costs, lowest[shop])])
        worths = np.concatenate([worths, np.maximum(worths, highest[shop])])
    totals, sizes = costs.sum(axis=1), np.bitwise_count(np.arange(len(costs)))
    possible = np.flatnonzero(np.isfinite(totals) & (totals <= mdp.budget) & (sizes < used))
    if not len(possible):
        return None
    subset = possible[np.lexsort((-worths.sum(axis=1)[possible], sizes[possible]))[0]]
    chosen = names[widest[(subset >> np.arange(len(widest))) & 1 == 1]]
    ceiling = min(mdp.budget, sum(cost.max() for cost in mdp.costs))
    closed = [
        np.where((each[:, None] == chosen).any(axis=1), cost, ceiling + 1)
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
