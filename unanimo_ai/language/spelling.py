"""Answers are spoken, so spelling never decides."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from unanimo_ai.language.dictionary import Dictionary, Standing
from unanimo_ai.language.grammar import Grammar, bare
from unanimo_ai.text import clean

if TYPE_CHECKING:
    from unanimo_ai.language.typos import Typos

# A word this much rarer (in Zipf) than its accented twin is taken for it: "foret" is "forêt".
_RARER = 0.8


class Likeness(Enum):
    SAME = auto()
    TYPO = auto()
    ACCENT = auto()
    """One lacks the other's accents but is a common word as it stands: marche, marché."""


class Form(NamedTuple):
    words: tuple[str, ...]
    """Lower case, with accents, without the leading article."""
    key: str
    """Singular, without accents, spaces or articles. Answers that share it differ by accents at most."""
    letters: str


class Vocabulary(Protocol):
    def knows(self, answer: str) -> bool: ...

    def is_name(self, word: str) -> bool: ...


class Speller:
    def __init__(
        self,
        grammar: Grammar,
        dictionary: Dictionary,
        variants: Iterable[Sequence[str]],
        vocabulary: Vocabulary,
    ) -> None:
        self.grammar = grammar
        self.dictionary = dictionary
        self._vocabulary = vocabulary
        self._spoken = dict(grammar.spoken)
        self._phrase_variants: dict[str, str] = {}
        self.stem = lru_cache(maxsize=200_000)(self._stem)
        self.form = lru_cache(maxsize=200_000)(self._form)
        self.is_sound = lru_cache(maxsize=200_000)(self._is_sound)
        self._sound = lru_cache(maxsize=200_000)(self._phrase_sound)
        self._learn(variants)

    def _learn(self, variants: Iterable[Sequence[str]]) -> None:
        phrases = []
        for usual, *others in variants:
            for other in others:
                a, b = self._form(usual), self._form(other)
                if len(a.words) == len(b.words) == 1:
                    self._spoken[b.key] = a.key
                else:
                    phrases.append((usual, other))
                self.stem.cache_clear()
        self._phrase_variants = {self._form(other).key: self._form(usual).key for usual, other in phrases}

    @cached_property
    def typos(self) -> "Typos":
        from unanimo_ai.language.typos import Typos

        return Typos(self.grammar, self.dictionary)

    def key(self, text: str) -> str:
        return self.form(text).key

    def _stem(self, word: str) -> str:
        letters = bare(word)
        singulars = self.grammar.singulars(letters)
        own = self.dictionary.own_bare
        stem = singulars[0] if len(singulars) == 1 else next((s for s in singulars if s in own), singulars[0])
        return self._spoken.get(stem, stem)

    def _form(self, text: str) -> Form:
        words, key, letters = self.parse(text)
        return Form(tuple(words), key, letters)

    def parse(self, text: str) -> tuple[Sequence[str], str, str]:
        """A form's fields, for texts too many to be worth remembering."""
        words = self.grammar.without_article(self.grammar.words(text))
        if not words:
            signs = clean(text)
            return [signs], signs, signs
        if len(words) == 1:
            key, letters = self.stem(words[0]), bare(words[0])
        else:
            key, letters = "".join(map(self.stem, self._without_inner(words))), "".join(map(bare, words))
        return words, self._phrase_variants.get(key, key), letters

    def _without_inner(self, words: Sequence[str]) -> Sequence[str]:
        """Articles inside a phrase change with its number, so they are levelled."""
        articles = self.grammar.inner_articles
        if len(words) < 3 or articles.keys().isdisjoint(words):
            return words
        return [words[0], *filter(None, (articles.get(word, word) for word in words[1:-1])), words[-1]]

    def mended(self, text: str) -> str:
        """The text with its evident typos mended."""
        if self.is_sound(text):
            return text
        return " ".join(map(self.typos.correct, self.grammar.words(text)))

    def _is_sound(self, text: str) -> bool:
        """Whether every word is real."""
        return all(self.dictionary.standing(word) is Standing.REAL for word in self.form(text).words)

    def compare(self, a: str, b: str) -> Likeness | None:
        """How two writings are the same spoken answer, or None if they are not."""
        x, y = self.form(a), self.form(b)
        if x.key == y.key or x.letters == y.letters:
            likeness = self.by_accents(x, y)
            # Capitals are often typed without their accents.
            return Likeness.SAME if likeness is Likeness.ACCENT and (a.isupper() or b.isupper()) else likeness
        if abs(len(x.letters) - len(y.letters)) > 6:
            return None
        if x.key[:2] == y.key[:2] and self._differ_by_number(x, y):
            return Likeness.SAME
        if self.is_sound(a) and self.is_sound(b):
            return Likeness.TYPO if self._homophone_in_phrase(a, b) else None
        return Likeness.TYPO if self._differ_by_typos(a, b) else None

    def by_accents(self, x: Form, y: Form) -> Likeness | None:
        """For two forms with the same letters, give or take their number."""
        if len(x.words) != len(y.words) or x.words == y.words:
            return Likeness.SAME
        found = {self._word_by_accents(v, w) for v, w in zip(x.words, y.words, strict=True)}
        if None in found:
            return None
        # The rest of a phrase leaves no doubt about a missing accent.
        return Likeness.ACCENT if Likeness.ACCENT in found and len(x.words) == 1 else Likeness.SAME

    def _word_by_accents(self, v: str, w: str) -> Likeness | None:
        shared = min(len(v), len(w))
        same_letters = bare(v[:shared]) == bare(w[:shared]) and v[shared:] + w[shared:] in ("", "s", "x")
        if v[:shared] == w[:shared] or not same_letters:
            return Likeness.SAME
        plain, accented = sorted((v, w), key=lambda word: not word.isascii())
        dictionary = self.dictionary
        if not plain.isascii():
            return None if dictionary.is_word(v) and dictionary.is_word(w) else Likeness.SAME
        if not (self._vocabulary.is_name(plain) and self._vocabulary.is_name(accented)):
            return Likeness.SAME if len(v) == len(w) or self._likeliest_is(plain, accented) else Likeness.ACCENT
        return Likeness.SAME if dictionary.zipf(accented) - dictionary.zipf(plain) > _RARER else Likeness.ACCENT

    def _likeliest_is(self, plain: str, accented: str) -> bool:
        """Whether `plain` most likely stands for another number of `accented`: "pates" is not "pâté"."""
        twins = [word for word in self.dictionary.accented(plain) if not word.isascii()]
        if len(twins) < 2:
            return True
        likeliest = max(twins, key=self.dictionary.zipf)
        return likeliest.startswith(accented) or accented.startswith(likeliest)

    def _differ_by_number(self, x: Form, y: Form) -> bool:
        """For plurals whose singular the project's own words could not settle."""
        if len(x.words) != len(y.words):
            return False
        return all(
            self.stem(v) == self.stem(w) or self._plural_of(v, w) or self._plural_of(w, v)
            for v, w in zip(x.words, y.words, strict=True)
        )

    def _plural_of(self, plural: str, singular: str) -> bool:
        unsettled = self.stem(plural) not in self.dictionary.own_bare
        return unsettled and bare(singular) in self.grammar.singulars(bare(plural))

    def _phrase_sound(self, text: str) -> str:
        return "".join(self.grammar.sound(word) for word in self._without_inner(self.form(text).words))

    def _homophone_in_phrase(self, a: str, b: str) -> bool:
        """ "verre de terre" can only be "ver de terre"."""
        x, y = self.form(a).words, self.form(b).words
        if min(len(x), len(y)) < 2:
            return False
        # "1, 2, 3, soleil" keeps the first word that "un, deux, trois, soleil" loses as an article.
        if self._whole(a) == self._whole(b):
            return True
        return self._sound(a) == self._sound(b) and self._vocabulary.knows(a) != self._vocabulary.knows(b)

    def _whole(self, text: str) -> str:
        return "".join(map(self.stem, self.grammar.words(text)))

    def _differ_by_typos(self, a: str, b: str) -> bool:
        x, y = self._without_inner(self.form(a).words), self._without_inner(self.form(b).words)
        if len(x) == len(y) and all(self._same_word(v, w) for v, w in zip(x, y, strict=True)):
            return True
        # A forgotten apostrophe glues the article on: "leau".
        if self._whole(a) == self._whole(b):
            return True
        if len(x) == len(y):
            return False
        glued_x, glued_y = "".join(x), "".join(y)
        if self._sound(a) == self._sound(b) or self.typos.sound(glued_x) == self.typos.sound(glued_y):
            return True
        return self.typos.one_slip_apart(glued_x, glued_y)

    def _same_word(self, v: str, w: str) -> bool:
        return self.stem(v) == self.stem(w) or self.typos.confused(v, w)
