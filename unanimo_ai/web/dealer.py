"""The slow parts of a game: its cards, its bots, its judge and its memory."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from unanimo_ai.files.store import Store
from unanimo_ai.game.deck import Card
from unanimo_ai.game.round import Sheets
from unanimo_ai.judge.famille import FamilleJudge
from unanimo_ai.judge.grouping import group_sheets
from unanimo_ai.table.memory import Memory
from unanimo_ai.table.party import Party
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.web.kits import Kits
from unanimo_ai.web.state import Bots, GameState, Sheet
from unanimo_ai.web.threads import Lane, in_thread


@dataclass(frozen=True)
class House:
    """What all the tables of a server share."""

    kits: Kits
    store: Store
    group: str | None
    """Whose habits are learned; None for nobody's."""
    seed: int | None = None
    # A lane for each kind of work, so that a reveal never queues behind other tables' bots.
    drawing: Lane = field(default_factory=lambda: Lane(patience=0.05))
    thinking: Lane = field(default_factory=lambda: Lane(patience=0.25))
    judging: Lane = field(default_factory=lambda: Lane(patience=0.05))
    rehearsing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Dealer:
    def __init__(self, house: House, game: GameState) -> None:
        self.game = game
        self._house = house
        self._kit = house.kits.get(game.settings.lang, game.settings.rule)
        self._party: Party | None = None

    async def _caught_up(self) -> Party:
        """The party, built again after a restart, with the rounds played so far."""
        if self._party is None:
            await asyncio.wrap_future(self._house.kits.ready(self._kit.lang, self._kit.rule))
            self._party = await self._house.drawing.run(self._new_party)
        self._party.game = self.game.game()
        return self._party

    def _new_party(self) -> Party:
        game, settings = self.game, self.game.settings
        memory = self._memory(recall=self._house.seed is None)
        party = Party(
            self._kit,
            game.seats,
            settings.rules,
            seed=game.seed,
            level=settings.level,
            deck=self._fresh_cards(),
            memory=memory,
        )
        party.id = game.id
        return party

    def _fresh_cards(self) -> list[Card]:
        """None at all stands for the whole deck."""
        settings = self.game.settings
        cards = [card for card in self._kit.language.deck if card.kind in (settings.rule, None)]
        fresh = [card for card in cards if card.theme not in self.game.spent_cards]
        return fresh if len(fresh) >= settings.rounds + settings.rules.extra_rounds else []

    def _memory(self, *, recall: bool) -> Memory | None:
        house = self._house
        return None if house.group is None else Memory(house.store, self._kit, house.group, recall=recall)

    async def card(self) -> str:
        return (await self._caught_up()).card()

    async def bots(self, theme: str) -> Bots:
        if not any(seat.bots for seat in self.game.seats):
            return Bots()
        party = await self._caught_up()
        if not await self._house.drawing.run(lambda: self._kit.language.bank.find(theme)):
            await asyncio.wrap_future(self._house.kits.ready_to_guess(self._kit.lang))
        return await self._house.thinking.run(lambda: _think(party, theme))

    async def judge(self, theme: str, sheets: Sheets) -> Reveal:
        party = await self._caught_up()
        return await self._house.judging.run(lambda: party.reveal(theme, sheets))

    async def rehearse(self, theme: str, sheets: Callable[[], Sheets]) -> None:
        """Judge the sheets as they stand, so that the encoder knows nearly every word by the reveal."""
        party = await self._caught_up()
        async with self._house.rehearsing:
            written = sheets()
            with suppress(Exception):  # The real judging will meet the same failure, and report it.
                await asyncio.wrap_future(in_thread(lambda: party.reveal(theme, written)))

    async def judge_by_spelling(self, theme: str, sheets: Sheets) -> Reveal:
        grouping = await self._house.judging.run(lambda: group_sheets(FamilleJudge(self._kit.language), theme, sheets))
        return Reveal(self.game.game().next_round(theme, sheets, grouping.groups), grouping)

    async def remember(self, number: int) -> None:
        """Under the game's own id, so that a round kept again after a crash is still kept once."""
        game = self.game
        reveal = game.rounds[number - 1].reveal(game.game(number - 1))

        def keep() -> None:
            if memory := self._memory(recall=False):
                memory.keep(game.id, number, reveal, [seat.name for seat in game.seats if seat.people])

        await asyncio.to_thread(keep)


def _think(party: Party, theme: str) -> Bots:
    return Bots(
        sheets={seat: Sheet.of(writing) for seat, writing in party.bot_writings(theme).items()},
        whispers={
            seat.name: {bot: list(words) for bot, words in party.whispers(theme, seat).items()}
            for seat in party.seats
            if seat.people
        },
        source=party.source(theme),
    )
