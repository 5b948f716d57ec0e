"""Pairs for the judge's model, which must work where the lexicon has no entry."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from unanimo_ai.judge.reading import Reader
from unanimo_ai.judge.verdict import Pair
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept, Lexicon
from unanimo_ai.workshop.fitting import SEED, fold_of
from unanimo_ai.workshop.review import nearest

FOLDS = 5
_CONCEPTS = 5_000
Example = tuple[Pair, bool]
Item = TypeVar("Item")


def concept_fold(concept: Concept) -> int:
    return fold_of(concept.label, FOLDS)


def reader_without(language: Language, hidden: set[Concept], *, keep_labels: bool = False) -> Reader:
    """With `keep_labels`, a hidden concept keeps its first name, as when only one of two answers is new."""
    kept = [
        replace(concept, names=concept.names[:1]) if concept in hidden else concept
        for concept in language.lexicon.concepts
        if keep_labels or concept not in hidden
    ]
    return Reader(language, Lexicon(kept, language.speller), bank=False)


def lexicon_examples(language: Language) -> list[list[Example]]:
    """For each fold of concepts: their synonyms, and as hard negatives their parents, siblings and neighbours."""
    lexicon, rng = language.lexicon, random.Random(SEED)
    concepts = _some(lexicon.concepts, _CONCEPTS, rng)
    names = list(dict.fromkeys(name.text.lower() for c in concepts for name in c.names if name.usual))
    vectors = shared_encoder().encode(names)
    neighbours = {name: [names[i] for i in found] for name, found in zip(names, nearest(vectors, 5), strict=True)}
    themes = {answer.lower(): entry.wordings[0] for entry in language.bank.entries for answer in entry.answers}
    folds: list[list[Example]] = [[] for _ in range(FOLDS)]
    for concept in concepts:
        own = _usual_names(concept)
        if not own:
            continue
        theme = themes.get(own[0]) if rng.random() < 0.7 else None
        synonyms = [(own[0], other) for other in own[1:4]] + _some(list(combinations(own[1:], 2)), 1, rng)
        family = [c for parent in lexicon.parents(concept) for c in (parent, *_some(lexicon.children(parent), 1, rng))]
        rivals = [name for c in family for name in _some(_usual_names(c), 1, rng)]
        pairs = [(rng.choice(own), rival) for rival in rivals] + [
            (name, rng.choice(neighbours[name])) for name in own[:3]
        ]
        different = [
            (a, b)
            for a, b in pairs
            if not {s.concept for s in lexicon.senses(a)} & {s.concept for s in lexicon.senses(b)}
        ]
        folds[concept_fold(concept)] += [(Pair(*pair, theme), True) for pair in synonyms] + [
            (Pair(*pair, theme), False) for pair in different
        ]
    return folds


def table_pairs(language: Language, themes: int) -> Iterator[Pair]:
    """Answers of one list of the bank, which are different by construction: most of what a real table holds."""
    for entry in _some(language.bank.entries, themes, random.Random(SEED)):
        yield from (Pair(a, b, entry.wordings[0]) for a, b in combinations(entry.answers[:16], 2))


def _usual_names(concept: Concept) -> list[str]:
    return [name.text.lower() for name in concept.names if name.usual]


def _some(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    return rng.sample(items, min(count, len(items)))
