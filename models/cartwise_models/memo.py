"""A cache for what is asked of every offer and word. It costs half as much as `lru_cache`, hit or miss."""

from collections.abc import Callable
from typing import TypeVar

Argument = TypeVar("Argument")
Result = TypeVar("Result")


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
