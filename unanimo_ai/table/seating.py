"""Who sits where: people, the bots that fill the table, and teams."""

from collections.abc import Sequence
from typing import NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.game import check_seats
from unanimo_ai.game.rules import MAX_SEATS, MIN_SEATS, Rules, Variant
from unanimo_ai.game.teams import ADVISED_PLAYERS, TEAMS, deal_teams
from unanimo_ai.language.language import Language
from unanimo_ai.language.resources import listed
from unanimo_ai.text import MAX_NAME, checked_name

USUAL_TABLE = 6


class Seat(NamedTuple):
    """Writes one sheet and scores as one player. A team's seat has several members."""

    name: str
    people: tuple[str, ...]
    bots: tuple[str, ...]


def fewest_players(rules: Rules) -> int:
    return TEAMS if rules.variant is Variant.TEAMS else MIN_SEATS


def seat_players(people: Sequence[str], bots: int | None, rules: Rules, language: Language) -> list[Seat]:
    """With `bots` None, bots fill a usual table. They always fill the smallest one."""
    teams = rules.variant is Variant.TEAMS
    people = [checked_name(name) for name in people]
    if bots is None:
        bots = (ADVISED_PLAYERS if teams else USUAL_TABLE) - len(people)
    elif bots < 0:
        raise UnanimoError(f"The number of bots cannot be {bots}.")
    bots = max(bots, fewest_players(rules) - len(people), 0)
    if len(people) + bots > MAX_SEATS:
        raise UnanimoError(
            f"A table seats {MAX_SEATS} at most, not {len(people) + bots} (people: {len(people)}, bots: {bots})."
        )
    taken = {name.casefold() for name in people}
    names = (language.say("table.bot", name=name) for name in listed(language.say("table.bots")))
    players = [*people, *[name for name in names if name.casefold() not in taken][:bots]]
    check_seats(players)
    groups = deal_teams(players) if teams else [(player,) for player in players]
    return [
        Seat(
            _team_name(number, members, language) if teams else members[0],
            tuple(member for member in members if member in people),
            tuple(member for member in members if member not in people),
        )
        for number, members in enumerate(groups, 1)
    ]


def _team_name(number: int, members: Sequence[str], language: Language) -> str:
    name = language.say("table.team", members=" + ".join(members))
    return name if len(name) <= MAX_NAME else language.say("table.team", members=number)
