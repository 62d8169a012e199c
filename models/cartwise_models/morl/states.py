"""The decision process as a table of states, for Q-learning to walk.

With no budget, pattern or shared offer, a state is just the next task, as in the paper. Otherwise it is
the offers picked so far. Where those are too many to list, the table is coarse: a state is the next task
and one of a few levels of money spent, rounded up, and patterns are left out.
"""

import math
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats, Ints
from cartwise_models.morl.mdp import Mdp

MAX_EXACT_STATES = 256
MONEY_LEVELS = 16
CLOSED = -1


class Stage(NamedTuple):
    """The states in which one task is next. Shapes: (states, offers)."""

    # The state of the next stage that each action leads to, or CLOSED.
    successors: Ints
    patterns: Floats


class StateTable(NamedTuple):
    stages: list[Stage]
    exact: bool


def tabulate(mdp: Mdp) -> StateTable:
    """List the states from which a bundle can be finished. The cheapest bundle must fit the budget."""
    binding = sum(costs.max() for costs in mdp.costs) > mdp.budget
    if not (binding or mdp.patterns or mdp.clashes):
        chain = [Stage(np.zeros((1, len(c)), dtype=np.intp), np.zeros((1, len(c)))) for c in mdp.costs]
        return StateTable(chain, exact=True)
    if math.prod(map(len, mdp.costs[:-1])) <= MAX_EXACT_STATES:
        return StateTable(_by_picks(mdp), exact=True)
    return StateTable(_by_money(mdp, MONEY_LEVELS if binding else 1), exact=False)


def _by_picks(mdp: Mdp) -> list[Stage]:
    stages = []
    picks = np.zeros((1, 0), dtype=np.intp)
    spent = np.zeros(1)
    for task in mdp.tasks:
        totals = spent[:, None] + mdp.costs[task]
        is_open, patterns = totals <= mdp.budget, np.zeros(totals.shape)
        for earlier in range(task):
            is_open &= mdp.identities[earlier][picks[:, earlier], None] != mdp.identities[task]
            if (earlier, task) in mdp.patterns:
                patterns += mdp.patterns[earlier, task][picks[:, earlier]]
        states, offers = is_open.nonzero()
        successors = np.full(totals.shape, CLOSED)
        successors[states, offers] = np.arange(len(states)) if task < mdp.tasks[-1] else 0
        stages.append(Stage(successors, patterns))
        picks, spent = np.column_stack([picks[states], offers]), totals[states, offers]
    for task in reversed(mdp.tasks[:-1]):
        dead_ends = np.flatnonzero((stages[task + 1].successors == CLOSED).all(axis=1))
        stages[task].successors[np.isin(stages[task].successors, dead_ends)] = CLOSED
    return stages


def _by_money(mdp: Mdp, levels: int) -> list[Stage]:
    # These states forget the picks, so an offer that two tasks hold is open to one of them only.
    owners = {int(mdp.identities[task][pick]): task for task, pick in enumerate(mdp.cheapest)}
    lowest = [mdp.costs[task][pick] for task, pick in enumerate(mdp.cheapest)]
    stages = []
    spent = np.zeros(1)
    for task in mdp.tasks:
        owned = np.array([owners.setdefault(offer, task) == task for offer in mdp.identities[task].tolist()])
        totals = spent[:, None] + mdp.costs[task]
        is_open = owned & (totals + sum(lowest[task + 1 :]) <= mdp.budget)
        shares = np.linspace(0, 1, levels + 1)[1:] if task < mdp.tasks[-1] else np.ones(1)
        spent = np.unique(np.quantile(totals[is_open], shares, method="higher"))
        stages.append(Stage(np.where(is_open, spent.searchsorted(totals), CLOSED), np.zeros(totals.shape)))
    return stages
