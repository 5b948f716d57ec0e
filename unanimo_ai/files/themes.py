"""Decks and lists of themes: one theme a line, or a table with a theme column."""

import re
from pathlib import Path

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.source import Line, decode, is_workbook, read_bytes
from unanimo_ai.files.table import Row, Table, filled_rows, find_table, read_grids
from unanimo_ai.game.deck import Card
from unanimo_ai.game.rules import Rule
from unanimo_ai.text import checked_theme

MAX_THEMES = 100_000
_KIND_FIRST = re.compile(r"(famille|experts)\s*\|\s*(.*)", re.IGNORECASE)


def read_deck(path: Path) -> list[Card]:
    grids = read_grids(path)
    table = find_table(path, grids, _is_header)
    if table and len(table.header.cells) > 1:
        theme_at, kind_at = table.required("theme"), table.column("kind")
        cards = [
            Card(table.cell(row, theme_at, checked_theme), table.optional(row, kind_at, Rule.named))
            for row in table.rows
        ]
    else:
        cards = _one_a_line(path, after=table.header.number if table else 0)
    if not cards:
        raise UnanimoError(f"{path} holds no theme.")
    if len(cards) > MAX_THEMES:
        raise UnanimoError(f"{path} holds {len(cards):,} themes; the limit is {MAX_THEMES:,}.")
    return cards


def _is_header(table: Table) -> bool:
    # "Carte" or "Question" alone on a line is a one-word theme, and a header must have nothing else on it.
    cells = table.header.cells
    alone = len(cells) == 1
    return table.has("theme") and (not alone or cells[0].casefold().rstrip("s :") in ("theme", "thème"))


def _one_a_line(path: Path, after: int) -> list[Card]:
    content = read_bytes(path)
    if is_workbook(content):
        lines = list(next(iter(read_grids(path).values()))())
    else:
        lines = [Line(number, [_unquoted(text)]) for number, text in enumerate(decode(content, path).splitlines(), 1)]
    table = Table(path, Row(after, []))
    cards = []
    for row in filled_rows(lines[after:]):
        if sum(map(bool, row.cells)) > 1:
            raise table.error(row, 'there are several columns: head the one that holds the themes "theme".')
        if not row.cells[-1].startswith("# "):
            cards.append(table.cell(row, -1, _card))
    return cards


def _unquoted(line: str) -> str:
    """A spreadsheet quotes a theme that holds a comma, and pads rows with separators."""
    line = line.strip(" \t,;")
    return line[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', line) else line


def _card(text: str) -> Card:
    if found := _KIND_FIRST.fullmatch(text):
        return Card(checked_theme(found[2]), Rule.named(found[1]))
    return Card(checked_theme(text))
