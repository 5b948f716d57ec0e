"""The functions behind `unanimo match`, `score` and `suggest`."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from unanimo_ai.bots.bank_crowd import ODD_IDEAS
from unanimo_ai.bots.crowd import Crowd
from unanimo_ai.bots.ideas import Ideas
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Round
from unanimo_ai.game.rules import Rule, Rules
from unanimo_ai.judge.verdict import Judge, Verdict
from unanimo_ai.table.kit import Kit
from unanimo_ai.table.scoring import score_file, score_rounds
from unanimo_ai.text import checked_answer, checked_name, checked_theme, clean

MAX_WORDS = 60
# Every theme of the bank has this many answers of its own, even once some are ruled out.
_ALWAYS_LISTED = 12
FilePath = str | os.PathLike[str]


class Suggestion(NamedTuple):
    theme: str
    words: list[str]
    source: str
    """"bank", "inferred" (a guess), "llm" or "norms"."""


class Result(NamedTuple):
    totals: dict[str, int]
    winners: list[str]
    extra_round_due: bool
    rounds: list[Round]


@cache
def _kit(lang: str, rule: str, odd_ideas: int = ODD_IDEAS) -> Kit:
    return Kit(lang=lang, rule=Rule.named(rule), odd_ideas=odd_ideas)


def load_judge(
    *,
    lang: str = "fr",
    rule: str = "experts",
    strictness: str = "default",
    calibration: FilePath | None = None,
    lexicon: FilePath | None = None,
    rulings: FilePath | None = None,
    entailment: bool = False,
) -> Judge:
    """Our judge, with the options of the command line. It also has `compare_all(pairs)` for batches."""
    return Kit(
        lang=lang,
        rule=Rule.named(rule),
        strictness=strictness,
        calibration=_path(calibration),
        lexicon=_path(lexicon),
        rulings=_path(rulings),
        entailment=entailment,
    ).judge


def load_crowd(*, lang: str = "fr", norms: FilePath | None = None) -> Crowd:
    """The bots' crowd. Themes in a file of `norms` are answered from it."""
    return Kit(lang=lang, norms=_path(norms)).crowd


def _path(path: FilePath | None) -> Path | None:
    return None if path is None else Path(path)


def match(a: str, b: str, *, theme: str | None = None, lang: str = "fr", rule: str = "experts") -> Verdict:
    """Whether two answers count as the same."""
    return _kit(lang, rule).judge.compare(checked_answer(a), checked_answer(b), checked_theme(theme) if theme else None)


def score(
    sheets: FilePath | Mapping[str, Mapping[str, Sequence[str]]],
    *,
    lang: str = "fr",
    rule: str = "experts",
    answers: int = 6,
    rounds: int = 3,
    judge: Judge | None = None,
) -> Result:
    """Score a file, or `{theme: {player: [answers]}}`."""
    kit = _kit(lang, rule)
    rules = Rules(rule=kit.rule, answers=answers, rounds=rounds)
    if isinstance(sheets, str | os.PathLike):
        game = score_file(Path(sheets), kit, rules, judge=judge).game
    else:
        played = _checked_rounds(sheets)
        players = list(dict.fromkeys(player for _, written in played for player in written))
        game = score_rounds(Game(players, rules), played, judge or kit.judge, lang).game
    return Result(game.totals, game.winners, game.extra_round_due, game.rounds)


def _checked_rounds(sheets: Mapping[str, Mapping[str, Sequence[str]]]) -> list[tuple[str, dict[str, list[str]]]]:
    well_formed = (
        isinstance(sheets, Mapping)
        and sheets
        and all(
            isinstance(written, Mapping) and written and all(isinstance(s, list | tuple) for s in written.values())
            for written in sheets.values()
        )
    )
    if not well_formed:
        raise UnanimoError("Give a file, or sheets as {theme: {player: [answer, ...]}}.")
    return [
        (checked_theme(theme), {checked_name(player): _checked_sheet(sheet) for player, sheet in written.items()})
        for theme, written in sheets.items()
    ]


def _checked_sheet(sheet: Sequence[str]) -> list[str]:
    return [checked_answer(answer) for answer in sheet if not isinstance(answer, str) or clean(answer)]


def suggest(
    theme: str, *, words: int = 6, lang: str = "fr", rule: str = "experts", crowd: Crowd | None = None
) -> Suggestion:
    """The likeliest answers to a theme, no two of which the rule would merge."""
    kit = _kit(lang, rule, odd_ideas_for(words))
    return suggest_with(kit, crowd or kit.crowd, checked_theme(theme), words)


def odd_ideas_for(words: int) -> int:
    """Guessing costs start-up time, so a short list from the bank goes without."""
    if not 1 <= words <= MAX_WORDS:
        raise UnanimoError(f"The number of words must be from 1 to {MAX_WORDS}, not {words}.")
    return 0 if words <= _ALWAYS_LISTED else MAX_WORDS


def suggest_with(kit: Kit, crowd: Crowd, theme: str, words: int) -> Suggestion:
    forecast = Ideas(crowd, kit.judge, kit.language, kit.rule, most=words + 14).forecast(theme)
    return Suggestion(theme, list(forecast.words[:words]), forecast.source)
