"""Games through the game engine, for players written in Python. Built-in players draw as they do in the kernel."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from unanimo_ai.bots.strategy import Turn
from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Round
from unanimo_ai.game.writing import Writing, collect
from unanimo_ai.judge.grouping import group_answers
from unanimo_ai.judge.verdict import Judge, Pair, compare_all
from unanimo_ai.tournament import kernel
from unanimo_ai.tournament.cards import JUDGED_WORDINGS, JudgedCard
from unanimo_ai.tournament.contract import seat_name
from unanimo_ai.tournament.kernel import Array, Plans
from unanimo_ai.tournament.plans import NO_PLAN
from unanimo_ai.tournament.settings import Settings


class Referee:
    """A card's groups stay as they were judged. A new wording is judged live, and may join one."""

    def __init__(self, cards: Sequence[JudgedCard], settings: Settings) -> None:
        self.cards = cards
        self._settings = settings
        self._join = lru_cache(maxsize=100_000)(self._group_joined)

    @cached_property
    def _judge(self) -> Judge:
        return self._settings.kit().judge

    def name(self, card: int, wording: str) -> str | None:
        return self.cards[card].names.get(wording) or self._join(card, wording)

    def _group_joined(self, card: int, wording: str) -> str | None:
        theme, names = self.cards[card].theme, self.cards[card].names
        known = list(names)[:JUDGED_WORDINGS]
        verdicts = compare_all(self._judge, [Pair(wording, other, theme) for other in known])
        refused = {names[other] for other, verdict in zip(known, verdicts, strict=True) if not verdict.same}
        joined = [(v.probability, names[other]) for other, v in zip(known, verdicts, strict=True) if v.same]
        return max((found for found in joined if found[1] not in refused), default=(0, None))[1]

    def groups(self, card: int, sheets: Sequence[Sequence[str]]) -> list[frozenset[str]]:
        by_name: dict[str | None, set[str]] = {}
        for sheet in sheets:
            for wording in sheet:
                by_name.setdefault(self.name(card, wording), set()).add(wording)
        new = by_name.pop(None, set())
        among_new = group_answers(self._judge, self.cards[card].theme, new).groups if len(new) > 1 else ()
        return [*(frozenset(group) for group in by_name.values() if len(group) > 1), *among_new]


class EngineGame:
    """Slots are the kernel's: the opponents clockwise from the challenger, then the challenger."""

    def __init__(
        self, plans: Plans, referee: Referee, settings: Settings, lineup: Array, seed: np.uint64, number: int
    ) -> None:
        self._plans, self._referee, self._lineup, self._seed, self._number = plans, referee, lineup, seed, number
        self._lang = settings.lang
        players = len(lineup)
        self.seats = [(number + 1 + slot) % players for slot in range(players)]
        self.game = Game([seat_name(seat) for seat in range(players)], settings.rules)
        self.desk = kernel.new_desk(plans, players, 1, settings.rounds + settings.extra_rounds)
        self._turn_card()

    def _turn_card(self) -> None:
        turn = len(self.game.rounds)
        kernel.write_round(self._plans, self.desk, self._lineup, self._seed, self._number, turn)
        self.card = int(self.desk.cards[turn])

    def turn(self, slot: int) -> Turn:
        return Turn(
            theme=self._referee.cards[self.card].theme,
            rule=self.game.rules.rule,
            players=len(self.seats),
            answers=self.game.rules.answers,
            seat=self.seats[slot],
            past_rounds=tuple(self.game.rounds),
            lang=self._lang,
        )

    def play_round(self, written: Mapping[int, Sequence[str]]) -> Round:
        """`written` has a sheet for each slot that has no plan."""
        turn, desk, card = len(self.game.rounds), self.desk, self._referee.cards[self.card]
        planned = zip(desk.sheets[turn].tolist(), desk.lengths[turn].tolist(), strict=True)
        sheets = [
            written[slot] if slot in written else [card.words[number] for number in numbers[:length]]
            for slot, (numbers, length) in enumerate(planned)
        ]
        if self.game.rules.timed:
            sheets = self._against_the_clock(sheets, turn)
        players = [self.game.players[seat] for seat in self.seats]
        groups = self._referee.groups(self.card, sheets)
        finished = self.game.next_round(card.theme, dict(zip(players, sheets, strict=True)), groups)
        self.game.add(finished)
        desk.lengths[turn] = [len(sheet) for sheet in sheets]
        for slot in written:
            names = dict.fromkeys(self._referee.name(self.card, wording) for wording in sheets[slot])
            numbers = [card.numbers[name] for name in names if name in card.numbers]
            desk.sheets[turn, slot, : len(numbers)], desk.lengths[turn, slot] = numbers, len(numbers)
        desk.totals[0] += [finished.points[player] for player in players]
        if not self.game.over:
            self._turn_card()
        return finished

    def _against_the_clock(self, sheets: Sequence[Sequence[str]], turn: int) -> list[Sequence[str]]:
        times = self.desk.times
        for row, sheet in zip(times, sheets, strict=True):
            row[: len(sheet)] = [len(answer) for answer in sheet]
        slowness = np.array([1.0 if plan == NO_PLAN else self._plans.slowness[plan] for plan in self._lineup])
        kernel.pace_round(self._plans.pace, times, slowness, self._seed, self._number, turn)
        writings = {}
        for slot, (row, sheet) in enumerate(zip(times.tolist(), sheets, strict=True)):
            writing = writings[str(slot)] = Writing()
            for line in range(len(sheet)):
                writing.note(row[line], sheet[: line + 1])
            if len(sheet) == self.game.rules.answers:
                writing.finished_at = row[-1]
        return list(collect(self.game.rules, writings).values())

    def measures(self) -> list[int]:
        """The challenger's result, as the kernel counts it."""
        game, player = self.game, self.game.players[self.seats[-1]]
        regular, totals, winners = game.rounds[: game.rules.rounds], game.totals, game.winners
        own = totals[player]
        return [
            sum(played.points[player] for played in regular),
            kernel.WHOLE_WIN // len(winners) * (player in winners),
            1 + sum(2 * (total > own) + (total == own) for total in totals.values()),
            sum(player in call.hands and call.points > 0 for played in regular for call in played.calls),
            len(game.rounds),
        ]
