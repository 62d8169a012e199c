"""The test of fit: is an offer the thing that a task asks for, or only something that mentions it?

Offers whose titles plainly name the thing form a core. Doubtful ones are then held against that core's
categories and prices. No step knows any task in advance.

>>> titles = ["Ridge 2 Dome Tent", "Tent Pegs, Pack of 10", "Lantern for Tents", "Fell 3 Tunnel"]
>>> fits("tent", [Offer(id=title, title=title) for title in titles]).tolist()
[True, False, False, True]
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Bools, Ints
from cartwise_models.candidates.evidence import UNSEEN, Evidence
from cartwise_models.candidates.index import Entry, Index
from cartwise_models.candidates.lexicon import is_known
from cartwise_models.candidates.titles import Role
from cartwise_models.candidates.wish import wish_of
from cartwise_models.events import Offer

# Prices as shares of the core's median. Below these, an offer is not the thing: whatever its title, if
# its title looks like an accessory's, and if its title leaves doubt.
OUTLIER_PRICE = 1 / 6
ADD_ON_PRICE = 0.35
DOUBTFUL_PRICE = 0.5
TELLING_SHARE = 0.15
# A department with less of the core than this is a stray: the play tent among the toys.
STRAY_SHARE = 0.15
FEW_SHARED_WORDS = 0.2
ENOUGH = 3


class Matches(NamedTuple):
    rows: Ints
    # Words of the task that no fitting offer has, and that were set aside.
    ignored: tuple[str, ...] = ()
    # Whether any offer so much as mentions the thing.
    mentioned: bool = False


def find(index: Index, task: str) -> Matches:
    """Search: the rows for which there is evidence that they are the thing."""
    wish = wish_of(task, is_word=index.__contains__)
    if not wish.name or not len(index):
        return Matches(np.zeros(0, dtype=np.intp))
    evidence = Evidence(index, wish)
    eligible = ~evidence.is_imitation
    is_toy = evidence.says(["toy"], Role.MODIFIER) | np.isin(
        evidence.categories, index.categories_with("toy")
    )
    if not wish.may_be_toy:
        eligible &= ~is_toy
    for word in wish.needs:
        eligible &= evidence.is_about(word, Role.PURPOSE)
    # "Face wash" is surer than "wash cloth for the face", where enough titles say it that way.
    exact = eligible & evidence.follows(wish.needs[-1]) if wish.needs else eligible
    core = _core(evidence, exact if (exact & (evidence.role == Role.MAIN)).sum() >= ENOUGH else eligible)
    fitting = core | (eligible & _doubtful(evidence) & _like(evidence, core))
    ignored = [word for word in wish.likes if not (fitting & evidence.is_about(word)).any()]
    for word in wish.likes:
        fitting = _prefer(fitting, evidence.is_about(word))
    fitting &= ~_strays(evidence, fitting)
    return Matches(evidence.rows[fitting], tuple(ignored), bool(len(evidence.rows)))


def fits(task: str, offers: Sequence[Offer]) -> Bools:
    """For a list that a shop showed for the task: an offer fits unless there is evidence against it."""
    wish = wish_of(task)
    everything = np.ones(len(offers), dtype=bool)
    if not wish.name or not wish.name[-1].isalpha() or not offers:
        return everything
    # A bid says nothing of what a thing is worth.
    index = Index(
        Entry(each.title, "", None if each.auction else each.price, each.currency) for each in offers
    )
    evidence = Evidence(index, wish, np.arange(len(offers)))
    role = np.maximum.reduce([evidence.role, evidence.synonym_role, evidence.narrower_role])
    core = (role == Role.MAIN) & ~evidence.is_imitation
    if not core.any():
        return everything
    ratios = evidence.price_ratios(core)
    # A "watch with nylon band" may lose its "with", but it costs what watches do.
    is_add_on = np.isin(evidence.mains, evidence.general_add_ons) & ~(
        (role > UNSEEN) & (ratios >= ADD_ON_PRICE)
    )
    against = is_add_on | (evidence.role == Role.PURPOSE) | evidence.is_imitation
    modifies = (role == Role.MODIFIER) & ~np.isin(evidence.mains, evidence.kin)
    # Prices tell only where the page is much about one thing, unlike a search for a brand.
    if core.mean() >= TELLING_SHARE and modifies.sum() <= 2 * core.sum():
        # "Coffee beans" cost what coffee does, and "tent pegs" far less than a tent.
        against |= modifies & ~(ratios >= ADD_ON_PRICE)
        against |= np.isin(evidence.mains, evidence.add_ons) & (ratios < ADD_ON_PRICE)
        against |= (role < Role.INNER) & (ratios < OUTLIER_PRICE)
    fitting: Bools = core | ~against
    return fitting


def _prefer(chosen: Bools, better: Bools) -> Bools:
    return chosen & better if (chosen & better).any() else chosen


def _core(evidence: Evidence, eligible: Bools) -> Bools:
    """The offers of the surest kind that there is any of."""
    named = (evidence.role == Role.MAIN) & ~evidence.has_rival
    # Where a category is named for the thing, titles need not repeat it.
    silent = evidence.filed & (evidence.role == UNSEEN) & ~_is_other(evidence)
    synonym = evidence.synonym_role == Role.MAIN
    named |= evidence.filed & synonym
    if 2 * (silent & ~named).sum() > evidence.filed.sum():
        named |= silent
    if not is_known(" ".join(evidence.wish.name)) and 2 * evidence.opens_title.sum() > len(evidence.rows):
        # A word that mostly opens titles is a brand.
        named |= evidence.opens_title
    buried = (evidence.role == Role.INNER) & ~_is_other(evidence)
    # Another name is a guess already, and a "towel warmer for the room" is no room heater.
    exact = evidence.follows(evidence.wish.needs[-1]) if evidence.wish.needs else eligible
    tiers = [named, synonym & exact, (evidence.narrower_role == Role.MAIN) & exact, buried]
    core: Bools = next((tier & eligible for tier in tiers if (tier & eligible).any()), named & eligible)
    return core & ~(evidence.price_ratios(core) < OUTLIER_PRICE)


def _is_other(evidence: Evidence) -> Bools:
    add_ons = np.union1d(evidence.add_ons, evidence.general_add_ons)
    return np.isin(evidence.mains, add_ons) | evidence.is_other_product


def _doubtful(evidence: Evidence) -> Bools:
    is_kin = np.isin(evidence.mains, evidence.kin)
    mentioned: Bools = (evidence.role >= Role.INNER) | (is_kin & (evidence.role == Role.MODIFIER))
    return (mentioned & ~_is_other(evidence)) | (evidence.synonym_role >= Role.MAIN)


def _like(evidence: Evidence, core: Bools) -> Bools:
    """Priced like the core, in a category where a mention is mostly the thing itself."""
    categories, size = evidence.categories, len(evidence.index.departments)
    sure = np.bincount(categories[core], minlength=size)
    doubted = np.bincount(categories[(evidence.role > UNSEEN) & (evidence.role < Role.INNER)], minlength=size)
    at_home: Bools = ((sure > 0) & (sure >= doubted))[categories]
    return at_home & ~(evidence.price_ratios(core) < DOUBTFUL_PRICE)


def _strays(evidence: Evidence, fitting: Bools) -> Bools:
    """In an unusual department, and either cheaper than nearly all the rest or described in other words."""
    departments = evidence.index.departments[evidence.categories]
    counts = np.bincount(departments[fitting], minlength=len(evidence.index.departments))
    rare: Bools = (counts[departments] < STRAY_SHARE * fitting.sum()) & ~evidence.filed
    strays = rare & (evidence.price_ratios(fitting & ~rare, quantile=0.1) < 1)
    # One word can name two things, which are then sold apart and have little else in common.
    if (lesser := fitting & (2 * counts[departments] <= counts.max()) & ~evidence.filed).any():
        strays |= lesser & (evidence.words_shared_with(fitting & ~lesser) < FEW_SHARED_WORDS)
    return strays
