"""Composing, with offers sent along with their tasks."""

from datetime import UTC, datetime
from itertools import combinations, product

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_models.counters import Counters
from cartwise_models.decisions import Decisions
from cartwise_models.errors import InvalidInputError
from cartwise_models.events import Offer
from cartwise_models.layers import Personal, Population
from cartwise_models.methods import Query, Ranker
from cartwise_models.morl import problem
from cartwise_models.morl.answer import BudgetError
from cartwise_models.morl.composer import best_bundle, compose
from cartwise_models.morl.request import ComposeRequest

NOW = datetime(2026, 3, 2, tzinfo=UTC)
seeds = st.integers(0, 2**32 - 1)


def new_ranker():
    return Ranker("ana", Counters(), Decisions(), Population(), Personal())


def offer(id, price, **fields):
    return {"id": id, "title": f"Model {id}", "price": price, "currency": "EUR"} | fields


def euros(amount):
    return {"amount": amount, "currency": "EUR"}


def composed(tasks, *, ranker=None, rates=(), **fields):
    """`tasks` maps a name to its offers, or to all of its fields."""
    listed = [
        {"task": name} | (each if isinstance(each, dict) else {"offers": each})
        for name, each in tasks.items()
    ]
    request = msgspec.convert({"tasks": listed} | fields, ComposeRequest)
    return compose(request, NOW, ranker or new_ranker(), rates=rates, runs=20)


def ids(bundle):
    return [each.id for each in bundle.offers]


def used(answer):
    return {each.id for bundle in answer.bundles for each in bundle.offers}


def random_tasks(seed, tasks=3, offers=5):
    rng = np.random.default_rng(seed)
    return {
        f"task {task}": [
            offer(
                f"{task}.{number}",
                round(rng.uniform(5, 100), 2),
                shipping=float(rng.choice([0, 4.95])),
                rating=round(rng.uniform(2, 5), 1),
                reviews=int(rng.integers(1, 900)),
                shop=f"shop{rng.integers(3)}.example",
            )
            for number in range(offers)
        ]
        for task in range(tasks)
    }


def with_shop_patterns(ranker, worth=0.4):
    ranker.patterns = lambda a, b: worth * np.equal.outer(*([each.shop for each in q.offers] for q in (a, b)))
    return ranker


@pytest.mark.parametrize("pattern", [0, 0.4])
@settings(max_examples=25)
@given(seed=seeds, slack=st.none() | st.integers(0, 120))
def test_first_bundle_has_the_highest_rank_scores_that_fit_the_budget(pattern, seed, slack):
    tasks, ranker = random_tasks(seed), with_shop_patterns(new_ranker(), pattern)
    scores = {}
    for name, offers in tasks.items():
        ranking = ranker.rank(Query(name, msgspec.convert(offers, list[Offer]), NOW))
        scores |= {each["id"]: score for each, score in zip(offers, ranking.scores, strict=True)}
    worths = [
        (
            round(sum(each["price"] + each["shipping"] for each in picks), 2),
            sum(scores[each["id"]] for each in picks)
            + sum(pattern * (a["shop"] == b["shop"]) for a, b in combinations(picks, 2)),
        )
        for picks in product(*tasks.values())
    ]
    limit = 1e9 if slack is None else min(worths)[0] + slack
    answer = composed(tasks, ranker=ranker, **({} if slack is None else {"budget": euros(limit)}))
    assert answer.optimal
    best = max(worth for total, worth in worths if total <= limit + 1e-9)
    assert answer.bundles[0].score == pytest.approx(best, abs=1e-5)
    assert all(bundle.total <= limit + 1e-9 for bundle in answer.bundles)


@pytest.mark.parametrize("method", ["cartwise", "no-order"])
@settings(max_examples=12)
@given(seed=seeds)
def test_alternatives_are_unbeaten_distinct_and_truly_labelled(method, seed):
    bundles = composed(random_tasks(seed, 4, 9), budget=euros(330), count=8, method=method).bundles
    assert len(bundles) > 1 or method != "cartwise"
    assert len({bundle.label for bundle in bundles}) == len(bundles)
    assert [bundle.score for bundle in bundles] == sorted((bundle.score for bundle in bundles), reverse=True)
    for one, other in combinations(bundles, 2):
        leads = [one.rewards[name] - other.rewards[name] for name in one.rewards]
        assert min(leads) < 0 < max(leads)
        assert len(set(ids(one)) - set(ids(other))) >= 2
    labelled = {bundle.label: bundle for bundle in bundles}
    if "cheapest" in labelled:
        assert labelled["cheapest"].total == min(bundle.total for bundle in bundles)
    if "best rated" in labelled:
        stars = {bundle.label: sum(each.rating for each in bundle.offers) for bundle in bundles}
        assert stars["best rated"] == pytest.approx(max(stars.values()))
    if "fewest shops" in labelled:
        assert labelled["fewest shops"].shops == min(bundle.shops for bundle in bundles) < bundles[0].shops


def test_each_plain_trade_gets_its_bundle():
    def offers(task):
        return [
            offer(f"{task} fair", 40, rating=4.6, reviews=900, shop=f"{task}.example"),
            offer(f"{task} cheap", 36, rating=2.0, reviews=900, shop=f"{task}.example"),
            offer(f"{task} loved", 400, rating=4.7, reviews=900, shop=f"{task}.example"),
            offer(f"{task} handy", 60, rating=4.0, reviews=90, shop="all.example"),
        ]

    bundles = composed({"tent": offers("tent"), "stove": offers("stove")}, count=4).bundles
    assert {bundle.label: ids(bundle) for bundle in bundles} == {
        "best match": ["tent fair", "stove fair"],
        "cheapest": ["tent cheap", "stove cheap"],
        "best rated": ["tent loved", "stove loved"],
        "fewest shops": ["tent handy", "stove handy"],
    }


