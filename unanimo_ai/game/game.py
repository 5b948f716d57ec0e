from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.round import Round, Sheets
from unanimo_ai.game.rules import MAX_SEATS, MIN_SEATS, Rules


@dataclass
class Game:
    """Finished rounds and what follows from them: totals, ties and the winner."""

    players: Sequence[str]
    rules: Rules = field(default_factory=Rules)
    rounds: list[Round] = field(default_factory=list)

    @property
    def totals(self) -> dict[str, int]:
        return {player: sum(r.points.get(player, 0) for r in self.rounds) for player in self.players}

    @property
    def winners(self) -> list[str]:
        """Whoever has the highest total so far."""
        totals = self.totals
        best = max(totals.values(), default=0)
        return [player for player, total in totals.items() if total == best]

    @property
    def extra_round_due(self) -> bool:
        extra_played = len(self.rounds) - self.rules.rounds
        return 0 <= extra_played < self.rules.extra_rounds and len(self.winners) > 1

    @property
    def over(self) -> bool:
        return len(self.rounds) >= self.rules.rounds and not self.extra_round_due

    @property
    def reader(self) -> int:
        """The seat that reads the next card."""
        return len(self.rounds) % len(self.players)

    def next_round(self, theme: str, sheets: Sheets, groups: Iterable[frozenset[str]] = ()) -> Round:
        """The next round as it would score. It counts once it is given to `add`."""
        for player, sheet in sheets.items():
            if player not in self.players:
                raise UnanimoError(f"{player} has no seat at this table.")
            if len(sheet) > self.rules.answers:
                raise UnanimoError(f"{player} wrote {len(sheet)} answers; a sheet holds {self.rules.answers}.")
        seated = {player: tuple(sheets.get(player, ())) for player in self.players}
        return Round(theme, seated, frozenset(groups), self.reader)

    def add(self, finished: Round) -> None:
        self.rounds.append(finished)


def check_seats(players: Sequence[str]) -> None:
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise UnanimoError(f"A table seats {MIN_SEATS} to {MAX_SEATS} players, not {len(players)}.")
    seen: set[str] = set()
    for player in players:
        if player.casefold() in seen:
            raise UnanimoError(f'Two players are called "{player}": give each their own name.')
        seen.add(player.casefold())
