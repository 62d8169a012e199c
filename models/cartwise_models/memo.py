"""Caches for what is asked of every offer and word. `memo` costs half as much as `lru_cache`."""

from collections.abc import Callable
from itertools import filterfalse
from typing import TypeVar

Argument = TypeVar("Argument")
Result = TypeVar("Result")
OfMany = Callable[[list[Argument]], list[Result]]


class _Memo(dict[Argument, Result]):
    def __init__(self, function: Callable[[Argument], Result], limit: int) -> None:
        self._function, self._limit = function, limit

    def __missing__(self, argument: Argument) -> Result:
        if len(self) >= self._limit:
            self.clear()
        self[argument] = result = self._function(argument)
        return result


def memo(limit: int) -> Callable[[Callable[[Argument], Result]], Callable[[Argument], Result]]:
    """Remember a function's results, and forget them all once there are `limit`.

    >>> double = memo(limit=2)(lambda number: 2 * number)
    >>> [double(number) for number in (1, 2, 3, 1)]
    [2, 4, 6, 2]
    """
    return lambda function: _Memo(function, limit).__getitem__


def memo_of_many(limit: int) -> Callable[[OfMany[Argument, Result]], OfMany[Argument, Result]]:
    """The same, for a function with a result for each of many arguments. It is given only the new ones.

    >>> doubles = memo_of_many(limit=2)(lambda numbers: [2 * number for number in numbers])
    >>> doubles([1, 2]), doubles([2, 3, 4, 3])
    ([2, 4], [4, 6, 8, 6])
    """

    def remembering(function: OfMany[Argument, Result]) -> OfMany[Argument, Result]:
        remembered: dict[Argument, Result] = {}

        def results(arguments: list[Argument]) -> list[Result]:
            nonlocal remembered
            # Replaced and never cleared, since another thread may be reading it.
            known = remembered = remembered if len(remembered) < limit else {}
            if new := list(filterfalse(known.__contains__, arguments)):
                known.update(zip(new, function(new), strict=True))
            return list(map(known.__getitem__, arguments))

        return results

    return remembering
