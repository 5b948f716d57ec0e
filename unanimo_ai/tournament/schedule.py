"""Which tables a tournament has, and their games cut into blocks."""

import json
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import MAX_SEATS, MIN_SEATS, Variant
from unanimo_ai.tournament.cards import JudgedCard, judged_cards
from unanimo_ai.tournament.contract import check_contract
from unanimo_ai.tournament.crowds import NOISE, open_source, same_crowd, source_name
from unanimo_ai.tournament.kernel import Array, Plans
from unanimo_ai.tournament.plans import Planner
from unanimo_ai.tournament.settings import Settings
from unanimo_ai.tournament.strategies import DEFAULT, OWN, RESPONDERS, Entrant, entrant, named_apart
from unanimo_ai.tournament.versions import code_digest, digest, versions

MAIN, SIZE, CROSS = "main", "size", "cross"
GAMES, PYTHON_GAMES = 100_000, 2_000
_BLOCK, _PYTHON_BLOCK = 16_384, 250
_FEWEST_SIDE_GAMES, _MOST_SIDE_GAMES = 100, 5_000


class Table(NamedTuple):
    """Every challenger takes the one free seat in turn."""

    purpose: str
    players: int
    opponents: Sequence[Entrant]
    games: int
    lineups: Array


class Block(NamedTuple):
    table: int
    start: int
    games: int


@dataclass(frozen=True)
class Schedule:
    """All that a worker needs."""

    settings: Settings
    challengers: Sequence[Entrant]
    opponents: Sequence[Entrant]
    cards: Sequence[JudgedCard]
    plans: Plans
    tables: Sequence[Table]

    @property
    def own(self) -> list[Entrant]:
        return [one for one in (*self.challengers, *self.opponents) if one.kind == OWN]

    @cached_property
    def seed(self) -> np.uint64:
        return seed_bits(self.settings.seed)

    def blocks(self) -> Iterator[Block]:
        size = _PYTHON_BLOCK if self.own else _BLOCK
        for number, table in enumerate(self.tables):
            for start in range(0, table.games, size):
                yield Block(number, start, min(size, table.games - start))

    @cached_property
    def about(self) -> dict[str, Any]:
        """The settings, which `run_tournament` takes back, and the versions of all that they name."""
        settings = {field.name: _plain(getattr(self.settings, field.name)) for field in fields(Settings)} | {
            "strategies": [one.setting for one in self.challengers],
            "opponents": [one.setting for one in self.opponents],
        }
        cards = ([c.theme, c.names, c.beliefs, c.population, c.nearest, c.sheets] for c in self.cards)
        made_from = {
            "cards": digest(json.dumps(card, sort_keys=True).encode() for card in cards),
            "files": {name: digest([path.read_bytes()]) for name, path in self.settings.files.items()},
            "strategies": {one.name: one.code() for one in self.own},
        }
        return {"settings": settings, "versions": versions(self.settings.lang) | made_from}

    @cached_property
    def fingerprint(self) -> str:
        """Two runs with the same one play the same games."""
        given = [one.origin for one in self.own if not isinstance(one.origin, str)]
        made_by = self.about["versions"]
        # Without a user's strategy, no other code or data counts once the cards are judged and the plans drawn up.
        sources = made_by if self.own else [made_by["cards"], code_digest("tournament", "game")]
        plans = [np.asarray(part).tobytes() for part in self.plans]
        return digest([json.dumps([self.about["settings"], sources]).encode(), *plans, *map(_state_of, given)])


def _state_of(strategy: Any) -> bytes:
    """What tells two instances of a class apart."""
    try:
        return pickle.dumps({} if isinstance(strategy, type) else vars(strategy))
    except Exception:  # A user's object may fail to pickle in any way.
        return b""


def seed_bits(seed: int) -> np.uint64:
    return np.uint64(np.random.SeedSequence([abs(seed), int(seed < 0)]).generate_state(1, np.uint64)[0])


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value if value is None or isinstance(value, int | float) else source_name(value)


def cast(settings: Settings) -> tuple[Settings, list[Entrant], list[Entrant]]:
    """The settings with every default filled in, the challengers and their opponents."""
    has_sheets = isinstance(settings.population, Path) and bool(open_source(settings.population, settings.kit()).sheets)
    people = "replay" if has_sheets else "person"
    challengers = named_apart([entrant(given) for given in settings.strategies or (*DEFAULT, people)])
    opponents = [entrant(given) for given in settings.opponents or (people,)]
    kinds = {one.kind for one in (*challengers, *opponents)}
    if "replay" in kinds and not has_sheets:
        raise UnanimoError(
            '"replay" needs people\'s sheets: give a population file with columns theme, player, answer.'
        )
    for one in opponents:
        if one.kind in RESPONDERS:
            raise UnanimoError(f'"{one.name}" responds to the opponents, so it cannot be one of them.')
    games = settings.games or (PYTHON_GAMES if OWN in kinds else GAMES)
    side_games = min(games, max(games // 20, _FEWEST_SIDE_GAMES), _MOST_SIDE_GAMES)
    every_size = () if settings.players[1:] or settings.variant is Variant.TEAMS else range(MIN_SEATS, MAX_SEATS + 1)
    filled = replace(
        settings,
        games=games,
        side_games=side_games if settings.side_games is None else settings.side_games,
        sizes=tuple(every_size) if settings.sizes is None else settings.sizes,
        noise=NOISE * same_crowd(settings) if settings.noise is None else settings.noise,
    )
    if len(opponents) >= (seats := settings.seats(max(settings.players))):
        raise UnanimoError(f"A table of {seats} has room for {seats - 1} opponents, not {len(opponents)}.")
    return filled, challengers, opponents


def draw_up(settings: Settings, *, progress: bool = False) -> Schedule:
    settings, challengers, opponents = cast(settings)
    everyone = (*challengers, *opponents)
    cards = judged_cards(settings, nearest=any(one.kind == "nearest-words" for one in everyone), progress=progress)
    side_games = settings.side_games or 0
    wanted = [(MAIN, players, opponents, settings.games or 0) for players in settings.players]
    if side_games:
        wanted += [(SIZE, size, opponents, side_games) for size in settings.sizes or () if size not in settings.players]
        wanted += [(CROSS, settings.players[0], [one], side_games) for one in challengers]
    for one in everyone:
        if one.kind == OWN:
            check_contract(one, cards, settings, [settings.seats(players) for _, players, _, _ in wanted])
    planner = Planner(cards, settings.rules, opponents, settings.lang)
    tables = []
    for purpose, players, others, games in wanted:
        seated = [others[slot % len(others)] for slot in range(settings.seats(players) - 1)]
        tables.append(Table(purpose, players, seated, games, planner.lineups(seated, challengers)))
    return Schedule(settings, challengers, opponents, cards, planner.plans(), tables)
