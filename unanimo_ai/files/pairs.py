"""Pairs of answers: to judge, labelled by researchers, or ruled on by a table."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.table import Row, Table, plain, read_table
from unanimo_ai.judge.rulings import Ruling
from unanimo_ai.judge.verdict import Pair
from unanimo_ai.text import checked_answer, checked_theme

_SAME = """
yes y oui o true vrai same pareil identique meme match syn synonym synonyms synonyme synonymes synonymy samespelling
equivalent
"""
_DIFFERENT = """
no n non false faux different differents differente differentes diff nomatch notsynonym nonsynonym nonsynonyme other
autre none broader narrower subset superset sousensemble hyper hypernym hyperonym hyperonyme hypernymy hypo hyponym
hyponyme hyponymy generique specifique sibling siblings cohyponym cohyponyme coord opposite opposites ant antonym
antonyme antonymy contraire part partof partie whole mero meronym meronyme holonym holonyme related lie associated
associe unrelated random sansrapport othersense
"""
_MEANINGS = dict.fromkeys(_SAME.split(), True) | dict.fromkeys(_DIFFERENT.split(), False)
_LABEL_HEADERS = (
    "label etiquette same pareil synonym synonyme gold verdict jugement judgement judgment",
    "relation",
    "score rating note similarity similarite",
)
_RATER = re.compile(r"(rater|annotator|annotateur|annotatrice|juge|judge|evaluateur|coder|label|rating|note).+|r\d+")
_RATER_NAMES = ("rater", "annotator", "annotateur", "juge", "evaluateur", "coder")
_MISSING = ("", "na", "n/a", "nan", "null", "-", "?")


class Labelled(NamedTuple):
    pair: Pair
    same: bool
    relation: str
    """The label as written, or the side of the cut-off."""
    votes: tuple[bool | None, ...]
    """One a rater; None where that rater gave none."""


class Labels(NamedTuple):
    pairs: list[Labelled]
    raters: list[str]
    undecided: list[tuple[bool | None, ...]]
    """The votes on pairs left out: the raters tied, or rated between the two cut-offs."""


def read_pairs(path: Path) -> list[Pair]:
    return _pairs(read_table(path, ["a", "b"]))


def _pairs(table: Table) -> list[Pair]:
    a, b, theme = table.required("a"), table.required("b"), table.column("theme")
    return [
        Pair(
            table.cell(row, a, checked_answer),
            table.cell(row, b, checked_answer),
            table.optional(row, theme, checked_theme),
        )
        for row in table.rows
    ]


def read_rulings(path: Path) -> list[Ruling]:
    return [Ruling(item.pair.a, item.pair.b, item.same, item.pair.theme) for item in read_labels(path).pairs]


def read_labels(
    path: Path, *, columns: Sequence[str] = (), cutoff: float | None = None, below: float | None = None
) -> Labels:
    """Ratings from `cutoff` up mean the same answer. With `below`, only those at or under it mean different."""
    if below is not None and (cutoff is None or below >= cutoff):
        raise UnanimoError("--different-up-to needs a higher --cutoff.")
    table = read_table(path, ["a", "b"])
    places = _label_columns(table, columns)
    pairs = _pairs(table)
    marks = [[_mark(table, row, place, cutoff) for place in places] for row in table.rows]
    for row, row_marks in zip(table.rows, marks, strict=True):
        if all(mark is None for mark in row_marks):
            raise table.error(row, "the label is missing.")
    raters = [table.header.cells[place] for place in places]
    rater_at = next((at for name in _RATER_NAMES if (at := table.column(name)) is not None), None)
    if rater_at is not None and len(places) == 1:
        pairs, marks, raters = _side_by_side(table, rater_at, pairs, marks)
    labelled = [_agree(pair, row_marks, cutoff, below) for pair, row_marks in zip(pairs, marks, strict=True)]
    kept = [item for item in labelled if item]
    if not kept:
        raise UnanimoError(f"{path}: no pair has a clear label.")
    return Labels(kept, raters, [_votes(m, cutoff) for item, m in zip(labelled, marks, strict=True) if not item])


def _label_columns(table: Table, wanted: Sequence[str]) -> list[int]:
    headers = [plain(cell) for cell in table.header.cells]
    if wanted:
        for name in wanted:
            if plain(name) not in headers:
                raise table.error(table.header, f'there is no "{name}" column.')
        return [headers.index(plain(name)) for name in wanted]
    raters = [i for i, header in enumerate(headers) if _RATER.fullmatch(header)]
    if len(raters) > 1:
        return raters
    for names in _LABEL_HEADERS:
        if found := [i for i, header in enumerate(headers) if header in names.split()]:
            return found[:1]
    used = {table.column(name) for name in ("a", "b", "theme", *_RATER_NAMES)}
    others = [i for i, header in enumerate(headers) if header and i not in used]
    if len(others) == 1:
        return others
    choices = ", ".join(table.header.cells[i] for i in others)
    cause = (
        f"which of {choices} holds the labels? Name it with --label, once for each rater."
        if others
        else 'there is no "label" column.'
    )
    raise table.error(table.header, cause)


Mark = str | float | None


def _mark(table: Table, row: Row, place: int, cutoff: float | None) -> Mark:
    """A relation's name, a rating, or None for no opinion."""
    cell = row.cells[place]
    if cell.lower() in _MISSING:
        return None
    if plain(cell) in _MEANINGS:
        return cell.lower()
    try:
        rating = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        rating = math.nan
    if not math.isfinite(rating):
        raise table.error(
            row,
            f'unknown label "{cell[:40]}". Use yes/no, 1/0, a rating, or a relation such as synonym or broader.',
        )
    if cutoff is None and rating not in (0, 1):
        raise table.error(row, f"{cell} is a rating: give --cutoff, the lowest rating that means the same answer.")
    return rating if cutoff is not None else "yes" if rating else "no"


