"""What a task in free words asks for."""

import re
from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from cartwise_models.candidates.lexicon import (
    NAMING,
    Kind,
    is_known,
    kind_of,
    only_describes,
    relatives,
    word_set,
)
from cartwise_models.candidates.titles import Role, read_title

# As in a heading: "Tents & shelters".
_SECOND_THING = re.compile(r"(?<=\w{3}s) (?:&|and) \w+s$", re.IGNORECASE)
_LETTERS = frozenset(ascii_lowercase)
_PLAY = word_set("baby boy child children game girl kid plaything toy")


class Wish(NamedTuple):
    """
    >>> wish_of("Red waterproof sleeping bags for kids")
    Wish(name=('sleeping', 'bag'), needs=(), likes=('red', 'waterproof', 'kid'))
    >>> wish_of("office chair, black")
    Wish(name=('chair',), needs=('office',), likes=('black',))
    """

    # The thing itself: one word, or two that only together name it. Empty if the task has no words.
    name: tuple[str, ...]
    # Nouns that narrow it. An offer without them is something else.
    needs: tuple[str, ...]
    # Descriptions and purposes, which an offer may lack if none has them.
    likes: tuple[str, ...]

    @property
    def may_be_toy(self) -> bool:
        """False only for the bare name of a thing that is no plaything: a toy phone is no "phone"."""
        name = " ".join(self.name)
        return (
            bool(self.needs)
            or not is_known(name)
            or not _PLAY.isdisjoint([*self.likes, name, *relatives(name).broader])
        )


def wish_of(task: str, is_word: Callable[[str], bool] = is_known) -> Wish:
    """Two words name the thing together if the lexicon says so, or if `is_word` knows them as one."""
    words, roles, _, _ = read_title(_SECOND_THING.sub("", task))
    if not words:
        return Wish((), (), ())
    last = _head(words, [place for place, role in enumerate(roles) if role is Role.MAIN])
    pair = words[last - 1 : last + 1]
    is_pair = last and (_is_one_name(pair) or is_word("".join(pair)) or (last == 1 and pair[0] in _LETTERS))
    first = last - 1 if is_pair else last
    needs: list[str] = []
    likes: list[str] = []
    for place, word in enumerate(words):
        if first <= place <= last:
            continue
        narrows = kind_of(word) is not Kind.DESCRIBER or word.endswith("ing")
        counts = place > 0 and words[place - 1].isdigit()
        (needs if narrows and not counts and roles[place] > Role.PURPOSE else likes).append(word)
    return Wish(tuple(words[first : last + 1]), tuple(needs), tuple(likes))


def _is_one_name(pair: list[str]) -> bool:
    return is_known(" ".join(pair)) or (is_known("".join(pair)) and kind_of("".join(pair)) in NAMING)


def _head(words: list[str], named: list[int]) -> int:
    """The place of the word that names the thing: the last one that is no afterthought."""
    for place in reversed(named or range(len(words))):
        word, before = words[place], words[max(0, place - 1) : place]
        if not before or _is_one_name([*before, word]):
            return place
        follows_thing = kind_of(before[0]) is Kind.THING
        match kind_of(word):
            # "Tent waterproof" and "monitor curved", but "face scrub".
            case Kind.DESCRIBER if follows_thing or only_describes(word):
                continue
            # "Running shoes nike", but "apple iphone".
            case Kind.UNKNOWN if follows_thing and place > 1:
                continue
        return place
    return len(words) - 1
