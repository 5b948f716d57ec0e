"""Where the lexicon may have gaps."""

from collections import Counter

import numpy as np

from unanimo_ai.judge.entailment import Entailment
from unanimo_ai.judge.examiner import Examiner
from unanimo_ai.judge.finding import Ground
from unanimo_ai.judge.reading import Reader
from unanimo_ai.judge.verdict import Pair
from unanimo_ai.language.encoder import Vectors, shared_encoder
from unanimo_ai.language.language import Language

_NEIGHBOURS = 4
_SHORTLIST = 3


def uncovered_answers(language: Language, times: int) -> list[tuple[str, int]]:
    written = Counter(answer for entry in language.bank.entries for answer in entry.answers)
    return [
        (answer, count)
        for answer, count in written.most_common()
        if count >= times and not language.lexicon.senses(answer)
    ]


def nearest(vectors: Vectors, count: int) -> list[list[int]]:
    """For each row, the nearest other rows."""
    found = []
    for start in range(0, len(vectors), 1000):
        cosines = vectors[start : start + 1000] @ vectors.T
        cosines[np.arange(len(cosines)), np.arange(start, start + len(cosines))] = -1
        found += np.argpartition(-cosines, count, axis=1)[:, :count].tolist()
    return found


def unlinked_pairs(language: Language, most: int, *, entailment: bool) -> list[tuple[float, str, str]]:
    """Neighbours by embedding that the lexicon says nothing about, ranked by their weaker entailment."""
    labels = [concept.label for concept in language.lexicon.concepts]
    words = list(
        dict.fromkeys(word.lower() for word in (*labels, *(answer for answer, _ in uncovered_answers(language, 1))))
    )
    vectors = shared_encoder().encode_cached(words, f"review-{language.code}", "Encoding")
    close = {(min(i, j), max(i, j)) for i, found in enumerate(nearest(vectors, _NEIGHBOURS)) for j in found}
    cosines = {Pair(words[i], words[j]): float(vectors[i] @ vectors[j]) for i, j in sorted(close)}
    pairs = [pair for pair in cosines if not language.speller.compare(pair.a, pair.b)]
    findings = Examiner(Reader(language), None).examine(pairs)
    silent = (Ground.APART, Ground.SIBLINGS, Ground.WORDING, Ground.FAR)
    # The encoder puts all the words that it does not know close together.
    zipf = language.speller.dictionary.zipf
    common = [
        p
        for p, f in zip(pairs, findings, strict=True)
        if f.ground in silent and min(map(zipf, language.grammar.words(f"{p.a} {p.b}")), default=0) >= 3
    ]
    shortlist = sorted(common, key=lambda pair: -cosines[pair])[: most * (_SHORTLIST if entailment else 1)]
    scores = (
        1 / (1 + np.exp(-Entailment().features(shortlist)[:, 0])) if entailment else [cosines[p] for p in shortlist]
    )
    return sorted(
        ((float(score), pair.a, pair.b) for score, pair in zip(scores, shortlist, strict=True)), reverse=True
    )[:most]
