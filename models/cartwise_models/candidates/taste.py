"""A rough sketch of what a shopper picks. It only decides which of very many offers are worth ranking."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cartwise_models.candidates.stock import digest
from cartwise_models.events import Offer
from cartwise_models.text import words

MOST_WORDS = 12


class Taste(NamedTuple):
    # Digests, as in `Facts`.
    offers: tuple[int, ...] = ()
    brands: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


def favoured_words(picked: Sequence[Offer], shown: Sequence[Offer]) -> set[str]:
    """The words of the picked titles that few of the list's titles have."""
    counts = Counter(word for offer in shown for word in set(words(offer.title))) if picked else Counter()
    return {word for offer in picked for word in words(offer.title) if 2 * counts[word] <= len(shown)}


def taste_of(picked: Sequence[Offer], favoured: Counter[str]) -> Taste:
    recurring = sorted((-count, word) for word, count in favoured.items() if count > 1 and word.isalpha())
    return Taste(
        offers=tuple(sorted({digest(offer.id) for offer in picked})),
        brands=tuple(sorted({digest(offer.brand.casefold()) for offer in picked if offer.brand})),
        words=tuple(word for _, word in recurring[:MOST_WORDS]),
    )
