"""One shopper's models under every method, and how each does on a list."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast, get_args

import numpy as np

from cartwise_models.counters import SNAPSHOT_WINDOW
from cartwise_models.layers import Member, Personal, Population, fit_personal
from cartwise_models.lists import ChoiceList, Step
from cartwise_models.methods import Method, Priorities, Query, Ranker, Ranking
from cartwise_models.paper.priorities import Study
from cartwise_models.query import task_keys
from cartwise_models.shopper import Shopper

# The default method, with each shopper on a server of their own.
ALONE = "cartwise-alone"
METHODS: tuple[str, ...] = ("cartwise", ALONE, *get_args(Method)[1:])
_DISCOUNTS = 1 / np.log2(np.arange(10) + 2)

# Goes through a sequence while showing progress under a description.
Track = Callable[[Sequence[Any], str], Iterable[Any]]


def silently(items: Sequence[Any], _: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Plan:
    methods: tuple[str, ...] = METHODS
    # The share of each shopper's goals that is learned from.
    share: float = 0.7
    # The paper's T, and the k of the P@k that its ablation goes by.
    threshold: float = 0
    k: int = 1
    # At most so many goals are composed, which is slower than ranking.
    goals: int = 300
    known_brands: tuple[str, ...] = ()


@dataclass
class Outcome:
    """Of one list. Each measure has one value for each of the plan's methods."""

    shopper: str
    # How many of the shopper's lists had been learned from, and whether none of them was for this task.
    history: int
    first_time: bool
    p_at_1: list[float]
    ndcg_at_10: list[float]


def measures(query: Query, order: Sequence[int], chosen: set[str]) -> tuple[float, float]:
    """P@1 and NDCG@10."""
    hits = [query.offers[index].id in chosen for index in order[:10]]
    return float(hits[0]), float(_DISCOUNTS[: len(hits)] @ hits / _DISCOUNTS[: len(chosen)].sum())


class Pupil:
    """A shopper as the consumer would have them."""

    def __init__(self, name: str, steps: Iterable[Step] = ()) -> None:
        self.name, self.shopper = name, Shopper()
        self.snapshots: list[bytes] = []
        self.tasks: set[int] = set()
        for step in steps:
            self.apply(step)

    def apply(self, step: Step) -> None:
        if snapshot := self.shopper.apply(step):
            self.snapshots = [*self.snapshots[1 - SNAPSHOT_WINDOW :], snapshot]
        if isinstance(step, ChoiceList) and step.picked:
            self.tasks.add(task_keys(step.task)[0])

    @property
    def member(self) -> Member:
        return Member(self.name, self.shopper.counters, self.shopper.decisions, self.snapshots)


class Contest:
    """Models are fitted on first use, to the snapshots as they were at the start. Counters stay live."""

    def __init__(self, pupil: Pupil, population: Population, plan: Plan) -> None:
        self.pupil, self.population, self._plan = pupil, population, plan
        self._member = pupil.member
        self._rankers: dict[str, Ranker] = {}

    @cached_property
    def study(self) -> Study:
        return Study(self._member, self.population, self._plan.known_brands)

    @cached_property
    def _priorities(self) -> Priorities:
        return self.study.priorities(self._plan.threshold, self._plan.k)

    def entry(self, name: str) -> tuple[Ranker, Method, Priorities | None]:
        """What answers for one of `METHODS`."""
        member, method = self._member, "cartwise" if name == ALONE else cast(Method, name)
        if name not in self._rankers:
            population = Population() if name == ALONE else self.population
            personal = fit_personal(member, population, Personal()) if method == "cartwise" else Personal()
            self._rankers[name] = Ranker(member.name, member.counters, member.decisions, population, personal)
        return self._rankers[name], method, self._priorities if name == "paper" else None

    def rank(self, query: Query, name: str) -> Ranking:
        ranker, method, priorities = self.entry(name)
        return ranker.rank(query, method, priorities)

    def outcome(self, query: Query, chosen: set[str]) -> Outcome:
        scores = [
            measures(query, self.rank(query, name).order.tolist(), chosen) for name in self._plan.methods
        ]
        first_time = task_keys(query.task)[0] not in self.pupil.tasks
        p_at_1, ndcg = map(list, zip(*scores, strict=True))
        return Outcome(self.pupil.name, self._member.counters.lists, first_time, p_at_1, ndcg)
