"""Concepts: the words that name each one, and its broader concepts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.resources import listed, records
from unanimo_ai.language.spelling import Form, Speller


class Name(NamedTuple):
    text: str
    usual: bool
    """False when the word names this concept only if the theme calls for it."""
    adult: bool


@dataclass(frozen=True, eq=False, slots=True)
class Concept:
    names: tuple[Name, ...]
    broader: tuple[str, ...]
    context: tuple[str, ...]
    """Words typical of the themes under which this sense is meant."""
    file: str
    line: int

    @property
    def label(self) -> str:
        return self.names[0].text


class Sense(NamedTuple):
    concept: Concept
    name: Name


def parse_concepts(text: str, file: str) -> Iterator[Concept]:
    for number, line in records(text):
        fields = line.split("|")
        adult = line[0] == "!"
        names = tuple(
            Name(spelling.strip(), "~" not in item[:2], adult or "!" in item[:2])
            for item in listed(fields[0])
            for spelling in item.lstrip("~! ").split("=")
            if spelling.strip()
        )
        if not names or len(fields) > 3:
            raise UnanimoError(f'{file}, line {number}: expected "names | broader concepts | context words".')
        broader, context = (*fields[1:], "", "")[:2]
        yield Concept(names, tuple(listed(broader)), tuple(listed(context)), file, number)


class Lexicon:
    def __init__(self, concepts: Iterable[Concept], speller: Speller) -> None:
        self.concepts = list(concepts)
        self._speller = speller
        self._named: dict[str, list[tuple[Concept, Name]]] = {}
        self._narrower: dict[Concept, list[Concept]] | None = None
        for concept in self.concepts:
            for name in concept.names:
                words, key, letters = speller.parse(name.text)
                self._named.setdefault(key, []).append((concept, name))
                if letters != key and len(words) > 1:
                    self._named.setdefault(letters, []).append((concept, name))
        self.senses = lru_cache(maxsize=200_000)(self._find)
        self.parents = lru_cache(maxsize=None)(self._parents)
        self.ancestors = lru_cache(maxsize=None)(self._ancestors)

    def _find(self, text: str) -> tuple[Sense, ...]:
        """Every sense of a word, however it is accented, and in either number."""
        form = self._speller.form(text)
        found = [Sense(*named) for named in self._named.get(form.key) or self._named.get(form.letters, [])]
        exact = [sense for sense in found if self._speller.form(sense.name.text).words == form.words]
        if len(exact) < len(found):
            found = [s for s in found if s in exact or self._is_respelling(form, s.name.text, strict=bool(exact))]
        # The writing as typed comes first, and speaks for its concept.
        senses: dict[Concept, Sense] = {}
        for sense in (*exact, *found):
            senses.setdefault(sense.concept, sense)
        return tuple(senses.values())

    def _is_respelling(self, form: Form, name: str, *, strict: bool) -> bool:
        other = self._speller.form(name)
        # With "marche" in the lexicon, "marche" does not bring the senses of "marché".
        if strict and "".join(form.words).isascii() != "".join(other.words).isascii():
            return False
        return self._speller.by_accents(form, other) is not None

    def _parents(self, concept: Concept) -> tuple[Concept, ...]:
        found = (self._parent(concept, word) for word in concept.broader)
        return tuple(parent for parent in found if parent)

    def _parent(self, concept: Concept, word: str) -> Concept | None:
        """A word with several senses means the one it is the first name of, in the same file if possible."""
        senses = [sense for sense in self.senses(word) if sense.concept is not concept]
        best = min(
            senses,
            key=lambda s: (s.name is not s.concept.names[0], s.concept.file != concept.file, not s.name.usual),
            default=None,
        )
        return best.concept if best else None

    def _ancestors(self, concept: Concept) -> frozenset[Concept]:
        return frozenset(self.lineage(concept))

    def lineage(self, concept: Concept) -> list[Concept]:
        """Its broader concepts, nearest first."""
        return _reach(concept, self.parents)

    def children(self, concept: Concept) -> Sequence[Concept]:
        if self._narrower is None:
            narrower: dict[Concept, list[Concept]] = {}
            for child in self.concepts:
                for parent in self.parents(child):
                    narrower.setdefault(parent, []).append(child)
            self._narrower = narrower
        return self._narrower.get(concept, ())

    def descendants(self, concept: Concept) -> list[Concept]:
        return _reach(concept, self.children)


def _reach(start: Concept, step: Callable[[Concept], Sequence[Concept]]) -> list[Concept]:
    reached = dict.fromkeys(step(start))
    queue = list(reached)
    for concept in queue:
        for further in step(concept):
            if further not in reached:
                reached[further] = None
                queue.append(further)
    return queue
