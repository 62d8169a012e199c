"""Ranking a list for one shopper."""

from typing import Literal

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Bools, Floats, Ints
from cartwise_models.counters import Counters
from cartwise_models.decisions import Decisions
from cartwise_models.features import OBJECTIVES
from cartwise_models.layers import Member, Personal, Population
from cartwise_models.preferences import Curve, Preference
from cartwise_models.query import Query, Sheet

__all__ = [
    "Method",
    "Priorities",
    "Query",
    "Ranker",
    "Ranking",
    "Reason",
    "fit_priorities",
    "needs_priorities",
]

Method = Literal["cartwise", "paper", "equal-weights", "no-order", "habit", "shop-order"]


class Reason(Struct):
    code: str
    text: str
    weight: float


class Priorities(Struct):
    pass


def needs_priorities(method: Method) -> bool:
    return method == "paper"


def fit_priorities(member: Member, population: Population) -> Priorities:
    return Priorities()


class Ranking:
    def __init__(self, rewards: Floats, dismissed: Bools) -> None:
        self.rewards = self.scaled = rewards
        self.scores: Floats = rewards.sum(axis=1)
        self.order: Ints = np.argsort(-self.scores, kind="stable")
        self.objectives = ("habit", "price", "rating", "relevance")
        self.priority: Ints = np.arange(4)
        self.dismissed = dismissed

    def reasons(self, index: int) -> list[Reason]:
        texts = ("You picked this before", "Cheaper than most here", "Well rated")
        terms = zip(self.objectives, texts, self.rewards[index].tolist(), strict=False)
        return [Reason(*term) for term in terms if term[2] > 0]


class Ranker:
    def __init__(
        self, name: str, counters: Counters, decisions: Decisions, population: Population, personal: Personal
    ) -> None:
        self.counters, self.decisions = counters, decisions
        self.lists = counters.lists
        self.model = "personal" if personal.lists else "starting"

    def rank(
        self, query: Query, method: Method = "cartwise", priorities: Priorities | None = None
    ) -> Ranking:
        if not query.offers:
            return Ranking(np.zeros((0, 4)), np.zeros(0, bool))
        picks, dismissals = self.counters.usage.get(Sheet(query).offers).T
        prices = np.log1p([offer.price or 0 for offer in query.offers])
        ratings = np.array([offer.rating or 0 for offer in query.offers])
        places = np.log1p(np.arange(len(picks)))
        columns = [2 * np.log1p(picks) - 20 * dismissals, prices.mean() - prices, ratings - ratings.mean()]
        return Ranking(np.column_stack([*columns, -places / 4]), dismissals > 0)

    def patterns(self, first: Query, second: Query) -> Floats:
        return np.zeros((len(first.offers), len(second.offers)))

    def next_tasks(self, task: str) -> list[str]:
        return []

    def preferences(self, priorities: Priorities | None = None) -> list[Preference]:
        flat = Curve("", "", [(0, 0), (1, 0)])
        return [
            Preference(name, label, 0, self.decisions.emphasis.get(name, "learned"), "", flat)
            for name, label in OBJECTIVES.items()
        ]
