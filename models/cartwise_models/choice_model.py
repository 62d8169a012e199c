"""A hierarchical choice model, which lets one shopper borrow from all who behave alike.

Each shopper has a weight for the price and for each of the commonest brands and words. Over shoppers these
are normal, with mean μ and covariance Σ, both learned. Σ holds what goes together: whoever likes this brand
tends to like that one. From the gradient g and the curvature H of a shopper's lists at μ, their weights are

    μ + (Σ⁻¹ + H)⁻¹ g
"""

from itertools import pairwise
from typing import Self

import numpy as np
from msgspec import Struct, field

from cartwise_models.arrays import Codes, Floats, Ints, Keys, centred, softmax
from cartwise_models.crowd import FEWEST_PICKERS
from cartwise_models.curves import BASIS, SCALES
from cartwise_models.features import COLUMN
from cartwise_models.rankboost import corrective
from cartwise_models.snapshots import Batch
from cartwise_models.tally import find
from cartwise_models.text import NOTHING
from cartwise_models.traits import Traits

MOST_TRAITS = 47
# With fewer, μ would be too much each member's own picks.
FEWEST_MEMBERS = 10
MEAN_PRIOR = 4
# Σ starts as the identity, which counts as much as this many shoppers.
PRIOR_SHOPPERS = 20
COVARIANCE_ROUNDS = 4
MOST_COVARIANCE_MEMBERS = 600
EVIDENCE_KEPT = 0.97
_PRICE = COLUMN["price"]
_PRICES = BASIS[_PRICE, :, 0] * np.float32(SCALES[_PRICE, 0])


class Weights(Struct):
    """A weight for each trait. The first trait is `NOTHING`, and its weight is the price's."""

    traits: Keys = field(default_factory=lambda: np.array([NOTHING], np.uint32))
    values: Floats = field(default_factory=lambda: np.zeros(1))


def choice_values(weights: Floats, of_price: Floats | float, offers: Traits, codes: Codes) -> Floats:
    """The last four of `JOINED`, before they are centred. Shape: (4, offers).

    `weights` holds μ and the shopper's departure from it for each of the offers' keys. Shape: (2, keys).
    """
    brands, words = weights[:, 1 : 3 * offers.size : 3], offers.over_words(weights[:, 3 * offers.size :])
    return np.array([brands[0] + words[0], brands[1], words[1], of_price * _PRICES.take(codes[:, _PRICE])])


class ChoiceModel(Struct):
    mean: Weights = field(default_factory=Weights)
    # Σ⁻¹, or None while the shoppers are too few.
    precision: Floats | None = None

    @classmethod
    def fit(cls, batch: Batch, members: Ints) -> Self:
        """`members` numbers the member of each list; each one's lists lie together, oldest first."""
        spans = _by_member(members)
        if len(spans) < FEWEST_MEMBERS:
            return cls()
        traits = _common_traits(batch, members)
        design, identity = _design(traits, batch), np.eye(len(traits))
        choices = corrective.Choices(batch.sizes, batch.strengths)
        mean = corrective.fit(design, np.zeros(batch.traits.size), choices, MEAN_PRIOR * identity)
        evidence = Evidence(design, mean, batch)
        totals = [evidence.total(lists) for lists in spans[:MOST_COVARIANCE_MEMBERS]]
        gradients, curvatures = (np.array(part) for part in zip(*totals, strict=True))
        precision = identity
        for _ in range(COVARIANCE_ROUNDS):
            doubts = np.linalg.inv(precision + curvatures)
            weights = (doubts @ gradients[..., None])[..., 0]
            spread = weights.T @ weights + doubts.sum(axis=0) + PRIOR_SHOPPERS * identity
            precision = np.linalg.inv(spread / (len(totals) + PRIOR_SHOPPERS))
        return cls(Weights(traits, mean), precision)

    def follow(self, batch: Batch, members: Ints) -> tuple[Floats, Weights]:
        """Each offer's centred `choice_values` before its list, and the last member's final weights."""
        if self.precision is None:
            return np.zeros((4, len(batch.strengths))), Weights()
        traits = self.mean.traits
        evidence = Evidence(_design(traits, batch), self.mean.values, batch)
        paths = [evidence.path(lists, self.precision) for lists in _by_member(members)]
        before, offers = np.concatenate([path[:-1] for path in paths]), batch.traits
        lists = np.arange(len(members)).repeat(batch.sizes)
        columns = find(traits, offers.keys)
        cells = np.concatenate([lists.repeat(3), lists.repeat(offers.word_counts)]) * len(traits) + columns
        weights = np.array([self.mean.values.take(columns), before.take(cells)]) * (columns > 0)
        values = choice_values(weights, before[lists, 0], offers, batch.codes)
        return centred(values, batch.sizes), Weights(traits, paths[-1][-1])


