import os
import subprocess
import sys

import msgspec
import numpy as np
import pytest

from cartwise_models import counters as caps
from cartwise_models.counters import Counters
from cartwise_models.events import Offer
from cartwise_models.snapshots import Batch, unpack_latest
from cartwise_models.text import words
from tests.models.learning.lists import asking, first, picking, plain, scores
from tests.models.learning.simulated import member_of, query_of, ranker_of, searches


def test_bytes_do_not_depend_on_packing_in_between(monkeypatch):
    monkeypatch.setattr(caps, "MAX_TASKS", 5)
    lists = list(searches(0, 8, "brand", size=6)) * 2
    whole, parts = member_of(lists), {}
    for choices, snapshot in zip(lists, whole.snapshots, strict=True):
        counters = Counters.unpack(parts)
        assert counters.learn(choices) == snapshot
        parts = counters.pack()
    assert parts == whole.counters.pack()


def test_bytes_do_not_depend_on_the_hash_seed_and_need_neither_nltk_nor_scipy():
    script = """
import hashlib, sys
from tests.models.learning.simulated import *
member = member_of(searches(0, 5, "brand"))
ranker_of(member).rank(query_of(next(searches(1, 1, "price")))).reasons(0)
assert not {"nltk", "scipy"} & set(sys.modules)
print(hashlib.sha256(repr((sorted(member.counters.pack().items()), member.snapshots)).encode()).hexdigest())
"""
    digests = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(digests) == 1


def test_training_sees_the_features_that_were_served():
    counters, picked = Counters(), []
    for choices in list(searches(0, 6, "brand", size=5)) * 2:
        query = msgspec.structs.replace(query_of(choices), picked=picked)
        served = counters.read(query).codes
        snapshot = counters.learn(msgspec.structs.replace(choices, goal="trip"))
        np.testing.assert_array_equal(Batch(unpack_latest([snapshot], 1, 100)).codes, served)
        picked = picked + choices.picked


def test_snapshot_holds_nothing_of_its_own_picks():
    offers = plain("a", "b", brand="Alto", price=3)
    histories = ([picking(offers, "a"), picking(offers, pick, days=1)] for pick in "ab")
    one, other = (unpack_latest(member_of(history).snapshots, 1, 100)[0] for history in histories)
    assert one.strengths != other.strengths
    assert msgspec.structs.replace(one, strengths=other.strengths) == other


def test_counters_stop_growing():
    counters, sizes = Counters(), []
    for number in range(600):
        offers = [Offer(f"{number}/{n}", " ".join(f"w{number}x{n}x{w}" for w in range(20))) for n in range(4)]
        task = "tent" if number % 2 else f"task{number}"
        counters.learn(picking(offers, [offers[0].id, offers[1].id], number, task, goal=str(number)))
        sizes.append(sum(map(len, counters.pack().values())))
    assert max(sizes[500:]) < 1.05 * max(sizes[:450])


@pytest.mark.parametrize("picks", [[], ["a", "b"]], ids=["view", "everything chosen"])
def test_list_without_a_contrast_trains_nothing(picks):
    member = member_of([picking(plain("a", "b"), picks)])
    assert (member.snapshots, member.counters.lists) == ([], bool(picks))


def test_list_of_one_moves_counters_at_once():
    assert first(ranker_of(member_of([picking(plain("b"), "b")])), plain("a", "b")) == "b"


def test_what_was_passed_over_falls_below_what_was_never_seen():
    found = scores(
        ranker_of(member_of([picking(plain("red", "blue"), "red")])), plain("red", "blue", "green")
    )
    assert found["red"] > found["green"] > found["blue"]


def test_taste_for_a_word_carries_to_another_task():
    tents = [Offer("1", "heavy tent"), Offer("2", "ultralight tent")]
    stoves = [Offer("3", "heavy stove"), Offer("4", "Ultralight stoves")]
    assert first(ranker_of(member_of([picking(tents, "2")])), stoves, task="stove") == "4"


def test_purchase_says_more_than_a_cart_and_that_more_than_a_click():
    offers = plain("a", "b")
    rankers = [
        ranker_of(member_of([picking(offers, "a", action=each)])) for each in ("click", "cart", "purchase")
    ]
    click, cart, purchase = (scores(ranker, offers)["a"] for ranker in rankers)
    assert 0 < click < cart < purchase


def test_dismissed_offer_is_last_at_once_until_it_is_picked_again():
    offers = plain("a", "b", "c")
    history = [
        *(picking(offers, "a", day) for day in range(10)),
        picking(offers[:1], "a", 10, action="dismiss"),
    ]
    ranking = ranker_of(member_of(history, emphasis={"habit": "off"})).rank(asking(offers, task="other"))
    assert (ranking.order[-1], ranking.dismissed.tolist()) == (0, [True, False, False])
    assert first(ranker_of(member_of([*history, picking(offers, "a", 11)])), offers) == "a"


def test_clicks_in_the_panel_do_not_feed_on_themselves():
    offers = plain("a", "b", brand="Alto")
    member = member_of(picking(offers, "a", day, from_panel=frozenset("a")) for day in range(20))
    assert member.snapshots == []
    assert scores(ranker_of(member), offers) == {"a": 0, "b": 0}


def test_purchase_in_the_panel_counts_as_a_habit_and_beats_nothing():
    offers = plain("a", "b", "c")
    member = member_of([picking(offers, "a", action="purchase", from_panel=frozenset("a"))])
    found = scores(ranker_of(member), plain("a", "b", "unseen"))
    assert member.snapshots == []
    assert found["a"] > found["b"] == found["unseen"]


def test_taste_that_drifts_is_followed():
    offers = plain("old", "new", "other")
    history = [picking(offers, "old" if day < 30 else "new", day) for day in range(38)]
    assert first(ranker_of(member_of(history)), offers) == "new"


def test_picks_of_one_goal_go_together_and_a_pause_ends_the_goal():
    tents, stoves = plain("dome", "tarp"), plain("gas", "wood")
    history = []
    for day in range(6):
        tent, stove = (("dome", "gas"), ("tarp", "wood"))[day % 2]
        history += [picking(tents, tent, day), picking(stoves, stove, day + 0.01, "stove")]
    ranker = ranker_of(member_of([*history, picking(plain("mug"), "mug", 5.1, "mug")]))
    alone, helped = (scores(ranker, stoves, task="stove", picked=picked) for picked in ([], ["dome"]))
    worth = ranker.patterns(asking(tents), asking(stoves, "stove"))
    assert worth[0, 0] > worth[0, 1] == 0
    assert (helped["gas"] - helped["wood"]) - (alone["gas"] - alone["wood"]) == pytest.approx(worth[0, 0])
    assert ranker.next_tasks("Tents") == ["stove"]
    assert ranker.patterns(asking(tents), asking(plain("mug"), "mug")) is None


def test_titles_keep_models_brands_and_other_scripts():
    assert words("Sony WH-1000XM5 Kopfhörer наушники हेडफ़ोन 耳机") == [
        *("sony", "wh", "1000xm5", "kopfhörer", "наушники", "हेडफ़ोन", "耳机")
    ]
