"""The offers that one shopper saw, found by the searches they were shown for and by their words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from cartwise_models.candidates.fit import find, fits
from cartwise_models.candidates.index import Entry, Index
from cartwise_models.candidates.shelf import REMEMBERED_TASKS
from cartwise_models.candidates.stock import Stock, facts_of, off_the_page
from cartwise_models.candidates.taste import favoured_words, taste_of
from cartwise_models.candidates.wish import wish_of
from cartwise_models.errands.searches import is_refinement
from cartwise_models.events import Choice, Offer
from cartwise_models.text import words

# For one task, from the newest lists.
MOST_OFFERS = 1000


class Visit(NamedTuple):
    """Enough of a choice event to tell whether it is worth reading again."""

    task: str
    time: datetime
    # The ids as they are, and the titles in lower case.
    text: str
    picked: list[Offer]
    favoured: set[str]
    shown: Callable[[], Sequence[Offer]]

    @classmethod
    def of(cls, choice: Choice, shown: Callable[[], Sequence[Offer]]) -> Self:
        chosen = () if choice.action == "dismiss" else choice.chosen
        picked = [offer for offer in choice.shown if offer.id in chosen]
        text = "\n".join(f"{offer.id}\n{offer.title.lower()}" for offer in choice.shown)
        return cls(choice.task, choice.time, text, picked, favoured_words(picked, choice.shown), shown)


class Seen:
    def __init__(self, visits: Iterable[Visit]) -> None:
        """The visits come in order of arrival."""
        self._visits = sorted(visits, key=lambda visit: visit.time)[::-1]
        picked = [offer for visit in self._visits for offer in visit.picked]
        self.taste = taste_of(picked, Counter(word for visit in self._visits for word in visit.favoured))
        self.stock = lru_cache(REMEMBERED_TASKS)(self._stock)

    def sightings(self, offer_id: str) -> list[tuple[Offer, datetime]]:
        """Each time that this offer was seen, newest first."""
        visits = (visit for visit in self._visits if f"{offer_id}\n" in visit.text)
        return [(offer, visit.time) for visit in visits for offer in visit.shown() if offer.id == offer_id]

    def named(self, offer_id: str) -> Stock:
        """The offer with this id as it was last seen, if it was."""
        return _stock_of(self.sightings(offer_id)[:1])

    def _stock(self, task: str) -> Stock:
        """The offers for a task, each as it was last seen."""
        # The start of the name finds its plural too: "batter" for battery and batteries.
        stem = "".join(wish_of(task).name[-1:]).removesuffix("y") or task.lower()
        latest: dict[str, tuple[Offer, datetime]] = {}
        searches: dict[str, dict[str, None]] = {}
        for visit in self._visits:
            is_related = is_refinement(task, visit.task)
            if len(latest) < MOST_OFFERS and (is_related or stem in visit.text):
                for offer in visit.shown():
                    if is_related or stem in offer.title.lower():
                        latest.setdefault(offer.id, (offer, visit.time))
                    if is_related:
                        searches.setdefault(visit.task, {})[offer.id] = None
        offers = [offer for offer, _ in latest.values()]
        matches = find(Index(Entry(offer.title, "", offer.price, offer.currency) for offer in offers), task)
        # A search for the task, or a narrower one, vouches for its list. A broader one does not.
        wanted = set(words(task))
        vouched = {
            name: None for search, names in searches.items() if wanted <= {*words(search)} for name in names
        }
        if not (vouched or len(matches.rows)):
            vouched = {name: None for names in searches.values() for name in names}
        passing = fits(task, [latest[name][0] for name in vouched])
        found = [name for name, passes in zip(vouched, passing, strict=True) if passes]
        if not (found and matches.ignored):
            found += [offers[row].id for row in matches.rows if offers[row].id not in vouched]
        stock = _stock_of([latest[name] for name in found])
        return stock._replace(ignored=() if vouched else matches.ignored, mentioned=bool(offers))


def _stock_of(sightings: Sequence[tuple[Offer, datetime]]) -> Stock:
    facts = facts_of((offer, time.timestamp()) for offer, time in sightings)
    return Stock("seen", facts, lambda place: off_the_page(sightings[place][0]), appeal=np.ones(()))
