from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from unanimo_ai.game.round import Round
from unanimo_ai.game.rules import Rule

if TYPE_CHECKING:
    from numpy.random import Generator


@dataclass(frozen=True, kw_only=True)
class Turn:
    """All that a player knows when a card is read. The other sheets of this round are not part of it."""

    theme: str
    rule: Rule = Rule.EXPERTS
    players: int = 6
    answers: int = 6
    """The most that the sheet may hold."""
    seat: int = 0
    """This player's place among the sheets of each past round."""
    past_rounds: Sequence[Round] = ()
    lang: str = "fr"


@runtime_checkable
class Strategy(Protocol):
    def write(self, turn: Turn, rng: "Generator") -> Sequence[str]: ...
