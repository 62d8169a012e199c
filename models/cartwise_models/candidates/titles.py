"""Reading a title: which of its words say what the product is.

English names a thing with its last noun, so a "yoga mat strap" is a strap, and what follows "for" or "with"
is something else.

>>> reading = read_title("Acme Yoga Mat Strap, Sling for Mats")
>>> [(word, role.name) for word, role in zip(reading.words, reading.roles, strict=True)][2:]
[('mat', 'MODIFIER'), ('strap', 'MAIN'), ('sling', 'ALIAS'), ('mat', 'PURPOSE')]
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from cartwise_models.candidates.lexicon import NAMING, Kind, is_known, kind_of, word_set
from cartwise_models.text import STOP_WORDS, singular, split

MAX_TITLE_WORDS = 40


class Role(IntEnum):
    # After "with": something that comes in the box.
    EXTRA = 0
    # After "for": what the product serves.
    PURPOSE = 1
    # Before a noun that it narrows.
    MODIFIER = 2
    # Ends a run of nouns, but its phrase goes on to name another thing.
    INNER = 3
    # Ends a phrase, after an earlier phrase has named a thing.
    ALIAS = 4
    # No other thing is named after it in its phrase, nor in an earlier phrase.
    MAIN = 5


class Reading(NamedTuple):
    # In the singular, without function words.
    words: list[str]
    roles: list[Role]
    # For each word, the place of the last thing named in its phrase from that word on, else its own.
    heads: list[int]
    # The place of the word that says what the product is, or -1.
    main: int


_MARKS = re.compile(r"([|()\[\]{};•【】]|\s[-–—]+\s|[–—]|[,:]|\s\+\s|\s-|-\s|\.\s|\bw/)", re.IGNORECASE)
_SOFT_MARKS = frozenset(",:")
_OPENERS = (
    dict.fromkeys(["for", "compatible", "fits", "supports", "für", "pour", "para", "voor"], Role.PURPOSE)
    | dict.fromkeys(["with", "without", "includes", "including", "incl", "mit", "avec"], Role.EXTRA)
)  # fmt: skip
# These end a phrase only after a thing: "lamp in brass", but "in ear headphones".
_JOINTS = frozenset(["in", "on", "of", "by", "from", "at"])
# These turn the noun before them into a description: "water resistant", "tent shape".
_SUFFIXES = word_set(
    """color colour design free friendly look print proof repellent resistant safe shape shaped style theme
    type weight"""
)


@lru_cache(maxsize=50_000)
def _look_up(written: str) -> tuple[str, Kind]:
    word = singular(written)
    return word, kind_of(word)


class _Phrase(NamedTuple):
    # The role that a preposition gave to all its words, if any.
    opened: Role | None
    in_brackets: bool
    words: list[str]
    kinds: list[Kind]


def _phrases(title: str) -> Iterator[_Phrase]:
    opened: Role | None = None
    in_brackets = False
    parts = _MARKS.split(title)
    for mark, text in zip(["", *parts[1::2]], parts[::2], strict=True):
        if mark not in _SOFT_MARKS:
            opened = Role.EXTRA if mark.lower() == "w/" else None
        in_brackets = mark == "(" or (in_brackets and mark != ")")
        words: list[str] = []
        kinds: list[Kind] = []
        for written in split(text):
            if written in _OPENERS or (written in _JOINTS and kinds and kinds[-1] is Kind.THING):
                yield _Phrase(opened, in_brackets, words, kinds)
                opened, words, kinds = _OPENERS.get(written, opened), [], []
            elif written not in STOP_WORDS:
                word, kind = _look_up(written)
                if written in _SUFFIXES and kinds:
                    kinds[-1] = kind = Kind.DESCRIBER
                words.append(word)
                kinds.append(kind)
        yield _Phrase(opened, in_brackets, words, kinds)


def read_title(title: str) -> Reading:
    words: list[str] = []
    roles: list[Role] = []
    heads: list[int] = []
    main = guess = -1
    for opened, in_brackets, phrase, kinds in _phrases(title):
        start = len(words)
        if start > MAX_TITLE_WORDS:
            break
        words += phrase
        if opened is not None:
            roles += [opened] * len(phrase)
            heads += range(start, len(words))
            continue
        # Backwards, since a word's role depends on what follows it.
        role, head = Role.MAIN if main < 0 else Role.ALIAS, -1
        last_role, is_last_noun = role, True
        for place in reversed(range(start, len(words))):
            kind = kinds[place - start]
            roles.insert(start, role)
            heads.insert(start, place if head < 0 else head)
            if head < 0 and (kind is Kind.THING or (kind is Kind.SOMETIMES and is_last_noun)):
                head = place
            is_last_noun = is_last_noun and kind is Kind.DESCRIBER
            if kind in NAMING or words[place] in _SUFFIXES:
                role = Role.MODIFIER
            elif kind is Kind.DESCRIBER or head < 0:
                role = last_role if head < 0 else Role.INNER
        # An aside, or a brand that happens to end in a noun, names the product only if nothing else does.
        if in_brackets or (head == 0 and len(phrase) > 1 and not is_known(phrase[0])):
            guess = head if guess < 0 else guess
        elif main < 0:
            main = head
    return Reading(words, roles, heads, guess if main < 0 else main)
