"""Leaving out features that others already tell: the paper's correlation and redundancy analyses."""

import numpy as np

from cartwise_models.arrays import Bools, Floats

MOST_CORRELATION = 0.8
# The share of a feature's variance that the others may explain.
MOST_EXPLAINED = 0.9


def _ranks(values: Floats) -> Floats:
    """Ties share their mean rank. Unknown values tie, below all others."""
    _, places, counts = np.unique(np.nan_to_num(values, nan=-np.inf), return_inverse=True, return_counts=True)
    ranks: Floats = (counts.cumsum() - (counts - 1) / 2)[places]
    return ranks


def distinct(features: Floats) -> Bools:
    """Which columns stay. Of two that are correlated, the earlier does.

    >>> x, y = np.random.default_rng(0).random((2, 100))
    >>> distinct(np.column_stack([x, -x**3, y, 0 * y])).tolist()
    [True, False, True, False]
    """
    ranks = np.array([_ranks(column) for column in features.T])
    ranks -= ranks.mean(axis=1, keepdims=True)
    norms = np.linalg.norm(ranks, axis=1, keepdims=True)
    ranks /= np.where(norms, norms, 1)
    spearman = ranks @ ranks.T
    kept: list[int] = []
    for column in np.flatnonzero(norms).tolist():
        if (np.abs(spearman[column, kept]) <= MOST_CORRELATION).all():
            kept.append(column)
    while len(kept) > 1:
        # One less R² of regressing a feature on the others is one over this diagonal.
        inflation = np.linalg.inv(spearman[np.ix_(kept, kept)] + 1e-9 * np.eye(len(kept))).diagonal()
        if 1 - 1 / inflation.max() < MOST_EXPLAINED:
            break
        del kept[int(inflation.argmax())]
    return np.isin(np.arange(features.shape[1]), kept)
