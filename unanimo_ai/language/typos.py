"""Evident typos, word by word. Two real words are never a typo of each other."""

from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from unanimo_ai.language.dictionary import Dictionary, Standing
from unanimo_ai.language.grammar import Grammar, bare


class Typos:
    def __init__(self, grammar: Grammar, dictionary: Dictionary) -> None:
        self._grammar = grammar
        self._dictionary = dictionary
        self.sound = lru_cache(maxsize=100_000)(grammar.sound)
        self.standing = lru_cache(maxsize=100_000)(dictionary.standing)
        self.correct = lru_cache(maxsize=100_000)(self._correct)

    def confused(self, a: str, b: str) -> bool:
        """Whether one of two words is a misspelling of the other, or both of a third."""
        wrong, right = sorted((a, b), key=lambda word: (self.standing(word), word))
        if self.standing(wrong) is Standing.REAL:
            return False
        if self.standing(right) > self.standing(wrong) and self._misspells(wrong, right):
            # "tigr" sounds like "tigre", so it is no typo of "tige".
            best = self.correct(wrong)
            sounds_like_another = best != wrong and self.sound(best) == self.sound(wrong) != self.sound(right)
            return not sounds_like_another or sorted(wrong) == sorted(right)
        if self.standing(right) >= Standing.FREQUENT:
            return False
        alike = min(len(a), len(b)) >= 4 and self.sound(a) == self.sound(b)
        return alike or self.one_slip_apart(a, b) or self.correct(a) == self.correct(b)

    @staticmethod
    def one_slip_apart(a: str, b: str) -> bool:
        """For long writings, where chance alone does not bring two words this close."""
        return min(len(a), len(b)) >= 8 and (a + b).isalpha() and OSA.distance(bare(a), bare(b)) <= 1

    def _misspells(self, wrong: str, right: str) -> bool:
        if not right.isalpha() or min(len(wrong), len(right)) < 3:
            return False
        alike = self.sound(wrong) == self.sound(right)
        standing = self.standing(wrong)
        if standing is Standing.FREQUENT:
            return alike and len(right) >= 6 and self._rarer(wrong, right, by=0.7)
        if alike:
            return True
        if standing is Standing.SEEN and not (wrong[0] == right[0] and self._rarer(wrong, right, by=1.0)):
            return False
        x, y = bare(wrong), bare(right)
        distance = min(
            OSA.distance(x, y), OSA.distance(self._grammar.singulars(x)[0], self._grammar.singulars(y)[0]) or 1
        )
        longest = max(len(x), len(y))
        if distance <= 1:
            # Another first letter is more often another word than a slip.
            return set(x) == set(y) or longest >= (5 if x[0] == y[0] else 9 if len(x) == len(y) else 6)
        if standing is Standing.SEEN or x[:-2] == y or y[:-2] == x or self.sound(wrong)[:2] != self.sound(right)[:2]:
            return False
        near_sound = OSA.distance(self.sound(wrong), self.sound(right)) <= 1
        allowed = near_sound * (1 + (longest >= 8) + (longest >= 10)) or 2 * (longest >= 10)
        return distance <= allowed and self._nearest(x) >= distance

    def _nearest(self, letters: str) -> int:
        found = process.extractOne(letters, self._own_bare, scorer=OSA.distance, score_cutoff=3)
        return int(found[1]) if found else 4

    def _rarer(self, wrong: str, right: str, *, by: float) -> bool:
        return self._dictionary.zipf(right) - self._dictionary.zipf(wrong) >= by

    def _correct(self, word: str) -> str:
        """The project's word that this one evidently stands for, or the word itself."""
        if self.standing(word) is Standing.REAL:
            return word
        letters, sound = bare(word), self.sound(word)
        close = process.extract(letters, self._own_bare, scorer=OSA.distance, score_cutoff=2, limit=12)
        candidates = {self._own[index] for _, _, index in close} | set(self._by_sound.get(sound, ()))
        return min(
            (candidate for candidate in candidates if self._misspells(word, candidate)),
            key=lambda c: (self.sound(c) != sound, OSA.distance(letters, bare(c)), -self._dictionary.zipf(c), c),
            default=word,
        )

    @cached_property
    def _own(self) -> list[str]:
        return sorted(self._dictionary.own_words)

    @cached_property
    def _own_bare(self) -> list[str]:
        return [bare(word) for word in self._own]

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for word, sound in zip(self._own, self._grammar.sound("\n".join(self._own)).split("\n"), strict=True):
            index.setdefault(sound, []).append(word)
        return index
