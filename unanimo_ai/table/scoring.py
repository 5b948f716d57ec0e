"""Scoring a game that was played elsewhere."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from unanimo_ai.files.saved_game import saved_groups, saved_settings
from unanimo_ai.files.sheets import parse_sheets, read_sheets_table
from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Sheets
from unanimo_ai.game.rules import Rules
from unanimo_ai.judge.grouping import Grouping, group_sheets
from unanimo_ai.judge.verdict import Judge
from unanimo_ai.table.kit import Kit
from unanimo_ai.table.reveal import Reveal


class Scored(NamedTuple):
    game: Game
    reveals: list[Reveal]
    lang: str

    def to_json(self) -> dict[str, Any]:
        game = self.game
        rounds = [_round_json(number, reveal) for number, reveal in enumerate(self.reveals, 1)]
        return {
            "totals": game.totals,
            "winners": game.winners,
            "extra_round_due": game.extra_round_due,
            "rounds": rounds,
        }


def _round_json(number: int, reveal: Reveal) -> dict[str, Any]:
    groups = [
        {
            "answer": call.answer,
            "players": list(call.hands),
            "wordings": list(call.wordings),
            "points": call.points,
            "merges": [verdict._asdict() for verdict in reveal.reasons(call)],
        }
        for call in reveal.round.calls
    ]
    doubts = [verdict._asdict() for verdict in reveal.doubts]
    return {
        "round": number,
        "theme": reveal.round.theme,
        "points": reveal.round.points,
        "groups": groups,
        "doubts": doubts,
    }


def score_rounds(game: Game, rounds: Iterable[tuple[str, Sheets]], judge: Judge, lang: str) -> Scored:
    reveals = [_add(game, theme, sheets, group_sheets(judge, theme, sheets)) for theme, sheets in rounds]
    return Scored(game, reveals, lang)


def _add(game: Game, theme: str, sheets: Sheets, grouping: Grouping) -> Reveal:
    game.add(game.next_round(theme, sheets, grouping.groups))
    return Reveal(game.rounds[-1], grouping)


def score_file(
    path: Path, kit: Kit, rules: Rules, *, theme: str | None = None, rejudge: bool = False, judge: Judge | None = None
) -> Scored:
    """A saved game keeps its own settings and groups. With `rejudge`, only its numbers of answers and rounds."""
    table = read_sheets_table(path, theme)
    saved = saved_settings(table)
    if saved:
        rules = replace(saved.rules, rule=rules.rule) if rejudge else saved.rules
    _, players, rounds = parse_sheets(table, rules.answers, theme)
    game = Game(players, rules)
    if saved and not rejudge:
        reveals = [_add(game, r.theme, r.sheets, Grouping(saved_groups(table, r))) for r in rounds]
        return Scored(game, reveals, saved.lang)
    return score_rounds(game, [(r.theme, r.sheets) for r in rounds], judge or kit.judge, kit.lang)
