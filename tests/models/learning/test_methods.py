"""What holds for every method, and the reasons and preferences of the default."""

from typing import get_args

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_models.events import Offer
from cartwise_models.features import OBJECTIVES
from cartwise_models.layers import Population, fit_population
from cartwise_models.methods import Method, fit_priorities
from tests.models.learning.lists import asking, first, picking, plain, scores
from tests.models.learning.simulated import first_weeks, member_of, query_of, ranker_of, recovery, searches

AWKWARD = {
    "one offer": [Offer("a", "tent", price=5)],
    "no prices": [Offer("a", "tent"), Offer("b", "tarp")],
    "equal features": [Offer(name, "tent", price=5, rating=4, position=1) for name in "abc"],
    "free and vast": [Offer("a", "-", price=0, list_price=0), Offer("b", "the", price=1e12, reviews=10**12)],
}


def assert_sound(member, population, offers):
    ranker, priorities = ranker_of(member, population), fit_priorities(member, population)
    for method in get_args(Method):
        ranking = ranker.rank(asking(offers, picked=["a"]), method, priorities)
        assert np.isfinite(ranking.rewards).all()
        assert sorted(ranking.order) == list(range(len(offers)))
        assert all(np.isfinite(reason.weight) for index in ranking.order for reason in ranking.reasons(index))
    assert b"null" not in msgspec.json.encode(ranker.preferences())
    assert all(np.isfinite(preference.importance) for preference in ranker.preferences(priorities))


@pytest.mark.parametrize("offers", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("everything", [False, True], ids=["one chosen", "everything chosen"])
def test_awkward_lists_give_no_nan_and_no_error(offers, everything):
    picks = [offer.id for offer in offers] if everything else "a"
    members = [member_of([picking(offers, picks, day) for day in range(3)], str(n)) for n in range(10)]
    assert_sound(members[0], fit_population(members, Population()), offers)


def test_empty_list_is_ranked_for_an_unknown_shopper():
    assert_sound(member_of([]), Population(), [])


amounts = st.none() | st.floats(0, 1e12)
any_offers = st.lists(
    st.builds(
        Offer,
        id=st.sampled_from("abcdef"),
        title=st.text(min_size=1, max_size=12),
        brand=st.sampled_from([None, "", "Alto"]),
        shop=st.sampled_from([None, "a.example"]),
        price=amounts,
        list_price=amounts,
        shipping=amounts,
        currency=st.sampled_from([None, "EUR", "JPY"]),
        rating=st.none() | st.floats(0, 5),
        reviews=amounts,
        auction=st.none() | st.booleans(),
    ),
    min_size=1,
    max_size=5,
    unique_by=lambda offer: offer.id,
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(any_offers, st.sampled_from(["click", "purchase", "dismiss"])), max_size=4), any_offers
)
def test_any_valid_history_and_list_are_ranked(history, offers):
    lists = [picking(shown, shown[0].id, day, action=action) for day, (shown, action) in enumerate(history)]
    assert_sound(member_of(lists), Population(), offers)


def test_habit_and_shop_order_are_what_they_say():
    offers = [Offer("a", "a", position=3), Offer("b", "b", position=2), Offer("c", "c", position=1)]
    ranker = ranker_of(member_of([picking(offers, "a")]))
    assert ranker.rank(asking(offers), "habit").order.tolist() == [0, 2, 1]
    assert ranker.rank(asking(offers), "shop-order").order.tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    "worse",
    [
        {"price": 60},
        {"shipping": 20},
        {"rating": 3.5},
        {"reviews": 3},
        {"available": False},
        {"sponsored": True},
        {"condition": "Used"},
        {"title": "peg"},
    ],
    ids=str,
)
def test_first_day_prefers_what_most_people_would(worse):
    good = Offer("good", "tent", price=40, rating=4.5, reviews=200, position=1)
    assert (
        first(ranker_of(member_of([])), [msgspec.structs.replace(good, id="worse", **worse), good]) == "good"
    )


def test_prices_in_two_currencies_are_never_compared():
    offers = [*plain("euro", price=40, currency="EUR"), *plain("yen", price=6000, currency="JPY")]
    ranker = ranker_of(member_of([picking(plain("x", price=50, currency="USD"), "x")]))
    assert scores(ranker, offers) == {"euro": 0, "yen": 0}


def test_lone_shopper_is_served_better_than_by_the_starting_model_or_the_shop():
    ours, starting, shop = first_weeks(shoppers=10)
    assert ours > starting > shop


def test_planted_leading_preference_is_recovered():
    assert recovery(shoppers=15) >= 0.9


def reasons_of(ranker, offers, index):
    return {reason.code: reason for reason in ranker.rank(asking(offers)).reasons(index)}


def test_reasons_state_the_facts():
    def tents(day):
        return [Offer(f"{brand}{day}", "tent", brand=brand, price=100) for brand in ("Alto", "Brisa")]

    ranker = ranker_of(member_of(picking(tents(day), f"Alto{day}", day) for day in range(4)))
    offers = [*tents(9), Offer("deal", "tent", price=60, list_price=80)]
    assert reasons_of(ranker, offers, 0)["brand"].text == "Alto, a brand you picked 4 times"
    assert {code: reason.text for code, reason in reasons_of(ranker, offers, 2).items()} == {
        "price": "40% below the middle price here",
        "usual_price": "40% below what you usually pay",
        "discount": "25% off its list price",
    }


def test_reasons_are_exact_terms_of_the_score():
    ranking = ranker_of(member_of(searches(3, 30, "rating"))).rank(query_of(next(searches(4, 1, "rating"))))
    best = ranking.order[0]
    weights = {reason.code: reason.weight for reason in ranking.reasons(best)}
    assert weights["rating"] == pytest.approx(ranking.rewards[best, ranking.objectives.index("rating")])
    assert list(weights.values()) == sorted(weights.values(), reverse=True)


@pytest.mark.parametrize(("emphasis", "factor"), [("raised", 2), ("lowered", 0.5), ("off", 0)])
def test_emphasis_scales_one_objective_and_its_curve(emphasis, factor):
    lists = list(searches(0, 9, "rating"))
    learned, changed = (ranker_of(member_of(lists[1:], emphasis=each)) for each in ({}, {"price": emphasis}))
    expected = learned.rank(query_of(lists[0])).rewards * [
        factor if name == "price" else 1 for name in OBJECTIVES
    ]
    assert changed.rank(query_of(lists[0])).rewards == pytest.approx(expected)
    price = changed.preferences()[0 if factor > 1 else -1]
    before = next(preference for preference in learned.preferences() if preference.name == "price")
    assert (price.name, price.emphasis) == ("price", emphasis)
    assert np.array(price.curve.points) == pytest.approx(
        np.array(before.curve.points) * [1, factor], abs=2e-3
    )


def test_plotted_curve_is_the_one_that_ranks():
    ranker = ranker_of(member_of(searches(0, 20, "discount")))
    points = dict(next(each for each in ranker.preferences() if each.name == "discount").curve.points)
    ranking = ranker.rank(asking([*plain("a", price=70, list_price=100), *plain("b", price=70)]))
    assert ranking.scores[0] - ranking.scores[1] == pytest.approx(points[30] - points[0], abs=2e-3)


def test_dear_offer_is_not_praised_for_its_price_because_another_is_dearer():
    offers = [Offer(str(price), "tent", price=price, position=1) for price in (95, 99, 100, 105, 900)]
    assert "price" not in reasons_of(ranker_of(member_of([])), offers, 3)
