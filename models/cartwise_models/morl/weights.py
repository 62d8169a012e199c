"""The paper's rewards and weights (section II-C).

Rewards are features scaled to 0..1. Weights are drawn uniformly under its equation 2:

    ω₁ + … + ωₙ = 1,   ωᵢ > ωⱼ wherever preference i comes before preference j

>>> weights = draw_weights(np.array([1, 0, 1]), runs=100, rng=np.random.default_rng(0))
>>> bool((weights.argmax(axis=1) == 1).all()), bool(np.allclose(weights.sum(axis=1), 1))
(True, True)
"""

import numpy as np

from cartwise_models.arrays import Floats, Ints


def scale(features: Floats) -> Floats:
    """Each column from its lowest value, 0, to its highest, 1. Shape: (offers, preferences).

    An unknown value (NaN) earns nothing, and nor does a column in which all offers are alike.
    """
    lowest = np.fmin.reduce(features, axis=0, initial=np.inf)
    spread = np.fmax.reduce(features, axis=0, initial=-np.inf) - lowest
    scaled: Floats = np.zeros(features.shape)
    np.divide(features - lowest, spread, out=scaled, where=(spread > 0) & ~np.isnan(features))
    return scaled


def draw_weights(levels: Ints, runs: int, rng: np.random.Generator) -> Floats:
    """One weighting a run. Level 0 comes first; equal levels have no order. Shape: (runs, preferences)."""
    # Normalised exponentials are uniform on the simplex, and sorting folds it onto one order evenly.
    shares = rng.standard_exponential((runs, len(levels)))
    descending = -np.sort(-shares / shares.sum(axis=1, keepdims=True), axis=1)
    order = np.argsort(levels + rng.random(shares.shape), axis=1)
    weights = np.empty_like(descending)
    np.put_along_axis(weights, order, descending, axis=1)
    return weights
