"""A profile as a bag of words, normalised as in the paper's section II-A2."""

import gzip
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.resources import files

from cartwise_models.text import STOP_WORDS

# A run of capitals, or a word that may begin with one.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NUMBERED_SUFFIX = re.compile(r"\d[^\W_]*")
# WordNet lists base forms. These are its rules for finding one: an ending, and what may replace it.
_ENDINGS = (
    *(("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    *(("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("er", ""), ("er", "e"), ("est", ""), ("est", "e")),
)


def bag(texts: Iterable[str]) -> frozenset[str]:
    """Split at signs and capitals; drop numbered suffixes, what WordNet lacks and stop words; stem.

    >>> sorted(bag(["ReducedPrices@home42", "the reducing of xqzt, reduces"]))
    ['home', 'price', 'reduc']
    """
    words = {word.lower() for text in texts for word in _WORD.findall(_NUMBERED_SUFFIX.sub(" ", text))}
    return frozenset(filter(None, map(_stem, words)))


def jaccard(shared: int, first: int, second: int) -> float:
    """The paper's equation 1, from the sizes of two bags and of their intersection."""
    return shared / (first + second - shared)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str | None:
    bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending))
    return None if word in STOP_WORDS or _wordnet().isdisjoint(bases) else _porter()(word)


@cache
def _wordnet() -> frozenset[str]:
    return frozenset(gzip.decompress((files(__package__) / "wordnet.txt.gz").read_bytes()).decode().split())


@cache
def _porter() -> Callable[[str], str]:
    # nltk takes a second to load and stays large, so only those who ask for the paper's method pay for it.
    from nltk.stem.porter import PorterStemmer

    stem: Callable[[str], str] = PorterStemmer().stem
    return stem
