"""Numbers kept by key, as two arrays: looking up a whole list is one search, and storing is one copy."""

from typing import Self

import numpy as np

from cartwise_models.arrays import Floats, Ints, Keys
from cartwise_models.text import NOTHING


class Tally:
    """Sorted keys, each with a row of numbers. Row 0 is `NOTHING`'s, all zeros, and answers for any absent key.

    >>> tally = Tally.empty(columns=1)
    >>> tally.add(np.array([7, 9, 7], np.uint32), np.ones((3, 1)))
    >>> tally.get(np.array([7, 8, 9], np.uint32)).tolist()
    [[2.0], [0.0], [1.0]]
    """

    __slots__ = ("keys", "values")

    def __init__(self, keys: Keys, values: Floats) -> None:
        self.keys = keys
        self.values = values  # (keys, columns)

    @classmethod
    def empty(cls, columns: int) -> Self:
        return cls(np.array([NOTHING], np.uint32), np.zeros((1, columns), np.float32))

    @classmethod
    def unpack(cls, data: bytes, columns: int) -> Self:
        size = len(data) // (4 + 4 * columns)
        values = np.frombuffer(data, np.float32, offset=4 * size).reshape(size, columns)
        return cls(np.frombuffer(data, np.uint32, size), values.copy())

    def pack(self) -> bytes:
        return self.keys.tobytes() + self.values.tobytes()

    def rows(self, keys: Keys) -> Ints:
        return find(self.keys, keys)

    def get(self, keys: Keys) -> Floats:
        """Shape: (*keys.shape, columns)."""
        return self.values.take(self.rows(keys), axis=0)

    def admit(self, keys: Keys) -> Ints:
        """The rows of these keys, after making one for each new key."""
        rows = self.rows(keys)
        if new := set(keys[rows == 0].tolist()) - {NOTHING}:
            merged = np.concatenate([self.keys, np.fromiter(new, np.uint32, len(new))])
            order = merged.argsort(kind="stable")
            self.keys = merged[order]
            order[order >= len(self.values)] = 0
            self.values = self.values.take(order, axis=0)
            rows = self.keys.searchsorted(keys)
        return rows

    def add(self, keys: Keys, amounts: Floats) -> None:
        rows = self.admit(keys)
        np.add.at(self.values, rows, amounts)
        self.values[0] = 0

    def trim(self, limit: int, column: int) -> None:
        """Past the limit, forget the keys that are lowest in one column. A quarter go, so that this is rare."""
        if len(self.keys) > limit:
            highest = np.argsort(-self.values[1:, column], kind="stable")[: limit * 3 // 4]
            kept = np.concatenate([[0], np.sort(highest) + 1])
            self.keys, self.values = self.keys[kept], self.values[kept]


def find(sorted_keys: Keys, keys: Keys) -> Ints:
    """Where each key is among sorted ones that begin with `NOTHING`; 0 for a key that is absent."""
    rows = sorted_keys.searchsorted(keys)
    rows *= sorted_keys.take(rows, mode="clip") == keys
    return rows
