"""One shopper's preferences and their priority order, as the paper infers them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct, field

from cartwise_models.arrays import Floats
from cartwise_models.counters import SNAPSHOT_WINDOW
from cartwise_models.features.paper import VISIBLE, KnownBrands, table_values
from cartwise_models.layers import Member, Population
from cartwise_models.paper.ablation import disparities, priority_order
from cartwise_models.snapshots import Batch, unpack_latest
from cartwise_models.tally import Tally
from cartwise_models.text import NOTHING, split, word_key
from cartwise_models.traits import brand_key

MOST_OFFERS = 6000


class Priorities(Struct):
    """Without arguments it is the paper's initial stage: the four visible attributes, in no order."""

    # The level of each preference, 0 being the highest, by its place in Table I.
    levels: dict[int, int] = field(default_factory=lambda: dict.fromkeys(VISIBLE, 0))
    # How much precision falls without each.
    disparities: dict[int, float] = {}
    similar: Tally = field(default_factory=lambda: Tally.empty(1))
    brands: KnownBrands = field(default_factory=KnownBrands)


class Study:
    """A shopper's lists in the paper's features, from which priorities follow for any threshold and k."""

    def __init__(self, member: Member, population: Population, known_brands: Sequence[str] = ()) -> None:
        self.batch = Batch(unpack_latest(member.snapshots, SNAPSHOT_WINDOW, MOST_OFFERS))
        self.similar = population.neighbourhood.similar_usage(member.name, member.decisions.profile)
        self.brands = _listed_brands(known_brands) if known_brands else _common_brands(self.batch)
        self._disparities: dict[int, tuple[Floats, Floats]] = {}

    @cached_property
    def features(self) -> Floats:
        """Shape: (offers, 20)."""
        return np.concatenate(
            [
                table_values(each.evidence, Batch([each]).traits, each.setting, self.similar, self.brands)
                for each in self.batch.snapshots
            ]
        )

    def priorities(self, threshold: float = 0, k: int = 1) -> Priorities:
        found = Priorities(similar=self.similar, brands=self.brands)
        # One list must train and another test.
        if len(self.batch.sizes) < 2:
            return found
        if k not in self._disparities:
            self._disparities[k] = disparities(self.features, self.batch.picked, self.batch.sizes, k)
        by_category, by_feature = self._disparities[k]
        if levels := priority_order(by_category, by_feature, threshold):
            found.levels = levels
            found.disparities = {feature: max(float(by_feature[feature]), 0) for feature in levels}
        elif kept := np.flatnonzero(~np.isnan(by_feature)).tolist():
            # The paper is silent here. Features that stand in for one another all look unimportant, and
            # using them all in no order ranks far better than falling back on the visible attributes.
            found.levels = dict.fromkeys(kept, 0)
        return found


def fit_priorities(member: Member, population: Population, known_brands: Sequence[str] = ()) -> Priorities:
    """With the paper's best settings: T = 0 and P@1. Without `known_brands`, the offers seen supply them."""
    return Study(member, population, known_brands).priorities()


def _listed_brands(names: Iterable[str]) -> KnownBrands:
    keys = {brand_key(name): sorted({*map(word_key, split(name))} - {NOTHING}) for name in names if name}
    return KnownBrands(list(keys), list(filter(None, keys.values())))


def _common_brands(batch: Batch) -> KnownBrands:
    """Those shown more often than the average brand."""
    brands, counts = np.unique(batch.traits.brands[batch.traits.brands != NOTHING], return_counts=True)
    return KnownBrands(brands[counts * len(counts) > counts.sum()].tolist())
