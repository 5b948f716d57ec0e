"""Two phrases that say the same thing with the lexicon's words."""

from collections.abc import Sequence

from unanimo_ai.judge.finding import Finding, Ground
from unanimo_ai.judge.reading import Reading, Term
from unanimo_ai.judge.verdict import Relation


def rephrased(x: Reading, y: Reading, theme: Sequence[Term]) -> Finding | None:
    """`theme` holds the theme's content words."""
    # Equal keys that spelling did not merge are two words that accents tell apart.
    if x.whole.key == y.whole.key or x.roles != y.roles or (x.opening and y.opening and x.opening != y.opening):
        return None
    if x.core.matches(y.core) or (x.opening and x.core.matches(y.whole)) or (y.opening and y.core.matches(x.whole)):
        return Finding(Ground.PARAPHRASE)
    if len(x.terms) == len(y.terms):
        both_listed = x.whole.senses and y.whole.senses
        alike = not both_listed and all(s.matches(t) for s, t in zip(x.terms, y.terms, strict=True))
        return Finding(Ground.WORD_BY_WORD) if alike else None
    short, long = sorted((x, y), key=lambda reading: len(reading.terms))
    added = added_terms(long, short)
    if added and all(_goes_without_saying(term, long, short, theme) for term in added):
        return Finding(Ground.THEME_WORDS, detail=" ".join(term.text for term in added))
    return None


def added_terms(long: Reading, short: Reading) -> list[Term]:
    """The words that `long` adds to `short`; none if it does not contain it."""
    added = [t for t in long.terms if not t.matches(short.core) and not any(map(t.matches, short.terms))]
    kept = [t for t in long.terms if t not in added]
    contained = any(map(short.core.matches, kept)) or all(any(map(s.matches, kept)) for s in short.terms)
    return added if contained else []


def _goes_without_saying(term: Term, long: Reading, short: Reading, theme: Sequence[Term]) -> bool:
    if not long.whole.senses:
        # "couleur rouge" is "rouge", and so is "roue de vélo" "roue" when the card is about bicycles.
        return not term.concepts.isdisjoint(short.core.ancestors) or any(map(term.matches, theme))
    # A set phrase may mean something else altogether: "fruits de mer" are no fruit, even at the seaside.
    is_a_kind = not short.core.concepts.isdisjoint(long.whole.ancestors)
    is_asked_for = bool(theme) and term.matches(theme[0]) and not term.concepts.isdisjoint(long.whole.ancestors)
    return is_asked_for or (is_a_kind and any(map(term.matches, theme)))


def by_added_words(x: Reading, y: Reading, head: int) -> Relation:
    """ "tarte aux pommes" is narrower than "tarte". `head` is the position of a phrase's main word."""
    for short, long, relation in ((x, y, Relation.BROADER), (y, x, Relation.NARROWER)):
        added = added_terms(long, short)
        if (
            added
            and long.terms[head] not in added
            and not long.whole.senses
            and ("not" in x.roles) == ("not" in y.roles)
        ):
            return relation
    return Relation.DIFFERENT
