"""Similar shoppers by their profiles, and their usage: Σ over neighbours j of Sim(i, j) × count(j)."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

import numpy as np
from msgspec import Struct

from cartwise_models.crowd import FEWEST_PICKERS
from cartwise_models.paper.bags import bag, jaccard
from cartwise_models.tally import Tally
from cartwise_models.usage import COUNT

NEIGHBOURS = 10
MAX_PROFILE_CHARACTERS = 2000


class Neighbourhood(Struct, dict=True):
    """The shoppers who filled in a profile. Of their usage, only what enough of them share is kept."""

    profiles: dict[str, str] = {}
    usage: dict[str, bytes] = {}
    # How many of them have each key.
    pickers: bytes | None = None

    @classmethod
    def of(cls, shoppers: Iterable[tuple[str, Mapping[str, str], Tally]]) -> Self:
        profiled = [(name, profile, usage) for name, profile, usage in shoppers if profile]
        if len(profiled) < FEWEST_PICKERS:
            return cls()
        keys, counts = np.unique(np.concatenate([usage.keys for *_, usage in profiled]), return_counts=True)
        enough = counts >= FEWEST_PICKERS
        pickers = Tally.of(keys[enough], counts[enough, None].astype(np.float32))
        shared = {}
        for name, _, usage in profiled:
            kept = pickers.get(usage.keys)[:, 0] > 0
            shared[name] = Tally.of(usage.keys[kept], usage.values[kept, COUNT, None]).pack()
        return cls({name: _text(profile) for name, profile, _ in profiled}, shared, pickers.pack())

    @cached_property
    def _index(self) -> tuple[dict[str, list[str]], dict[str, int]]:
        """Who has each word, and the size of each bag."""
        having, sizes = defaultdict(list), {}
        for name, text in self.profiles.items():
            words = bag([text])
            sizes[name] = len(words)
            for word in words:
                having[word].append(name)
        return dict(having), sizes

    def nearest(self, name: str, profile: Mapping[str, str]) -> list[tuple[float, str]]:
        """Likeness and name, the most alike first. Only those who share a word are compared."""
        if not (profile and self.profiles):
            return []
        (having, sizes), words = self._index, bag([_text(profile)])
        shared = Counter(other for word in words for other in having.get(word, ()) if other != name)
        alike = ((jaccard(count, len(words), sizes[other]), other) for other, count in shared.items())
        return heapq.nlargest(NEIGHBOURS, alike)

    def similar_usage(self, name: str, profile: Mapping[str, str]) -> Tally:
        total = Tally.empty(1)
        for likeness, other in self.nearest(name, profile):
            usage = Tally.unpack(self.usage[other], 1)
            rows = total.admit(usage.keys)
            total.values[rows] += likeness * usage.values
        own = Tally.unpack(self.usage.get(name), 1).get(total.keys) > 0
        enough = (Tally.unpack(self.pickers, 1).get(total.keys) - own)[:, 0] >= FEWEST_PICKERS
        return Tally.of(total.keys[enough], total.values[enough])


def _text(profile: Mapping[str, str]) -> str:
    return " ".join(profile.values())[:MAX_PROFILE_CHARACTERS]