def _side_by_side(
    table: Table, rater_at: int, pairs: Sequence[Pair], marks: Sequence[Sequence[Mark]]
) -> tuple[list[Pair], list[list[Mark]], list[str]]:
    """From one judgement a row to one pair a row."""
    by_pair: dict[Pair, dict[str, Mark]] = {}
    for row, pair, (mark,) in zip(table.rows, pairs, marks, strict=True):
        rater = row.cells[rater_at]
        if by_pair.setdefault(pair, {}).setdefault(rater, mark) != mark:
            raise table.error(row, f'{rater} has already labelled "{pair.a}" and "{pair.b}" otherwise.')
    raters = list(dict.fromkeys(row.cells[rater_at] for row in table.rows))
    return list(by_pair), [[given.get(rater) for rater in raters] for given in by_pair.values()], raters


def _votes(marks: Sequence[Mark], cutoff: float | None) -> tuple[bool | None, ...]:
    return tuple(
        None if m is None else _MEANINGS[plain(m)] if isinstance(m, str) else m >= (cutoff or 0) for m in marks
    )


def _agree(pair: Pair, marks: Sequence[Mark], cutoff: float | None, below: float | None) -> Labelled | None:
    """Ratings are averaged; other labels go to the majority."""
    votes = _votes(marks, cutoff)
    ratings = [mark for mark in marks if isinstance(mark, float)]
    if ratings and cutoff is not None:
        mean = sum(ratings) / len(ratings)
        if mean >= cutoff:
            return Labelled(pair, True, f"{cutoff:g} or more", votes)
        if below is None:
            return Labelled(pair, False, f"under {cutoff:g}", votes)
        return Labelled(pair, False, f"{below:g} or less", votes) if mean <= below else None
    if votes.count(True) == votes.count(False):
        return None
    same = votes.count(True) > votes.count(False)
    names = Counter(str(mark) for mark, vote in zip(marks, votes, strict=True) if vote is same)
    return Labelled(pair, same, names.most_common(1)[0][0], votes)
