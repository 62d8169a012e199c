"""Numbers kept by key, as two arrays: looking up a whole list is one search, and storing is one copy."""

from typing import Self

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Floats, Ints, Keys
from cartwise_models.text import NOTHING

_MANY_KEYS = 600
_BUCKETS = 1 << 15
_BUCKET_WIDTH = (1 << 32) // _BUCKETS


class Tally(Struct):
    """Sorted keys, each with a row of numbers. Row 0 is `NOTHING`'s: all zeros, it answers for absent keys.

    >>> tally = Tally.empty(columns=1)
    >>> rows = tally.admit(np.array([9, 7], np.uint32))
    >>> tally.values[rows, 0] = 1, 2
    >>> tally.get(np.array([7, 8, 9], np.uint32)).tolist()
    [[2.0], [0.0], [1.0]]
    """

    keys: Keys
    # Shape: (keys, columns).
    values: Floats

    @classmethod
    def empty(cls, columns: int) -> Self:
        return cls(np.array([NOTHING], np.uint32), np.zeros((1, columns), np.float32))

    @classmethod
    def of(cls, keys: Keys, values: Floats) -> Self:
        """From keys that are sorted and distinct already."""
        start, kept = cls.empty(values.shape[1]), keys != NOTHING
        return cls(
            np.append(start.keys, keys[kept]), np.vstack([start.values, values[kept]], dtype=np.float32)
        )

    @classmethod
    def unpack(cls, data: bytes | None, columns: int) -> Self:
        if data is None:
            return cls.empty(columns)
        size = len(data) // (4 + 4 * columns)
        values = np.frombuffer(data, np.float32, offset=4 * size).reshape(size, columns)
        return cls(np.frombuffer(data, np.uint32, size), values.copy())

    def pack(self) -> bytes:
        return self.keys.tobytes() + self.values.tobytes()

    def get(self, keys: Keys) -> Floats:
        """Shape: (*keys.shape, columns)."""
        return self.values.take(find(self.keys, keys), axis=0)

    def admit(self, keys: Keys) -> Ints:
        """The rows of these keys, after making one for each new key. Whoever writes row 0 must clear it."""
        rows = find(self.keys, keys)
        if new := set(keys[self.keys.take(rows) != keys].tolist()):
            merged = np.concatenate([self.keys, np.fromiter(new, np.uint32, len(new))])
            order = merged.argsort(kind="stable")
            self.keys = merged.take(order)
            order[order >= len(self.values)] = 0
            self.values = self.values.take(order, axis=0)
            rows = self.keys.searchsorted(keys)
        return rows

    def trim(self, limit: int, worth: Floats) -> None:
        """Past the limit, forget the keys of least worth. A quarter go, so that this is rare."""
        if len(self.keys) > limit:
            highest = np.argsort(-worth[1:], kind="stable")[: limit * 3 // 4]
            kept = np.concatenate([[0], np.sort(highest) + 1])
            self.keys, self.values = self.keys[kept], self.values[kept]


def find(sorted_keys: Keys, keys: Keys) -> Ints:
    """Where each key is among sorted ones that begin with `NOTHING`; 0 for a key that is absent."""
    many = keys.size > _MANY_KEYS and len(sorted_keys) < _BUCKETS // 4
    rows: Ints = _search_by_bucket(sorted_keys, keys) if many else sorted_keys.searchsorted(keys)
    rows *= sorted_keys.take(rows, mode="clip") == keys
    return rows


def _search_by_bucket(sorted_keys: Keys, keys: Keys) -> Ints:
    """Keys are random, so most are alone in their bucket, and need no binary search."""
    last_in_bucket = np.zeros(_BUCKETS, np.int16)
    last_in_bucket[sorted_keys // _BUCKET_WIDTH] = np.arange(len(sorted_keys))
    rows = last_in_bucket.take(keys // _BUCKET_WIDTH).astype(np.intp)
    earlier = sorted_keys.take(rows) > keys
    rows[earlier] = sorted_keys.searchsorted(keys[earlier])
    return rows
