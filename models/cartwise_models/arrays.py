"""Names for the kinds of array that the models pass around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]
# Hashes of offers, brands, words and the like.
Keys = NDArray[np.uint32]
# Feature values, one byte each.
Codes = NDArray[np.uint8]


def starts_of(sizes: Ints) -> Ints:
    """Where each run begins, when runs of these sizes lie end to end.

    >>> starts_of(np.array([2, 3, 1]))
    array([0, 2, 5])
    """
    return sizes.cumsum() - sizes


def runs(starts: Ints, sizes: Ints) -> Ints:
    """The indices of several runs, end to end.

    >>> runs(np.array([10, 20]), np.array([2, 3]))
    array([10, 11, 20, 21, 22])
    """
    return np.arange(sizes.sum()) + (starts - starts_of(sizes)).repeat(sizes)
