"""What the lexicon can tell of one answer, worked out once however many pairs it is in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from unanimo_ai.language.grammar import bare
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept, Lexicon, Sense

_LONGEST_NAME = 5
_ROOT = 5


@dataclass(frozen=True, slots=True)
class Term:
    """A word, or a run of words that the lexicon knows as one."""

    text: str
    key: str
    senses: tuple[Sense, ...]
    concepts: frozenset[Concept]
    """Its usual senses."""
    parents: frozenset[Concept]
    ancestors: frozenset[Concept]
    roots: frozenset[str]
    """How it and its synonyms begin, which "jongler" shares with "jonglage"."""
    light: bool

    def resembles(self, other: "Term") -> bool:
        return self.matches(other) or not self.roots.isdisjoint(other.roots) or self.key[:_ROOT] == other.key[:_ROOT]

    def matches(self, other: "Term") -> bool:
        if self.key == other.key and (self.senses == other.senses or not (self.senses and other.senses)):
            return True
        return not self.concepts.isdisjoint(other.concepts)


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """The answer in lower case, its typos mended."""
    whole: Term
    core: Term
    """Without its light opening, and uninflected: "vélo" for "faire du vélo"."""
    opening: str
    terms: tuple[Term, ...]
    """The content words of the core."""
    roles: frozenset[str]
    """Negations and prepositions, which can reverse a phrase."""
    synonyms: frozenset[str]
    initials: str
    known: bool
    signals: frozenset[object]
    """Two answers that share none have nothing in common on paper."""


class Reader:
    def __init__(self, language: Language, lexicon: Lexicon | None = None, *, bank: bool = True) -> None:
        """To train and test with entries hidden, `lexicon` replaces the language's own and `bank` is off."""
        self._bank = bank
        self.language = language
        self.lexicon = lexicon or language.lexicon
        self._speller = language.speller
        self._grammar = language.grammar
        self.read = lru_cache(maxsize=50_000)(self._read)
        self.term = lru_cache(maxsize=50_000)(self._term)

    def _read(self, answer: str) -> Reading:
        text = answer if self.lexicon.senses(answer) else self._speller.mended(answer)
        whole = self.term(text)
        written = self._grammar.words(text)
        rest = self._grammar.without_light_opening(written)
        opening = written[0] if len(rest) < len(written) else ""
        words = self._grammar.without_article(rest)
        core = self._uninflected(" ".join(words)) if opening or (words and not whole.senses) else whole
        terms = tuple(self._terms(words)) or (core,)
        senses = whole.senses + core.senses
        synonyms = frozenset(self._speller.key(name.text) for sense in senses for name in sense.concept.names)
        roles = frozenset(
            "not" if word in self._grammar.negations else self._grammar.roles[word]
            for word in map(bare, words)
            if word in self._grammar.negations
            or self._grammar.roles.get(word, "doer") not in ("doer", "at", "in", "famous")
        )
        initials = self._initials(terms)
        signals: set[object] = {core.key, initials, *synonyms, *(sense.concept for sense in senses)}
        for term in terms:
            signals.update(term.concepts, (term.key[:4],))
        known = bool(whole.senses) or (self._bank and self.language.bank.knows(text))
        return Reading(text.lower(), whole, core, opening, terms, roles, synonyms, initials, known, frozenset(signals))

    @staticmethod
    def _initials(terms: Sequence[Term]) -> str:
        words = [word for term in terms for word in term.text.split() if len(word) > 2]
        return "".join(bare(word[0]) for word in words) if len(words) > 1 else terms[0].key

    def _terms(self, words: Sequence[str]) -> Iterator[Term]:
        start = 0
        while start < len(words):
            if self._grammar.is_stop_word(words[start]):
                start += 1
                continue
            # The whole phrase is not one of its own terms.
            longest = min(_LONGEST_NAME, len(words) - start, len(words) - 1)
            runs = (words[start : start + size] for size in range(longest, 1, -1))
            run = next((run for run in runs if self.lexicon.senses(" ".join(run))), words[start : start + 1])
            yield self._uninflected(" ".join(run))
            start += len(run)

    def _uninflected(self, text: str) -> Term:
        """ "verte" stands for "vert"; "porte", which the lexicon has, does not stand for "porter"."""
        term = self.term(text)
        if term.senses:
            return term
        first, space, rest = text.partition(" ")
        dictionary = self._speller.dictionary
        # The dictionary takes a while to load: for a word of ours, it is asked only to confirm a likely base.
        bases = self._grammar.bases(self._speller.stem(first))
        if first in dictionary.own_words and not any(self.lexicon.senses(base + space + rest) for base in bases):
            return term
        lemma = self.term(dictionary.lemma(first) + space + rest)
        return lemma if lemma.senses or not rest else term

    def _term(self, text: str) -> Term:
        senses = self.lexicon.senses(text)
        usual = frozenset(sense.concept for sense in senses if sense.name.usual)
        parents = frozenset(parent for concept in usual for parent in self.lexicon.parents(concept))
        ancestors = frozenset().union(*map(self.lexicon.ancestors, usual))
        key = self._speller.key(text)
        names = (self._speller.key(n.text) for c in usual for n in c.names if n.usual and " " not in n.text)
        roots = frozenset(word[: max(4, min(len(word) - 2, _ROOT))] for word in (*names, key) if " " not in text)
        return Term(text, key, senses, usual, parents, ancestors, roots, key in self._grammar.light_words)
