"""What the model sees of a pair that the lexicon does not settle. Every feature is symmetric."""

from collections.abc import Sequence

from rapidfuzz.distance import Indel, Prefix

from unanimo_ai.judge.reading import Reading, Term
from unanimo_ai.language.associations import Vector
from unanimo_ai.language.dictionary import Dictionary

_VERBS = "actions.txt"
EMBEDDING_FEATURES = 6
"""How many of a row come before the wording features. The first is the cosine."""


def wording_features(x: Reading, y: Reading, theme: Sequence[Term], expected: Vector) -> list[float]:
    """`theme` holds the theme's content words, and `expected` what it calls to mind."""
    return _by_exact_words(x, y, theme) + _by_related_words(x, y, theme, expected)


def _by_related_words(x: Reading, y: Reading, theme: Sequence[Term], expected: Vector) -> list[float]:
    """What is left once words of one root are paired off, and those that go without saying are dropped."""
    left = [[s for s in a.terms if not any(map(s.resembles, b.terms))] for a, b in ((x, y), (y, x))]
    telling = [[term for term in side if not term.light and not any(map(term.resembles, theme))] for side in left]
    differing = [term for side in telling for term in side]
    evoked = [min(expected.get(term.key, 0.0) * 4, 1.0) for term in differing] or [0.0]
    return [
        *sorted(min(len(side), 2) for side in left),
        *sorted(min(len(side), 2) for side in telling),
        not differing,
        min(sum(any(concept.file == _VERBS for concept in term.concepts) for term in differing), 2),
        sum(bool(side) and side[0] is reading.terms[0] for side, reading in zip(telling, (x, y), strict=True)),
        sum(bool(side) and side[-1] is reading.terms[-1] for side, reading in zip(telling, (x, y), strict=True)),
        min(evoked),
        max(evoked),
    ]


def _by_exact_words(x: Reading, y: Reading, theme: Sequence[Term]) -> list[float]:
    only_x = [s for s in x.terms if not any(map(s.matches, y.terms))]
    only_y = [t for t in y.terms if not any(map(t.matches, x.terms))]
    few, many = sorted((len(only_x), len(only_y)))
    differing = [*only_x, *only_y]
    crossed = [(s, t) for s in only_x for t in only_y]
    short, long = sorted((x.core.key, y.core.key), key=lambda key: (len(key), key))
    prefix = Prefix.similarity(short, long)
    root = max((Prefix.similarity(s.key, t.key) / min(len(s.key), len(t.key)) for s, t in crossed), default=0)
    return [
        bool(x.whole.senses) + bool(y.whole.senses),
        x.known + y.known,
        min(len(x.synonyms & y.synonyms), 3),
        not x.core.parents.isdisjoint(y.core.parents),
        min(len(x.terms), len(y.terms), 3),
        min(max(len(x.terms), len(y.terms)), 4),
        1 - len(differing) / (len(x.terms) + len(y.terms)),
        min(few, 2),
        min(many, 3),
        x.terms[0].matches(y.terms[0]),
        x.terms[-1].matches(y.terms[-1]),
        x.terms[0].matches(y.terms[-1]) or y.terms[0].matches(x.terms[-1]),
        sum(bool(term.senses) for term in differing) / max(len(differing), 1),
        any(not s.parents.isdisjoint(t.parents) for s, t in crossed),
        any(s.concepts & t.ancestors or t.concepts & s.ancestors for s, t in crossed),
        any(_share_a_rare_sense(s, t) for s, t in crossed),
        any(term.matches(word) for term in differing for word in theme),
        any(not term.key.isalpha() for term in differing),
        x.roles != y.roles,
        bool(x.opening) + bool(y.opening),
        Indel.normalized_similarity(short, long),
        prefix / len(short),
        root,
        long.endswith(short),
        min(len(short), 12) / 12,
        len(short) / len(long),
        x.initials == y.core.key != x.core.key or y.initials == x.core.key != y.core.key,
    ]


def _share_a_rare_sense(s: Term, t: Term) -> bool:
    return not {sense.concept for sense in s.senses}.isdisjoint(sense.concept for sense in t.senses)


def embedding_features(
    x: Reading, y: Reading, dictionary: Dictionary, cosine: float, to_theme: tuple[float, float] | None
) -> list[float]:
    """`to_theme` is each answer's cosine with the theme."""
    rare, common = sorted(min(dictionary.zipf(word) for word in r.core.text.split() or [""]) for r in (x, y))
    u, v = to_theme or (0.0, 0.0)
    # What the two have in common beyond being on the same theme.
    beyond_theme = (cosine - u * v) / max(((1 - u * u) * (1 - v * v)), 1e-6) ** 0.5
    return [cosine, max(cosine - 0.8, 0) * 5, min(max(beyond_theme, -1), 1), abs(u - v), rare, common]
