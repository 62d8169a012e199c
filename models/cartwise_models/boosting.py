"""Fitting one layer of curves on top of the layers beneath it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Codes, Floats
from cartwise_models.curves import BASIS, NO_WEIGHTS, RAMPS, scores, tables
from cartwise_models.features import FEATURES
from cartwise_models.rankboost import corrective


class Freedom(NamedTuple):
    """How far a layer may move a curve: standard deviations, in log-odds."""

    # Of the straight line, at the feature's scale.
    line: float
    # Of each ramp on its own, and of all ramps together.
    bend: float = 0
    rise: float = 0
    unknown: float = 0

    def covariance(self) -> Floats:
        covariance = np.diag(np.square([self.line, *[self.bend] * RAMPS, self.unknown]))
        covariance[1:-1, 1:-1] += self.rise**2
        return covariance


def freedoms(personal: Freedom, other: Freedom) -> Floats:
    """Shape: (features, rankers, rankers)."""
    return np.array([(personal if feature.personal else other).covariance() for feature in FEATURES])


class Layer:
    """The weak rankers that can learn something from these offers, and what they say of each."""

    def __init__(self, codes: Codes, beneath: Floats, freedom: Floats) -> None:
        self.below = scores(tables(beneath), codes).astype(float)
        by_feature = np.ascontiguousarray(codes.T)
        # Rankers only rise over known values, so the extremes tell which vary. Adding 1 turns "unknown" to 0.
        extremes = [by_feature.min(axis=1), (by_feature + 1).max(axis=1) - 1, by_feature.max(axis=1)]
        varies = np.ptp(BASIS[np.arange(len(BASIS)), extremes], axis=0) > 0
        self._active = varies & (freedom.diagonal(axis1=1, axis2=2) > 0)
        features, rankers = np.nonzero(self._active)
        # Shape: (active rankers, offers).
        self.design = np.empty((len(features), len(codes)), np.float32)
        curves, bounds = BASIS[features, :, rankers], features.searchsorted(np.arange(len(BASIS) + 1))
        for feature_codes, (start, end) in zip(by_feature, pairwise(bounds.tolist()), strict=True):
            curves[start:end].take(feature_codes, axis=1, out=self.design[start:end], mode="clip")
        covariance = freedom[features[:, None], rankers[:, None], rankers] * (features[:, None] == features)
        self._prior = np.linalg.inv(covariance)

    def fit(self, choices: corrective.Choices, start: Floats) -> Floats:
        """The weights for `choices`, which may be the first lists only. Shape: (features, rankers)."""
        offers = slice(choices.sizes.sum())
        weights = NO_WEIGHTS.copy()
        weights[self._active] = corrective.fit(
            self.design[:, offers], self.below[offers], choices, self._prior, start[self._active]
        )
        return weights

    def scores(self, weights: Floats) -> Floats:
        total: Floats = self.below + weights[self._active].astype(np.float32) @ self.design
        return total
