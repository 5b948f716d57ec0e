"""The one reader of users' tables: finds the header, names the columns, and keeps every cell as text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import unguarded
from unanimo_ai.files.source import Line, decode, is_workbook, read_bytes, text_lines, workbook_sheets
from unanimo_ai.language.grammar import without_accents
from unanimo_ai.text import clean

Value = TypeVar("Value")
_TITLE_ROWS = 50
_SEPARATORS = (",", ";", "\t", "|")

# Each column's headers, lower case and unaccented. Those after "/" are used only if none before it is present.
_HEADERS = {
    "theme": "theme themes / carte card topic sujet question categorie category cue prompt",
    "player": "player players joueur joueurs joueuse joueureuse joueurse / equipe team / pseudo nickname participant"
    " / nom name prenom firstname nomdujoueur playername",
    "answer": "answer answers reponse reponses / response responses mot mots word words",
    "round": "round manche tour / rounds manches",
    "count": "count effectif / counts nombre frequence frequency freq poids weight mentions votes total n",
    "a": "a / mota worda reponsea answera mot1 word1 reponse1 answer1 w1 terme1 term1",
    "b": "b / motb wordb reponseb answerb mot2 word2 reponse2 answer2 w2 terme2 term2",
    "kind": "kind type rule regle / niveau level",
}
_NAMES = {
    header: (column, preference)
    for column, headers in _HEADERS.items()
    for preference, group in enumerate(headers.split("/"))
    for header in group.split()
}


def plain(header: str) -> str:
    """ "Votre réponse n° 1 :" gives "reponse1"."""
    text = without_accents(clean(header).casefold())
    text = re.sub(
        r"^(quel est )?(votre|vos|ton|ta|tes|your|the|le|la) |^what is your |\bn ?[°º]|\bno\b(?=\W*\d)|\(.*\)", "", text
    )
    return re.sub(r"[\W_]+", "", text)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: Sequence[Row] = ()

    def error(self, row: Row, cause: str) -> UnanimoError:
        return UnanimoError(f"{self.path}, row {row.number}: {cause}")

    def _places(self, name: str) -> list[int]:
        found = [(*_NAMES.get(plain(cell), (plain(cell), 0)), i) for i, cell in enumerate(self.header.cells)]
        best = min((preference for column, preference, _ in found if column == name), default=0)
        return [i for column, preference, i in found if (column, preference) == (name, best)]

    def has(self, name: str) -> bool:
        return bool(self._places(name))

    def column(self, name: str) -> int | None:
        places = self._places(name)
        if len(places) > 1:
            both = " and ".join(f'"{self.header.cells[i]}"' for i in places)
            raise self.error(self.header, f"{both} could each be the {name} column: rename or remove one.")
        return places[0] if places else None

    def required(self, name: str) -> int:
        place = self.column(name)
        if place is None:
            raise self.error(self.header, f'there is no "{name}" column.')
        return place

    def cell(self, row: Row, place: int, read: Callable[[str], Value]) -> Value:
        """A cell passed through a check, whose complaint gains the row's number."""
        try:
            return read(row.cells[place])
        except UnanimoError as error:
            cause = str(error)
            raise self.error(row, cause[0].lower() + cause[1:]) from None

    def optional(self, row: Row, place: int | None, read: Callable[[str], Value]) -> Value | None:
        return self.cell(row, place, read) if place is not None and row.cells[place] else None


def read_table(path: Path, needs: Sequence[str], fits: Callable[[Table], bool] | None = None) -> Table:
    """The table under the first row that has the columns in `needs`, or that `fits` accepts."""
    grids = read_grids(path)
    table = find_table(path, grids, fits or (lambda table: all(map(table.has, needs))))
    if table is None:
        raise _no_header(path, grids, needs)
    if not table.rows:
        raise table.error(table.header, "there is nothing under the header.")
    return table


Grids = Mapping[str, Callable[[], Iterable[Line]]]


def read_grids(path: Path) -> Grids:
    """The ways to see a file as rows of cells: one a worksheet, or one a separator."""
    content = read_bytes(path)
    if is_workbook(content):
        return {title: lines.copy for title, lines in workbook_sheets(content, path).items()}
    text = decode(content, path)
    if not text.strip():
        raise UnanimoError(f"{path} is empty.")

    def cut_at(separator: str) -> Callable[[], Iterator[Line]]:
        return lambda: text_lines(text, separator, path)

    return {separator: cut_at(separator) for separator in _SEPARATORS}


def find_table(path: Path, grids: Grids, fits: Callable[[Table], bool]) -> Table | None:
    found = {}
    for name, lines in grids.items():
        header = next((row for row in _first_rows(lines) if fits(Table(path, row))), None)
        if header:
            found[name] = header
    if len(found) > 1 and not set(found) <= set(_SEPARATORS):
        raise UnanimoError(f"{path}: the worksheets {', '.join(found)} each hold a table: keep one in the file.")
    if not found:
        return None
    name = max(found, key=lambda name: len(found[name].cells))
    table = Table(path, found[name])
    return Table(path, table.header, list(_body(table, grids[name]())))


def _first_rows(lines: Callable[[], Iterable[Line]]) -> Iterator[Row]:
    try:
        yield from islice(filled_rows(lines()), _TITLE_ROWS)
    except UnanimoError:  # Quotes make no sense under the wrong separator.
        return


def filled_rows(lines: Iterable[Line]) -> Iterator[Row]:
    for number, cells in lines:
        row = [unguarded(clean(cell)) for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            yield Row(number, row)


def _body(table: Table, lines: Iterable[Line]) -> Iterator[Row]:
    header = table.header
    width = len(header.cells)
    for row in filled_rows(lines):
        if row.number <= header.number or row.cells == header.cells:
            continue
        if len(row.cells) == 1 and width > 1 and row.cells[0].startswith("# "):
            continue
        if len(row.cells) > width:
            raise table.error(
                row,
                f'"{row.cells[-1][:40]}" is under no header: the row has {len(row.cells)} cells for {width} columns. '
                "Put quotes around text that holds the separator.",
            )
        yield Row(row.number, [*row.cells, *[""] * (width - len(row.cells))])


def _no_header(path: Path, grids: Grids, needs: Sequence[str]) -> UnanimoError:
    rows = [Table(path, row) for lines in grids.values() for row in _first_rows(lines)]
    if not rows:
        for lines in grids.values():
            list(lines())  # Raises whatever kept the first row from being read.
        return UnanimoError(f"{path} is empty.")
    nearest = max(rows, key=lambda table: (sum(map(table.has, needs)), -table.header.number, len(table.header.cells)))
    missing = " or ".join(f'"{name}"' for name in needs if not nearest.has(name))
    seen = ", ".join(nearest.header.cells)[:120]
    return nearest.error(
        nearest.header, f"no {missing} column. Expected a header with {', '.join(needs)}; found: {seen}"
    )
