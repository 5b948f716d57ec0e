"""Cycles, duplicates and contradictions in the lexicon."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept


def where(concept: Concept) -> str:
    return f"{concept.file}:{concept.line}"


def lexicon_faults(language: Language) -> Iterator[str]:
    lexicon = language.lexicon
    for concept in lexicon.concepts:
        if concept in lexicon.ancestors(concept):
            yield f"{where(concept)}: cycle: {concept.label} is broader than itself"
        for word in concept.broader:
            if not any(sense.concept is not concept for sense in lexicon.senses(word)):
                yield f"{where(concept)}: the broader concept {word} has no line"
        if len({name.text for name in concept.names}) < len(concept.names):
            yield f"{where(concept)}: a name is repeated"
        if not concept.context and not all(name.usual for name in concept.names):
            yield f"{where(concept)}: an unusual sense needs context words"
    for a, b, fault in clashes(language):
        yield f"{where(a)} and {where(b)}: {fault}: {a.label}, {b.label}"


def clashes(language: Language) -> Iterator[tuple[Concept, Concept, str]]:
    """Two concepts that are one, or synonyms of which one is elsewhere said to be a kind of the other."""
    lexicon, key = language.lexicon, language.speller.key
    names = {c: {key(name.text) for name in c.names if name.usual} for c in lexicon.concepts}
    order = {concept: number for number, concept in enumerate(lexicon.concepts)}
    shared: Counter[tuple[Concept, Concept]] = Counter()
    for concept in lexicon.concepts:
        for name in {key(n.text): n for n in concept.names if n.usual}.values():
            shared.update(
                (concept, s.concept)
                for s in lexicon.senses(name.text)
                if s.name.usual and order[s.concept] > order[concept]
            )
    for (a, b), count in shared.items():
        same_parent = not set(lexicon.parents(a)).isdisjoint(lexicon.parents(b))
        if (count >= 2 and 2 * count > min(len(names[a]), len(names[b]))) or (
            same_parent and key(a.label) == key(b.label)
        ):
            yield a, b, "duplicate"
    for concept in lexicon.concepts:
        usual = [name.text for name in concept.names if name.usual]
        for x, y in combinations(usual, 2):
            for low, high in ((x, y), (y, x)):
                for narrow in (s.concept for s in lexicon.senses(low) if s.name.usual and s.concept is not concept):
                    if key(high) not in names[narrow] and any(
                        key(high) == key(p.label) and key(low) not in names[p] for p in lexicon.parents(narrow)
                    ):
                        yield concept, narrow, f"contradiction: {low} is both a synonym and a kind of {high}"
