import gzip

import numpy as np
import pytest
from scipy.optimize import minimize

from cartwise_models.errors import InvalidInputError
from cartwise_models.rankboost import RankBoost, corrective
from cartwise_models.rankboost.stumps import boost


def by_the_book(features, grades, lists, rounds):
    """RankBoost with a weight for every pair, as its authors state it."""
    better, worse = np.nonzero((grades[:, None] > grades) & (lists[:, None] == lists))
    stumps = np.array([column > cut for column in features.T for cut in np.unique(column)[:-1]], float)
    scores = np.zeros(len(features))
    for _ in range(rounds):
        weights = np.exp(scores[worse] - scores[better])
        edges = (stumps[:, better] - stumps[:, worse]) @ weights / weights.sum()
        best = np.abs(edges).argmax()
        scores += np.log((1 + edges[best]) / (1 - edges[best])) / 2 * stumps[best]
    return scores


def made_up(seed):
    rng = np.random.default_rng(seed)
    features = rng.integers(8, size=(150, 4)).astype(float)
    grades = np.digitize(features[:, 0] - features[:, 1] + rng.normal(0, 3, 150), [0, 4])
    return features, grades, rng.integers(10, size=150)


@pytest.mark.parametrize("seed", range(5))
def test_weights_per_offer_give_the_model_of_weights_per_pair(seed):
    features, grades, lists = made_up(seed)
    scores = RankBoost(rounds=12).fit(features, grades, lists).predict(features)
    assert scores == pytest.approx(by_the_book(features, grades, lists, 12), abs=1e-3)


def test_models_fitted_together_equal_those_fitted_alone():
    features, grades, lists = made_up(0)
    together = boost(features, grades, lists, ~np.eye(4, dtype=bool), 12, 32).scores(features)
    for column in range(4):
        rest = np.delete(features, column, axis=1)
        assert together[:, column] == pytest.approx(
            RankBoost(12).fit(rest, grades, lists).predict(rest), abs=1e-3
        )


@pytest.mark.parametrize("grades", [[1, 0, 0], [1, 1, 1]], ids=["separable", "no pairs"])
def test_degenerate_history_gives_finite_scores(grades):
    features = [[1, np.nan, 5], [2, np.nan, 5], [np.nan, np.nan, 5]]
    scores = RankBoost(rounds=500).fit(features, grades, [0, 0, 0]).predict(features)
    assert np.isfinite(scores).all()
    assert scores.argmax() == 0


def test_misuse_is_named():
    with pytest.raises(InvalidInputError, match="before"):
        RankBoost().predict([[1]])
    with pytest.raises(InvalidInputError, match="for each row"):
        RankBoost().fit([[1], [2]], [1], [0, 0])
    with pytest.raises(InvalidInputError, match="1 columns"):
        RankBoost().fit([[1], [2]], [1, 0], [0, 0]).predict([[1, 2]])


def test_corrective_steps_reach_the_minimum_of_the_stated_loss():
    rng = np.random.default_rng(0)
    design, below = rng.standard_normal((40, 6, 3)), rng.standard_normal((40, 6))
    strengths = np.zeros((40, 6))
    np.put_along_axis(
        strengths, np.argsort(design[..., 0] + rng.gumbel(size=(40, 6)))[:, -2:], [0.6, 1], axis=1
    )

    def loss(weights):
        odds = np.exp(below + design @ weights)
        passed = (odds * (strengths == 0)).sum(axis=1, keepdims=True)
        return (strengths / np.sqrt(2) * np.log1p(passed / odds)).sum() + weights @ weights / 2

    choices = corrective.Choices(np.full(40, 6), strengths.ravel())
    weights = corrective.fit(design.reshape(-1, 3).T, below.ravel(), choices, np.eye(3))
    assert weights == pytest.approx(minimize(loss, np.zeros(3)).x, abs=0.01)


def mq2008_map(folder):
    """Mean average precision over the five folds. A query with nothing relevant counts as 0, as in LETOR."""
    parts = []
    for number in range(1, 6):
        with gzip.open(folder / f"S{number}.txt.gz", "rt") as lines:
            rows = [line.partition("#")[0].split() for line in lines]
        parts.append(np.array([[cell.rpartition(":")[2] for cell in row] for row in rows], float))
    means = []
    for fold in range(5):
        train, test = np.vstack([parts[(fold + step) % 5] for step in range(3)]), parts[(fold + 4) % 5]
        scores = RankBoost().fit(train[:, 2:], train[:, 0], train[:, 1]).predict(test[:, 2:])
        precisions = []
        for query in np.unique(test[:, 1]):
            own = test[:, 1] == query
            ranks = np.flatnonzero(test[own, 0][np.argsort(-scores[own], kind="stable")]) + 1
            precisions.append(np.mean(np.arange(1, len(ranks) + 1) / ranks) if len(ranks) else 0)
        means.append(np.mean(precisions))
    return np.mean(means)


def test_mq2008_is_ranked_as_well_as_published(shared_data):
    assert mq2008_map(shared_data / "mq2008") >= 0.470
