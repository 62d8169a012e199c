import numpy as np
import pytest
from scipy.stats import spearmanr

from cartwise_models.events import Offer
from cartwise_models.layers import Population
from cartwise_models.methods import Priorities, fit_priorities
from cartwise_models.paper.ablation import ABLATIONS, disparities, priority_order
from cartwise_models.paper.filters import distinct
from cartwise_models.paper.priorities import Study
from cartwise_models.paper.weighting import mean_weights
from tests.models.learning.lists import asking, scores
from tests.models.learning.simulated import member_of, ranker_of, searches


@pytest.mark.parametrize("noise", [0.5, 0.65, 0.8, 1.0])
def test_feature_goes_when_spearman_passes_the_limit(noise):
    x, error = np.random.default_rng(0).standard_normal((2, 400))
    y = np.exp((x + noise * error).round(1))
    assert distinct(np.column_stack([x, y])).tolist() == [True, spearmanr(x, y).statistic <= 0.8]


def test_feature_goes_when_others_together_predict_it():
    parts = np.random.default_rng(0).standard_normal((500, 3))
    assert distinct(np.column_stack([parts, parts.sum(axis=1)])).tolist() == [True, True, True, False]


def test_ablation_fits_the_whole_model_four_categories_and_twenty_features():
    assert (~ABLATIONS).sum(axis=0).tolist() == [0, 4, 4, 6, 6, *[1] * 20]


@pytest.mark.parametrize("k", [1, 3])
def test_ablation_orders_two_planted_features(k):
    features = np.random.default_rng(0).standard_normal((200, 8, 20))
    picked = np.eye(8, dtype=bool)[(3 * features[..., 9] + 1.5 * features[..., 2]).argmax(axis=1)]
    found = disparities(features.reshape(-1, 20), picked.ravel(), np.full(200, 8), k)
    levels = priority_order(*found, threshold=0.08 if k == 1 else 0.005)
    assert levels[9] == 0
    assert levels[2] > 0
    # The rest of an important category is kept, in last place.
    assert levels[8] == max(levels.values())


def test_threshold_ties_close_features_and_drops_slight_ones():
    by_feature = np.array([0.20, 0.18, 0.10, 0.02, np.nan])
    assert priority_order(np.zeros(5), by_feature, threshold=0) == {0: 0, 1: 1, 2: 2, 3: 3}
    assert priority_order(np.zeros(5), by_feature, threshold=0.03) == {0: 0, 1: 0, 2: 1}


def test_weights_follow_the_priority_order_and_sum_to_one():
    # The expected order statistics of three uniform shares are 11/18, 5/18 and 2/18.
    assert mean_weights((1, 0, 2)) == pytest.approx([5 / 18, 11 / 18, 2 / 18], abs=0.015)
    assert mean_weights((0, 0, 0, 0)) == pytest.approx([0.25] * 4)


def test_equal_weights_average_the_four_scaled_attributes():
    offers = [
        Offer("a", "a", price=30, rating=5),
        Offer("b", "b", price=10, rating=4, list_price=20),
        Offer("c", "c", price=20, rating=3),
    ]
    expected = {"a": (0 + 0 + 1 + 1) / 4, "b": (1 + 1 + 0.5 + 0.5) / 4, "c": (0.5 + 0 + 0 + 0) / 4}
    assert scores(ranker_of(member_of([])), offers, "equal-weights") == pytest.approx(expected)


def test_paper_method_finds_a_shopper_who_goes_by_rating():
    member = member_of(searches(1, 80, "rating"))
    priorities, ranker = fit_priorities(member, Population()), ranker_of(member)
    assert ranker.preferences(priorities)[0].name == "rating"
    offers = [Offer("cheap", "x", price=5, rating=3), Offer("good", "x", price=9, rating=5)]
    assert ranker.rank(asking(offers), "paper", priorities).order[0] == 1


def test_paper_method_starts_from_the_visible_attributes():
    assert (
        fit_priorities(member_of([]), Population()).levels == Priorities().levels == {0: 0, 1: 0, 2: 0, 3: 0}
    )


def test_paper_method_keeps_its_features_when_none_stands_out():
    member = member_of(searches(1, 20, "rating"))
    levels = Study(member, Population()).priorities(threshold=1).levels
    assert len(levels) > 4
    assert set(levels.values()) == {0}
