"""Both solvers against brute force."""

import math
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_models.morl import bounds, planner
from cartwise_models.morl.mdp import Mdp, cheapest_picks
from cartwise_models.morl.planner import Planner
from cartwise_models.morl.qlearning import DISCOUNT, learn
from cartwise_models.morl.weights import draw_weights, scale

seeds = st.integers(0, 2**32 - 1)
quick = settings(max_examples=60, deadline=None, derandomize=True)
couplings = pytest.mark.parametrize(("budget", "patterns"), list(product([False, True], repeat=2)))


def random_mdp(seed, *, budget, patterns, most_tasks=4, most_offers=6, sizes=None):
    """Tasks share offers half the time, and whole-number rewards make ties."""
    rng = np.random.default_rng(seed)
    sizes = sizes or rng.integers(1, most_offers + 1, rng.integers(1, most_tasks + 1))
    pool = max(sizes) + 2 if rng.random() < 0.5 else 10**6
    identities = [
        np.append(rng.choice(pool, size - 1, replace=False), -1 - n) for n, size in enumerate(sizes)
    ]
    costs = [rng.integers(0, 100, size).astype(float) for size in sizes]
    rewards = [rng.normal(size=(size, 3)).round(rng.choice([0, 6])) for size in sizes]
    pairs = [pair for pair in combinations(range(len(sizes)), 2) if patterns and rng.random() < 0.8]
    worths = {(a, b): rng.normal(size=(sizes[a], sizes[b])) for a, b in pairs}
    free = Mdp(rewards, costs, identities)
    limit = free.cost(free.cheapest) + rng.integers(0, 30 * len(sizes)) if budget else math.inf
    return Mdp(rewards, costs, identities, limit, worths)


def allowed(mdp, picks):
    distinct = len({mdp.identities[task][pick] for task, pick in enumerate(picks)}) == len(picks)
    return distinct and sum(mdp.costs[task][pick] for task, pick in enumerate(picks)) <= mdp.budget


def every_bundle(mdp):
    return [picks for picks in product(*(range(len(costs)) for costs in mdp.costs)) if allowed(mdp, picks)]


def worth(mdp, picks, weights, discount=1.0):
    own = sum(discount**task * mdp.rewards[task][pick] @ weights for task, pick in enumerate(picks))
    return own + sum(discount**b * pair[picks[a], picks[b]] for (a, b), pair in mdp.patterns.items())


def best_worth(mdp, weights, discount=1.0):
    return max(worth(mdp, picks, weights, discount) for picks in every_bundle(mdp))


@couplings
@quick
@given(seed=seeds)
def test_planner_finds_and_proves_the_optimum(budget, patterns, seed):
    mdp, weights = random_mdp(seed, budget=budget, patterns=patterns), np.array([1.0, 0.5, 2.0])
    plan = Planner(mdp, weights).best()
    assert allowed(mdp, plan.picks)
    assert plan.proved
    assert worth(mdp, plan.picks, weights) == pytest.approx(best_worth(mdp, weights))


@couplings
@pytest.mark.parametrize("discount", [1.0, DISCOUNT])
@settings(quick, max_examples=6)
@given(seed=seeds)
def test_q_learning_converges_to_the_optimum_on_small_cases(budget, patterns, discount, seed):
    mdp = random_mdp(seed, budget=budget, patterns=patterns, most_tasks=3, most_offers=4)
    rng = np.random.default_rng(seed)
    weightings = draw_weights(np.arange(3), 4, rng)
    learned = learn(mdp, weightings, rng, discount=discount)
    assert learned.exact_states
    for picks, weights in zip(learned.picks, weightings, strict=True):
        assert allowed(mdp, picks)
        assert worth(mdp, picks, weights, discount) == pytest.approx(best_worth(mdp, weights, discount))


@settings(quick, max_examples=20)
@given(seed=seeds)
def test_q_learning_on_coarse_states_keeps_every_constraint_and_says_so(seed):
    mdp = random_mdp(seed, budget=True, patterns=True, sizes=[20, 20, 20, 20])
    rng = np.random.default_rng(seed)
    learned = learn(mdp, draw_weights(np.arange(3), 10, rng), rng, episodes=50)
    assert not learned.exact_states
    assert all(allowed(mdp, picks) for picks in learned.picks)


@couplings
@settings(quick, max_examples=20)
@given(seed=seeds)
def test_sharpening_changes_no_bundles_worth(budget, patterns, seed):
    mdp, weights = (
        random_mdp(seed, budget=budget, patterns=patterns, most_offers=4),
        np.array([1.0, 0.5, 2.0]),
    )
    sharp = bounds.sharpened(mdp, weights, 1)
    for picks in every_bundle(mdp):
        assert worth(sharp, picks, np.ones(1)) == pytest.approx(worth(mdp, picks, weights))


def test_a_search_cut_short_never_claims_a_proof_it_lacks(monkeypatch):
    monkeypatch.setattr(planner, "MAX_STEPS", 1)
    monkeypatch.setattr(bounds, "MAX_FRONTIER_POINTS", 2)
    weights, unproved = np.ones(3), 0
    for seed in range(60):
        mdp = random_mdp(seed, budget=True, patterns=True)
        plan, optimum = Planner(mdp, weights).best(), best_worth(mdp, weights)
        assert allowed(mdp, plan.picks)
        assert plan.worth - 1e-6 <= optimum <= plan.ceiling + 1e-6
        unproved += not plan.proved
    assert unproved > 0


@quick
@given(seed=seeds)
def test_cheapest_bundle_never_uses_an_offer_twice(seed):
    mdp = random_mdp(seed, budget=False, patterns=False)
    assert allowed(mdp, mdp.cheapest)
    assert mdp.cost(mdp.cheapest) == min(map(mdp.cost, every_bundle(mdp)))


def test_one_offer_for_two_tasks_leaves_one_of_them_out():
    costs = [np.array([5.0]), np.array([5.0]), np.array([1.0, 9.0])]
    picks = cheapest_picks(costs, [np.array([7]), np.array([7]), np.array([7, 8])])
    assert len(picks) == 2
    assert picks[2] == 1


def test_weights_are_uniform_under_the_priority_order():
    rng = np.random.default_rng(0)
    levels = np.array([1, 0, 1, 2])
    simplex = rng.dirichlet(np.ones(4), 400_000)
    middle = simplex[:, [0, 2]]
    rejected_to_order = simplex[(simplex[:, 1] > middle.max(axis=1)) & (middle.min(axis=1) > simplex[:, 3])]
    drawn = draw_weights(levels, 30_000, rng)
    assert (drawn[:, [1]] > drawn[:, [0, 2]]).all()
    assert (drawn[:, [0, 2]] > drawn[:, [3]]).all()
    assert drawn.mean(axis=0) == pytest.approx(rejected_to_order.mean(axis=0), abs=0.004)
    assert drawn.std(axis=0) == pytest.approx(rejected_to_order.std(axis=0), abs=0.004)


def test_unknown_and_equal_features_scale_to_nothing():
    features = np.array([[1.0, 7.0, np.nan], [3.0, 7.0, np.nan], [np.nan, 7.0, np.nan]])
    assert scale(features).tolist() == [[0, 0, 0], [1, 0, 0], [0, 0, 0]]