def test_another_colour_is_no_alternative():
    colours = [
        offer(colour, 50 + n, title=f"Ridge Tent, {colour}") for n, colour in enumerate(["red", "blue"])
    ]
    colours[1]["rating"] = 5
    assert len(composed({"tent": colours}).bundles) == 1


def test_order_of_the_tasks_changes_nothing():
    tasks = random_tasks(1, 4, 8)
    forwards, backwards = (
        composed(each, budget=euros(200)) for each in (tasks, dict(reversed(tasks.items())))
    )
    assert [ids(bundle) for bundle in forwards.bundles] == [ids(bundle)[::-1] for bundle in backwards.bundles]


@pytest.mark.parametrize("method", ["cartwise", "habit", "shop-order", "equal-weights", "no-order"])
def test_only_a_sure_price_counts_against_a_budget(method):
    offers = [
        offer("bid", 1, auction=True),
        offer("gone", 2, available=False),
        offer("unpriced", None),
        offer("dollars", 3, currency="USD"),
        offer("of no currency", 3, currency=None),
        offer("dear to ship", 4, shipping=90),
        offer("sure", 49.9, shipping=0.1),
    ]
    answer = composed({"tent": offers}, budget=euros(50), method=method)
    assert [(ids(bundle), bundle.total) for bundle in answer.bundles] == [(["sure"], 50)]
    left_out = answer.left_out
    assert (left_out.auction, left_out.sold_out, left_out.no_price, left_out.no_rate) == (1, 1, 1, 2)
    assert any("2 offers were left out" in note for note in answer.notes)


def test_a_total_exactly_at_the_budget_fits():
    answer = composed({"a": [offer("a", 0.1)], "b": [offer("b", 0.2)]}, budget=euros(0.3))
    assert (answer.bundles[0].total, answer.bundles[0].unknown_shipping) == (0.3, 2)


def test_the_shoppers_rate_comes_before_the_operators_and_is_marked():
    rates = [{"EUR": 1, "USD": 2}, {"EUR": 1, "USD": 1, "GBP": 0.5}]
    tasks = {"tent": [offer("a", 100, currency="USD")], "stove": [offer("b", 10, currency="GBP")]}
    [bundle] = composed(tasks, budget=euros(70), rates=rates).bundles
    assert [(each.price, each.cost, each.converted) for each in bundle.offers] == [
        (100, 50, True),
        (10, 20, True),
    ]
    assert (bundle.total, bundle.approximate) == (70, True)


def test_without_a_budget_unpriced_offers_compose_with_an_unknown_total():
    [bundle] = composed({"film": [offer("a", None, currency=None)], "snack": [offer("b", 3)]}).bundles
    assert (ids(bundle), bundle.total) == (["a", "b"], None)


def test_too_low_a_budget_names_the_cheapest_total_with_no_offer_twice():
    both = offer("both", 10)
    with pytest.raises(BudgetError, match=r"35\.00 EUR") as refusal:
        composed({"a": [both, offer("a", 30)], "b": [both, offer("b", 25)]}, budget=euros(30))
    assert refusal.value.cheapest.amount == 35


def test_tasks_without_offers_are_named_and_the_rest_composed():
    only = [offer("only", 10)]
    answer = composed({"a": only, "none": [], "b": only, "dear": {"offers": [offer("d", 9)], "max_price": 5}})
    assert [len(bundle.offers) for bundle in answer.bundles] == [1]
    assert sorted(each.code for each in answer.unfilled) == ["constraints", "constraints", "no_offers"]
    assert composed({"none": []}).bundles == []


@pytest.mark.parametrize(
    ("task", "request_fields", "expected"),
    [
        ({"max_price": 20}, {}, {"a", "b"}),
        ({"min_rating": 4}, {}, {"b", "c"}),
        ({"exclude": ["b", "c"]}, {}, {"a"}),
        ({"pin": "c", "max_price": 5}, {}, {"c"}),
        ({}, {"shops": {"include": ["WWW.One.example"]}}, {"a"}),
        ({}, {"shops": {"exclude": ["two.example"]}}, {"a", "c"}),
        ({}, {"with": ["a", "b"]}, {"c"}),
    ],
)
def test_constraints_hold_in_every_bundle(task, request_fields, expected):
    offers = [
        offer("a", 10, shop="one.example"),
        offer("b", 20, rating=4, reviews=500, shop="two.example"),
        offer("c", 30, rating=5, reviews=500),
    ]
    assert used(composed({"tent": {"offers": offers} | task}, **request_fields)) == expected


@pytest.mark.parametrize("pin", ["unknown", "bid"])
def test_a_pin_that_cannot_be_kept_is_refused(pin):
    with pytest.raises(InvalidInputError, match="`pin`"):
        composed({"tent": {"offers": [offer("bid", 1, auction=True)], "pin": pin}}, budget=euros(9))


def test_an_answer_says_when_offers_were_too_many_to_pair(monkeypatch):
    monkeypatch.setattr(problem, "MAX_OFFER_PAIRS", 75)
    answer = composed(random_tasks(0, 3, 20), ranker=with_shop_patterns(new_ranker()))
    assert not answer.optimal
    assert any("too many" in note for note in answer.notes)


def test_best_bundle_gives_each_lists_top_offer_where_nothing_binds():
    ranker = new_ranker()
    queries = [
        Query(name, msgspec.convert(offers, list[Offer]), NOW) for name, offers in random_tasks(3).items()
    ]
    for method in ("cartwise", "equal-weights"):
        tops = [ranker.rank(query, method).order[0] for query in queries]
        assert best_bundle(ranker, queries, method, runs=5) == tops
