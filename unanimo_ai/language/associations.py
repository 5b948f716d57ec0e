"""Embeddings drawn from the bank alone: a word is described by the answers of the themes that mention it."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from unanimo_ai.language.bank import Entry
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept

Vector = Mapping[str, float]
_MOST_ENTRIES = 25


class Associations:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.of_theme = lru_cache(maxsize=2_000)(self._of_theme)
        self.of_concept = lru_cache(maxsize=5_000)(self._of_concept)
        self._of_word = lru_cache(maxsize=5_000)(self._spread)

    def _of_theme(self, theme: str) -> Vector:
        bank = self._language.bank
        vector = self._of_words(bank.topics(theme))
        if entry := bank.find(theme):
            _add(vector, self._of_entry(entry), 1.5)
        return vector

    def _of_concept(self, concept: Concept) -> Vector:
        bank = self._language.bank
        vector = self._of_words([word for text in (*concept.context, *concept.broader) for word in bank.topics(text)])
        usual = [name.text for name in concept.names if name.usual]
        _add(vector, dict.fromkeys(map(self._language.speller.key, usual), 1.0), 1.0)
        # A name with no other usual sense brings its own associations.
        senses = self._language.lexicon.senses
        own = [name for name in usual if " " not in name and sum(sense.name.usual for sense in senses(name)) == 1]
        _add(vector, self._of_words(own[:3]), 1.0)
        return vector

    def _of_words(self, words: Iterable[str]) -> dict[str, float]:
        vector: dict[str, float] = {}
        for word in words:
            _add(vector, self._of_word(self._language.speller.stem(word)), 1.0)
        return vector

    def _spread(self, stem: str) -> Vector:
        entries = self._language.bank.about(stem)
        # The shortest wordings are the most about the word.
        closest = sorted(entries, key=lambda entry: len(entry.wordings[0]))[:_MOST_ENTRIES]
        around: dict[str, float] = {}
        for entry in closest:
            _add(around, self._of_entry(entry), 3.0 if entry.is_cue else 1.0)
        vector = {stem: 0.6}
        _add(vector, around, 1.0)
        return vector

    def _of_entry(self, entry: Entry) -> Vector:
        key = self._language.speller.key
        return {key(answer): 1 / math.sqrt(rank + 3) for rank, answer in enumerate(entry.answers)}


def _add(total: dict[str, float], part: Vector, weight: float) -> None:
    scale = weight / (_length(part) or 1)
    for key, value in part.items():
        total[key] = total.get(key, 0.0) + value * scale


def _length(vector: Vector) -> float:
    return math.hypot(*vector.values())


def cosine(a: Vector, b: Vector, ignoring: Iterable[str] = ()) -> float:
    shared = (a.keys() & b.keys()).difference(ignoring)
    return math.fsum(a[key] * b[key] for key in shared) / (_length(a) * _length(b) or 1)
