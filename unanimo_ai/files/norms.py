"""What real people answered: counts from published norms, or their sheets."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.sheets import parse_sheets, read_sheets_table
from unanimo_ai.files.table import Table, find_table, read_grids
from unanimo_ai.text import checked_answer, checked_theme


class Norms(NamedTuple):
    counts: Mapping[str, Mapping[str, float]]
    """For each theme, how often each answer was given."""
    sheets: Mapping[str, Sequence[Sequence[str]]]
    """For each theme, one sheet a person. Empty when the file has only counts."""


def read_norms(path: Path) -> Norms:
    table = find_table(path, read_grids(path), lambda found: all(map(found.has, ("theme", "answer", "count"))))
    if table:
        return Norms(_counts(table), {})
    try:
        table = read_sheets_table(path)
    except UnanimoError as error:
        raise UnanimoError(f'{error} A "count" column may stand in for "player".') from None
    sheets: dict[str, list[Sequence[str]]] = {}
    for written in parse_sheets(table, None).rounds:
        sheets.setdefault(written.theme, []).extend(sheet for sheet in written.sheets.values() if sheet)
    counts = {
        theme: Counter(a for sheet in found for a in dict.fromkeys(sheet)) for theme, found in sheets.items() if found
    }
    if not counts:
        raise UnanimoError(f"{path} holds no answer.")
    return Norms(counts, {theme: sheets[theme] for theme in counts})


def _counts(table: Table) -> dict[str, dict[str, float]]:
    theme_at, answer_at, count_at = map(table.required, ("theme", "answer", "count"))
    themes: dict[str, str] = {}
    counts: dict[str, dict[str, float]] = {}
    for row in table.rows:
        theme, answer = table.cell(row, theme_at, checked_theme), table.cell(row, answer_at, checked_answer)
        if count := table.cell(row, count_at, _count):
            answers = counts.setdefault(themes.setdefault(theme.casefold(), theme), {})
            answers[answer] = answers.get(answer, 0) + count
    if not counts:
        raise table.error(table.header, "no answer under the header has a count above 0.")
    return counts


def _count(cell: str) -> float:
    digits = re.sub(r"[ '’%]", "", cell)
    if re.fullmatch(r"[1-9]\d{0,2}[.,](?!000)\d{3}", digits):
        raise UnanimoError(f'the count "{cell}" could be thousands or decimals: write it without a separator.')
    if not re.fullmatch(r"\+?\d{1,15}([.,]\d+)?([eE][+-]?\d{1,2})?", digits):
        raise UnanimoError(f'the count "{cell[:20]}" is not a number of 0 or more.')
    return float(digits.replace(",", "."))
