"""The paper's solver: ε-greedy Q-learning, one run for each weighting, all runs at once as arrays.

    Q(s, a) ← ω · r(s, a) + γ maxₐ Q(s′, a)      (the learning rate is 1)

The settings are those of the paper's section III-B. Moves are certain and the learning rate is 1, so no
value ever falls, and a state needs only its best value and action in place of a row of Q.

>>> mdp = Mdp(
...     rewards=[np.array([[1.0, 0.0], [0.0, 1.0]])], costs=[np.zeros(2)], identities=[np.arange(2)]
... )
>>> learn(mdp, np.array([[0.9, 0.1], [0.2, 0.8]]), np.random.default_rng(0)).picks.tolist()
[[0], [1]]
"""

from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats, Ints
from cartwise_models.morl.mdp import Mdp
from cartwise_models.morl.states import CLOSED, Stage, tabulate

RUNS = 1000
EPISODES = 1000
DISCOUNT = 0.8
EXPLORATION = 0.7


class Learned(NamedTuple):
    # Each run's greedy bundle. Shape: (runs, tasks).
    picks: Ints
    # False where the states were too many, so that coarser ones were learned.
    exact_states: bool


class _Moves(NamedTuple):
    """Every open action of every state, end to end. States are numbered across tasks; the last is the end."""

    tasks: int
    # Shapes: (states,).
    firsts: Ints
    counts: Ints
    # Shapes: (moves,). Offers are numbered across tasks.
    offers: Ints
    successors: Ints
    patterns: Floats


def learn(
    mdp: Mdp,
    weights: Floats,
    rng: np.random.Generator,
    *,
    episodes: int = EPISODES,
    discount: float = DISCOUNT,
) -> Learned:
    """Run Q-learning once for each row of `weights`. Shape: (runs, objectives)."""
    table = tabulate(mdp)
    moves = _list_moves(table.stages)
    runs, tasks = len(weights), len(mdp.tasks)
    run = np.arange(runs)
    # These three hold a row for each offer or state and a column for each run, flattened.
    rewards = (np.concatenate(mdp.rewards) @ weights.T).ravel()
    values = np.repeat(np.append(np.full(len(moves.firsts), -np.inf), 0), runs)
    best = np.repeat(moves.firsts, runs)
    reward_rows = moves.offers * runs
    spans = moves.counts / EXPLORATION

    # Episodes set out one step apart, so a tick advances one episode at every task. Until the first
    # arrives, a task plays from the state that always taking the first action leads to.
    cells = _walk(moves, best, runs)[0]
    # Where each task has one state, as in the paper, every episode passes the same cells.
    is_chain = len(moves.firsts) == tasks
    states = cells[:, :1] // runs if is_chain else cells // runs
    following = cells + runs
    for _ in range(episodes + tasks - 1):
        # A draw below ε explores, and is then itself a uniform choice of action.
        draws = rng.random((tasks, runs))
        explored = moves.firsts.take(states) + (draws * spans.take(states)).astype(np.intp)
        greedy = best.take(cells)
        # Arithmetic, since np.where is slow on a coin's tosses.
        move = greedy + (explored - greedy) * (draws < EXPLORATION)
        if not is_chain:
            successors = moves.successors.take(move)
            following = successors * runs + run
        value = rewards.take(reward_rows.take(move) + run) + discount * values.take(following)
        if mdp.patterns:
            value += moves.patterns.take(move)
        better = np.flatnonzero(value > values.take(cells))
        improved = cells.take(better)
        values[improved], best[improved] = value.take(better), move.take(better)
        if not is_chain:
            states[1:], cells[1:] = successors[:-1], following[:-1]

    first_offers = np.cumsum([0, *map(len, mdp.rewards[:-1])])
    return Learned(moves.offers[_walk(moves, best, runs)[1]].T - first_offers, table.exact)


def _walk(moves: _Moves, best: Ints, runs: int) -> tuple[Ints, Ints]:
    """Each run's greedy path: its cells in the table, and its moves. Shapes: (tasks, runs)."""
    cells = [np.arange(runs)]
    for _ in range(1, moves.tasks):
        cells.append(moves.successors[best[cells[-1]]] * runs + cells[0])
    return np.array(cells), best[np.array(cells)]


def _list_moves(stages: list[Stage]) -> _Moves:
    first_states = np.cumsum([0, *(len(stage.successors) for stage in stages)])
    first_offers = np.cumsum([0, *(stage.successors.shape[1] for stage in stages)])
    counts, offers, successors, patterns = [], [], [], []
    for task, stage in enumerate(stages):
        is_open = stage.successors != CLOSED
        counts.append(is_open.sum(axis=1))
        offers.append(is_open.nonzero()[1] + first_offers[task])
        successors.append(stage.successors[is_open] + first_states[task + 1])
        patterns.append(stage.patterns[is_open])
    count = np.concatenate(counts)
    return _Moves(
        tasks=len(stages),
        firsts=count.cumsum() - count,
        counts=count,
        offers=np.concatenate(offers),
        successors=np.concatenate(successors),
        patterns=np.concatenate(patterns),
    )
