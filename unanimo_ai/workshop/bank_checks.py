"""Duplicates, near-identical lists and misspellings in the answer bank, and what the decks need of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

from unanimo_ai.bots.manners import Manners
from unanimo_ai.game.rules import Rule
from unanimo_ai.language.bank import Entry
from unanimo_ai.language.dictionary import Dictionary, Standing
from unanimo_ai.language.language import Language
from unanimo_ai.language.resources import listed, records
from unanimo_ai.language.spelling import Likeness
from unanimo_ai.language.typos import Typos

FEWEST_ANSWERS = 15
FEWEST_FOR_A_CARD = 30
_COMPARED, _NEAR_IDENTICAL = 15, 13


def where(entry: Entry) -> str:
    return f"{entry.file}:{entry.line}"


def bank_faults(language: Language) -> Iterator[str]:
    manners, speller = Manners(language), language.speller
    first_to_ask: dict[tuple[bool, tuple[str, ...]], Entry] = {}
    for entry in language.bank.entries:
        if len(entry.answers) < FEWEST_ANSWERS:
            yield f"{where(entry)}: only {len(entry.answers)} answers"
        for (key, first), (other_key, second) in pairwise(
            sorted((speller.key(answer), answer) for answer in entry.answers)
        ):
            if key == other_key and speller.compare(first, second) is Likeness.SAME:
                yield f"{where(entry)}: {first} is listed twice, as {second}"
        yield from (f"{where(entry)}: {answer} is in slurs.txt" for answer in entry.answers if manners.is_slur(answer))
        for wording in entry.wordings:
            asked = (" ".join(speller.form(wording).words),) if entry.is_cue else language.bank.gist(wording)
            other = first_to_ask.setdefault((entry.is_cue, asked or (wording,)), entry)
            if other is not entry:
                yield f'{where(entry)}: "{wording}" is also a wording of {where(other)}'
    for a, b in overlapping(language, _NEAR_IDENTICAL):
        # The cue "Écosse" and the card "En Écosse" are both needed, however alike.
        if a.is_cue == b.is_cue:
            yield f"{where(a)} and {where(b)}: near-identical lists: {a.wordings[0]}, {b.wordings[0]}"
    yield from _misspellings(language)
    for card in language.deck:
        found = language.bank.find(card.theme)
        fit = [a for a in found.answers if manners.allow(a, card.theme, card.kind or Rule.EXPERTS)] if found else []
        if len(fit) < FEWEST_FOR_A_CARD:
            yield f'deck.txt: "{card.theme}" has {len(fit)} answers that a bot may write'


def overlapping(language: Language, fewest: int) -> list[tuple[Entry, Entry]]:
    """The entries that share at least so many of their first 15 answers."""
    holders: dict[str, list[Entry]] = {}
    for entry in language.bank.entries:
        for key in {language.speller.key(answer) for answer in entry.answers[:_COMPARED]}:
            holders.setdefault(key, []).append(entry)
    shared = Counter(pair for entries in holders.values() for pair in combinations(entries, 2))
    return [pair for pair, count in shared.items() if count >= fewest]


def _misspellings(language: Language) -> Iterator[str]:
    """Words that the lexicon and the dictionaries lack, and that would pass for a typo of a word in the lexicon."""
    words = language.grammar.words
    vouched = [
        word
        for _, line in records((language.folder / "rare_words.txt").read_text(encoding="utf-8"))
        for word in listed(line)
    ]
    names = [name.text for concept in language.lexicon.concepts for name in concept.names]
    typos = Typos(language.grammar, Dictionary(language.code, frozenset(words(" ".join(names + vouched)))))
    for entry in language.bank.entries:
        # Capitals mark proper names, which no dictionary can check.
        for word in words(" ".join(answer for answer in entry.answers if answer.islower())):
            if typos.standing(word) is Standing.UNKNOWN:
                right = typos.correct(word)
                if language.speller.stem(right) != language.speller.stem(word):
                    yield f"{where(entry)}: {word} may be a misspelling of {right}; if not, add it to rare_words.txt"
