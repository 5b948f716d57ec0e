"""One game from its first card to its winner, with no screen."""

import uuid
from collections.abc import Sequence

import numpy as np

from unanimo_ai.bots.ideas import Ideas
from unanimo_ai.bots.levels import bot_at
from unanimo_ai.bots.pace import paced
from unanimo_ai.bots.strategy import Turn
from unanimo_ai.game.deck import Card, shuffled
from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Sheets
from unanimo_ai.game.rules import Rules
from unanimo_ai.game.writing import Writing
from unanimo_ai.judge.grouping import group_sheets
from unanimo_ai.table.kit import Kit
from unanimo_ai.table.memory import Memory
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.table.seating import Seat

WHISPERS = 2


class Party:
    """Cards and bots depend only on the seed and on the rounds played, so a game can be rebuilt from those."""

    def __init__(
        self,
        kit: Kit,
        seats: Sequence[Seat],
        rules: Rules,
        *,
        seed: int,
        level: str = "human",
        deck: Sequence[Card] | None = None,
        memory: Memory | None = None,
    ) -> None:
        self.seats = list(seats)
        self.game = Game([seat.name for seat in seats], rules)
        self.reveals: list[Reveal] = []
        self.lang = kit.lang
        self.id = uuid.uuid4().hex
        """Names the game in the store."""
        self.judge = (memory or kit).judge
        self._seed = seed
        self._level = level
        self._memory = memory
        self._themes = shuffled(deck or kit.language.deck, rules.rule, seed)
        self._ideas = Ideas((memory or kit).crowd, self.judge, kit.language, rules.rule)
        self._bot = bot_at(level, self._ideas)

    def card(self) -> str:
        """The deck's card for the next round."""
        return self._themes[len(self.game.rounds) % len(self._themes)]

    def source(self, theme: str) -> str:
        """Where the bots' ideas come from. "inferred" means that they are guessing."""
        return self._ideas.forecast(theme).source

    def bot_writings(self, theme: str) -> dict[str, Writing]:
        """What each seat with no person writes, and when."""
        return {seat.name: self._write(theme, place) for place, seat in enumerate(self.seats) if not seat.people}

    def whispers(self, theme: str, seat: Seat) -> dict[str, Sequence[str]]:
        """The ideas that a team's bots offer to its people."""
        ideas = self._write(theme, self.seats.index(seat)).at(np.inf) if seat.bots else ()
        return {
            bot: ideas[WHISPERS * i : WHISPERS * (i + 1)] for i, bot in enumerate(seat.bots) if ideas[WHISPERS * i :]
        }

    def _write(self, theme: str, place: int) -> Writing:
        rules, rounds = self.game.rules, tuple(self.game.rounds)
        rng = np.random.default_rng([self._seed % 2**64, len(rounds), place])
        turn = Turn(
            theme=theme,
            rule=rules.rule,
            players=len(self.seats),
            answers=rules.answers,
            seat=place,
            past_rounds=rounds,
            lang=self.lang,
        )
        return paced(self._bot.write(turn, rng), rules.answers, self._level, rng)

    def reveal(self, theme: str, sheets: Sheets) -> Reveal:
        grouping = group_sheets(self.judge, theme, sheets)
        return Reveal(self.game.next_round(theme, sheets, grouping.groups), grouping)

    def add_up(self, reveal: Reveal) -> None:
        self.game.add(reveal.round)
        self.reveals.append(reveal)
        if self._memory:
            self._memory.keep(self.id, len(self.game.rounds), reveal, [seat.name for seat in self.seats if seat.people])
