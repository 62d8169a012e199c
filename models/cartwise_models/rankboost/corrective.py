"""RankBoost with fully corrective steps: each round sets the weights of all weak rankers at once.

RankBoost minimises Σ exp(s(passed over) − s(picked)) over pairs. Here each pick's pairs are damped by a
logarithm, so that one odd list cannot rule the fit and the offers that outrank a pick matter most:

    loss = Σ over picks  strength · ln(1 + Σ over offers passed over  exp(s(offer) − s(pick)))  +  ½ wᵀ P w

This makes a score a log-odds. P is the prior, which holds the weights near the layer beneath. The weights
of pairs are kept per offer, so a round takes linear time, and a handful of Newton rounds converge.

>>> choices = Choices(np.array([3]), strengths=np.array([0.0, 0.0, 1.0]))
>>> fit(np.array([[3.0, 2.0, 1.0]]), np.zeros(3), choices, prior=np.eye(1)).round(1)
array([-0.6])
"""

import numpy as np

from cartwise_models.arrays import Floats, Ints, runs, starts_of

MAX_ROUNDS = 20
# A round that promises less than this many nats for each list is not taken.
TOLERANCE = 1e-5
# The curvature only steers the steps, so a sample of about this many offers is enough for it.
CURVATURE_OFFERS = 30_000


class Choices:
    """Lists end to end, each with at least one pick, whose strength is above 0, and one offer passed over."""

    def __init__(self, sizes: Ints, strengths: Floats) -> None:
        self.sizes, self.starts = sizes, starts_of(sizes)
        self.picks = np.flatnonzero(strengths)
        self.pick_lists = np.arange(len(sizes)).repeat(sizes)[self.picks]
        # The picks of one list are partly the same decision, so each counts for less.
        self.weights = strengths[self.picks] / np.sqrt(np.bincount(self.pick_lists))[self.pick_lists]

    def loss(self, scores: Floats) -> tuple[float, Floats, Floats]:
        """The loss; its gradient by offer; and each offer's share of its list, for the curvature."""
        highest = np.maximum.reduceat(scores, self.starts).repeat(self.sizes)
        odds = np.exp(np.maximum(scores - highest, -60))
        picked = odds[self.picks]
        odds[self.picks] = 0
        passed = np.add.reduceat(odds, self.starts)[self.pick_lists]
        pull = self.weights / (picked + passed)
        shares: Floats = odds * np.bincount(self.pick_lists, pull).repeat(self.sizes)
        gradient = shares.copy()
        gradient[self.picks], shares[self.picks] = -pull * passed, pull * picked
        return float(self.weights @ np.log1p(passed / picked)), gradient, shares


def deviations(design: Floats, shares: Floats, sizes: Ints) -> Floats:
    """D, such that DDᵀ over a list's offers is the curvature of its loss. Shape: that of `design`."""
    starts, shares = starts_of(sizes), shares.astype(design.dtype)
    spread: Floats = design * shares
    means = np.add.reduceat(spread, starts, axis=1) / np.add.reduceat(shares, starts)
    np.subtract(design, means.repeat(sizes, axis=1), out=spread)
    spread *= np.sqrt(shares)
    return spread


def fit(
    design: Floats, below: Floats, choices: Choices, prior: Floats, start: Floats | None = None
) -> Floats:
    """The weights to add to the scores `below`. `design` has shape (rankers, offers)."""

    def evaluate(weights: Floats) -> tuple[float, Floats, Floats]:
        loss, gradient, shares = choices.loss(below + weights.astype(design.dtype) @ design)
        return loss + float(weights @ prior @ weights) / 2, gradient, shares

    stride = -(-len(below) // CURVATURE_OFFERS)
    sizes = choices.sizes[::stride]
    sample = runs(choices.starts[::stride], sizes)
    sampled = design.take(sample, axis=1) if stride > 1 else design
    weights = np.zeros(len(design)) if start is None else start
    loss, by_offer, shares = evaluate(weights)
    curvature, least_promise = prior, 2 * TOLERANCE * len(choices.sizes)
    for _ in range(MAX_ROUNDS):
        gradient = design @ by_offer.astype(design.dtype) + prior @ weights
        # The last round's curvature is near enough to tell whether another is worth it.
        if np.linalg.solve(curvature, gradient) @ gradient < least_promise:
            break
        spread = deviations(sampled, shares[sample], sizes)
        curvature = (spread @ spread.T) * stride + prior
        step = np.linalg.solve(curvature, gradient)
        for share in 0.5 ** np.arange(8):
            if (tried := evaluate(weights - share * step))[0] < loss:
                break
        else:
            break
        weights, (loss, by_offer, shares) = weights - share * step, tried
    return weights
