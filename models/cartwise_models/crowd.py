"""What other shoppers picked, against what their own histories led one to expect:

    lift = ln((their picks + 3) / (their expected picks + 3))

A shopper's own share is always taken out, and an offer has a lift only if three others picked it.
"""

from typing import Self

import numpy as np
from msgspec import Struct, field

from cartwise_models.arrays import Floats, Ints, Keys, softmax
from cartwise_models.curves import STARTING_CURVES, scores
from cartwise_models.snapshots import Batch
from cartwise_models.tally import Tally
from cartwise_models.taste import expected_picks

# Fewer could tell one shopper what another has bought.
FEWEST_PICKERS = 3
PRIOR_PICKS = 3
PERIODS = 6
CROWD_COLUMNS = PICKS, EXPECTED, PICKERS = 0, 1, 2


def _lift(others: Floats) -> Floats:
    lift = np.log((others[:, PICKS] + PRIOR_PICKS) / (others[:, EXPECTED] + PRIOR_PICKS))
    lift[others[:, PICKERS] < FEWEST_PICKERS] = np.nan
    return lift


class Crowd(Struct):
    totals: Tally = field(default_factory=lambda: Tally.empty(len(CROWD_COLUMNS)))
    # What each member adds to the totals, packed: few of them are asked for.
    shares: dict[str, bytes] = {}

    def share(self, name: str) -> Tally:
        return Tally.unpack(self.shares.get(name), len(CROWD_COLUMNS))

    def lift(self, offers: Keys, share: Tally) -> Floats:
        return _lift(self.totals.get(offers) - share.get(offers))

    @classmethod
    def of(cls, names: list[str], cells: "Cells") -> Self:
        counts = cells.counts(cells.all_rows)
        totals = cells.totals(counts)
        shared = totals[:, PICKERS] >= FEWEST_PICKERS
        kept = np.flatnonzero(shared[cells.offer])
        by_member = np.split(kept, cells.member[kept].searchsorted(np.arange(1, len(names))))
        shares = [Tally.of(cells.keys[cells.offer[own]], counts[own]).pack() for own in by_member]
        return cls(Tally.of(cells.keys[shared], totals[shared]), dict(zip(names, shares, strict=True)))


class Cells:
    """The members' lists, grouped by member and offer. `members` numbers the member of each list."""

    all_rows = slice(None)

    def __init__(self, batch: Batch, members: Ints) -> None:
        self.batch = batch
        chances = softmax(scores(STARTING_CURVES, batch.codes), batch.sizes)
        self._expected = expected_picks(chances, batch.picks.repeat(batch.sizes))
        pairs = members.astype(np.int64).repeat(batch.sizes) << 32 | batch.offers
        cells, self._cell_of_row = np.unique(pairs, return_inverse=True)
        # Each cell's member, and its offer as a place in `keys`.
        self.member = cells >> 32
        self.keys, self.offer = np.unique(cells.astype(np.uint32), return_inverse=True)

    def counts(self, rows: Ints | slice) -> Floats:
        """Over the given rows. Shape: (cells, crowd columns)."""
        cells, size = self._cell_of_row[rows], len(self.member)
        picks = np.bincount(cells, self.batch.picked[rows], size)
        return np.array([picks, np.bincount(cells, self._expected[rows], size), picks > 0]).T

    def totals(self, counts: Floats) -> Floats:
        """Shape: (offers, crowd columns)."""
        return np.array([np.bincount(self.offer, column, len(self.keys)) for column in counts.T], float).T

    def training_lifts(self) -> Floats:
        """The lift of each row, from the other members' lists of other periods.

        An answer never knows what others pick in the same weeks, under the same promotions. A model
        that was trained knowing it would trust the crowd too far.
        """
        times = np.array([snapshot.time for snapshot in self.batch.snapshots])
        periods = (times.argsort(kind="stable").argsort() * PERIODS // len(times)).repeat(self.batch.sizes)
        lifts = np.empty(len(periods))
        for period in range(PERIODS):
            within = periods == period
            counts, cells = self.counts(np.flatnonzero(~within)), self._cell_of_row[within]
            lifts[within] = _lift(self.totals(counts)[self.offer[cells]] - counts[cells])
        return lifts
