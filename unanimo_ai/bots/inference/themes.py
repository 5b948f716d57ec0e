"""How near a theme lies to each of the bank's, by its words and by its embedding."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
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
_RIDGE = 0.35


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
        """Along the first axis."""
        sizes = np.diff(self.starts).astype(by_wording.dtype)
        mean: Floats = (np.add.reduceat(by_wording, self.starts[:-1]).T / sizes).T
        return mean


class Embeddings:
    """The bank's wordings and answers as vectors. They are computed once and cached."""

    def __init__(self, language: Language, encoder: Encoder, themes: ThemeIndex, answers: Sequence[str]) -> None:
        self.encoder = encoder
        self._themes = themes
        vectors = encoder.encode_cached(
            [*themes.wordings, *answers], f"bank-{language.code}", language.say("notice.encoding")
        )
        self.wordings, self.answers = vectors[: len(themes.wordings)], vectors[len(themes.wordings) :]
        self._centroids = _unit(themes.mean(self.wordings))

    @cached_property
    def _inverse(self) -> Floats:
        from scipy.sparse import csr_matrix

        themes, cells = self._themes, self._themes.vectors
        entry_of = np.repeat(np.arange(len(themes.entries)), np.diff(themes.starts))[cells.rows]
        summed = csr_matrix((cells.values.astype(np.float32), (entry_of, cells.columns)))
        products = (summed @ summed.T).toarray()
        self._lengths = np.sqrt(np.maximum(products.diagonal(), 1e-9))
        kernel = _kernel(products / self._lengths / self._lengths[:, None], self._centroids @ self._centroids.T)
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        inverse: Floats = np.linalg.inv(kernel)
        return inverse

    def regression(self, by_words: Floats, vector: Floats, hidden: Sequence[int]) -> Floats:
        """Each entry's weight in a kernel ridge regression, which cancels what look-alike themes have in common."""
        inverse = self._inverse
        words = np.add.reduceat(by_words, self._themes.starts[:-1]) / self._lengths
        weights: Floats = (inverse @ _kernel(words, self._centroids @ vector).astype(np.float32)).astype(np.float64)
        if gone := list(hidden):  # Exactly the weights of a bank that lacks these entries.
            weights -= np.linalg.solve(inverse[np.ix_(gone, gone)], weights[gone]) @ inverse[gone]
            weights[gone] = 0
        return weights


def _kernel(words: Floats, embeddings: Floats) -> Floats:
    kernel: Floats = 0.35 * words + 0.2 * words * words + 0.45 * np.exp(3 * (embeddings - 1))
    return kernel


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit
