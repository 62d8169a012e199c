"""Table I, against one example that is small enough to work out in the comments."""

import math
from datetime import timedelta

import numpy as np
import pytest

from cartwise_models.events import Offer
from cartwise_models.features.paper import TABLE_I, own_evidence, table_values
from cartwise_models.layers import Population, fit_population
from cartwise_models.lists import ChoiceList
from cartwise_models.methods import Query, fit_priorities
from cartwise_models.paper.bags import bag
from cartwise_models.paper.priorities import Study
from tests.models.learning.simulated import START, member_of, query_of, searches

TENTS = [
    Offer("dome", "Red dome tent", brand="Alto", price=80, list_price=100, rating=4.5),
    Offer("tarp", "Blue tarp by Big Sky", price=20, position=7),
]
STOVES = [Offer("gas", "Red gas stove"), Offer("wood", "Wood stove")]
# START is a Monday evening.
MONDAY_MORNING, TUESDAY_EVENING = START + timedelta(days=7, hours=-10), START + timedelta(days=8)


def trip(time, place):
    """The gas stove and then the dome, for one goal."""
    return [
        ChoiceList("s", time, "stove", STOVES, {"gas": "click"}, place=place, goal=str(time)),
        ChoiceList("t", time, "red tent", TENTS, {"dome": "click"}, place=place, goal=str(time)),
    ]


# Ana's bag is {hike, chess}. Likeness to Ben is 1, to Cy 1/2, to Di 1/4, and to Ed 0.
SHOPPERS = {
    "ana": (
        "hiking, chess",
        trip(START, "home") + trip(MONDAY_MORNING, "work") + trip(TUESDAY_EVENING, "work"),
    ),
    "ben": ("chess and hikes", trip(START, "home")),
    "cy": ("chess", trip(START, "home") + trip(TUESDAY_EVENING, "work")),
    "di": ("chess golf music", trip(START, "home") + trip(MONDAY_MORNING, "home")),
    "ed": ("swimming", trip(START, "home")),
}
# Of the words, "tent" and "red" are in one offer of two, as are all others, so all weigh the same.
EXPECTED = {
    "price": (80, 20),
    "discount": (100 / 80, 1),
    "rating": (4.5, math.nan),
    "relevance": (1, 7),
    "usage": (3, 0),
    "similar_usage": (1 * 1 + 2 / 2 + 2 / 4, 0),
    "pattern": (3, 0),
    "similar_pattern": (1 * 1 + 2 / 2 + 2 / 4, 0),
    # Asked on a Monday evening at home.
    "day": (2, 0),
    "hour": (2, 0),
    "place": (1, 0),
    "similar_day": (1 + 1 / 2 + 2 / 4, 0),
    "similar_hour": (1 + 2 / 2 + 1 / 4, 0),
    "similar_place": (1 + 1 / 2 + 2 / 4, 0),
    # Each trip picks "red" twice, and "dome" and "tent" once.
    "word_usage": (3 * 4, 0),
    "average_word_usage": (3 * 4 / 3, 0),
    "similar_word_usage": (2.5 * 4, 0),
    "similar_average_word_usage": (2.5 * 4 / 3, 0),
    "task_similarity": (2 / math.sqrt(2 * 3), 0),
    "brand": (0, 1),
}


def table_for(query, member, priorities):
    reading = member.counters.read(query)
    return table_values(
        own_evidence(reading), reading.traits, reading.setting, priorities.similar, priorities.brands
    )


@pytest.fixture(scope="module")
def members():
    return [member_of(lists, name, profile={"hobbies": text}) for name, (text, lists) in SHOPPERS.items()]


@pytest.fixture(scope="module")
def table(members):
    priorities = fit_priorities(members[0], fit_population(members, Population()), known_brands=["Big Sky"])
    return table_for(
        Query("red tent", TENTS, START + timedelta(days=14), "home", ["gas"]), members[0], priorities
    )


@pytest.mark.parametrize("column", range(20), ids=[feature.name for feature in TABLE_I])
def test_feature_has_the_value_worked_out(table, column):
    assert table[:, column] == pytest.approx(EXPECTED[TABLE_I[column].name], nan_ok=True)


def test_task_similarity_weighs_a_rare_word_above_a_common_one(members):
    offers = [Offer("a", "red tent"), Offer("b", "blue tent")]
    table = table_for(
        Query("red tent pegs", offers, START), members[0], fit_priorities(members[0], Population())
    )
    tent, red, peg = 1, math.log(3 / 2) + 1, math.log(3) + 1
    norms = math.hypot(tent, red) * math.hypot(tent, red, peg)
    assert table[:, 18] == pytest.approx([(tent**2 + red**2) / norms, tent**2 / norms])


def test_without_a_list_the_known_brands_are_those_seen_most():
    offers = [
        Offer(str(n), "tent", brand=brand) for n, brand in enumerate(["Alto", "Alto", "Alto", "Rare", None])
    ]
    member = member_of([ChoiceList("l", START, "tent", offers, {"3": "click"})])
    table = table_for(Query("tent", offers, START), member, fit_priorities(member, Population()))
    assert table[:, 19].tolist() == [1, 1, 1, 0, 0]


def test_neighbours_are_ranked_by_jaccard_and_share_a_word(members):
    nearest = fit_population(members, Population()).neighbourhood.nearest("ana", members[0].decisions.profile)
    assert nearest == [(1, "ben"), (1 / 2, "cy"), (1 / 4, "di")]


def test_neighbours_say_nothing_of_what_only_two_others_picked(members):
    loner = member_of(
        [ChoiceList("l", START, "stove", STOVES, {"wood": "click"})], "fay", profile={"a": "chess"}
    )
    query = Query("red tent", TENTS, START, "home", ["gas"])
    similar = [column for column, feature in enumerate(TABLE_I) if feature.name.startswith("similar")]
    for others, speaks in (members[1:3], False), (members[1:4], True):
        population = fit_population([members[0], loner, *others], Population())
        table = table_for(query, members[0], fit_priorities(members[0], population))
        assert (table[0, similar] > 0).tolist() == [speaks] * len(similar)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("reduced reducing reduces", {"reduc"}),
        ("ana@QueenStreet", {"ana", "queen", "street"}),
        ("chess2000 room101b", {"chess", "room"}),
        ("a xqzt is the geese", {"gees"}),
        ("", set()),
    ],
)
def test_profile_is_normalised_as_the_paper_says(text, words):
    assert bag([text]) == words


def test_training_sees_the_paper_features_that_were_served():
    lists = list(searches(0, 6, "brand", size=5)) * 2
    member = member_of(lists)
    study = Study(member, Population())
    served = [
        table_for(query_of(each), member_of(lists[:n]), study.priorities()) for n, each in enumerate(lists)
    ]
    # Within a goal the earlier picks are partners, which a request would name in `with`.
    alone = [column for column, feature in enumerate(TABLE_I) if "pattern" not in feature.name]
    np.testing.assert_array_equal(study.features[:, alone], np.concatenate(served)[:, alone])
