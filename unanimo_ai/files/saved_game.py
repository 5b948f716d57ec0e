"""A saved game is a table of sheets that also holds its settings and the groups that the table agreed on."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import Cell, write_table
from unanimo_ai.files.sheets import WrittenRound
from unanimo_ai.files.table import Table
from unanimo_ai.game.game import Game
from unanimo_ai.game.rules import Rule, Rules

GAME_FORMAT = 1
HEADER = (
    "round",
    "theme",
    "player",
    "answer",
    "group",
    "points",
    "lang",
    "rule",
    "sheet_size",
    "game_rounds",
    "unanimo_format",
)


class Settings(NamedTuple):
    lang: str
    rules: Rules


def game_rows(game: Game, lang: str) -> Iterator[list[Cell]]:
    settings: list[Cell] = [lang, game.rules.rule.value, game.rules.answers, game.rules.rounds, GAME_FORMAT]
    for number, played in enumerate(game.rounds, 1):
        groups = {wording: (group, call) for group, call in enumerate(played.calls, 1) for wording in call.wordings}
        for player, sheet in played.sheets.items():
            scored = set()
            for answer in sheet:
                group, call = groups[answer]
                yield [number, played.theme, player, answer, group, 0 if group in scored else call.points, *settings]
                scored.add(group)
            if not sheet:  # A blank sheet keeps its seat.
                yield [number, played.theme, player, "", None, 0, *settings]


def save_game(path: Path, game: Game, lang: str) -> None:
    write_table(path, HEADER, game_rows(game, lang))


def saved_settings(table: Table) -> Settings | None:
    """None for a table that is not a saved game."""
    if not table.has("unanimoformat"):
        return None
    row = table.rows[0]
    version, answers, rounds = (
        table.cell(row, table.required(n), _whole) for n in ("unanimoformat", "sheetsize", "gamerounds")
    )
    if version > GAME_FORMAT:
        raise table.error(row, f"game format {version} comes from a newer unanimo-ai: upgrade to read it.")
    rule = table.cell(row, table.required("kind"), Rule.named)
    return Settings(row.cells[table.required("lang")], Rules(rule=rule, answers=answers, rounds=rounds))


def _whole(cell: str) -> int:
    if not cell.isdecimal() or len(cell) > 9:
        raise UnanimoError(f'expected a whole number, not "{cell[:20]}".')
    return int(cell)


def saved_groups(table: Table, written: WrittenRound) -> frozenset[frozenset[str]]:
    place = table.required("group")
    labels: dict[str, str] = {}
    groups: dict[str, set[str]] = {}
    for (_, answer), row in written.rows.items():
        label = row.cells[place]
        if not label or labels.setdefault(answer, label) != label:
            problem = "is in two groups" if label else "has no group"
            raise table.error(row, f'"{answer}" {problem}. Mend the group column, or use --rejudge.')
        groups.setdefault(label, set()).add(answer)
    return frozenset(frozenset(group) for group in groups.values() if len(group) > 1)
