"""Made-up shoppers whose tastes are known. They never repeat a search, and pay in two currencies."""

from datetime import UTC, datetime, timedelta

import numpy as np

from cartwise_models.counters import Counters
from cartwise_models.decisions import Decisions
from cartwise_models.events import Offer
from cartwise_models.layers import Member, Personal, Population, fit_personal
from cartwise_models.lists import ChoiceList
from cartwise_models.methods import Query, Ranker

LEADS = ("price", "rating", "reviews", "discount", "brand")
START = datetime(2026, 3, 2, 18, tzinfo=UTC)
STYLES = ("classic", "compact", "deluxe", "light", "modern", "plain", "rugged", "slim")


def searches(seed, count, lead, size=20):
    """Lists on which the pick follows the `lead` most, the rest a little, and chance as in a logit model."""
    rng = np.random.default_rng(seed)
    weights = dict(zip(LEADS, rng.uniform(0, 0.6, len(LEADS)), strict=True)) | {lead: rng.uniform(1.5, 2.5)}
    # One in five takes a high price for quality.
    weights["price"] *= 1 if rng.random() < 0.2 else -1
    brand_liking = rng.standard_normal(12)
    for number in range(count):
        currency, rate = (("USD", 1), ("JPY", 150))[rng.integers(2)]
        log_prices = rng.uniform(np.log(5), np.log(900)) + rng.normal(0, 0.4, size)
        ratings = rng.normal(4.2, 0.4, size).clip(1, 5).round(1)
        log_reviews = rng.normal(5, 1.5, size).clip(0)
        discounts = rng.uniform(0.05, 0.5, size) * (rng.random(size) < 0.35)
        brands = rng.integers(len(brand_liking), size=size)
        facts = (log_prices, ratings, log_reviews, discounts, brand_liking[brands])
        appeal = sum(
            weights[name] * (x - x.mean()) / (x.std() or 1) for name, x in zip(LEADS, facts, strict=True)
        )
        pick = np.argmax(appeal - 0.3 * np.log(np.arange(1, size + 1)) + rng.gumbel(size=size))
        prices = np.exp(log_prices) * rate
        offers = [
            Offer(
                f"{seed}/{number}/{place}",
                f"{rng.choice(STYLES)} thing{number} m{rng.integers(1000)}",
                brand=f"Maker {brands[place]}",
                price=float(prices[place]),
                list_price=float(prices[place] / (1 - discounts[place])) if discounts[place] else None,
                currency=currency,
                rating=float(ratings[place]),
                reviews=int(np.exp(log_reviews[place])),
            )
            for place in range(size)
        ]
        time = START + timedelta(days=number)
        yield ChoiceList(f"l{number}", time, f"thing{number}", offers, {offers[pick].id: "click"})


def member_of(lists, name="ana", **decisions):
    counters = Counters()
    return Member(name, counters, Decisions(**decisions), list(filter(None, map(counters.learn, lists))))


def ranker_of(member, population=None):
    population = population or Population()
    personal = fit_personal(member, population, Personal())
    return Ranker(member.name, member.counters, member.decisions, population, personal)


def query_of(choices):
    return Query(choices.task, choices.offers, choices.time, choices.place)


def first_weeks(shoppers, searches_each=20):
    """P@1 from the fifth search on, each ranked before it is learned from: ours, starting model, shop."""
    hits = []
    newcomer = ranker_of(member_of([]))
    for seed in range(shoppers):
        member = member_of([])
        for number, choices in enumerate(searches(seed, searches_each, LEADS[seed % len(LEADS)])):
            if number >= 4:
                query = query_of(choices)
                firsts = ranker_of(member).rank(query).order[0], newcomer.rank(query).order[0], 0
                hits.append([choices.offers[first].id in choices.actions for first in firsts])
            member.snapshots.append(member.counters.learn(choices))
    return np.mean(hits, axis=0)


def recovery(shoppers, lists=50):
    """The share of shoppers whose first preference is the one that was planted."""
    leads = [LEADS[seed % len(LEADS)] for seed in range(shoppers)]
    members = (member_of(searches(seed, lists, lead)) for seed, lead in enumerate(leads))
    return np.mean(
        [ranker_of(member).preferences()[0].name == lead for member, lead in zip(members, leads, strict=True)]
    )
