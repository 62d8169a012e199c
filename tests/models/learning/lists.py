"""Small lists, written out in the tests that use them."""

from datetime import timedelta

from cartwise_models.events import Offer
from cartwise_models.lists import ChoiceList
from cartwise_models.methods import Query
from tests.models.learning.simulated import START


def plain(*names, **fields):
    """Offers that differ in nothing that could be preferred at first sight."""
    return [Offer(name, name, position=1, **fields) for name in names]


def picking(offers, pick, days=0, task="tent", action="click", **fields):
    picks = [pick] if isinstance(pick, str) else pick
    return ChoiceList(
        f"{task}{days}", START + timedelta(days), task, offers, dict.fromkeys(picks, action), **fields
    )


def asking(offers, task="tent", days=100, **fields):
    return Query(task, offers, START + timedelta(days), **fields)


def scores(ranker, offers, method="cartwise", **fields):
    ranking = ranker.rank(asking(offers, **fields), method)
    return dict(zip([offer.id for offer in offers], ranking.scores.tolist(), strict=True))


def first(ranker, offers, **fields):
    return offers[ranker.rank(asking(offers, **fields)).order[0]].id
