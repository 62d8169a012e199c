"""What kind of word each English word is in a product's title, and which names mean the same.

Derived from WordNet 3.0 by scripts/make_lexicon.py; its licence is in WORDNET-LICENSE.

>>> kind_of("stove").name, kind_of("portable").name, kind_of("smartwatch").name
('THING', 'DESCRIBER', 'THING')
>>> "fridge" in relatives("refrigerator").narrower, "bag" in relatives("backpack").broader
(True, True)
"""

import gzip
from enum import Enum
from functools import cache
from pathlib import Path
from typing import NamedTuple

LEXICON_FILE = Path(__file__).with_name("lexicon.tsv.gz")
MIN_COMPOUND_PART = 3


class Kind(Enum):
    # Usually something that can be bought.
    THING = "t"
    # A thing in a rarer sense: mount, band, case.
    SOMETIMES = "s"
    # Adjectives and numbers. They come before a noun, so one that follows a noun starts a new phrase.
    DESCRIBER = "d"
    # Materials, places, activities and the like.
    OTHER = "o"
    # Brands, models and other languages.
    UNKNOWN = "u"


NAMING = (Kind.THING, Kind.SOMETIMES)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


COLOURS = word_set(
    """beige black blue brown gold golden gray green grey maroon multicolor multicolour navy olive orange pink
    purple red silver teal violet white yellow"""
)
# How titles count, measure and praise. WordNet knows most of these as things: a "pack" is a bundle.
_TRADE_WORDS = word_set(
    """anti assorted boy brand capacity classic cm color colour combo count design edition fit ft gb gen gift
    girl gm gram hd home inch kg kid lady led large litre liter ltr max medium men meter mini ml mm model
    multi oz pack pair pc pcs piece plus premium print pro quality series set size small smart style type
    ultra unisex unit usb version volt watt wifi wireless women xl"""
)
# Nouns for what goes with any other product. WordNet knows many of them mainly in other senses.
ADD_ONS = word_set(
    """accessory adapter adaptor bag band bracket cable card case charger cleaner controller cover filter
    guard holder kit light mount organiser organizer part pouch protector refill remote skin stand sticker
    strap tag wipe"""
)


class Relatives(NamedTuple):
    synonyms: frozenset[str] = frozenset()
    broader: frozenset[str] = frozenset()
    narrower: frozenset[str] = frozenset()


@cache
def _entries() -> dict[str, str]:
    lines = gzip.decompress(LEXICON_FILE.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)


def is_known(name: str) -> bool:
    return name in _entries()


def kind_of(word: str) -> Kind:
    """The kind of a word, given in the singular."""
    if word in ADD_ONS:
        return Kind.THING
    if word in COLOURS or word in _TRADE_WORDS or word[0].isdigit():
        return Kind.DESCRIBER
    entries = _entries()
    if word in entries:
        return Kind(entries[word][0])
    if word.endswith("ed"):
        return Kind.DESCRIBER
    # A compound that WordNet is too old for is what its last part is.
    for cut in range(MIN_COMPOUND_PART, len(word) - MIN_COMPOUND_PART + 1):
        if word[:cut] in entries and (kind := Kind(entries.get(word[cut:], "u")[0])) in NAMING:
            return kind
    return Kind.UNKNOWN


def only_describes(word: str) -> bool:
    """Whether a describer cannot also be a noun, as "scrub" and "pendant" can."""
    is_adjective = len(word) > 4 and word.endswith(
        ("ed", "less", "ble", "proof", "ful", "ic", "ous", "weight")
    )
    return is_adjective or word in COLOURS or word in _TRADE_WORDS or word[0].isdigit()


def relatives(name: str) -> Relatives:
    """The other names of a thing. A name of several words has spaces."""
    columns = _entries().get(name, "").split("\t")[1:]
    return Relatives(*(frozenset(filter(None, column.split(","))) for column in columns))
