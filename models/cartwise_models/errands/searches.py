"""Which searches ask for a thing, and which ask for the same one."""

import re
from functools import lru_cache

from cartwise_models.candidates.wish import wish_of
from cartwise_models.text import split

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
# People refine a search by typing on, and "tent 2 person" is still for a tent.
_CAPACITY = re.compile(
    r"\b\d+[ -]*(?:m[ae]n|pack|people|pers\w*|pi[eè]ces?|places|seasons?|seaters?)\b", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def is_heading(search: str) -> bool:
    """Whether this is a page's heading, which asks for nothing.

    >>> is_heading("Shop all products"), is_heading("shop vac")
    (True, False)
    """
    return HEADING_WORDS.issuperset(split(search))


@lru_cache(maxsize=4096)
def is_refinement(search: str, other: str) -> bool:
    """Whether two searches ask for one thing, one perhaps more narrowly.

    >>> is_refinement("tent", "2 person dome tents"), is_refinement("tent", "tent stakes")
    (True, False)
    >>> is_refinement("office chair", "camping chair")
    False
    """
    wish, rival = wish_of(_CAPACITY.sub("", search)), wish_of(_CAPACITY.sub("", other))
    if not wish.name or wish.name[-1:] != rival.name[-1:]:
        return search.casefold() == other.casefold()
    nouns, rival_nouns = {*wish.name, *wish.needs}, {*rival.name, *rival.needs}
    return nouns <= rival_nouns or nouns >= rival_nouns
