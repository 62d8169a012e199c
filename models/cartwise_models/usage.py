"""The paper's counters: how often an offer was picked, in which context, with what, and with which words.

They share one tally. Keys are random, so the key of two things together is the two keys XORed.
"""

import numpy as np

from cartwise_models.arrays import Floats, Keys
from cartwise_models.query import Setting
from cartwise_models.tally import Tally
from cartwise_models.text import NOTHING
from cartwise_models.traits import Traits

MAX_USAGE_KEYS = 6000
USAGE_COLUMNS = COUNT, LAST_LIST = 0, 1


def together(first: Keys, second: Keys) -> Keys:
    """The key of each pair, the same in either order. Shape: (first, second)."""
    return first[:, None] ^ second


class Usage:
    """What a tally of usage says of one list. Each count has shape (offers,)."""

    def __init__(self, usage: Tally, traits: Traits, setting: Setting) -> None:
        self._usage = usage
        companions = np.concatenate([setting.contexts, setting.partners])
        counts = self.of(np.concatenate([traits.heads.T, together(companions, traits.offers)]))
        self.offers, self.brands, self.shops = counts[0], counts[1], counts[2]
        # For the task, and for it on this day, at this hour and in this place. Shape: (4, offers).
        self.contexts: Floats = counts[3:7]
        if setting.contexts[3] == NOTHING:
            self.contexts[3] = 0
        self.pairs: Floats = np.add.reduce(counts[7:])

    def of(self, keys: Keys) -> Floats:
        return self._usage.get(keys)[..., COUNT]


def count(usage: Tally, keys: Keys, list_number: int) -> None:
    rows = usage.admit(keys)
    np.add.at(usage.values[:, COUNT], rows, np.float32(1))
    usage.values[rows, LAST_LIST] = list_number
    usage.values[0] = 0
    usage.trim(MAX_USAGE_KEYS, usage.values[:, LAST_LIST])
