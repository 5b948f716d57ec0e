"""The obvious judges and crowds, to measure ours against."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from unanimo_ai.bots.crowd import Forecast
from unanimo_ai.judge.famille import FamilleJudge
from unanimo_ai.judge.reading import Reader
from unanimo_ai.judge.verdict import Pair, Relation, Verdict
from unanimo_ai.language.encoder import Encoder, Vectors
from unanimo_ai.language.grammar import bare
from unanimo_ai.language.language import Language

FUZZY_THRESHOLD = 0.8
FREQUENT_WORDS = 10_000
_LISTED = 40


def verdict_from(a: str, b: str, similarity: float, threshold: float) -> Verdict:
    same = similarity >= threshold
    return Verdict(a, b, same, min(max(similarity, 0.0), 1.0), Relation.SYNONYM if same else Relation.DIFFERENT)


class ExactJudge:
    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return verdict_from(a, b, float(a.casefold() == b.casefold()), 1)


class FuzzyJudge:
    def __init__(self, threshold: float = FUZZY_THRESHOLD) -> None:
        self.threshold = threshold

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        from rapidfuzz.fuzz import token_sort_ratio

        return verdict_from(a, b, token_sort_ratio(bare(a.casefold()), bare(b.casefold())) / 100, self.threshold)


class CosineJudge:
    def __init__(self, encoder: Encoder, threshold: float) -> None:
        self._encoder = encoder
        self.threshold = threshold

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return self.compare_all([Pair(a, b)])[0]

    def compare_all(self, pairs: Sequence[Pair]) -> list[Verdict]:
        texts = list(dict.fromkeys(text.lower() for pair in pairs for text in pair[:2]))
        vector = dict(zip(texts, self._encoder.encode(texts), strict=True))
        return [verdict_from(a, b, float(vector[a.lower()] @ vector[b.lower()]), self.threshold) for a, b, _ in pairs]


class LexiconJudge:
    """Spelling, and a usual sense in common. No theme and no model."""

    def __init__(self, language: Language) -> None:
        self._spelling = FamilleJudge(language)
        self._read = Reader(language).read

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        shared = not self._read(a).whole.concepts.isdisjoint(self._read(b).whole.concepts)
        return self._spelling.by_spelling(a, b, None) or verdict_from(a, b, float(shared), 1)


def _frequent_words(language: Language) -> list[str]:
    from wordfreq import top_n_list

    words = top_n_list(language.code, FREQUENT_WORDS)
    return [word for word in words if word.isalpha() and len(word) > 2 and not language.grammar.is_stop_word(word)]


class NearestWordsCrowd:
    """The language's frequent words that lie nearest to the theme by embedding."""

    def __init__(self, language: Language, encoder: Encoder) -> None:
        self._language = language
        self._encoder = encoder
        self._words = _frequent_words(language)

    @cached_property
    def _vectors(self) -> Vectors:
        return self._encoder.encode_cached(self._words, f"frequent-{self._language.code}", "Encoding frequent words")

    def forecast(self, theme: str) -> Forecast:
        nearest = np.argsort(-(self._vectors @ self._encoder.encode([theme])[0]), kind="stable")[:_LISTED]
        return Forecast.ranked((self._words[i] for i in nearest), "nearest-words")


class FrequencyCrowd:
    """The bank's commonest answers, whatever the theme."""

    def __init__(self, language: Language) -> None:
        written = Counter(answer for entry in language.bank.entries for answer in entry.answers[:6])
        self._forecast = Forecast.ranked((answer for answer, _ in written.most_common(_LISTED)), "frequency")

    def forecast(self, theme: str) -> Forecast:
        return self._forecast
