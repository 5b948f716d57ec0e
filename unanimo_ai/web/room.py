"""A table in play: saves it, starts the model work that it is waiting for, and wakes the pages that follow it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from unanimo_ai.errors import UnanimoError
from unanimo_ai.web.dealer import Dealer, House
from unanimo_ai.web.keeper import Keeper
from unanimo_ai.web.limits import Clock, Limits
from unanimo_ai.web.moves import Move
from unanimo_ai.web.state import Bots, GameState, Phase, Player, TableState
from unanimo_ai.web.table import Table
from unanimo_ai.web.views import Json, view

_SAVE_CLOCK_EVERY = 2
_RETRY_SECONDS = 5
log = logging.getLogger("unanimo_ai")


class Room:
    def __init__(self, state: TableState, house: House, keeper: Keeper, limits: Limits, clock: Clock) -> None:
        self.state = state
        self.table = Table(state, clock, away_seconds=limits.away_seconds, seed=house.seed)
        # From the date, so that no page holds this version from before a restart.
        self.version = time.time_ns() // 1_000_000
        self._house = house
        self._keeper = keeper
        self._limits = limits
        self._polls: dict[int, list[asyncio.Event]] = {}
        self._dealer: Dealer | None = None
        self._job: tuple[object, asyncio.Task[None]] | None = None
        self._remembering: asyncio.Task[None] | None = None
        self._rehearsal: asyncio.Task[None] | None = None
        self._rehearsed: tuple[int, int] | None = None
        self._trouble: str | None = None
        self._woken_with = self._looks
        self._saved_at = state.round.elapsed
        self._start_work()

    def view(self, player: Player) -> Json:
        extras = {"version": self.version, "trouble": self._trouble, "unsaved": self._keeper.failing}
        return view(self.table, player) | extras

    def join(self, name: str) -> tuple[Player, str]:
        admitted = self.table.company.admit(name)
        self._changed()
        return admitted

    def play(self, move: Move, player: Player) -> None:
        move.play(self.table, player)
        settled = self.table.settle()
        self._changed(private=move.is_private(self.table, player) and not settled)

    def tick(self) -> None:
        """What changes with time alone: deadlines, the reading, who is away, which bots have finished."""
        table = self.table
        if table.settle():
            self._changed()
        elif self._looks != self._woken_with:
            self.wake()
        writing = self.state.phase is Phase.WRITING
        if writing and table.rules.timed and abs(table.elapsed - self._saved_at) > _SAVE_CLOCK_EVERY:
            self._saved_at = table.elapsed
            self._keeper.save(self.state.code, self.state)

    @property
    def _looks(self) -> object:
        finished = self.table.finished if self.state.phase is Phase.WRITING else None
        return [player.id for player in self.table.company.present], finished

    async def wait(self, player: Player, after: int) -> None:
        """Until the table is past this version, or long enough for the page to show that it is still there."""
        if after != self.version:
            return
        polls, poll = self._polls.setdefault(player.id, []), asyncio.Event()
        if len(polls) >= self._limits.polls_a_seat:
            polls.pop(0).set()
        polls.append(poll)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._limits.poll_seconds):
                    await poll.wait()
        finally:
            if poll in polls:
                polls.remove(poll)

    def wake(self) -> None:
        self.version += 1
        self._woken_with = self._looks
        waiting, self._polls = self._polls, {}
        for polls in waiting.values():
            for poll in polls:
                poll.set()

    def close(self) -> None:
        for task in (self._job and self._job[1], self._remembering, self._rehearsal):
            if task:
                task.cancel()
        self.wake()

    def _changed(self, *, private: bool = False) -> None:
        self.state.used = time.time()
        self._keeper.save(self.state.code, self.state)
        self._rehearse()
        if not private:
            self._start_work()
            self.wake()

    def _rehearse(self) -> None:
        """As the last two writers reach their last lines."""
        state, table, dealer = self.state, self.table, self._dealer
        if state.phase is not Phase.WRITING:
            if self._rehearsal:
                self._rehearsal.cancel()
        elif dealer and state.round.bots and (self._rehearsal is None or self._rehearsal.done()):
            stage = (state.turn, table.lagging)
            if stage[1] <= 1 and stage != self._rehearsed:
                self._rehearsed = stage
                self._rehearsal = asyncio.create_task(dealer.rehearse(state.round.theme or "", lambda: table.sheets))

    def _start_work(self) -> None:
        """From the state alone, so that a restarted server takes up what was left undone."""
        state, kits = self.state, self._house.kits
        if state.phase is Phase.LOBBY:
            kits.ready(state.settings.lang, state.settings.rule)
            if state.settings.own_cards and state.settings.bots != 0:
                kits.ready_to_guess(state.settings.lang)
        if self._unremembered and (self._remembering is None or self._remembering.done()):
            self._remembering = asyncio.create_task(self._remember())
        work = self._work_due()
        if self._job and self._job[0] != (state.turn, work):
            self._job[1].cancel()
            self._job = self._trouble = None
        if work and state.game and not self._job:
            if self._dealer is None or self._dealer.game is not state.game:
                self._dealer = Dealer(self._house, state.game)
            self._job = ((state.turn, work), asyncio.create_task(self._persevere(work, self._dealer)))

    def _work_due(self) -> Callable[[Dealer], Awaitable[None]] | None:
        now, phase = self.state.round, self.state.phase
        if phase not in (Phase.DEALING, Phase.WRITING, Phase.JUDGING):
            return None
        if now.theme is None:
            return self._draw
        if now.bots is None:
            return self._think
        return self._judge if phase is Phase.JUDGING else None

    async def _draw(self, dealer: Dealer) -> None:
        self.table.deal(await dealer.card())

    async def _think(self, dealer: Dealer) -> None:
        try:
            bots = await dealer.bots(self.state.round.theme or "")
        except Exception as error:  # Whatever a model raises, the evening goes on.
            bots = Bots()
            self._do_without("bots", error)
        self.table.seat_bots(bots)

    async def _judge(self, dealer: Dealer) -> None:
        theme, sheets = self.state.round.theme or "", self.table.sheets
        try:
            reveal = await dealer.judge(theme, sheets)
        except Exception as error:
            reveal = await dealer.judge_by_spelling(theme, sheets)
            self._do_without("judge", error)
        self.table.begin_reveal(reveal)

    def _do_without(self, part: str, error: Exception) -> None:
        log.warning("Table %s plays this round without its %s. %s", self.state.code, part, _cause(error))
        self.state.round.failed.append(part)

    async def _persevere(self, work: Callable[[Dealer], Awaitable[None]], dealer: Dealer) -> None:
        while True:
            try:
                await work(dealer)
                break
            except Exception as error:  # There is no doing without, but the sheets are safe and the table is told.
                trouble = _cause(error)
                if trouble != self._trouble:
                    log.warning("Table %s is held up: %s", self.state.code, trouble)
                    self._trouble = trouble
                    self.wake()
                await asyncio.sleep(_RETRY_SECONDS)
        self._job = self._trouble = None
        self._changed()

    @property
    def _unremembered(self) -> GameState | None:
        games = (self.state.last_game, self.state.game)
        return next((game for game in games if game and game.remembered < len(game.rounds)), None)

    async def _remember(self) -> None:
        while game := self._unremembered:
            await Dealer(self._house, game).remember(game.remembered + 1)
            game.remembered += 1
            self._keeper.save(self.state.code, self.state)


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, UnanimoError) else f"{type(error).__name__}: {error}"
