"""The people at a table: their tokens, who is still there, and who is the host."""

import hashlib
import secrets

from unanimo_ai.game.rules import MAX_SEATS
from unanimo_ai.web.limits import MAX_NICKNAME, Clock, within
from unanimo_ai.web.state import Player, TableState
from unanimo_ai.web.texts import Refusal


class Company:
    def __init__(self, state: TableState, clock: Clock, away_seconds: float) -> None:
        self._state = state
        self._clock = clock
        self._away_seconds = away_seconds
        self._seen = {player.id: clock() for player in state.players}

    def admit(self, name: str) -> tuple[Player, str]:
        """The new player, and the token that only they will know."""
        state = self._state
        name = within(name, "name", MAX_NICKNAME)
        if any(player.name.casefold() == name.casefold() for player in state.players):
            raise Refusal(409, "name_taken", name=name)
        if len(state.players) >= MAX_SEATS:
            raise Refusal(409, "table_full", limit=MAX_SEATS)
        token = secrets.token_urlsafe(24)
        state.joined += 1
        player = Player(id=state.joined, name=name, key=_key(token))
        state.players.append(player)
        self.see(player)
        return player, token

    def dismiss(self, player_id: int) -> None:
        self._state.players = [player for player in self._state.players if player.id != player_id]
        self._seen.pop(player_id, None)

    def see(self, player: Player) -> None:
        self._seen[player.id] = self._clock()

    @property
    def present(self) -> list[Player]:
        since = self._clock() - self._away_seconds
        return [player for player in self._state.players if self._seen[player.id] >= since]

    @property
    def host(self) -> Player | None:
        """The first to have joined among those still there, so a host who comes back is the host again."""
        return next(iter(self.present or self._state.players), None)


def bearer(state: TableState, token: str) -> Player | None:
    key = _key(token)
    return next((player for player in state.players if secrets.compare_digest(player.key, key)), None)


def _key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
