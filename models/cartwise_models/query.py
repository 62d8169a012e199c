"""A list of offers to be ranked, and all that can be said of it without knowing the shopper."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Keys
from cartwise_models.events import Offer
from cartwise_models.features.attributes import Facts
from cartwise_models.text import NOTHING, key, split, word_key, words
from cartwise_models.traits import MAX_OFFER_WORDS, Traits

HOURS = ("morning", "noon", "afternoon", "evening")
_HOUR_LEVELS = [3] * 5 + [0] * 6 + [1] * 3 + [2] * 4 + [3] * 6
_DAY_KEYS = [key("day", str(day)) for day in range(7)]
_HOUR_KEYS = {hour: key("hour", hour) for hour in HOURS}


class Setting(Struct, frozen=True, gc=False):
    """The keys of what surrounds a list."""

    # The task, and the task together with the day, the hour and the place. Shape: (4,).
    contexts: Keys
    task_words: Keys
    # The offers already picked for the goal.
    partners: Keys


class Query(Struct, dict=True):
    """Its keys are worked out once, so it must not be changed after it was ranked."""

    task: str
    offers: Sequence[Offer]
    time: datetime
    place: str | None = None
    # The ids of the offers already picked for this goal.
    picked: Sequence[str] = ()

    @cached_property
    def traits(self) -> Traits:
        return Traits.of(self.offers)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.offers, self.traits, task_keys(self.task)[1])

    def prepare(self) -> None:
        """Do now what ranking would do first, as while the shopper's state is on its way."""
        if self.offers:
            _ = self.facts

    @property
    def hour(self) -> str:
        return HOURS[_HOUR_LEVELS[self.time.hour]]

    def setting(self, partners: Keys | None = None) -> Setting:
        task, task_words = task_keys(self.task)
        day, hour, place = _DAY_KEYS[self.time.weekday()], _HOUR_KEYS[self.hour], key("place", self.place)
        if partners is None:
            partners = np.array([key("offer", offer) for offer in dict.fromkeys(self.picked)], np.uint32)
        contexts = np.array([task, day ^ task, hour ^ task, place and place ^ task], np.uint32)
        return Setting(contexts, task_words, partners)


@lru_cache(maxsize=1000)
def task_keys(task: str) -> tuple[int, Keys]:
    """The key of a task, the same for "Tents 2 person" and "2 person tent", and the keys of its words."""
    name = " ".join(sorted(set(words(task)))) or task
    keys = sorted({NOTHING, *map(word_key, split(task))})[:MAX_OFFER_WORDS]
    return key("task", name), np.array(keys, np.uint32)
