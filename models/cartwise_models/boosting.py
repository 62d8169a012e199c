"""Fitting one layer of curves on top of the layers beneath it."""

from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Codes, Floats
from cartwise_models.curves import BASIS, NO_WEIGHTS, RAMPS, tables, terms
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
        self.below = terms(tables(beneath), codes).sum(axis=1, dtype=float)
        seen = np.zeros(BASIS.shape[:2], bool)
        for column, feature_codes in enumerate(codes.T):
            seen[column, feature_codes] = True
        highest = BASIS.max(axis=1, where=seen[..., None], initial=-np.inf)
        varies = highest > BASIS.min(axis=1, where=seen[..., None], initial=np.inf)
        self._active = varies & (freedom.diagonal(axis1=1, axis2=2) > 0)
        features, rankers = np.nonzero(self._active)
        columns = [
            BASIS[feature][:, self._active[feature]].take(codes[:, feature], axis=0)
            for feature in np.unique(features)
        ]
        self.design = np.hstack([np.empty((len(codes), 0), np.float32), *columns])
        covariance = freedom[features[:, None], rankers[:, None], rankers] * (features[:, None] == features)
        self._prior = np.linalg.inv(covariance)

    def fit(self, choices: corrective.Choices, start: Floats) -> Floats:
        """The weights for `choices`, which may be the first lists only. Shape: (features, rankers)."""
        rows = slice(choices.sizes.sum())
        weights = NO_WEIGHTS.copy()
        weights[self._active] = corrective.fit(
            self.design[rows], self.below[rows], choices, self._prior, start[self._active]
        )
        return weights

    def scores(self, weights: Floats) -> Floats:
        scores: Floats = self.below + self.design @ weights[self._active].astype(np.float32)
        return scores
