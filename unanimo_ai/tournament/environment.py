"""Unanimo as a PettingZoo parallel environment. A step is a round, scored by the game engine."""

import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from unanimo_ai.errors import UnanimoError
from unanimo_ai.tournament.cards import Beliefs, judged_cards
from unanimo_ai.tournament.contract import seat_name, written_by
from unanimo_ai.tournament.engine import EngineGame, Referee
from unanimo_ai.tournament.kernel import Array
from unanimo_ai.tournament.plans import Planner
from unanimo_ai.tournament.schedule import cast, seed_bits
from unanimo_ai.tournament.settings import Settings, whole
from unanimo_ai.tournament.strategies import OWN, Entrant

_AGENT = Entrant("agent", OWN)


class UnanimoEnv(ParallelEnv):  # type: ignore[misc, type-arg, unused-ignore]
    metadata: ClassVar[dict[str, Any]] = {"name": "unanimo_v0", "render_modes": ["ansi", "human"]}  # type: ignore[misc, unused-ignore]

    def __init__(self, settings: Settings, agents: int | None, reward: str, render_mode: str | None) -> None:
        if reward not in ("points", "win"):
            raise UnanimoError(f'Unknown reward "{reward}": choose points or win.')
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UnanimoError(f'Unknown render mode "{render_mode}": choose ansi or human.')
        if settings.players[1:]:
            raise UnanimoError("An environment has one table size.")
        seats = settings.seats(settings.players[0])
        agents = seats if agents is None else whole("agents", agents, 1, seats)
        self._settings, _, opponents = cast(settings)
        self._cards = judged_cards(self._settings, nearest=any(one.kind == "nearest-words" for one in opponents))
        self._seated = [_AGENT] * agents + [opponents[seat % len(opponents)] for seat in range(seats - agents)]
        planner = Planner(self._cards, settings.rules, opponents, settings.lang)
        # With the challenger in the last seat, slots and seats are the same.
        self._lineup = planner.lineups(self._seated[:-1], self._seated[-1:])[-1]
        self._plans, self._referee = planner.plans(), Referee(self._cards, self._settings)
        self._reward, self.render_mode = reward, render_mode
        self._seed, self._episode = seed_bits(secrets.randbits(64)), 0
        self.possible_agents = [seat_name(seat) for seat in range(agents)]
        self.agents: list[str] = []
        self._width = int(self._plans.known.max())
        self.action_spaces = {
            agent: spaces.MultiDiscrete([self._width + 1] * settings.answers) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def _observation_space(self) -> Any:
        settings, seats = self._settings, len(self._seated)
        rounds = settings.rounds + settings.extra_rounds
        return spaces.Dict(
            {
                "card": spaces.Discrete(len(self._cards)),
                "round": spaces.Discrete(rounds + 1),
                "beliefs": spaces.Box(0, 1, (self._width,), np.float32),
                "totals": spaces.Box(0, rounds * settings.answers * seats, (seats,), np.float32),
                "last_sheets": spaces.MultiBinary((seats, self._width)),
            }
        )

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        if seed is not None:
            self._seed, self._episode = seed_bits(int(seed)), 0
        self._episode += 1
        number = self._episode * len(self._seated) - 1
        self._table = EngineGame(self._plans, self._referee, self._settings, self._lineup, self._seed, number)
        self._rng = np.random.default_rng([int(self._seed), number])
        own = [(seat, one) for seat, one in enumerate(self._seated) if one.kind == OWN and one is not _AGENT]
        self._own = {seat: one.new(Beliefs(self._cards)) for seat, one in own}
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        if not self.agents:
            raise UnanimoError("No game is in progress: call reset().")
        table, game = self._table, self._table.game
        written = {seat: self._sheet(agent, actions.get(agent)) for seat, agent in enumerate(self.agents)}
        for seat, strategy in self._own.items():
            written[seat] = written_by(self._seated[seat].name, strategy, table.turn(seat), self._rng)
        points = table.play_round(written).points
        winners = game.winners if game.over else []
        rewards = {
            agent: float(points[agent]) if self._reward == "points" else (agent in winners) / max(len(winners), 1)
            for agent in self.agents
        }
        ended, cut_short = dict.fromkeys(self.agents, game.over), dict.fromkeys(self.agents, False)
        outcome = self._observations(), rewards, ended, cut_short, self._infos()
        if game.over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return outcome

    def _sheet(self, agent: str, action: Any) -> tuple[str, ...]:
        """A number past the card's last idea leaves the line blank."""
        numbers = np.asarray(action)
        if numbers.dtype.kind not in "iu" or not self.action_spaces[agent].contains(numbers.astype(np.int64)):
            raise UnanimoError(f"{agent} must give {self._settings.answers} whole numbers from 0 to {self._width}.")
        words = self._cards[self._table.card].beliefs.words
        return tuple(words[number] for number in numbers.tolist() if number < len(words))

    def _observations(self) -> dict[str, dict[str, Any]]:
        """Seats are listed clockwise from the agent's own."""
        table, played = self._table, len(self._table.game.rounds)
        last: Array = np.zeros((len(self._seated), self._width), np.int8)
        for seat, row in enumerate(last if played else ()):
            numbers = table.desk.sheets[played - 1, seat, : table.desk.lengths[played - 1, seat]]
            row[numbers[numbers < self._plans.known[table.desk.cards[played - 1]]]] = 1
        return {
            agent: {
                "card": np.int64(table.card),
                "round": np.int64(played),
                "beliefs": self._plans.beliefs[table.card, : self._width].astype(np.float32),
                "totals": np.roll(table.desk.totals[0], -seat).astype(np.float32),
                "last_sheets": np.roll(last, -seat, axis=0),
            }
            for seat, agent in enumerate(self.agents)
        }

    def _infos(self) -> dict[str, dict[str, Any]]:
        card = self._cards[self._table.card]
        return {agent: {"theme": card.theme, "words": tuple(card.beliefs.words)} for agent in self.agents}

    def render(self) -> str | None:
        if self.render_mode is None or not hasattr(self, "_table"):
            return None
        game = self._table.game
        lines = [
            line
            for played in game.rounds[-1:]
            for line in (played.theme, *(f"  {c.answer}: {c.points} ({', '.join(c.hands)})" for c in played.calls))
        ]
        text = "\n".join([*lines, ", ".join(f"{player} {total}" for player, total in game.totals.items())])
        if self.render_mode == "ansi":
            return text
        print(text)
        return None
