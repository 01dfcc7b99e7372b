"""Derive the "words" and "word-triples" datasets from WordNet 3.0.

    python scripts/derive_wordnet.py [FOLDER]

FOLDER holds WordNet's database; the default is where Debian's wordnet-base puts it.
"""

import csv
import hashlib
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from sdne_core.datasets.download import DATA

DEBIAN_FOLDER = Path("/usr/share/wordnet")
# WordNet's lexicographer files, by number.
CATEGORIES = {
    5: "animal",
    6: "artifact",
    8: "body",
    10: "communication",
    12: "feeling",
    13: "food",
    15: "place",
    18: "person",
    20: "plant",
    21: "possession",
    27: "substance",
    28: "time",
}
WORDS_PER_CATEGORY = 250
TRIPLE_CATEGORIES = ("animal", "artifact", "body", "food", "plant", "substance")
TRIPLE_WORDS_PER_CATEGORY = 150
IS_A, USAGE = "@", ";u"
RELATIONS = {"%p": "has part", "#p": "is part of", "%s": "is made of", "#s": "goes into"}
INHERITED = ("%p", "%s")


@dataclass(frozen=True)
class Sense:
    words: list[str]
    category: str | None
    pointers: list[tuple[str, str]]
    definition: str

    def targets(self, symbol: str) -> list[str]:
        return [target for found, target in self.pointers if found == symbol]


class Nouns:
    """WordNet's nouns. A word stands for its most frequent sense."""

    def __init__(self, folder: Path) -> None:
        self.senses = dict(map(_parse_sense, _entries(folder / "data.noun")))
        index = [line.split() for line in _entries(folder / "index.noun")]
        first_sense = {fields[0]: fields[-int(fields[2])] for fields in index}
        one_sense = {fields[0] for fields in index if fields[2] == "1"}
        uses: Counter[str] = Counter()
        first_uses: Counter[str] = Counter()
        for key, number, count in map(str.split, _entries(folder / "cntlist.rev")):
            word, kind = key.split("%")
            uses[word] += int(count)
            first_uses[word] += int(count) if kind.startswith("1") and number == "1" else 0

        # Out go names, slang and slurs (they carry a usage note), and words with no main sense.
        self.word_of = {
            key: word.replace("_", " ")
            for key, sense in self.senses.items()
            if first_sense.get(word := sense.words[0]) == key
            and re.fullmatch("[a-z_]{3,}", word)
            and word not in ENGLISH_STOP_WORDS
            and (2 * first_uses[word] > uses[word] if uses[word] else word in one_sense)
            and sense.category
            and not sense.targets(USAGE)
        }
        self.key_of = {word: key for key, word in self.word_of.items()}
        self.mentions = Counter(other for key in self.senses for other in self.defined_with(key))
        self._by_use = sorted(
            self.word_of, key=lambda key: (-self.mentions[key] - uses[self.word_of[key]], key)
        )

    def commonest(self, categories: Iterable[str], count: int) -> list[str]:
        return [
            key
            for category in categories
            for key in [k for k in self._by_use if self.senses[k].category == category][:count]
        ]

    def defined_with(self, key: str) -> set[str]:
        tokens = re.findall("[a-z]+", self.senses[key].definition)
        forms = (token if token in self.key_of else token.removesuffix("s") for token in tokens)
        return {self.key_of[form] for form in forms if form in self.key_of} - {key}

    def ancestors(self, key: str) -> set[str]:
        parents = self.senses[key].targets(IS_A)
        return set(parents).union(*map(self.ancestors, parents))


def word_links(nouns: Nouns) -> list[tuple[str, ...]]:
    """Common words, linked where WordNet relates them or defines one with the other."""
    keys = set(nouns.commonest(CATEGORIES.values(), WORDS_PER_CATEGORY))
    graph = nx.Graph()
    for key in keys:
        related = nouns.defined_with(key) | {target for _, target in nouns.senses[key].pointers}
        graph.add_edges_from((key, other) for other in related & keys - {key})
    largest = graph.subgraph(max(nx.connected_components(graph), key=len))
    return sorted(tuple(sorted(nouns.word_of[key] for key in edge)) for edge in largest.edges)


def word_triples(nouns: Nouns) -> list[tuple[str, ...]]:
    """Facts about common things, inherited ones included: a sparrow has a bird's parts."""
    facts = set()
    for key in nouns.commonest(TRIPLE_CATEGORIES, TRIPLE_WORDS_PER_CATEGORY):
        ancestors = nouns.ancestors(key)
        facts |= {(key, "is a", ancestor) for ancestor in ancestors}
        kinds = [key, *(kind for kind in ancestors if nouns.senses[kind].category)]
        for symbol, relation in RELATIONS.items():
            for kind in kinds if symbol in INHERITED else [key]:
                facts |= {(key, relation, to) for to in nouns.senses[kind].targets(symbol)}
    facts = {
        (key, relation, target)
        for key, relation, target in facts
        if target in nouns.word_of
        and target != key
        and (relation == "is a" or nouns.mentions[target] > 1)
    }

    # A node in fewer than three triples could be neither learned nor tested.
    while True:
        words, targets = (Counter(fact[end] for fact in facts) for end in (0, 2))
        kept = {fact for fact in facts if words[fact[0]] >= 3 and targets[fact[2]] >= 3}
        if kept == facts:
            break
        facts = kept
    named = sorted((nouns.word_of[a], relation, nouns.word_of[b]) for a, relation, b in facts)
    return [(*triple, _split(triple)) for triple in named]


def derive(folder: Path, out: Path) -> None:
    nouns = Nouns(folder)
    links, triples = word_links(nouns), word_triples(nouns)
    used = {word for link in links for word in link}
    used |= {word for triple in triples for word in (triple[0], triple[2])}
    categories = [(word, nouns.senses[nouns.key_of[word]].category) for word in sorted(used)]
    tables: dict[str, list] = {
        "word-links": [("source", "target"), *links],
        "word-triples": [("word", "relation", "target", "split"), *triples],
        "word-categories": [("word", "category"), *categories],
    }
    for name, rows in tables.items():
        with (out / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)
    # The database opens with its licence, on numbered and indented lines.
    lines = (folder / "data.noun").read_text().splitlines()
    notice = [line.strip().partition(" ")[2] for line in lines if line.startswith(" ")]
    (out / "WORDNET-LICENSE").write_text("\n".join(notice) + "\n")


def _split(triple: tuple[str, ...]) -> str:
    digest = hashlib.sha256(",".join(triple).encode()).hexdigest()
    return "train" if int(digest, 16) % 5 else "test"


def _entries(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if not line.startswith(" ")]


def _parse_sense(line: str) -> tuple[str, Sense]:
    head, _, gloss = line.partition("|")
    key, file_number, _, n_words, *rest = head.split()
    end = 2 * int(n_words, 16)
    fields = rest[end + 1 :]
    pointers = [
        (symbol, target)
        for symbol, target, kind in zip(fields[::4], fields[1::4], fields[2::4], strict=True)
        if kind == "n"
    ]
    category = CATEGORIES.get(int(file_number))
    return key, Sense(rest[:end:2], category, pointers, gloss.partition('"')[0])


if __name__ == "__main__":
    derive(Path(sys.argv[1]) if len(sys.argv) > 1 else DEBIAN_FOLDER, DATA)
