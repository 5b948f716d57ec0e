"""Playing one block of games, wherever that happens."""

from typing import NamedTuple

import numpy as np

from unanimo_ai.tournament import kernel
from unanimo_ai.tournament.cards import Beliefs
from unanimo_ai.tournament.contract import written_by
from unanimo_ai.tournament.engine import EngineGame, Referee
from unanimo_ai.tournament.kernel import Array
from unanimo_ai.tournament.schedule import MAIN, Block, Schedule
from unanimo_ai.tournament.strategies import OWN, REACTIVE


class Games(NamedTuple):
    measures: Array
    """By measure, challenger and game."""
    totals: Array
    """By challenger, game and seat. Empty unless raw games were asked for, like `cards`."""
    cards: Array
    """By game and round."""


class Played(NamedTuple):
    sums: Array
    games: Games | None


class Player:
    """Plays any block of one schedule."""

    def __init__(self, schedule: Schedule, *, raw: bool = False) -> None:
        self._schedule = schedule
        self._raw = raw
        self._referee = Referee(schedule.cards, schedule.settings)

    def __call__(self, block: Block) -> Played:
        raw = self._raw and self._schedule.tables[block.table].purpose == MAIN
        games = self.games(block, raw=raw)
        count = len(self._schedule.challengers)
        sums = np.zeros((kernel.MEASURES, count, count + 1), np.int64)
        kernel.tally(games.measures, sums)
        return Played(sums, games if raw else None)

    def games(self, block: Block, *, raw: bool = False, engine: bool = False) -> Games:
        """With `engine`, built-in strategies go through the game engine too."""
        schedule = self._schedule
        opponents, challengers = schedule.tables[block.table].opponents, schedule.challengers
        engine = engine or any(one.kind == OWN for one in opponents)
        compiled = [] if engine else [number for number, one in enumerate(challengers) if one.kind != OWN]
        # Opponents' sheets can be shared only if nothing that a challenger does can change them.
        shared = not schedule.settings.rules.timed and not any(one.kind in REACTIVE for one in opponents)
        if shared and len(compiled) == len(challengers):
            return self._in_kernel(block, compiled, raw)
        games = self._empty(block, len(challengers), raw)
        for batch in [compiled] if shared and compiled else [[number] for number in compiled]:
            part = self._in_kernel(block, batch, raw)
            games.measures[:, batch] = part.measures
            if raw:
                games.totals[batch] = part.totals
                np.maximum(games.cards, part.cards, out=games.cards)
        for number in range(len(challengers)):
            if number not in compiled:
                self._in_engine(block, number, games)
        return games

    def _empty(self, block: Block, challengers: int, raw: bool) -> Games:
        settings, players = self._schedule.settings, len(self._schedule.tables[block.table].lineups)
        return Games(
            np.zeros((kernel.MEASURES, challengers, block.games), np.int16),
            np.zeros((challengers * raw, block.games, players), np.int16),
            np.zeros((block.games * raw, settings.rounds + settings.extra_rounds), np.int16),
        )

    def _lineups(self, block: Block, challengers: list[int]) -> Array:
        lineups = self._schedule.tables[block.table].lineups
        last = len(lineups) - 1
        return np.ascontiguousarray(lineups[:, [*range(last), *(last + number for number in challengers)]])

    def _in_kernel(self, block: Block, challengers: list[int], raw: bool) -> Games:
        plans, lineups = self._schedule.plans, self._lineups(block, challengers)
        games = self._empty(block, len(challengers), raw)
        desk = kernel.new_desk(plans, len(lineups), len(challengers), games.cards.shape[1])
        kernel.play(plans, desk, lineups, self._schedule.seed, block.start, *games)
        return games

    def _in_engine(self, block: Block, challenger: int, games: Games) -> None:
        schedule, lineups = self._schedule, self._lineups(block, [challenger])
        seated = [*schedule.tables[block.table].opponents, schedule.challengers[challenger]]
        beliefs = Beliefs(schedule.cards)
        own = {slot: one.new(beliefs) for slot, one in enumerate(seated) if one.kind == OWN}
        for at, number in enumerate(range(block.start, block.start + block.games)):
            lineup = lineups[number % len(lineups)]
            table = EngineGame(schedule.plans, self._referee, schedule.settings, lineup, schedule.seed, number)
            rngs = {slot: np.random.default_rng([int(schedule.seed), number, slot]) for slot in own}
            while not table.game.over:
                table.play_round(
                    {slot: written_by(seated[slot].name, own[slot], table.turn(slot), rngs[slot]) for slot in own}
                )
            games.measures[:, challenger, at] = table.measures()
            if len(games.totals):
                games.totals[challenger, at] = list(table.game.totals.values())
                games.cards[at] = np.maximum(games.cards[at], table.desk.cards)
