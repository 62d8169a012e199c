"""What the titles, categories and prices of some offers say about a task."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from cartwise_models.arrays import Bools, Floats, Ints, runs
from cartwise_models.candidates.index import Index
from cartwise_models.candidates.lexicon import ADD_ONS, MIN_COMPOUND_PART, Kind, is_known, kind_of, relatives
from cartwise_models.candidates.titles import Role
from cartwise_models.candidates.wish import Wish

UNSEEN = -1
# A dummy camera is no camera, unless the task asks for a dummy.
IMITATIONS = ("dummy", "fake", "pretend", "replica", "souvenir", "spare")
# Nearer than this, another product's name is a modifier: "leather strap watch".
RIVAL_DISTANCE = 3
# The share of a category's titles that makes a word another name for what the category holds.
ALIAS_SHARE = 0.25
KIN_PRICE = 0.25

Name = tuple[str, ...]


class Evidence:
    """Each array has one value for each of `rows`: by default, those that might be the thing."""

    def __init__(self, index: Index, wish: Wish, rows: Ints | None = None) -> None:
        self.index, self.wish = index, wish
        akin = relatives(" ".join(wish.name))
        self._filed = index.rows_filed_under(wish.name)
        self._own = self._places(self._spellings())
        self._other = self._places([*(tuple(name.split()) for name in akin.synonyms), *self._aliases()])
        self._narrower = self._places((name,) for name in akin.narrower)
        # The words that a title may end in and still name this thing: a backpack is a bag.
        self.kin = index.numbers((akin.broader | akin.synonyms) - {wish.name[-1]})
        if rows is None:
            mentions = index.rows[np.concatenate([self._own, self._other, self._narrower])]
            rows = np.union1d(mentions, self._filed)
        self.rows = rows
        self.mains, self.categories = index.mains[rows], index.categories[rows]

    @cached_property
    def role(self) -> Ints:
        """The best role of the thing's own name, or UNSEEN."""
        role = self._best_role(self._own)
        plain = self._holding(self._own[self.index.roles[self._own] == Role.MAIN])
        # A broader word can mislead: WordNet's violin is a "string", and a violin string costs little.
        role[(role == Role.MAIN) & ~plain & (self.price_ratios(plain) < KIN_PRICE)] = Role.MODIFIER
        return role

    @cached_property
    def synonym_role(self) -> Ints:
        return self._best_role(self._other)

    @cached_property
    def narrower_role(self) -> Ints:
        return self._best_role(self._narrower)

    @cached_property
    def filed(self) -> Bools:
        """In a category that is named for the thing."""
        return np.isin(self.rows, self._filed)

    @cached_property
    def add_ons(self) -> Ints:
        """The things that this one is seen to modify, as a mat does a strap."""
        return np.setdiff1d(
            self.index.heads[self._own[self.index.roles[self._own] == Role.MODIFIER]], self._same
        )

    @cached_property
    def general_add_ons(self) -> Ints:
        return np.setdiff1d(np.array(self.index.numbers(ADD_ONS), dtype=np.intp), self._same)

    @cached_property
    def is_other_product(self) -> Bools:
        """The title names something that these offers sell as a product of its own."""
        is_product: Bools = self.index.is_product[self.mains]
        return is_product & ~np.isin(self.mains, self._same)

    @cached_property
    def has_rival(self) -> Bools:
        """Another product is named well before this one: "tripod stand, foldable camera"."""
        index = self.index
        firsts = self._own[self._firsts(self._own)]
        starts = index.starts[index.rows[firsts]]
        before = runs(starts, np.maximum(0, firsts - starts - len(self.wish.name) - RIVAL_DISTANCE + 2))
        words = index.words[before]
        is_product = index.is_product[words] | np.isin(words, self.general_add_ons)
        return self._holding(before[is_product & ~np.isin(words, self._same)])

    @cached_property
    def opens_title(self) -> Bools:
        return self._holding(self._own[self._own == self.index.starts[self.index.rows[self._own]]])

    @cached_property
    def is_imitation(self) -> Bools:
        return self.says(set(IMITATIONS).difference(*self.wish), Role.MODIFIER)

    def says(self, words: Iterable[str], lowest: Role = Role.EXTRA) -> Bools:
        places = self._places((word,) for word in words)
        return self._holding(places[self.index.roles[places] >= lowest])

    def follows(self, word: str) -> Bools:
        """One of the thing's names comes right after this word."""
        others = np.concatenate([self._other, self._narrower])
        others = others[np.isin(self.index.words[others - 1], self.index.numbers([word]))]
        return self._holding(np.concatenate([self._places([(word, *self.wish.name)]), others]))

    def is_about(self, word: str, lowest: Role = Role.EXTRA) -> Bools:
        """The title or the category has this word, perhaps joined to the thing's name."""
        filed = np.isin(self.categories, self.index.categories_with(word))
        return self.says([word, word + self.wish.name[0]], lowest) | filed

    def words_shared_with(self, others: Bools) -> Floats:
        """The share of each title's words, the thing's name aside, that some of the others' titles have."""
        index, sizes = self.index, self.index.sizes[self.rows]
        words, titles = index.words[runs(index.starts[self.rows], sizes)], np.arange(len(sizes)).repeat(sizes)
        telling = ~np.isin(words, self._same)
        shared = np.bincount(titles, telling & np.isin(words, words[others[titles]]), len(sizes))
        return shared / np.maximum(1, np.bincount(titles, telling, len(sizes)))

    def price_ratios(self, core: Bools, quantile: float = 0.5) -> Floats:
        """Each price over the core's in the same currency. NaN where either is unknown."""
        prices, currencies = self.index.prices[self.rows], self.index.currencies[self.rows]
        known = core & ~np.isnan(prices)
        ratios = np.full(len(prices), np.nan)
        for currency in np.unique(currencies[known]):
            same = currencies == currency
            ratios[same] = prices[same] / np.quantile(prices[known & same], quantile)
        return ratios

    @cached_property
    def _same(self) -> Ints:
        named = self.index.words[np.concatenate([self._own, self._other])]
        return np.union1d(named, np.array([*self.kin, *self.index.numbers(self.wish.needs)], dtype=np.intp))

    def _spellings(self) -> list[Name]:
        """The name, written as one word or as two, and at the end of a compound."""
        word = "".join(self.wish.name)
        parted = [(word[:cut], word[cut:]) for cut in range(1, len(word) - MIN_COMPOUND_PART + 1)]
        compounds = [
            (longer,)
            for longer in self.index.ending_in(word)
            if min(len(word), len(longer) - len(word)) >= MIN_COMPOUND_PART and not is_known(longer)
        ]
        return [self.wish.name, (word,), *parted, *compounds]

    def _aliases(self) -> list[Name]:
        """What many titles end in, in a category that is named for the thing: "AC" in "Air Conditioners"."""
        index = self.index
        places = runs(index.starts[self._filed], index.sizes[self._filed])
        found, counts = np.unique(index.words[places[index.roles[places] == Role.MAIN]], return_counts=True)
        common = [index.vocabulary[word] for word in found[counts >= max(3, ALIAS_SHARE * len(self._filed))]]
        return [
            (word,) for word in common if kind_of(word) is not Kind.DESCRIBER and word not in self.wish.name
        ]

    def _places(self, names: Iterable[Sequence[str]]) -> Ints:
        return np.concatenate([np.zeros(0, dtype=np.int32), *map(self.index.places, set(names))])

    def _firsts(self, places: Ints) -> Ints:
        """Which of these places come first in their rows, as indices."""
        order = places.argsort()
        return order[np.unique(self.index.rows[places[order]], return_index=True)[1]]

    def _holding(self, places: Ints) -> Bools:
        return np.isin(self.rows, self.index.rows[places])

    def _best_role(self, places: Ints) -> Ints:
        index = self.index
        rows, roles = index.rows[places], index.roles[places]
        # A "backpack bag" is a backpack, and so is a "school bag, backpack".
        heads, following = index.heads[places], index.words.take(places + 1, mode="clip")
        ends = (roles >= Role.ALIAS) | (
            (roles == Role.MODIFIER) & (heads == following) & np.isin(heads, self.kin)
        )
        roles = np.where(ends & np.isin(index.mains[rows], self.kin), Role.MAIN, roles)
        best = np.full(len(self.rows), UNSEEN)
        np.maximum.at(best, self.rows.searchsorted(rows), roles)
        # What is first said to be for the thing stays so, however often the title repeats the name.
        firsts = self._firsts(places)
        best[self.rows.searchsorted(rows[firsts[roles[firsts] == Role.PURPOSE]])] = Role.PURPOSE
        return best
