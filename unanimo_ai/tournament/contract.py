"""What every strategy must do."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from unanimo_ai.bots.strategy import Strategy, Turn
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.round import Round
from unanimo_ai.game.rules import MAX_SEATS, MIN_SEATS
from unanimo_ai.plugins import guarded
from unanimo_ai.text import checked_answer
from unanimo_ai.tournament.cards import Beliefs, JudgedCard, judged_cards
from unanimo_ai.tournament.settings import Settings, load_settings
from unanimo_ai.tournament.strategies import OWN, Entrant, entrant

_CARDS = 8


def check_strategy(strategy: Any, **settings: Any) -> None:
    """Raise UnanimoError, naming the fault, unless a class, an instance or an import path can play in a tournament.

    It must write a list of texts that fits the sheet, at any seat of any table, leave the turn as it found it,
    and draw all its randomness from `rng`. `settings` are a tournament's, such as `lang` and `answers`.
    """
    own = entrant(strategy)
    if own.kind != OWN:
        raise UnanimoError(f'"{own.name}" is built in: give a class of your own, or its import path.')
    chosen = load_settings(None, settings)
    check_contract(own, judged_cards(chosen), chosen, (MIN_SEATS, *chosen.players, MAX_SEATS))


def check_contract(own: Entrant, cards: Sequence[JudgedCard], settings: Settings, sizes: Sequence[int]) -> None:
    turns = [turn for players in dict.fromkeys(sizes) for turn in _turns(cards, settings, players)]
    runs = []
    for _ in range(2):
        strategy, rng, given = own.new(Beliefs(cards)), np.random.default_rng(0), copy.deepcopy(turns)
        runs.append([written_by(own.name, strategy, turn, rng) for turn in given])
        if given != turns:
            raise UnanimoError(f"{own.name} changed the past rounds that it was shown: it must only read them.")
    if runs[0] != runs[1]:
        raise UnanimoError(f"{own.name} wrote different sheets from the same seed: draw only from the rng it is given.")


def _turns(cards: Sequence[JudgedCard], settings: Settings, players: int) -> list[Turn]:
    """Games seen from the first and last seats, in which one player always hands in an empty sheet."""
    turns, size = [], settings.answers
    for seat in (0, players - 1):
        past: list[Round] = []
        for number in range(_CARDS // 2):
            card = cards[(number + seat) % len(cards)]
            turns.append(
                Turn(
                    theme=card.theme,
                    rule=settings.rule,
                    players=players,
                    answers=size,
                    seat=seat,
                    past_rounds=tuple(past),
                    lang=settings.lang,
                )
            )
            sheets = {seat_name(s): tuple(card.words[s : s + size]) if s != 1 else () for s in range(players)}
            past.append(Round(card.theme, sheets, reader=number % players))
    return turns


def seat_name(seat: int) -> str:
    return f"player_{seat}"


def written_by(name: str, strategy: Strategy, turn: Turn, rng: np.random.Generator) -> tuple[str, ...]:
    sheet = guarded(name, strategy.write, turn, rng)
    if isinstance(sheet, str | bytes) or not isinstance(sheet, Sequence | np.ndarray):
        raise UnanimoError(f"{name} must return a list of answers, not {type(sheet).__name__}.")
    if len(sheet) > turn.answers:
        raise UnanimoError(f'{name} wrote {len(sheet)} answers for "{turn.theme}"; a sheet holds {turn.answers}.')
    try:
        return tuple(str(checked_answer(answer)) for answer in sheet)
    except UnanimoError as error:
        raise UnanimoError(f'{name}, for "{turn.theme}": {error}') from None
