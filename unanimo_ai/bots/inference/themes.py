"""How near a theme lies to each of the bank's, by its words and by its embedding."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from unanimo_ai.bots.inference.sparse import Sparse
from unanimo_ai.language.encoder import Encoder
from unanimo_ai.language.grammar import bare
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept
from unanimo_ai.network import Floats

_SYNONYM, _BROADER, _ROLE, _ROOT = 0.7, 0.3, 0.5, 0.45
_ROOT_LETTERS = 5


class Topic(NamedTuple):
    """A content word of a theme."""

    word: str
    lemma: str
    stem: str
    concepts: tuple[Concept, ...]

    def matches(self, other: "Topic") -> bool:
        return self.stem == other.stem or any(concept in other.concepts for concept in self.concepts)


class ThemeIndex:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.entries = language.bank.entries
        self.wordings = [wording for entry in self.entries for wording in entry.wordings]
        sizes = [len(entry.wordings) for entry in self.entries]
        self.starts = np.cumsum([0, *sizes])
        self.is_cue = np.array([entry.is_cue for entry in self.entries], dtype=np.float64)
        self.topic = lru_cache(maxsize=100_000)(self._topic)
        self.topics = lru_cache(maxsize=100_000)(self._topics)

        self.focus = 1 / self.mean(np.array([len(self.topics(w)) or 1 for w in self.wordings], dtype=np.float64)) ** 2
        """Highest for the entries with the fewest content words, which are the most about each of them."""

        terms = [self._terms(wording) for wording in self.wordings]
        self.about: dict[object, list[int]] = {}
        """The entries that have a term in some wording."""
        for number, start in enumerate(self.starts[:-1]):
            for term in dict.fromkeys(term for found in terms[start : start + sizes[number]] for term in found):
                self.about.setdefault(term, []).append(number)
        self.opening_with: dict[tuple[str, ...], list[int]] = {}
        for number, entry in enumerate(self.entries):
            for opening in (opening for wording in entry.wordings for opening in self.openings(wording)):
                self.opening_with.setdefault(opening, []).append(number)
        self._numbers = {term: number for number, term in enumerate(self.about)}
        self._rarities = {term: math.log(len(sizes) / len(found)) for term, found in self.about.items()}
        self.vectors = Sparse(map(self._weighted, terms), len(self._numbers))

    def _topic(self, word: str) -> Topic:
        language = self._language
        senses = language.lexicon.senses(word)
        lemma = word if senses else language.speller.dictionary.lemma(word)
        concepts = tuple(s.concept for s in senses or language.lexicon.senses(lemma) if s.name.usual)
        return Topic(word, lemma, language.speller.stem(lemma), concepts)

    def _topics(self, theme: str) -> tuple[Topic, ...]:
        return tuple(map(self.topic, dict.fromkeys(self._language.bank.topics(theme))))

    def openings(self, theme: str) -> list[tuple[str, ...]]:
        """Its first word, its first two words, and so on."""
        articles = self._language.grammar.inner_articles
        words = [word for word in self._language.grammar.words(theme) if word not in articles]
        return [tuple(words[:size]) for size in range(1, min(len(words), 5))]

    def roles(self, theme: str) -> list[str]:
        negated = not self._language.grammar.negations.isdisjoint(map(bare, self._language.grammar.words(theme)))
        return [part for part in self._language.bank.gist(theme) if part[0] == "<"] + ["<not>"] * negated

    def _terms(self, theme: str) -> dict[object, float]:
        topics = self.topics(theme)
        terms: dict[object, float] = dict.fromkeys(self.roles(theme), _ROLE)
        for topic in topics:
            share = 1 / math.sqrt(len(topic.concepts) or 1)
            for concept in topic.concepts:
                terms.update({("kind", parent): _BROADER * share for parent in self._language.lexicon.parents(concept)})
                terms[concept] = _SYNONYM * share
            terms["root", topic.stem[:_ROOT_LETTERS]] = _ROOT
            terms[topic.stem] = 1.0
        return terms

    def rarity(self, term: object) -> float:
        return self._rarities.get(term, math.log(len(self.entries)))

    def _weighted(self, terms: dict[object, float]) -> dict[int, float]:
        weights = {term: weight * self.rarity(term) for term, weight in terms.items()}
        length = math.hypot(*weights.values()) or 1
        return {self._numbers[term]: weight / length for term, weight in weights.items() if term in self._numbers}

    def by_words(self, theme: str) -> Floats:
        """The TF-IDF cosine with each wording."""
        query = np.zeros(self.vectors.width)
        weights = self._weighted(self._terms(theme))
        query[list(weights)] = list(weights.values())
        return self.vectors.dot(query)

    def wordings_of(self, entries: Sequence[int]) -> list[int]:
        return [place for entry in entries for place in range(self.starts[entry], self.starts[entry + 1])]

    def best(self, by_wording: Floats) -> Floats:
        best: Floats = np.maximum.reduceat(by_wording, self.starts[:-1])
        return best

    def mean(self, by_wording: Floats) -> Floats:
        mean: Floats = np.add.reduceat(by_wording, self.starts[:-1]) / np.diff(self.starts)
        return mean


class Embeddings:
    """The bank's wordings as vectors. They are computed once and cached."""

    def __init__(self, language: Language, encoder: Encoder, wordings: Sequence[str]) -> None:
        self._encoder = encoder
        self._vectors = encoder.encode_cached(wordings, f"bank-{language.code}", language.say("notice.encoding"))
        self._places = {wording: place for place, wording in enumerate(wordings)}

    def cosines(self, theme: str) -> Floats:
        """With each wording."""
        known = self._places.get(theme)
        vector = self._encoder.encode([theme])[0] if known is None else self._vectors[known]
        # Not a matrix product, whose threads would fight torch's for the cores.
        cosines: Floats = np.einsum("ij,j->i", self._vectors, vector).astype(np.float64)
        return cosines
