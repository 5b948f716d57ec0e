"""One card: the sheets, which answers count as the same, and the points. Scoring is defined here alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from unanimo_ai.errors import UnanimoError

Sheets = Mapping[str, Sequence[str]]
"""Each player's answers, in clockwise order of seats."""


def points_for(hands: int) -> int:
    """What an answer written by so many players gives to each of them."""
    return hands if hands >= 2 else 0


@dataclass(frozen=True)
class Call:
    """An answer read aloud, and the hands raised for it."""

    reader: str
    answer: str
    hands: Mapping[str, str]
    """Each player who wrote it, the reader included, with their own wording."""
    wordings: tuple[str, ...]

    @property
    def points(self) -> int:
        return points_for(len(self.hands))


@dataclass(frozen=True)
class Round:
    theme: str
    sheets: Sheets
    groups: frozenset[frozenset[str]] = frozenset()
    """Wordings that count as one answer. A wording in no group matches only itself."""
    reader: int = 0

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        """The reveal: clockwise from the reader, each player giving the answers not yet heard."""
        players = list(self.sheets)
        group_of = {answer: group for group in self.groups for answer in group}
        written: dict[frozenset[str], list[tuple[str, str]]] = {}
        for player in players[self.reader :] + players[: self.reader]:
            for answer in self.sheets[player]:
                written.setdefault(group_of.get(answer) or frozenset([answer]), []).append((player, answer))
        return tuple(_call(entries) for entries in written.values())

    @cached_property
    def points(self) -> dict[str, int]:
        points = dict.fromkeys(self.sheets, 0)
        for call in self.calls:
            for player in call.hands:
                points[player] += call.points
        return points

    def wordings_of(self, answer: str) -> tuple[str, ...]:
        for call in self.calls:
            if answer in call.wordings:
                return call.wordings
        raise UnanimoError(f'Nobody wrote "{answer}" in this round.')

    def merged(self, a: str, b: str) -> "Round":
        """The round once the table has ruled that two answers are the same."""
        return self._with_group({*self.wordings_of(a), *self.wordings_of(b)})

    def split(self, wordings: Iterable[str]) -> "Round":
        """The round once the table has taken these wordings out of their group."""
        return self._with_group(set(wordings))

    def _with_group(self, group: set[str]) -> "Round":
        groups = {other - group for other in self.groups} | {frozenset(group)}
        return replace(self, groups=frozenset(g for g in groups if len(g) > 1))


def _call(entries: Sequence[tuple[str, str]]) -> Call:
    hands: dict[str, str] = {}
    for player, answer in entries:
        hands.setdefault(player, answer)
    reader, first = entries[0]
    return Call(reader, first, hands, tuple(dict.fromkeys(answer for _, answer in entries)))
