import random
from collections.abc import Sequence
from dataclasses import dataclass

from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import Rule


@dataclass(frozen=True)
class Card:
    theme: str
    kind: Rule | None = None
    """None for a card that suits both kinds of game."""


def themes_for(deck: Sequence[Card], rule: Rule) -> list[str]:
    themes = list(dict.fromkeys(card.theme for card in deck if card.kind in (rule, None)))
    if not themes:
        raise UnanimoError(f"The deck has no {rule} card.")
    return themes


def shuffled(deck: Sequence[Card], rule: Rule, seed: int) -> list[str]:
    themes = themes_for(deck, rule)
    random.Random(seed).shuffle(themes)
    return themes
