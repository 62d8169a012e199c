"""Which searches ask for a thing, and which ask for the same one."""

import re
from functools import lru_cache

# Words of page headings, in the languages whose prices the reader knows best.
HEADING_WORDS = frozenset(
    """
    all arrivals best bestseller bestsellers browse catalog catalogue categories category clearance collection
    collections deals everything featured home homepage in item items new now offers our outlet page popular
    product products result results sale search sellers shop shopping store the today top trending welcome
    alle angebote artikel neu neuheiten produkte startseite suche suchergebnisse
    accueil boutique les nouveautés produits recherche résultats soldes tous
    inicio los novedades ofertas productos resultados tienda todos
    negozio novità offerte prodotti risultati tutti producten winkel zoekresultaten
    """.split()  # noqa: SIM905
)
# Words that narrow a search and never change what it is for.
QUALIFIERS = frozenset(
    """
    best budget cheap compact extra good kids large light lightweight men mens mini new portable refurbished
    sale small ultralight used warm waterproof wireless women womens xl xxl
    beige black blue brown gray green grey pink purple red white yellow
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]{2,}|[^\W\d_a-z]")
_MEASURE = re.compile(
    r"\d[\d.,]*(?:[^\W\d]+|[ -]*(?:person|people|man|seasons?|inch|pack|lit(?:re|er)s?|[cm]m|kg|[gt]b)\b)?"
)
_PURPOSE = re.compile(r" (?:for|with|under|für|mit|pour|avec|para|con) .*")


@lru_cache(maxsize=4096)
def subject(search: str) -> tuple[str, ...]:
    """The words that say what a search is for, the thing itself last.

    >>> subject("Lightweight tunnel tents, 2-person, for festivals")
    ('tunnel', 'tent')
    """
    words = _WORD.findall(_MEASURE.sub(" ", _PURPOSE.sub("", search.casefold())))
    return tuple(_singular(word) for word in words if word not in QUALIFIERS)


def _singular(word: str) -> str:
    return re.sub(r"(?:ies|y|e|es|(?<!s)s)$", "", word) or word


@lru_cache(maxsize=4096)
def is_heading(search: str) -> bool:
    """Whether this is a page's heading, which asks for nothing.

    >>> is_heading("Shop all products"), is_heading("shop vac")
    (True, False)
    """
    return HEADING_WORDS.issuperset(re.findall(r"\w+", search.casefold()))


def is_refinement(search: str, other: str) -> bool:
    """Whether two searches ask for one thing, one perhaps more narrowly.

    >>> is_refinement("tent", "2 person dome tents"), is_refinement("tent", "tent stakes")
    (True, False)
    >>> is_refinement("sleeping bag", "laptop bag")
    False
    """
    words, others = subject(search), subject(other)
    if not words or not others:
        return search.casefold() == other.casefold()
    return words[-1] == others[-1] and (set(words) <= set(others) or set(words) >= set(others))
