"""A model is one curve for each feature, and an offer's score is the sum of its points on them.

A feature's value x is kept as one byte, in proportion to x / (|x| + scale). So a curve is a table of 256
numbers, and what is trained on equals what is served to the last bit. Each curve is a weighted sum of weak
rankers: a straight line, four ramps (stumps with a sloping edge), and a step for "unknown".

>>> codes = encode(np.array([[-0.4, 0.0, np.nan]]))  # the first feature, price, of three offers
>>> terms(tables(STARTING), codes).round(2).tolist() == np.float32([[0.2], [0], [0]]).tolist()
True
"""

import numpy as np

from cartwise_models.arrays import Codes, Floats
from cartwise_models.features import FEATURES, OBJECTIVES

UNKNOWN = 255
RAMPS = 4
WEAK_RANKERS = RAMPS + 2
_TOP = 252
_REACH = 4
# The terms of so many offers stay in the processor's cache.
_OFFERS_AT_ONCE = 1000

SCALES = np.array([[feature.scale] for feature in FEATURES])
_ORIGINS = np.array([[_TOP / 2 * feature.signed] for feature in FEATURES])
_GAINS = _TOP - _ORIGINS
_ROUNDED_ORIGINS = _ORIGINS + 0.5
_TABLE_STARTS = np.arange(len(FEATURES)) * 256
_ONES = np.ones(len(FEATURES), np.float32)
# Multiplying by it sums the features' terms into objectives. Shape: (features, objectives).
GROUPING = np.array([[feature.objective == name for name in OBJECTIVES] for feature in FEATURES], float)


def encode(values: Floats, first: int = 0) -> Codes:
    """From values of shape (features, offers), starting at feature `first`, to codes (offers, features)."""
    span = slice(first, first + len(values))
    levels = values / (np.abs(values) + SCALES[span]) * _GAINS[span] + _ROUNDED_ORIGINS[span]
    codes: Codes = np.fmin(levels, UNKNOWN).T.astype(np.uint8, order="C")
    return codes


def _weak_rankers() -> Floats:
    """What each weak ranker says of each code: 0 where the value is 0. Shape: (features, 256, rankers)."""
    levels = np.where(np.arange(256) == UNKNOWN, _ORIGINS, np.arange(256))
    squashed = ((levels - _ORIGINS) / _GAINS).clip(-_REACH / (_REACH + 1), _REACH / (_REACH + 1))
    line = squashed / (1 - np.abs(squashed))
    ramps = (levels[..., None] * RAMPS / _TOP - np.arange(RAMPS)).clip(0, 1)
    unknown = np.broadcast_to(np.arange(256) == UNKNOWN, line.shape)
    return np.dstack([line, ramps - ramps[:, UNKNOWN:], unknown]).astype(np.float32)


BASIS = _weak_rankers()
NO_WEIGHTS = np.zeros((len(FEATURES), WEAK_RANKERS))
STARTING = NO_WEIGHTS.copy()
STARTING[:, 0] = [feature.start * feature.scale for feature in FEATURES]


def tables(weights: Floats) -> Floats:
    """The curves of weights of shape (features, rankers). Shape: (features, 256)."""
    return (BASIS @ weights.astype(np.float32)[..., None])[..., 0]


def terms(curves: Floats, codes: Codes) -> Floats:
    """Each offer's point on the first so many curves. Shape: that of `codes`, (offers, features)."""
    return curves.take(codes + _TABLE_STARTS[: codes.shape[1]])


def scores(curves: Floats, codes: Codes) -> Floats:
    """The sum of each offer's terms. Shape: (offers,)."""
    if len(codes) <= _OFFERS_AT_ONCE:
        return terms(curves, codes) @ _ONES[: codes.shape[1]]
    parts = range(0, len(codes), _OFFERS_AT_ONCE)
    return np.concatenate([scores(curves, codes[start : start + _OFFERS_AT_ONCE]) for start in parts])


STARTING_CURVES = tables(STARTING)
