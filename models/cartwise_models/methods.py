"""Ranking a list for one shopper, by any method."""

from functools import cached_property
from typing import Literal

import numpy as np

from cartwise_models import preferences
from cartwise_models.arrays import Bools, Floats, Ints, means
from cartwise_models.counters import Counters
from cartwise_models.curves import GROUPING, encode, terms
from cartwise_models.decisions import Decisions
from cartwise_models.features import COLUMN, OBJECTIVES
from cartwise_models.features.history import Reading, alike
from cartwise_models.layers import Others, Personal, Population, stack, with_joined
from cartwise_models.paper import weighting
from cartwise_models.paper.priorities import Priorities, fit_priorities
from cartwise_models.query import Query
from cartwise_models.ranking import Ranking
from cartwise_models.reasons import Case, Reason, explain
from cartwise_models.usage import COUNT, together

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

# Far below any score, whatever the emphasis.
DISMISSED = -1000.0
_OBJECTIVES = tuple(OBJECTIVES)
_HABIT = _OBJECTIVES.index("habit")


def needs_priorities(method: Method) -> bool:
    return method == "paper"


class Ranker:
    """It only reads what it is given, and works nothing out before it is asked."""

    def __init__(
        self, name: str, counters: Counters, decisions: Decisions, population: Population, personal: Personal
    ) -> None:
        self._name, self._counters, self._decisions = name, counters, decisions
        self._population, self._personal = population, personal
        self.lists = counters.lists
        self.model = "personal" if personal.lists else "population" if population.lists else "starting"

    @cached_property
    def _emphasis(self) -> Floats:
        return preferences.factors(self._decisions.emphasis)

    @cached_property
    def _curves(self) -> Floats:
        """With the shopper's emphasis applied."""
        curves = stack(self._population, self._personal)
        curves *= (GROUPING @ self._emphasis)[:, None]
        return curves

    @cached_property
    def _priority(self) -> Ints:
        return preferences.priority_levels(self._personal.importance, self._emphasis)

    @cached_property
    def _others(self) -> Others:
        return Others(self._name, self._population, self._personal)

    def rank(
        self, query: Query, method: Method = "cartwise", priorities: Priorities | None = None
    ) -> Ranking:
        if not query.offers:
            nothing = np.zeros((0, len(_OBJECTIVES)))
            return Ranking(nothing, nothing, _OBJECTIVES, self._priority, np.zeros(0, bool))
        reading, dismissed = self._counters.read(query), self._counters.dismissed(query.traits.offers)
        match method:
            case "cartwise":
                return self._rank_by_curves(reading, dismissed)
            case "paper":
                return weighting.rank_by_weights(
                    reading, priorities or Priorities(), dismissed, one_draw=False
                )
            case "equal-weights" | "no-order":
                return weighting.rank_by_weights(
                    reading, Priorities(), dismissed, one_draw=method == "no-order"
                )
            case "habit" | "shop-order":
                # The shop's order only breaks habit's ties, as it stays below one pick.
                rewards = (reading.usage.offers * (method == "habit") + 0.5 / reading.facts.position)[:, None]
                return Ranking(rewards, rewards, (method,), np.zeros(1, np.intp), dismissed)

    def _rank_by_curves(self, reading: Reading, dismissed: Bools) -> Ranking:
        joined = self._others.values(reading.codes, reading.traits, np.array([reading.traits.size]))
        points = terms(self._curves, with_joined(reading.codes, joined)).astype(float)
        gains = points - means(points)
        rewards = gains.dot(GROUPING)
        rewards[:, _HABIT][dismissed] += DISMISSED

        def reasons(index: int) -> list[Reason]:
            if dismissed[index]:
                return [Reason("dismissed", "You marked it as not interesting", DISMISSED)]
            return explain(Case(reading, index, joined, points[index]), gains[index])

        return Ranking(rewards, rewards, _OBJECTIVES, self._priority, dismissed, reasons)

    @cached_property
    def _kinship(self) -> Floats:
        """What sharing a brand is worth, and what sharing a shop."""
        first = COLUMN["same_brand"]
        return self._curves[[first, first + 1], encode(np.ones((2, 1)), first)[0]]

    def patterns(self, first: Query, second: Query) -> Floats | None:
        """What picking each two offers together is worth, or None if nothing. Shape: (first, second)."""
        one, other = first.traits, second.traits
        worth = np.zeros((one.size, other.size))
        for weight, mine, theirs in zip(
            self._kinship, (one.brands, one.shops), (other.brands, other.shops), strict=True
        ):
            # What all pairs share decides nothing.
            if weight and not (shared := alike(mine, theirs)).all():
                worth += weight * shared
        usage, column = self._counters.usage, COLUMN["paired_picks"]
        rows = usage.get(one.offers)[:, COUNT].nonzero()[0]
        columns = usage.get(other.offers)[:, COUNT].nonzero()[0] if len(rows) else rows
        if len(columns):
            counts = usage.get(together(one.offers[rows], other.offers[columns]))[..., COUNT]
            codes = encode(np.log1p(counts.reshape(1, -1), dtype=float), column).reshape(counts.shape)
            worth[rows[:, None], columns] += self._curves[column].take(codes)
        return worth if worth.any() else None

    def next_tasks(self, task: str) -> list[str]:
        return self._counters.next_tasks(task)

    def preferences(self, priorities: Priorities | None = None) -> list[preferences.Preference]:
        """In priority order: the default method's objectives, or with `priorities` the paper's features."""
        if priorities:
            return weighting.describe(priorities)
        curves, personal = stack(self._population, self._personal), self._personal
        price = float(personal.departure.values[0])
        return preferences.describe(curves, price, personal.importance, self._decisions.emphasis)
