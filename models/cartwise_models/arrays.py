"""The arrays that the models pass around. Lists of offers lie end to end in one array, beside their sizes."""

from functools import lru_cache
from typing import Any, Self

import msgspec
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
    starts: Ints = sizes.cumsum() - sizes
    return starts


def runs(starts: Ints, sizes: Ints) -> Ints:
    """The indices of several runs, end to end.

    >>> runs(np.array([10, 20]), np.array([2, 3]))
    array([10, 11, 20, 21, 22])
    """
    indices: Ints = np.arange(sizes.sum()) + (starts - starts_of(sizes)).repeat(sizes)
    return indices


def means(values: Floats) -> Floats:
    """Of each column. On small arrays a product is several times quicker than `mean`."""
    averages: Floats = _shares(len(values)).dot(values)
    return averages


@lru_cache(maxsize=64)
def _shares(count: int) -> Floats:
    return np.full(count, 1 / count)


def centred(values: Floats, sizes: Ints) -> Floats:
    """Each value less the mean of its run, along the last axis.

    >>> centred(np.array([1.0, 3.0, 7.0]), np.array([2, 1]))
    array([-1.,  1.,  0.])
    """
    averages: Floats = np.add.reduceat(values, starts_of(sizes), axis=-1) / sizes
    return values - averages.repeat(sizes, axis=-1)


def softmax(scores: Floats, sizes: Ints) -> Floats:
    """The chance of each offer to be picked first from its list."""
    starts = starts_of(sizes)
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    chances: Floats = odds / np.add.reduceat(odds, starts).repeat(sizes)
    return chances


def best_first(scores: Floats, sizes: Ints) -> Ints:
    """The indices that order each list by falling score, ties as they were given."""
    return np.lexsort((-scores, np.arange(len(sizes)).repeat(sizes)))


class Packed(msgspec.Struct, dict=True):
    """A struct that may hold arrays, and is stored as bytes. Unpacked arrays are read-only."""

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self, enc_hook=_from_array)

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        return msgspec.msgpack.decode(data, type=cls, dec_hook=_to_array)


def _from_array(array: NDArray[Any]) -> tuple[str, tuple[int, ...], bytes]:
    return array.dtype.str, array.shape, array.tobytes()


def _to_array(_: type, stored: tuple[str, list[int], bytes]) -> NDArray[Any]:
    dtype, shape, data = stored
    return np.frombuffer(data, dtype).reshape(shape)
