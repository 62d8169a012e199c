"""Writes that land together or not at all, and only while a guard holds."""

from collections.abc import Sequence
from itertools import islice

from cartwise_stream.connection import Argument, Command

# Lua does not roll back, so nothing after the guard may fail: the script only sets values that Python
# computed, and it may exceed `maxmemory`, since draining the log and erasing are what free memory.
_SCRIPT = """#!lua flags=allow-oom
local found
if ARGV[1] == '' then found = redis.call('GET', KEYS[1]) else found = redis.call('HGET', KEYS[1], ARGV[1]) end
if (found or '') ~= ARGV[2] then return 0 end
local at = 3
while at <= #ARGV do
  local last = at + 2 + tonumber(ARGV[at + 2])
  redis.call(ARGV[at], KEYS[tonumber(ARGV[at + 1])], unpack(ARGV, at + 3, last))
  at = last + 1
end
return 1
"""
_ONE_COMMAND = "#!lua flags=allow-oom\nreturn redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))"
# Lua's `unpack` fails near 8,000 values. The number is even, so that pairs stay whole.
_MOST_ARGUMENTS = 2000


class GuardedWrite:
    """Commands on keys of one slot, to be run if `key` (or its `field`) holds `expected`; "" is absent."""

    def __init__(self, key: str, expected: Argument, field: str = "") -> None:
        self._keys = {key: 1}
        self._arguments: list[Argument] = [field, expected]

    def add(self, name: str, key: str, *arguments: Argument) -> None:
        number = self._keys.setdefault(key, len(self._keys) + 1)
        self._arguments += (name, number, len(arguments), *arguments)

    def add_many(self, name: str, key: str, values: Sequence[Argument]) -> None:
        """Add a command that takes any number of values or pairs. With none, nothing is added."""
        rest = iter(values)
        while some := tuple(islice(rest, _MOST_ARGUMENTS)):
            self.add(name, key, *some)

    def command(self) -> Command:
        """The command to run. It answers 1, or 0 where the guard failed and nothing was written."""
        return ("EVAL", _SCRIPT, len(self._keys), *self._keys, *self._arguments)


def unguarded(name: str, key: str, *arguments: Argument) -> Command:
    """One small write that must pass even when Redis is full."""
    return ("EVAL", _ONE_COMMAND, 1, key, name, *arguments)
