"""An index of offers by the words of their titles, each word with its role."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Bools, Floats, Ints, starts_of
from cartwise_models.candidates.titles import Role, read_title
from cartwise_models.text import words as words_of

NO_WORD = -1
MIN_PRODUCT_OFFERS = 3
MIN_PRODUCT_SHARE = 0.3


class Entry(NamedTuple):
    title: str
    # A shop's own path, such as "Outdoors > Tents", or "".
    category: str = ""
    price: float | None = None
    currency: str | None = None


class Index:
    """Offers are rows, in the order given. Their words lie end to end, and a place is one of those."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        categories: defaultdict[str, int] = defaultdict(count().__next__)
        currencies: defaultdict[str | None, int] = defaultdict(count().__next__)
        words, roles, heads, facts, prices = array("i"), array("b"), array("h"), array("i"), array("d")
        for entry in entries:
            reading = read_title(entry.title)
            words.extend([numbers[word] for word in reading.words])
            roles.extend(reading.roles)
            heads.extend(reading.heads)
            main = numbers[reading.words[reading.main]] if reading.main >= 0 else NO_WORD
            facts.extend((len(reading.words), main, categories[entry.category], currencies[entry.currency]))
            prices.append(entry.price or np.nan)
        self._numbers = dict(numbers)
        self.vocabulary = list(numbers)
        self._categories_by_word: dict[str, list[int]] = {}
        self._categories_by_name: dict[tuple[str, ...], list[int]] = {}
        for category, number in categories.items():
            for word in set(words_of(category)):
                self._categories_by_word.setdefault(word, []).append(number)
            self._categories_by_name.setdefault(tuple(words_of(category.rpartition(">")[2])), []).append(
                number
            )
        # For each category, a number for the first step of its path.
        self.departments: Ints = np.unique(
            [name.partition(">")[0] for name in categories], return_inverse=True
        )[1]

        # Shapes: (rows,).
        sizes, self.mains, self.categories, self.currencies = np.array(facts).reshape(-1, 4).T
        self.prices: Floats = np.array(prices)
        self.sizes, self.starts = sizes, starts_of(sizes)
        # Shapes: (places,).
        self.rows: Ints = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
        self.words: Ints = np.array(words)
        self.roles: Ints = np.array(roles)
        self.heads: Ints = self.words[np.array(heads) + self.starts.astype(np.int32).repeat(sizes)]

        self.is_product = self._find_products()
        self._by_word = self.words.argsort(kind="stable").astype(np.int32)
        self._word_starts = np.concatenate(([0], np.bincount(self.words).cumsum()))
        self._backwards = sorted(word[::-1] for word in self.vocabulary)

    def _find_products(self) -> Bools:
        """Which words, where they occur, usually say what the offer is. Shape: (vocabulary + 1,)."""
        size = len(self.vocabulary) + 1
        named = np.bincount(self.mains[self.mains != NO_WORD], minlength=size)
        used = np.bincount(self.words[self.roles > Role.PURPOSE], minlength=size)
        return (named >= MIN_PRODUCT_OFFERS) & (named >= MIN_PRODUCT_SHARE * used)

    def __len__(self) -> int:
        return len(self.prices)

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def numbers(self, words: Iterable[str]) -> list[int]:
        return [self._numbers[word] for word in words if word in self._numbers]

    def places(self, phrase: Sequence[str]) -> Ints:
        """Where the phrase's last word stands, right after the others."""
        numbers = self.numbers(phrase)
        if len(numbers) < len(phrase):
            return np.zeros(0, dtype=np.int32)
        places = self._by_word[self._word_starts[numbers[-1]] : self._word_starts[numbers[-1] + 1]]
        for back, number in enumerate(reversed(numbers[:-1]), 1):
            places = places[places >= back]
            places = places[
                (self.words[places - back] == number) & (self.rows[places - back] == self.rows[places])
            ]
        return places

    def categories_with(self, word: str) -> list[int]:
        return self._categories_by_word.get(word, [])

    def rows_filed_under(self, name: tuple[str, ...]) -> Ints:
        """The rows of the categories whose last step is this name and no more."""
        categories = self._categories_by_name.get(name)
        return np.flatnonzero(np.isin(self.categories, categories) if categories else [])

    def ending_in(self, word: str) -> list[str]:
        """The longer words of the vocabulary that end in this one."""
        backwards = word[::-1]
        start = bisect_left(self._backwards, backwards + "\0")
        later = (self._backwards[place] for place in range(start, len(self._backwards)))
        return [found[::-1] for found in takewhile(lambda found: found.startswith(backwards), later)]
