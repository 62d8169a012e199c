"""Titles and tasks as words, and words as the 32-bit keys that everything is counted under."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from itertools import chain

from xxhash import xxh32_digest, xxh32_intdigest

from cartwise_models.memo import memo

# The key of what is unknown or carries no meaning. Nothing is ever counted under it.
NOTHING = 0

# Function words only: the usual lists also drop things that people buy, such as "case" and "ring".
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after all also am an and any are as at be been before being both but by did do does
        each for from had has have he her here him his how i if in into is it its me my of on or our she
        so some such than that the their them then there these they this those to too us very was we were
        what when where which while who why will with would you your""",
    )
)

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# Python's \w leaves out combining marks, which Indic scripts write their vowels with.
_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]++|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])++")
# Chinese, Japanese, Thai and Lao put no spaces between words, so each pair of letters stands for one.
_PAIR = re.compile(rf"(?=([{_UNSPACED}]{{2}}|(?<![{_UNSPACED}])[{_UNSPACED}]))")
_ANY_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ASCII_WORDS = bytes(ord(chr(code).lower() if chr(code).isalnum() else " ") for code in range(256))
# Each ending, the word that it must end, and what takes its place. A pattern that begins with its
# ending is found many times faster than one that begins by looking behind.
_ENDINGS = [
    (ending, re.compile(f"{ending}(?<={word}{ending})").sub, replacement)
    for ending, word, replacement in (
        ("es ", r"(?:ss|ch|sh|\Sx)", " "),
        ("s ", r"\S\S[^siu\d\s]", " "),
        ("ie ", r"\S\S\S", "y "),
    )
]


def split(text: str) -> list[str]:
    """The words of a text as written, in lower case and in any script.

    >>> split("Ridge-2 TENT, grün"), split("登山帐篷")
    (['ridge', '2', 'tent', 'grün'], ['登山', '山帐', '帐篷'])
    """
    return _spaced(text).split()


def _spaced(text: str) -> str:
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS, b"'").decode()
    text = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("’", "")
    return " ".join(_WORD.findall(text) + (_PAIR.findall(text) if _ANY_UNSPACED.search(text) else []))


def singular(spaced: str) -> str:
    """Each word in the form that it shares with its plural. Stemming would merge "organic" with "organ".

    >>> singular("tents watches batteries hoodie hoodies glass")
    'tent watch battery hoody hoody glass'
    """
    spaced += " "
    for ending, replace, replacement in _ENDINGS:
        if ending in spaced:
            spaced = replace(replacement, spaced)
    return spaced[:-1]


def words(text: str) -> list[str]:
    """The words that carry a text's meaning. Brands, model numbers and other languages all stay.

    >>> words("The Men's Boots by Lowa, GTX 2")
    ['men', 'boot', 'lowa', 'gtx', '2']
    """
    return singular(" ".join(word for word in split(text) if word not in STOP_WORDS)).split()


def key(kind: str, name: str | None) -> int:
    """The key of a name. The kind keeps the brand "Apple" apart from the word."""
    return xxh32_intdigest(f"{kind} {name}".encode("utf-8", "replace")) if name else NOTHING


def written_keys(texts: Iterable[str]) -> tuple[bytes, list[int]]:
    """The key of every word of these texts, at four bytes each, and the number of words in each text."""
    lines = singular(" \n".join(map(_spaced, texts))).encode().split(b"\n")
    written = list(map(bytes.split, lines))
    return b"".join(map(xxh32_digest, chain.from_iterable(written))), list(map(len, written))


STOP_KEYS = frozenset(memoryview(written_keys(STOP_WORDS)[0]).cast("I"))


@memo(limit=5000)
def word_key(word: str) -> int:
    """The key of one word, or `NOTHING` for a function word."""
    found = int.from_bytes(written_keys([word])[0][:4], sys.byteorder)
    return NOTHING if found in STOP_KEYS else found
