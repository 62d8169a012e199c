"""Derive the lexicon that the test of fit reads titles with, from WordNet 3.0 (Debian's wordnet-base).

    python scripts/make_lexicon.py [/usr/share/wordnet]

A line holds a word, its kind and, for a thing, its synonyms and its broader and narrower names.
"""

import gzip
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cartwise_models.candidates.lexicon import LEXICON_FILE, Kind
from cartwise_models.text import singular, split

# WordNet's lexicographer files for artifacts, foods, plants and substances.
GOODS = {6, 13, 20, 27}
SPECIES = {5, 20}
# Nouns under these say what a thing is made of or where it is used. Each is a word and its sense number.
SETTINGS = {
    ("fabric", 1), ("metallic_element", 1), ("alloy", 1), ("plastic", 1), ("wood", 1), ("leather", 1),
    ("glass", 1), ("rubber", 1), ("fiber", 1), ("building", 1), ("room", 1), ("facility", 1), ("housing", 1),
    ("place_of_business", 1), ("way", 6), ("building_complex", 1), ("chemical_element", 1),
}  # fmt: skip
NOUN, VERB, ADJECTIVE, ADVERB, SATELLITE = "12345"


class Synset(NamedTuple):
    file: int
    lemmas: list[str]
    parents: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        for fields in _records(folder / "data.noun"):
            end = 4 + 2 * int(fields[3], 16)
            pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
            parents = [pointers[n + 1] for n in range(0, len(pointers), 4) if pointers[n] == "@"]
            self.synsets[fields[0]] = Synset(int(fields[1]), fields[4:end:2], parents)
        self.nouns = {fields[0]: fields[-int(fields[2]) :] for fields in _records(folder / "index.noun")}
        self.verbs = {fields[0] for fields in _records(folder / "index.verb")}
        self.describers = {f[0] for part in ("adj", "adv") for f in _records(folder / f"index.{part}")}
        # How often each word was tagged as each part of speech in WordNet's corpus.
        self.uses: Counter[tuple[str, str]] = Counter()
        for sense, _, count in _records(folder / "cntlist.rev"):
            lemma, _, code = sense.partition("%")
            self.uses[lemma, code[0]] += int(count)
        self.settings = {self.nouns[lemma][sense - 1] for lemma, sense in SETTINGS}

    def ancestors(self, sense: str, depth: int) -> set[str]:
        parents = self.synsets[sense].parents if depth else []
        return set(parents).union(*(self.ancestors(parent, depth - 1) for parent in parents))

    def is_setting(self, sense: str) -> bool:
        return not self.settings.isdisjoint(self.ancestors(sense, 20) | {sense})

    def goods(self, lemma: str) -> list[str]:
        """The senses in which a word is something to buy, commonest first. Proper names are none."""
        senses = self.nouns.get(lemma, [])
        named = [sense for sense in senses if {lemma, lemma.upper()} & set(self.synsets[sense].lemmas)]
        return [sense for sense in named if self.synsets[sense].file in GOODS]

    def is_everyday(self, lemma: str) -> bool:
        """Leaves out proper names, and the long names of animals and plants, which are most of WordNet."""
        senses = [self.synsets[sense] for sense in self.nouns[lemma]]
        named = [sense for sense in senses if {lemma, lemma.upper()} & set(sense.lemmas)]
        return any(sense.file not in SPECIES or len(lemma) < 8 for sense in named)

    def kind(self, lemma: str) -> Kind:
        described = sum(self.uses[lemma, part] for part in (ADJECTIVE, SATELLITE, ADVERB))
        if lemma in self.describers and described >= self.uses[lemma, NOUN]:
            return Kind.DESCRIBER
        goods = self.goods(lemma)
        if len(lemma) < 2 or (goods and self.is_setting(goods[0])):
            return Kind.OTHER
        if goods and goods[0] in self.nouns[lemma][:2]:
            return Kind.THING
        # A protector or an organizer is a person to WordNet, and a thing in a shop.
        is_agent = lemma.endswith(("er", "or")) and {lemma[:-1], lemma[:-2], f"{lemma[:-2]}e"} & self.verbs
        return Kind.SOMETIMES if goods or is_agent else Kind.OTHER


def _records(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text().splitlines() if not line.startswith(" "))


def _name(lemma: str) -> str:
    return " ".join(map(singular, split(lemma)))


def _names(lemmas: Iterable[str], apart_from: str, most_words: int) -> str:
    names = set(map(_name, lemmas)) - {apart_from}
    return ",".join(sorted(name for name in names if name.count(" ") < most_words))


def lines(wordnet: WordNet) -> Iterator[str]:
    lemmas = {*filter(wordnet.is_everyday, wordnet.nouns), *wordnet.verbs, *wordnet.describers}
    kinds = {lemma: wordnet.kind(lemma) for lemma in lemmas}
    # Another word stands for a thing only if that thing is what it commonly means.
    meant: defaultdict[str, set[str]] = defaultdict(set)
    below: defaultdict[str, set[str]] = defaultdict(set)
    for lemma in [lemma for lemma, kind in kinds.items() if kind is Kind.THING]:
        sense = wordnet.goods(lemma)[0]
        meant[sense].add(lemma)
        for ancestor in wordnet.ancestors(sense, 4):
            below[ancestor].add(lemma)

    written = set()
    # Where a plural has an entry of its own ("shorts"), the shorter word speaks for both.
    for lemma in sorted(kinds, key=lambda lemma: (len(lemma), lemma)):
        name, kind = _name(lemma), kinds[lemma]
        senses = wordnet.goods(lemma)[:2] if kind in (Kind.THING, Kind.SOMETIMES) else []
        if name in written or not name.replace(" ", "").isalpha() or name.count(" ") > bool(senses):
            continue
        written.add(name)
        if not senses:
            yield f"{name}\t{kind.value}"
            continue
        # A second sense counts only where the first has no other word: "television", but not "phone".
        plain = [word for word in meant[senses[0]] - {lemma} if word.isalpha()]
        synonyms = [word for sense in senses[: 1 if plain else 2] for word in meant[sense]]
        above = set(senses).union(*(wordnet.ancestors(sense, 2) for sense in senses))
        broader = [word for sense in above for word in wordnet.synsets[sense].lemmas]
        related = [_names(synonyms, name, 2), _names(broader, name, 1), _names(below[senses[0]], name, 1)]
        yield "\t".join([name, kind.value, *related])


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    text = "\n".join(sorted(lines(WordNet(folder))))
    LEXICON_FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
    notice = [line for line in (folder / "data.noun").read_text().splitlines() if line.startswith("  ")]
    licence = "".join(line.strip().partition(" ")[2].strip() + "\n" for line in notice)
    LEXICON_FILE.with_name("WORDNET-LICENSE").write_text(licence)
