from collections.abc import Sequence

from unanimo_ai.errors import UnanimoError

TEAMS = 4
ADVISED_PLAYERS = 8


def deal_teams(players: Sequence[str]) -> list[tuple[str, ...]]:
    """Four teams of about equal size, dealt like cards."""
    if len(players) < TEAMS:
        raise UnanimoError(f"{TEAMS} teams need {TEAMS} players at least, not {len(players)}.")
    return [tuple(players[first::TEAMS]) for first in range(TEAMS)]
