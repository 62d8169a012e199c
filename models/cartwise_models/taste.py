"""Taste: a weight in log-odds for each word, brand, shop and offer, learned from what was passed over.

It is a conditional logit model, updated after each list by one Newton step for each weight:

    weight += (picks − expected picks) / (prior + information so far)

So a trait earns nothing for a pick that was expected anyway, and each list moves it less than the last.
"""

from typing import Self

import numpy as np

from cartwise_models.arrays import Bools, Codes, Floats, Ints
from cartwise_models.curves import STARTING_CURVES, scores
from cartwise_models.tally import Tally

TASTE_COLUMNS = WEIGHT, INFORMATION = 0, 1
# A prior is the inverse of a weight's variance among shoppers. A brand's is firm, as it counts up to three
# times: within the task, over all tasks, and as a word of the title.
OFFER_PRIOR = 1.0
BRAND_PRIOR = 3.0
WORD_PRIOR = 1.0
# A longer text says no more in all than one of this many words, so each of its words says less.
TELLING_WORDS = 4
# Even an offer that is sure to be picked may be sold out, or bought last week.
MOST_EXPECTED = 0.95
DISMISSAL_STRENGTH = 0.5


def expected_picks(chances: Floats, picks: Floats | float) -> Floats:
    expected: Floats = np.minimum(chances * picks, MOST_EXPECTED)
    return expected


class Surprise:
    """How one list's outcome differs from what was expected. Each array has shape (offers,)."""

    def __init__(self, picked: Bools, chances: Floats, strength: float) -> None:
        picks = float(np.count_nonzero(picked))
        expected = expected_picks(chances, picks)
        self.residuals = (picked - expected) * strength
        # Information is taken halfway to the outcome: at the start it would overshoot on a rare pick.
        self.shares = (picked + expected) * (0.5 / picks)
        self.evidence = picks * strength

    @classmethod
    def of_choice(cls, strengths: Floats, codes: Codes) -> Self:
        """Against the starting model, which knows the tastes so far, and what price and place explain."""
        # The starting curves are flat at their ends, so this cannot overflow.
        odds = np.exp(scores(STARTING_CURVES, codes), dtype=float)
        return cls(strengths > 0, odds / odds.sum(), float(strengths.max()))

    @classmethod
    def of_dismissal(cls, dismissed: Bools) -> Self:
        """A pick in reverse."""
        surprise = cls(dismissed, np.full(len(dismissed), 1 / len(dismissed)), DISMISSAL_STRENGTH)
        surprise.residuals = -surprise.residuals
        return surprise

    def update(self, tastes: Tally, rows: Ints, owners: Ints, priors: Floats) -> None:
        """Move the weights in `rows`. Each belongs to the offer in `owners`, and has its prior."""
        residuals = np.bincount(rows, self.residuals.take(owners)).take(rows)
        shares = np.bincount(rows, self.shares.take(owners)).take(rows)
        weights, information = tastes.values[:, WEIGHT], tastes.values[:, INFORMATION]
        informed = information.take(rows) + np.abs(shares * (1 - shares)) * self.evidence
        information[rows] = informed
        weights[rows] += residuals / (priors + informed)
        tastes.values[0] = 0
