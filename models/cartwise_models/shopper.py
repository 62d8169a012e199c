"""All that is derived from one shopper's events, as a pure fold over their steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import msgspec

from cartwise_models.counters import Counters
from cartwise_models.decisions import Decisions
from cartwise_models.errands import Errands
from cartwise_models.lists import ChoiceList, Step

_COUNTERS = "counters/"


class Extent(msgspec.Struct):
    """How far the fold has come."""

    # Lists folded, views included. A snapshot is numbered by this count.
    lists: int = 0
    # The time of the last step, in seconds since 1970.
    latest: float | None = None


@dataclass
class Shopper:
    counters: Counters = field(default_factory=Counters)
    decisions: Decisions = field(default_factory=Decisions)
    errands: Errands = field(default_factory=Errands)
    extent: Extent = field(default_factory=Extent)

    def apply(self, step: Step) -> bytes | None:
        """Fold in the next step. A list that can be trained on returns its snapshot."""
        self.extent.latest = step.time.timestamp()
        self.decisions.apply(step)
        if not isinstance(step, ChoiceList):
            self.errands.apply(step)
            return None
        step = msgspec.structs.replace(step, goal=self.errands.goal_for(step))
        self.errands.apply(step)
        self.extent.lists += 1
        return self.counters.learn(step)

    def pack(self) -> dict[str, bytes]:
        return {_COUNTERS + name: part for name, part in self.counters.pack().items()} | {
            "decisions": msgspec.json.encode(self.decisions),
            "errands": msgspec.json.encode(self.errands),
            "extent": msgspec.json.encode(self.extent),
        }

    @classmethod
    def unpack(cls, parts: Mapping[str, bytes]) -> Self:
        """The shopper that `pack` gave these parts for; with none, a new shopper."""
        if not parts:
            return cls()
        counters = {
            name[len(_COUNTERS) :]: part for name, part in parts.items() if name.startswith(_COUNTERS)
        }
        return cls(
            Counters.unpack(counters),
            msgspec.json.decode(parts["decisions"], type=Decisions),
            msgspec.json.decode(parts["errands"], type=Errands),
            cls.extent_of(parts),
        )

    @staticmethod
    def extent_of(parts: Mapping[str, bytes]) -> Extent:
        return msgspec.json.decode(parts["extent"], type=Extent) if parts else Extent()
