"""RankBoost as published, over stumps h(x) = [x > threshold]. Each round takes the stump of largest |r|:

    r = Σ over pairs  D(better, worse) · (h(better) − h(worse)),    α = ½ ln((1 + r) / (1 − r))

with D ∝ exp(s(worse) − s(better)). D is kept per offer, so a round takes linear time.

>>> prices = np.array([[9.0], [5.0], [7.0], [30.0], [20.0]])
>>> model = RankBoost().fit(prices, grades=[0, 1, 0, 0, 1], lists=["a", "a", "a", "b", "b"])
>>> model.predict(np.array([[25.0], [4.0]])).argmax().item()
1
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from cartwise_models.arrays import Bools, Floats, Ints
from cartwise_models.errors import InvalidInputError

MAX_EDGE = 0.9


@dataclass
class Stumps:
    """Several models over the same thresholds. A model is a step curve for each feature."""

    # Shape: (features, thresholds), ascending, and padded with infinity.
    thresholds: Floats
    # The weight of each stump. Shape: (features, thresholds, models).
    steps: Floats

    def scores(self, features: Floats) -> Floats:
        """Shape: (offers, models)."""
        curves = np.pad(self.steps.cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))
        scores = np.zeros((len(features), curves.shape[2]))
        for curve, bins in zip(curves, _bins(features, self.thresholds), strict=True):
            scores += curve[bins]
        return scores


def _thresholds(features: Floats, most: int) -> Floats:
    thresholds = np.full((features.shape[1], most), np.inf)
    for row, values in zip(thresholds, features.T, strict=True):
        known = np.sort(values[values == values])
        cuts = np.unique(known)[:-1]
        if len(cuts) >= most:
            cuts = np.unique(known[np.arange(most - 1) * len(known) // (most - 1)])
        # An unknown value passes no threshold, so this one tells known from unknown.
        cuts = np.append(-np.inf, cuts) if 0 < len(known) < len(values) else cuts
        row[: len(cuts)] = cuts
    return thresholds


def _bins(features: Floats, thresholds: Floats) -> Ints:
    """How many thresholds each value is above. Shape: (features, offers)."""
    bins = [
        cuts.searchsorted(values) * (values == values)
        for cuts, values in zip(thresholds, features.T, strict=True)
    ]
    return np.array(bins).reshape(features.shape[::-1])


def stump_weight(edge: Floats) -> Floats:
    """RankBoost's step, α = ½ ln((1 + r) / (1 − r)), for each model. Shape: (models,)."""
    # A short history is often separable, where r = ±1 would make the step infinite.
    step: Floats = np.arctanh(edge.clip(-MAX_EDGE, MAX_EDGE))
    return step


def boost(
    features: Floats, grades: Ints, lists: Ints, allowed: Bools, rounds: int, thresholds: int
) -> Stumps:
    """Fit several models at once, each on the features `allowed` to it: shape (features, models).

    `grades` and `lists` are numbered from 0. One pass over the offers serves every model's round.
    """
    # Only this method needs scipy, which is slow to load and large.
    from scipy.sparse import csr_array

    cuts = _thresholds(features, thresholds)
    bins = _bins(features, cuts)
    (size, width), models, levels = features.shape, allowed.shape[1], int(grades.max()) + 1
    feature, offer = np.nonzero(bins)
    cells = (bins[feature, offer] - 1) * width + feature, offer
    histogram = csr_array((np.ones(len(offer), np.float32), cells), shape=(thresholds * width, size))
    tiers, list_count = grades * (lists.max() + 1) + lists, int(lists.max()) + 1
    by_tier = csr_array(
        (np.ones(size, np.float32), (tiers, np.arange(size))), shape=(levels * list_count, size)
    )
    worse = np.tri(levels, k=-1, dtype=np.float32)
    from_here_on = np.tri(thresholds, dtype=np.float32).T
    narrow_bins, open_to = bins.astype(np.int16), allowed.astype(np.float32)

    steps, each = np.zeros((width, thresholds, models)), np.arange(models)
    odds = np.ones((size, models), np.float32)
    for _ in range(rounds):
        inverse = 1 / odds
        sums, inverse_sums = (by_tier @ odds).reshape(levels, -1), (by_tier @ inverse).reshape(levels, -1)
        as_better = inverse * (worse @ sums).reshape(-1, models).take(tiers, axis=0)
        potentials = as_better - odds * (worse.T @ inverse_sums).reshape(-1, models).take(tiers, axis=0)
        total = ((worse @ sums) * inverse_sums).reshape(-1, models).sum(axis=0)
        edges = (from_here_on @ (histogram @ potentials).reshape(thresholds, -1)).reshape(-1, width, models)
        edges = (edges * open_to).reshape(-1, models)
        best = np.abs(edges).argmax(axis=0)
        step = stump_weight(edges[best, each] / np.maximum(total, 1e-30))
        cut, column = np.divmod(best, width)
        steps[column, cut, each] += step
        fires = narrow_bins.take(column, axis=0) > cut[:, None].astype(np.int16)
        odds *= fires.T * np.expm1(step) + 1
        # Scores beyond this would overflow, and their pairs have no weight left anyway.
        odds.clip(1e-15, 1e15, out=odds)
    return Stumps(cuts, steps)


class RankBoost:
    """Learns to order the rows of each list by their grades. NaN is an unknown value."""

    def __init__(self, rounds: int = 100, thresholds: int = 32) -> None:
        if rounds < 1 or not 2 <= thresholds <= 10_000:
            raise InvalidInputError("`rounds` must be at least 1, and `thresholds` from 2 to 10,000")
        self.rounds, self.thresholds = rounds, thresholds
        self.stumps: Stumps | None = None

    def fit(self, features: ArrayLike, grades: ArrayLike, lists: ArrayLike) -> Self:
        """`features` has a row for each offer. A higher grade is better; `lists` names each row's list."""
        table = np.asarray(features, float)
        if table.ndim != 2 or not table.size or not np.shape(grades) == np.shape(lists) == (len(table),):
            raise InvalidInputError(
                "`features` must be a table, with one of `grades` and `lists` for each row"
            )
        levels, numbers = (np.unique(labels, return_inverse=True)[1] for labels in (grades, lists))
        allowed = np.ones((table.shape[1], 1), bool)
        self.stumps = boost(table, levels, numbers, allowed, self.rounds, self.thresholds)
        return self

    def predict(self, features: ArrayLike) -> Floats:
        """A score for each row; higher is better."""
        table = np.asarray(features, float)
        if self.stumps is None:
            raise InvalidInputError("Call `fit` before `predict`")
        if table.shape[1:] != (width := len(self.stumps.thresholds),):
            raise InvalidInputError(f"`features` must be a table of {width} columns, as in `fit`")
        return self.stumps.scores(table)[:, 0]