class Evidence:
    """The gradient and the curvature of each list at μ."""

    def __init__(self, design: Floats, mean: Floats, batch: Batch) -> None:
        expected = softmax(mean.astype(np.float32) @ design, batch.sizes) * batch.picks.repeat(batch.sizes)
        residuals = (batch.picked - expected).astype(np.float32)
        # Shape: (lists, traits).
        self._gradients = np.add.reduceat(design * residuals, batch.starts, axis=1).T
        # Curvature is taken halfway to the outcome, which makes one Newton step nearly exact.
        self._deviations = corrective.deviations(design, (expected + batch.picked) / 2, batch.sizes)
        self._sizes, self._bounds = batch.sizes, [*batch.starts.tolist(), len(expected)]

    def total(self, lists: range) -> tuple[Floats, Floats]:
        kept = EVIDENCE_KEPT ** np.arange(len(lists), dtype=np.float32)[::-1]
        spread = self._deviations[:, self._bounds[lists.start] : self._bounds[lists.stop]]
        return kept @ self._gradients[lists], (spread * kept.repeat(self._sizes[lists])) @ spread.T

    def path(self, lists: range, precision: Floats) -> Floats:
        """A member's departure from μ before each list, and after the last. Shape: (lists + 1, traits)."""
        curvatures = np.empty((len(lists), *precision.shape), np.float32)
        for number, (start, end) in enumerate(pairwise(self._bounds[lists.start : lists.stop + 1])):
            spread = self._deviations[:, start:end]
            np.matmul(spread, spread.T, out=curvatures[number])
        ages = np.subtract.outer(*[np.arange(len(lists), dtype=np.float32)] * 2)
        kept = np.tril(EVIDENCE_KEPT**ages)
        gradients = kept @ self._gradients[lists]
        departures = np.linalg.solve(precision + np.tensordot(kept, curvatures, 1), gradients[..., None])
        return np.vstack([np.zeros(len(precision)), departures[..., 0]])


def _by_member(members: Ints) -> list[range]:
    starts = np.flatnonzero(np.diff(members, prepend=-1)).tolist()
    return list(map(range, starts, [*starts[1:], len(members)]))


def _occurrences(traits: Traits) -> tuple[Keys, Ints]:
    """Every brand and word, and the offer that has it."""
    offers = np.arange(traits.size)
    return np.concatenate([traits.brands, traits.words]), np.concatenate(
        [offers, offers.repeat(traits.word_counts)]
    )


def _common_traits(batch: Batch, members: Ints) -> Keys:
    """The brands and words that split lists most evenly, among those that enough shoppers picked."""
    keys, offers = _occurrences(batch.traits)
    lists = np.arange(len(members)).repeat(batch.sizes)[offers]
    wide, picked = keys.astype(np.uint64) << np.uint64(32), batch.picked[offers]
    cells, counts = np.unique(wide | lists.astype(np.uint64), return_counts=True)
    shares = counts / batch.sizes[cells.astype(np.uint32)]
    traits, starts = np.unique((cells >> np.uint64(32)).astype(np.uint32), return_index=True)
    balance = np.add.reduceat(shares * (1 - shares), starts)
    pickers = np.unique(wide[picked] | members[lists[picked]].astype(np.uint64)) >> np.uint64(32)
    # Whoever asks may be one of the pickers.
    balance[np.bincount(traits.searchsorted(pickers), minlength=len(traits)) <= FEWEST_PICKERS] = 0
    best = np.argsort(-balance, kind="stable")[:MOST_TRAITS]
    return np.union1d(traits[best[balance[best] > 0]], np.uint32(NOTHING))


def _design(traits: Keys, batch: Batch) -> Floats:
    """Shape: (traits, offers)."""
    keys, offers = _occurrences(batch.traits)
    design = np.zeros((len(traits), batch.traits.size), np.float32)
    design[find(traits, keys), offers] = 1
    design[0] = _PRICES.take(batch.codes[:, _PRICE])
    return design
