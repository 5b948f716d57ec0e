"""One table from its lobby to its winner. Knows no model, store or request: `Room` brings those."""

import secrets
import uuid
from collections.abc import Sequence

from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Sheets
from unanimo_ai.game.rules import MAX_SEATS, Rules, Variant
from unanimo_ai.game.writing import Writing, collect, deadline
from unanimo_ai.language.language import load_language
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.table.seating import Seat, seat_players
from unanimo_ai.web.company import Company
from unanimo_ai.web.limits import Clock
from unanimo_ai.web.state import Bots, GameState, Judged, Phase, Player, RoundState, Sheet, TableState

# How long an answer stays in the spotlight: there is more to look at when hands go up.
_SECONDS_WITH_HANDS = 3.0
_SECONDS_ALONE = 1.8
_CARDS_RESTED = 40


class Table:
    def __init__(self, state: TableState, clock: Clock, *, away_seconds: float, seed: int | None = None) -> None:
        self.state = state
        self.company = Company(state, clock, away_seconds)
        self.game = state.game.game() if state.game else Game([])
        self.reveal = state.round.judged.reveal(self.game) if state.round.judged else None
        self._clock = clock
        self._seed = seed
        self._card_read_at = clock() - state.round.elapsed
        self._shown_at = clock()

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def elapsed(self) -> float:
        """As of the last `settle`, so that a draft let in before the deadline is never dated after it."""
        return self.state.round.elapsed

    @property
    def seats(self) -> list[Seat]:
        """In the lobby, as they would be if the game began now."""
        if self.state.game:
            return self.state.game.seats
        settings, people = self.state.settings, [player.name for player in self.state.players]
        bots = None if settings.bots is None else min(settings.bots, MAX_SEATS - len(people))
        return seat_players(people, bots, settings.rules, load_language(settings.lang))

    def seat_of(self, player: Player, seats: Sequence[Seat]) -> str | None:
        """By name, so that someone who left can have their seat back."""
        return next((seat.name for seat in seats if player.name.casefold() in map(str.casefold, seat.people)), None)

    def to_lobby(self) -> None:
        state = self.state
        if state.game and state.game.rounds:
            state.last_game = state.game
        state.game, self.game = None, Game([])
        self._new_round(Phase.LOBBY)

    def start(self) -> None:
        self.to_lobby()
        state, last = self.state, self.state.last_game
        state.game = GameState(
            id=uuid.uuid4().hex,
            seed=secrets.randbits(63) if self._seed is None else self._seed + state.games,
            settings=state.settings,
            seats=self.seats,
            spent_cards=[*last.spent_cards, *(played.theme for played in last.rounds)][-_CARDS_RESTED:] if last else [],
        )
        state.games += 1
        self.game = state.game.game()
        self.next_card()

    def next_card(self) -> None:
        self._new_round(Phase.CARD if self.state.settings.own_cards else Phase.DEALING)

    def _new_round(self, phase: Phase) -> None:
        self.state.turn += 1
        self.state.phase, self.state.round, self.reveal = phase, RoundState(), None

    def deal(self, theme: str | None) -> None:
        """With no theme, one is to be drawn. People write while the bots think, unless a bot may call Stop."""
        self.state.phase, self.state.round.theme = Phase.DEALING, theme
        if theme and self.rules.variant is not Variant.STOP:
            self._read_card()

    def seat_bots(self, bots: Bots) -> None:
        self.state.round.bots = bots
        if self.state.phase is Phase.DEALING:
            self._read_card()

    def _read_card(self) -> None:
        now, seats = self.state.round, self.seats
        now.writers = {player.id: seat for player in self.state.players if (seat := self.seat_of(player, seats))}
        now.sheets = {seat.name: Sheet(drafts=[(0, ("",) * self.rules.answers)]) for seat in seats if seat.people}
        self.state.phase = Phase.WRITING
        self._card_read_at = self._clock()

    @property
    def writings(self) -> dict[str, Writing]:
        now = self.state.round
        return {seat: sheet.writing for seat, sheet in (now.sheets | (now.bots.sheets if now.bots else {})).items()}

    @property
    def sheets(self) -> Sheets:
        return collect(self.rules, self.writings)

    @property
    def lagging(self) -> int:
        """How many people's sheets are neither on their last line nor handed in."""
        now = self.state.round
        handed_in = {now.writers[player] for player in now.done}
        return sum(not sheet.lines[-1] and seat not in handed_in for seat, sheet in now.sheets.items())

    @property
    def finished(self) -> set[str]:
        """The seats that have put their pens down."""
        now = self.state.round
        writing = {now.writers.get(player.id) for player in self.company.present if player.id not in now.done}
        people = {now.writers[player] for player in now.done} - writing
        bots = now.bots.sheets.items() if now.bots else ()
        return people | {
            seat for seat, sheet in bots if not self.rules.timed or sheet.writing.finished_at <= self.elapsed
        }

    def settle(self) -> bool:
        """Let the clock have its effect, and say whether it had one. This comes before every move."""
        now = self.state.round
        if self.state.phase is Phase.WRITING:
            now.elapsed = self._clock() - self._card_read_at
            writers = {player.id for player in self.company.present if player.id in now.writers}
            if self.rules.timed and self.elapsed >= deadline(self.rules, self.writings.values()):
                now.ending = "stop" if self.rules.variant is Variant.STOP else "time"
            elif writers and writers <= now.done:
                now.ending = "done"
            else:
                return False
            self.pens_down()
            return True
        if self.state.phase is Phase.REVEAL and self.reveal and not now.paused and self.company.present:
            calls = self.reveal.round.calls
            if now.shown < len(calls):
                pause = _SECONDS_WITH_HANDS if calls[now.shown - 1].points else _SECONDS_ALONE
                if self._clock() >= self._shown_at + pause:
                    self.show(now.shown + 1)
                    return True
        return False

    def pens_down(self) -> None:
        if self.state.round.ending == "stop":
            writings = self.writings
            self.state.round.stopper = min(writings, key=lambda seat: writings[seat].finished_at)
        self.state.phase = Phase.JUDGING

    def begin_reveal(self, reveal: Reveal) -> None:
        self.state.phase = Phase.REVEAL
        self.reveal, self.state.round.judged = reveal, Judged.of(reveal)
        self.show(1)

    def show(self, count: int) -> None:
        calls = self.reveal.round.calls if self.reveal else ()
        self.state.round.shown = min(max(count, self.state.round.shown), len(calls))
        self._shown_at = self._clock()

    @property
    def heard(self) -> set[str]:
        calls = self.reveal.round.calls[: self.state.round.shown] if self.reveal else ()
        return {wording for call in calls for wording in call.wordings}

    def overrule(self, reveal: Reveal) -> None:
        """The reading goes on from the first answer not yet heard."""
        heard, calls = self.heard, reveal.round.calls
        self.reveal, self.state.round.judged = reveal, Judged.of(reveal)
        self.state.round.shown = next((i for i, call in enumerate(calls) if call.answer not in heard), len(calls))

    def add_up(self) -> None:
        assert self.state.game and self.reveal
        self.state.game.rounds.append(Judged.of(self.reveal))
        self.game = self.state.game.game()
        self.state.round, self.reveal = RoundState(), None
        self.state.phase = Phase.OVER if self.game.over else Phase.TOTALS
