"""The twenty features of the paper's Table I."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Bools, Floats
from cartwise_models.features.history import Reading
from cartwise_models.query import Setting
from cartwise_models.tally import Tally, find
from cartwise_models.text import NOTHING
from cartwise_models.traits import Traits
from cartwise_models.usage import Usage


class PaperFeature(NamedTuple):
    name: str
    label: str
    category: str
    # -1 where less is better.
    direction: int = 1


TABLE_I = (
    PaperFeature("price", "Price", "attributes", -1),
    PaperFeature("discount", "Discount", "attributes"),
    PaperFeature("rating", "User rating", "attributes"),
    PaperFeature("relevance", "Place in the shop's list", "attributes", -1),
    PaperFeature("usage", "Picked for this task", "history"),
    PaperFeature("similar_usage", "Picked by similar shoppers", "history"),
    PaperFeature("pattern", "Picked with your other picks", "history"),
    PaperFeature("similar_pattern", "Picked with them by similar shoppers", "history"),
    PaperFeature("day", "Picked on this day", "context"),
    PaperFeature("hour", "Picked at this hour", "context"),
    PaperFeature("place", "Picked in this place", "context"),
    PaperFeature("similar_day", "Picked on this day by similar shoppers", "context"),
    PaperFeature("similar_hour", "Picked at this hour by similar shoppers", "context"),
    PaperFeature("similar_place", "Picked in this place by similar shoppers", "context"),
    PaperFeature("word_usage", "Words of your picks", "text"),
    PaperFeature("average_word_usage", "Words of your picks, on average", "text"),
    PaperFeature("similar_word_usage", "Words of similar shoppers' picks", "text"),
    PaperFeature("similar_average_word_usage", "Words of similar shoppers' picks, on average", "text"),
    PaperFeature("task_similarity", "Likeness to the task", "text"),
    PaperFeature("brand", "Known brand", "text"),
)
# F1 to F4: what the baselines weigh, and the paper's method before it has a history.
VISIBLE = [0, 1, 2, 3]
OWN_EVIDENCE = 10


class KnownBrands(NamedTuple):
    """Brands by their key, and those on the operator's list also by their words in a title."""

    keys: Sequence[int] = ()
    names: Sequence[Sequence[int]] = ()

    def provide(self, traits: Traits) -> Bools:
        known = np.isin(traits.brands, self.keys)
        present = set(traits.words.tolist())
        for name in filter(present.issuperset, self.names):
            known |= traits.over_words(np.isin(traits.words, name).astype(float)) == len(name)
        return known


def own_evidence(reading: Reading) -> Floats:
    """F1 to F5, F9 to F11, F7 and F15: all that takes the page or the own history. Shape: (10, offers)."""
    facts = reading.facts
    rows = facts.price, facts.discount, facts.rating, facts.position, *_counts(reading.usage, reading.traits)
    return np.array(rows, np.float32)


def _counts(usage: Usage, traits: Traits) -> tuple[Floats, ...]:
    return *usage.contexts, usage.pairs, traits.over_words(usage.of(traits.words))


def table_values(
    own: Floats, traits: Traits, setting: Setting, similar: Tally, brands: KnownBrands
) -> Floats:
    """F1 to F20. `similar` is the neighbours' usage, each weighted by likeness. Shape: (offers, 20)."""
    *visible, usage, day, hour, place, pattern, words = own
    their_usage, *their_contexts, their_pattern, their_words = _counts(
        Usage(similar, traits, setting), traits
    )
    return np.column_stack(
        [
            *visible,
            *(usage, their_usage, pattern, their_pattern),
            *(day, hour, place, *their_contexts),
            *(words, words / traits.word_counts, their_words, their_words / traits.word_counts),
            _task_similarity(traits, setting),
            brands.provide(traits),
        ]
    )


def _task_similarity(traits: Traits, setting: Setting) -> Floats:
    """The cosine of two bags of distinct words, weighted by ln((1 + offers) / (1 + offers with it)) + 1."""
    keys, places, offers_with = np.unique(
        np.append(traits.words, NOTHING), return_inverse=True, return_counts=True
    )
    squares = (np.log((1 + traits.size) / (1 + np.append(offers_with, 0))) + 1) ** 2
    # A task's word that no offer has takes the last entry, for no offers.
    asked = find(keys.astype(np.uint32), setting.task_words[1:])
    task_square = squares[np.where(asked, asked, -1)].sum()
    offer_squares = squares[places[:-1]]
    shared = traits.over_words(offer_squares * (find(setting.task_words, traits.words) > 0))
    cosines: Floats = shared / np.sqrt(traits.over_words(offer_squares) * (task_square or 1))
    return cosines
