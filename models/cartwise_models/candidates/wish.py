"""What a task in free words asks for."""

from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from cartwise_models.candidates.lexicon import Kind, is_known, kind_of, relatives, word_set
from cartwise_models.candidates.titles import Role, read_title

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
    words, roles, _, _ = read_title(task)
    named = [place for place, role in enumerate(roles) if role is Role.MAIN] or list(range(len(words)))
    if not named:
        return Wish((), (), ())
    nouns = [place for place in named if kind_of(words[place]) is not Kind.DESCRIBER]
    things = [place for place in named if kind_of(words[place]) is Kind.THING]
    plain = [place for place in named if words[place].isalpha()]
    # In "running shoes nike" the thing is not the last noun; in "wall decor" or "apple iphone" it is.
    last = (nouns or plain or named)[-1]
    if things and things[-1] > 0 and kind_of(words[last]) is Kind.UNKNOWN:
        last = things[-1]
    pair = words[last - 1 : last + 1]
    is_pair = last and (is_known(" ".join(pair)) or is_word("".join(pair)) or pair[0] in _LETTERS)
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
