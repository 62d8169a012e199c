import msgspec
import numpy as np
import pytest

from cartwise_models import layers
from cartwise_models.curves import NO_WEIGHTS
from cartwise_models.events import Offer
from cartwise_models.layers import Others, Personal, Population, fit_personal, fit_population, trial
from cartwise_models.methods import Ranker
from cartwise_models.snapshots import Batch, unpack_latest
from cartwise_models.text import word_key
from tests.models.learning.lists import asking, first, picking, plain, scores
from tests.models.learning.simulated import member_of, query_of, ranker_of, searches

SHELF = plain("ring", "mug", "sock", "lamp")


def household(ring_pickers, others):
    """Ana, who never picked the ring, and those who did so many times."""
    ana = member_of([picking(SHELF, "mug")])
    picks = ["ring"] * ring_pickers + ["sock"] * others
    rest = [
        member_of([picking(SHELF, pick, day) for day in range(5)], str(n)) for n, pick in enumerate(picks)
    ]
    return [ana, *rest]


@pytest.mark.parametrize("others", [0, 2, 12])
@pytest.mark.parametrize("ring_pickers", [1, 2])
def test_fewer_than_three_pickers_leave_no_trace_of_an_offer_or_its_words(ring_pickers, others):
    members = household(ring_pickers, others)
    found = scores(ranker_of(members[0], fit_population(members, Population())), SHELF)
    assert found["ring"] == found["lamp"]


def test_three_other_pickers_make_a_signal_but_two_and_oneself_do_not():
    members = household(3, 12)
    population = fit_population(members, Population())
    ring = asking(SHELF).traits.offers[:1]
    assert np.isfinite(population.crowd.lift(ring, population.crowd.share("ana")))
    assert np.isnan(population.crowd.lift(ring, population.crowd.share("0")))
    assert word_key("ring") not in population.choices.mean.traits


def test_crowd_guides_a_newcomer():
    ranker = ranker_of(member_of([], "new"), fit_population(household(12, 0), Population()))
    ranking = ranker.rank(asking(SHELF[::-1]))
    assert (ranker.model, ranking.order[0]) == ("population", 3)
    assert ranking.reasons(3)[0].code.startswith("crowd")


def test_population_teaches_a_newcomer_what_the_starting_model_has_wrong():
    def dearest(seed):
        for choices in searches(seed, 4, "price", size=5):
            pick = max(choices.offers, key=lambda offer: offer.price)
            yield msgspec.structs.replace(choices, actions={pick.id: "click"})

    population = fit_population([member_of(dearest(seed), str(seed)) for seed in range(8)], Population())
    offers = [*plain("cheap", price=10), *plain("dear", price=20)]
    assert first(ranker_of(member_of([])), offers) == "cheap"
    assert first(ranker_of(member_of([]), population), offers) == "dear"


@pytest.fixture(scope="module")
def two_camps():
    """Half like tea and jam, half coffee and ham."""

    def history(number):
        for day in range(6):
            kinds = (("tea", "coffee"), ("jam", "ham"))[day % 2]
            offers = [Offer(f"{kind}{number}/{day}", kind, position=1) for kind in kinds]
            yield picking(offers, offers[number % 2].id, day, "breakfast")

    members = [member_of(history(number), str(number)) for number in range(40)]
    return members, Population.unpack(fit_population(members, Population()).pack())


@pytest.mark.parametrize(("drink", "food"), [("tea", "jam"), ("coffee", "ham")])
def test_taste_is_inferred_from_shoppers_who_behave_alike(two_camps, drink, food):
    member = member_of(picking(plain("tea", "coffee"), drink, day, "breakfast") for day in range(3))
    assert first(ranker_of(member, two_camps[1]), plain("jam", "ham"), task="breakfast") == food


def test_training_sees_the_inferred_tastes_that_were_served(two_camps):
    (member, *_), population = two_camps
    batch = Batch(unpack_latest(member.snapshots, 10, 100))
    trained = population.choices.follow(batch, np.zeros(6, int))[0][:, -2:]
    earlier = msgspec.structs.replace(member, snapshots=member.snapshots[:-1])
    last, personal = Batch(batch.snapshots[-1:]), fit_personal(earlier, population, Personal())
    served = Others("0", population, personal).values(last.codes, last.traits, last.sizes)
    assert trained.any()
    assert served[1:] == pytest.approx(trained, abs=1e-5)


def test_stored_models_answer_as_before(two_camps):
    (member, *_), population = two_camps
    personal = fit_personal(member, population, Personal())
    stored = Population.unpack(population.pack()), Personal.unpack(personal.pack())
    before, after = (
        Ranker("0", member.counters, member.decisions, *each) for each in ((population, personal), stored)
    )
    assert scores(after, plain("jam", "ham")) == scores(before, plain("jam", "ham"))
    assert after.preferences() == before.preferences()


def test_continuing_from_the_last_model_ends_where_a_fresh_fit_does():
    lists = list(searches(0, 16, "price"))
    previous, member = fit_personal(member_of(lists[:10]), Population(), Personal()), member_of(lists)
    continued, fresh = (fit_personal(member, Population(), start) for start in (previous, Personal()))
    assert continued.weights == pytest.approx(fresh.weights, abs=0.01)


def test_personal_layer_is_dropped_when_later_lists_contradict_it():
    def history(turning_day):
        for day in range(24):
            offers = [Offer(f"{day}/{stars}", "x", rating=stars, position=1) for stars in (3, 4, 5)]
            yield picking(offers, offers[0 if day < turning_day else 2].id, day, f"task{day}")

    steady, fickle = (fit_personal(member_of(history(day)), Population(), Personal()) for day in (24, 16))
    assert steady.weights.any()
    assert (fickle.weights == NO_WEIGHTS).all()


def test_fits_read_a_bounded_number_of_lists(monkeypatch):
    monkeypatch.setattr(layers, "CROWD_OFFERS", 400)
    monkeypatch.setattr(layers, "POPULATION_OFFERS", 100)
    member = member_of(searches(0, 70, "price", size=5))
    members = [msgspec.structs.replace(member, name=str(number)) for number in range(4)]
    assert fit_population(members, Population()).lists == 400 / 5
    assert fit_personal(member, Population(), Personal()).lists == layers.PERSONAL_LISTS


def test_trial_counts_what_the_service_would_have_put_first():
    lists = list(searches(0, 12, "rating", size=4))
    firsts = [
        Ranker("ana", (then := member_of(lists[:n])).counters, then.decisions, Population(), Personal())
        .rank(query_of(choices))
        .order[0]
        for n, choices in enumerate(lists)
    ]
    hits, shop_hits = (
        sum(choices.offers[place].id in choices.actions for choices, place in zip(lists, places, strict=True))
        for places in (firsts, [0] * 12)
    )
    assert trial(member_of(lists), Population(), Personal()) == (12, hits, shop_hits)
