"""Every answer that a bot can think of, as numbered columns, with what the bank and the lexicon say of each."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from unanimo_ai.bots.crowd import chance_at
from unanimo_ai.bots.inference.sparse import Sparse
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept
from unanimo_ai.network import Floats


class AnswerIndex:
    def __init__(self, language: Language) -> None:
        self._speller = language.speller
        self._lexicon = language.lexicon
        entries = language.bank.entries
        written = Counter(answer for entry in entries for answer in entry.answers)
        self.words: list[str] = []
        self._ids: dict[str, int] = {}
        ids = {word: self._add(word) for word, _ in written.most_common()}
        labels = [self._add(concept.label) for concept in self._lexicon.concepts]
        size = len(self.words)
        self.is_label = self.marked(labels) > 0
        self.containing: dict[str, list[int]] = {}
        """The phrases that have a word."""
        for answer, form in enumerate(map(self._speller.form, self.words)):
            for word in form.words if len(form.words) > 1 else ():
                self.containing.setdefault(self._speller.stem(word), []).append(answer)
        curve = [chance_at(rank) for rank in range(max(len(entry.answers) for entry in entries))]
        self.lists = Sparse((dict(zip(map(ids.__getitem__, e.answers), curve, strict=False)) for e in entries), size)
        """A row an entry of the bank: how likely each answer is."""
        self.mentions = np.bincount(self.lists.columns, minlength=size).astype(np.float64)
        self.rarity = np.log(len(entries) / (1 + self.mentions))

        self.concepts = [[s.concept for s in self._lexicon.senses(word) if s.name.usual] for word in self.words]
        self._named: dict[Concept, list[int]] = {}
        for answer, concepts in enumerate(self.concepts):
            for concept in concepts:
                self._named.setdefault(concept, []).append(answer)
        self.kinds = self._kinds()
        """A row an answer: its broader concepts and its domains, as a unit vector."""
        self.shapes = np.array([(w[0].isupper(), " " in w, w[0].isdigit()) for w in self.words], dtype=np.float64)

    def _identity(self, word: str) -> str:
        # Accents tell "pâte" from "pâté"; number does not matter.
        key = self._speller.key(word)
        return key if word.isascii() else key + "".join(c for c in word.lower() if c > "~" and c not in "œ’")

    def _add(self, word: str) -> int:
        place = self._ids.setdefault(self._identity(word), len(self.words))
        if place == len(self.words):
            self.words.append(word)
        return place

    def find(self, word: str) -> int | None:
        return self._ids.get(self._identity(word))

    def naming(self, concepts: Iterable[Concept]) -> list[int]:
        return [answer for concept in concepts for answer in self._named.get(concept, ())]

    def marked(self, answers: Iterable[int]) -> Floats:
        vector = np.zeros(len(self.words))
        vector[list(answers)] = 1
        return vector

    def _kinds(self) -> Sparse:
        numbers: dict[object, int] = {}
        of_concept = {
            concept: [
                numbers.setdefault(kind, len(numbers)) for kind in (concept.file, *self._lexicon.lineage(concept))
            ]
            for concept in self._named
        }
        rows = [
            dict.fromkeys((kind for concept in concepts for kind in of_concept[concept]), 1.0)
            for concepts in self.concepts
        ]
        kinds = Sparse(rows, len(numbers))
        kinds.values /= np.sqrt(np.diff(kinds.starts))[kinds.rows]
        return kinds
