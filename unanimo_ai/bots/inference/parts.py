"""A card in two parts: what it asks for, and the rest. "Jeux | pour un jour de pluie"."""

from typing import NamedTuple

from unanimo_ai.language.language import Language


class Parts(NamedTuple):
    head: str
    """The card up to its main word."""
    word: str
    rest: str


def split_card(theme: str, language: Language) -> Parts:
    words, topics = language.grammar.words(theme), language.bank.topics(theme)
    if not topics:
        return Parts(theme, theme, "")
    first = last = words.index(topics[0])
    # Where the noun comes last, it ends the first run of content words: "big islands of Asia".
    while language.grammar.head != 0 and last + 1 < len(words) and words[last + 1] in topics:
        last += 1
    return Parts(" ".join([*words[:first], words[last]]), words[last], " ".join(words[first:last] + words[last + 1 :]))
