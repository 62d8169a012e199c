"""The paper's section II-B2: a feature is a preference if the ranking gets worse without it."""

import numpy as np

from cartwise_models.arrays import Bools, Floats, Ints, best_first, starts_of
from cartwise_models.features.paper import TABLE_I
from cartwise_models.paper.filters import distinct
from cartwise_models.rankboost.stumps import boost

ROUNDS = 50
THRESHOLDS = 16
_NAMES = list(dict.fromkeys(feature.category for feature in TABLE_I))
_CATEGORY = np.array([_NAMES.index(feature.category) for feature in TABLE_I])
# The 25 models: all features, all but one category, all but one feature. Shape: (features, models).
ABLATIONS = np.column_stack(
    [
        np.ones(len(TABLE_I), bool),
        _CATEGORY[:, None] != np.arange(len(_NAMES)),
        ~np.eye(len(TABLE_I), dtype=bool),
    ]
)


def precision_at(k: int, scores: Floats, picked: Bools, sizes: Ints) -> float:
    """The paper's equation 3, averaged over lists.

    >>> precision_at(2, np.array([0.1, 0.9, 0.5]), np.array([False, True, False]), np.array([3]))
    0.5
    """
    places = np.arange(len(scores)) - starts_of(sizes).repeat(sizes)
    return float(picked[best_first(scores, sizes)][places < k].sum() / (k * len(sizes)))


def disparities(features: Floats, picked: Bools, sizes: Ints, k: int) -> tuple[Floats, Floats]:
    """How much P@k falls without each feature's category, and without the feature; NaN if filtered out.

    The earlier half of the lists trains the models, and the later half tests them.
    """
    kept, half = distinct(features), (len(sizes) + 1) // 2
    row, lists = sizes[:half].sum(), np.arange(half).repeat(sizes[:half])
    used = np.flatnonzero(kept)
    if not len(used):
        return np.full(len(kept), np.nan), np.full(len(kept), np.nan)
    # The model without a feature that was filtered out is the whole model, so it is fitted once.
    allowed, model_of = np.unique(ABLATIONS[used], axis=1, return_inverse=True)
    models = boost(features[:row, used], picked[:row].astype(np.intp), lists, allowed, ROUNDS, THRESHOLDS)
    scores = models.scores(features[row:, used])
    precisions = np.array([precision_at(k, each, picked[row:], sizes[half:]) for each in scores.T])[
        model_of.ravel()
    ]
    falls = precisions[0] - precisions[1:]
    return np.where(kept, falls[_CATEGORY], np.nan), np.where(kept, falls[len(_NAMES) :], np.nan)


def priority_order(by_category: Floats, by_feature: Floats, threshold: float) -> dict[int, int]:
    """The level of each important feature, 0 being the highest.

    A feature is above another if its disparity is more than the threshold larger. One that matters only
    as part of its category comes last.

    >>> priority_order(np.array([0.2, 0.2, 0.0, 0.0]), np.array([0.0, 0.1, 0.3, 0.0]), threshold=0)
    {2: 0, 1: 1, 0: 2}
    """
    threshold += 1e-9
    levels: dict[int, int] = {}
    level, top = -1, np.inf
    for feature in np.argsort(-by_feature, kind="stable").tolist():
        if by_feature[feature] > threshold:
            if top - by_feature[feature] > threshold:
                level, top = level + 1, by_feature[feature]
            levels[feature] = level
    last = np.flatnonzero(by_category > threshold).tolist()
    return levels | {feature: level + 1 for feature in last if feature not in levels}
