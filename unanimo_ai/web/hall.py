"""All the tables of one server, by their codes."""

import asyncio
import secrets
import time

from unanimo_ai.web.dealer import House
from unanimo_ai.web.keeper import Keeper
from unanimo_ai.web.limits import MAX_NICKNAME, Clock, Limits, within
from unanimo_ai.web.room import Room
from unanimo_ai.web.state import Settings, TableState
from unanimo_ai.web.texts import Refusal

# No vowels, so that no code is a word.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 4
_TICK_SECONDS = 0.1


class Hall:
    def __init__(self, house: House, limits: Limits | None = None, clock: Clock = time.monotonic) -> None:
        self.house = house
        self.limits = limits or Limits()
        self.keeper = Keeper(house.store)
        self.states = {state.code: state for state in self.keeper.load()}
        self._clock = clock
        self._rooms: dict[str, Room] = {}

    def room(self, state: TableState) -> Room:
        """A stored table sleeps, and its clock with it, until somebody comes back."""
        if state.code not in self._rooms:
            self._rooms[state.code] = Room(state, self.house, self.keeper, self.limits, self._clock)
        return self._rooms[state.code]

    def open(self, host: str, settings: Settings) -> TableState:
        within(host, "name", MAX_NICKNAME)
        if len(self.states) >= self.limits.tables:
            oldest = min(self.states.values(), key=lambda state: state.used)
            if time.time() - oldest.used < self.limits.idle_seconds:
                raise Refusal(503, "too_many_tables", limit=self.limits.tables)
            self.clear(oldest.code)
        while (code := _new_code()) in self.states or code in self.keeper.unreadable:
            pass
        self.states[code] = TableState(code=code, settings=settings, used=time.time())
        return self.states[code]

    def clear(self, code: str) -> None:
        del self.states[code]
        if room := self._rooms.pop(code, None):
            room.close()
        self.keeper.save(code, None)

    async def keep_time(self) -> None:
        while True:
            stale = time.time() - self.limits.kept_seconds
            for code in [code for code, state in self.states.items() if state.used < stale]:
                self.clear(code)
            for room in self._rooms.values():
                room.tick()
            await asyncio.sleep(_TICK_SECONDS)

    def release_polls(self) -> None:
        for room in self._rooms.values():
            room.wake()

    async def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        await self.keeper.close()


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
