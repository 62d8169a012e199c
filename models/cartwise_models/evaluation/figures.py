"""From the outcome of each list to the figures that are reported."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Floats, Ints
from cartwise_models.evaluation.contest import Outcome
from cartwise_models.evaluation.holdout import Results

RESAMPLES = 1000
Interval = tuple[float, float]
Group = TypeVar("Group", bound=Hashable)


class Part(Struct):
    lists: int
    p_at_1: float
    ndcg_at_10: float


class Figures(Struct, omit_defaults=True):
    """Of one method. What a log gives no ground for is left out."""

    p_at_1: float
    ndcg_at_10: float
    lists: int
    # 95%, from resampling shoppers, since one shopper's lists are not independent.
    p_at_1_interval: Interval | None = None
    ndcg_at_10_interval: Interval | None = None
    first_time: Part | None = None
    repeat: Part | None = None
    goals: int | None = None
    bundle_precision: float | None = None


def figures(results: Results, methods: Sequence[str]) -> dict[str, Figures]:
    outcomes = results.outcomes
    # Shape: (lists, methods, 2).
    scores = np.array([[each.p_at_1, each.ndcg_at_10] for each in outcomes]).transpose(0, 2, 1)
    shoppers = np.unique([each.shopper for each in outcomes], return_inverse=True)[1]
    first_time = np.array([each.first_time for each in outcomes])
    answer = {}
    for column, method in enumerate(methods):
        own, bundles = scores[:, column], results.bundles.get(method)
        p_at_1, ndcg = own.mean(axis=0).round(4).tolist()
        answer[method] = Figures(
            p_at_1,
            ndcg,
            len(own),
            _interval(own[:, 0], shoppers),
            _interval(own[:, 1], shoppers),
            _part(own[first_time]),
            _part(own[~first_time]),
            len(bundles) if bundles else None,
            round(fmean(bundles), 4) if bundles else None,
        )
    return answer


def _part(scores: Floats) -> Part | None:
    return Part(len(scores), *scores.mean(axis=0).round(4).tolist()) if len(scores) else None


def _interval(scores: Floats, shoppers: Ints) -> Interval | None:
    sums, counts, rng = np.bincount(shoppers, scores), np.bincount(shoppers), np.random.default_rng(0)
    if len(sums) < 2:
        return None
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(RESAMPLES))
    low, high = np.quantile([sums[drawn].sum() / counts[drawn].sum() for drawn in draws], [0.025, 0.975])
    return round(float(low), 4), round(float(high), 4)


def precision_by(outcomes: Sequence[Outcome], group: Callable[[Outcome], Group]) -> dict[Group, Floats]:
    """Each group's P@1, with one value for each method."""
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[group(outcome)].append(outcome.p_at_1)
    return {name: np.mean(rows, axis=0) for name, rows in groups.items()}
