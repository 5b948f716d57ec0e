"""Players' sheets: one answer a row, one sheet a row as forms export them, or a game that we saved."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.table import Row, Table, plain, read_table
from unanimo_ai.language.grammar import without_accents
from unanimo_ai.language.resources import listed
from unanimo_ai.text import checked_answer, checked_name, checked_theme

_NUMBERED = re.compile(
    r"(?P<theme>.*?)[\s\-–—:\[(_]*(?:(?:votre|your) )?"
    r"(?:r[ée]ponse|answer|response|mot|word)[\s_]*(?:n[°ºo]\.?|#)?\s*\d+[\s\]).:*]*"
    r"|(?:[ar])?\d{1,2}",
    re.IGNORECASE,
)


@dataclass
class WrittenRound:
    theme: str
    sheets: dict[str, list[str]] = field(default_factory=dict)
    rows: dict[tuple[str, str], Row] = field(default_factory=dict)
    """Where each player wrote each answer."""


class Sheets(NamedTuple):
    table: Table
    players: list[str]
    rounds: list[WrittenRound]


class _Entry(NamedTuple):
    row: Row
    theme: str
    answers: Sequence[str]
    whole_sheet: bool


def read_sheets_table(path: Path, theme: str | None = None) -> Table:
    def fits(table: Table) -> bool:
        numbered = _numbered_columns(table)
        themed = table.has("theme") or theme or (numbered and "" not in numbered)
        return bool(themed and table.has("player") and (numbered or table.has("answer")))

    return read_table(path, ["player", "answer"] if theme else ["theme", "player", "answer"], fits)


def parse_sheets(table: Table, limit: int | None, theme: str | None = None) -> Sheets:
    """`limit` is the most answers that a sheet may hold; `theme` serves where the file has none."""
    player_at, round_at = table.required("player"), table.column("round")
    players: dict[str, str] = {}
    rounds: dict[str, WrittenRound] = {}
    for entry in _entries(table, theme):
        row = entry.row
        name = table.cell(row, player_at, lambda cell: _filled(cell, "player", checked_name))
        player = players.setdefault(name.casefold(), name)
        label = _theme_key(entry.theme) if round_at is None else table.cell(row, round_at, _round_key)
        written = rounds.setdefault(label, WrittenRound(entry.theme))
        if _theme_key(written.theme) != _theme_key(entry.theme):
            raise table.error(row, f'round {label} has two themes, "{written.theme}" and "{entry.theme}".')
        hint = "" if round_at is not None else ' If the theme was played twice, add a "round" column.'
        if entry.whole_sheet and player in written.sheets:
            raise table.error(row, f'{player} already has a sheet for "{written.theme}": remove one.{hint}')
        sheet = written.sheets.setdefault(player, [])
        sheet.extend(entry.answers)
        written.rows.update({(player, answer): row for answer in entry.answers})
        if limit and len(sheet) > limit:
            cause = f'{player} has too many answers for "{written.theme}": a sheet holds {limit} (see --answers).'
            raise table.error(row, cause + hint)
    numbered = round_at is not None and all(label.isdecimal() for label in rounds)
    return Sheets(
        table, list(players.values()), [rounds[label] for label in (sorted(rounds, key=int) if numbered else rounds)]
    )


def _filled(cell: str, what: str, check: Callable[[str], str]) -> str:
    if not cell:
        raise UnanimoError(f"the {what} is missing: give it on every row.")
    return check(cell)


def _theme_key(theme: str) -> str:
    return without_accents(theme.casefold().replace("’", "'"))


def _round_key(cell: str) -> str:
    label = _filled(cell, "round", checked_name).casefold()
    number = re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", label)
    return str(int(number[1])) if number else label


def _numbered_columns(table: Table) -> dict[str, list[int]]:
    """The columns "Réponse 1", "Réponse 2"..., by the theme that their header starts with."""
    columns: dict[str, list[int]] = {}
    for place, header in enumerate(table.header.cells):
        if found := _NUMBERED.fullmatch(header):
            columns.setdefault(found["theme"] or "", []).append(place)
    return columns


def _entries(table: Table, theme: str | None) -> Iterator[_Entry]:
    numbered, theme_at = _numbered_columns(table), table.column("theme")
    if numbered and table.has("answer"):
        raise table.error(table.header, "there are both an answer column and numbered ones: keep one layout.")
    if not numbered:
        yield from _one_column(table, theme_at, theme)
        return
    if theme_at is not None or len(numbered) == 1:
        heading = next(iter(numbered))
        numbered = {heading: [place for places in numbered.values() for place in places]}
    for row in table.rows:
        for heading, places in numbered.items():
            answers = [table.cell(row, place, checked_answer) for place in places if row.cells[place]]
            yield _Entry(row, _theme_of(table, row, theme_at, theme or heading), answers, whole_sheet=True)


def _one_column(table: Table, theme_at: int | None, theme: str | None) -> Iterator[_Entry]:
    place = table.required("answer")
    # Under a plural header, with one row a sheet, a cell lists the whole sheet.
    others = [at for at in (theme_at, table.column("player"), table.column("round")) if at is not None]
    one_row_each = len({tuple(row.cells[at] for at in others) for row in table.rows}) == len(table.rows)
    lists = one_row_each and plain(table.header.cells[place]).endswith("s")
    for row in table.rows:
        answers = table.cell(
            row,
            place,
            lambda cell: [
                checked_answer(answer) for answer in (listed(cell.replace(";", ",")) if lists else [cell]) if answer
            ],
        )
        yield _Entry(row, _theme_of(table, row, theme_at, theme), answers, whole_sheet=lists)


def _theme_of(table: Table, row: Row, place: int | None, otherwise: str | None) -> str:
    if place is None:
        return checked_theme(otherwise or "")
    return table.cell(row, place, lambda cell: _filled(cell, "theme", checked_theme))
