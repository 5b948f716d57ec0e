"""Which words are real. The project's own words answer first, so that known words load nothing."""

import math
from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property

from unanimo_ai.language.grammar import bare, without_accents

# Zipf frequencies: 3 is once in a million words.
FREQUENT = 3.0
SEEN = 2.0


class Standing(IntEnum):
    UNKNOWN = 0
    SEEN = 1
    """In no dictionary, and rare in texts: an obscure name or a common mistake."""
    FREQUENT = 2
    REAL = 3


class Dictionary:
    def __init__(self, code: str, own_words: frozenset[str]) -> None:
        self._code = code
        self.own_words = own_words
        self.own_bare = frozenset(without_accents("\n".join(own_words)).split("\n"))

    def standing(self, word: str) -> Standing:
        """A word typed without its accents stands as well as the word itself."""
        if bare(word) in self.own_bare or not word.isalpha() or self.accented(word):
            return Standing.REAL
        zipf = self.zipf(word)
        return Standing.FREQUENT if zipf >= FREQUENT else Standing.SEEN if zipf >= SEEN else Standing.UNKNOWN

    def is_word(self, word: str) -> bool:
        """Real with exactly these accents."""
        return word in self.own_words or word in self.accented(word)

    def accented(self, word: str) -> list[str]:
        """The dictionary's words that have these letters."""
        found = self._by_letters.get(bare(word), [])
        if bare(word) in self._lemmas or bare(word).title() in self._lemmas:
            found = [*found, bare(word)]
        return found

    def lemma(self, word: str) -> str:
        return self._lemmas.get(word, word).lower()

    def zipf(self, word: str) -> float:
        frequency = self._frequencies.get(word)
        return 9 + math.log10(frequency) if frequency else 0.0

    @cached_property
    def _frequencies(self) -> Mapping[str, float]:
        from wordfreq import get_frequency_dict

        return get_frequency_dict(self._code)

    @cached_property
    def _lemmas(self) -> Mapping[str, str]:
        from simplemma.strategies import DefaultDictionaryFactory

        return DefaultDictionaryFactory().get_dictionary(self._code)

    @cached_property
    def _by_letters(self) -> dict[str, list[str]]:
        words = [word.lower() for word in self._lemmas if not word.isascii()]
        index: dict[str, list[str]] = {}
        for word, letters in zip(words, without_accents("\n".join(words)).split("\n"), strict=True):
            index.setdefault(letters, []).append(word)
        return index
