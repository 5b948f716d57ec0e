"""What one player may see of a table. No other seat's answer gets in before it is read out."""

from typing import Any

from unanimo_ai.game.round import Call
from unanimo_ai.game.rules import Variant
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.web.state import Phase, Player
from unanimo_ai.web.table import Table

Json = dict[str, Any]


def view(table: Table, player: Player) -> Json:
    state, seats = table.state, table.seats
    host, present = table.company.host, table.company.present
    finished = table.finished if state.phase is Phase.WRITING else set()
    return {
        "code": state.code,
        "phase": state.phase,
        "turn": state.turn,
        "settings": state.settings.model_dump(),
        "me": {"id": player.id, "name": player.name, "host": player == host, "seat": table.seat_of(player, seats)},
        "players": [{"id": p.id, "name": p.name, "host": p == host, "away": p not in present} for p in state.players],
        "seats": [seat._asdict() | {"finished": seat.name in finished} for seat in seats],
        "can_export": bool(table.game.rounds or state.last_game),
        "game": _game(table) if state.game else None,
        "round": None if state.phase in (Phase.LOBBY, Phase.TOTALS, Phase.OVER) else _round(table, player),
        "reveal": _reveal(table, table.reveal, player) if table.reveal else None,
    }


def _game(table: Table) -> Json:
    game = table.game
    return {
        "totals": game.totals,
        "winners": game.winners,
        "extra_round_due": game.extra_round_due,
        "rounds": [{"theme": played.theme, "points": played.points} for played in game.rounds],
    }


def _round(table: Table, player: Player) -> Json:
    now, game, phase = table.state.round, table.game, table.state.phase
    seat = now.writers.get(player.id)
    # Under Stop, a countdown would give away when the first bot finishes.
    counting = phase is Phase.WRITING and game.rules.variant is Variant.MINUTE
    return {
        "number": len(game.rounds) + 1,
        "reader": game.players[game.reader],
        "theme": None if phase is Phase.DEALING else now.theme,
        "source": now.bots.source if now.bots else None,
        "bots_thinking": now.theme is not None and now.bots is None,
        "seconds_left": round(max(game.rules.seconds - table.elapsed, 0), 2) if counting else None,
        "sheet": now.sheets[seat].lines if seat else None,
        "serial": now.serials.get(player.id, 0),
        "done": player.id in now.done,
        "whispers": now.bots.whispers.get(seat, {}) if now.bots and seat else {},
        "failed": now.failed,
        "ending": now.ending,
        "stopper": now.stopper,
    }


def _reveal(table: Table, reveal: Reveal, player: Player) -> Json:
    now, heard, calls = table.state.round, table.heard, reveal.round.calls
    still_apart = reveal.doubts
    doubts: list[Json] = [
        {
            "doubt": number,
            "a": doubt.a,
            "b": doubt.b,
            "reason": doubt.reason,
            "same": sum(votes.values()),
            "different": len(votes) - sum(votes.values()),
            "my_vote": votes.get(player.id),
        }
        for number, doubt in enumerate(reveal.grouping.doubts)
        if doubt in still_apart and number not in now.decided and {doubt.a, doubt.b} <= heard
        for votes in [now.votes.get(number, {})]
    ]
    # In the order in which they came up, so that the pair before the table stays put while the reading goes on.
    read_at = {wording: number for number, call in enumerate(calls) for wording in call.wordings}
    doubts.sort(key=lambda doubt: max(read_at[doubt["a"]], read_at[doubt["b"]]))
    return {
        "calls": [_call(reveal, call) for call in calls[: now.shown]],
        "count": len(calls),
        "paused": now.paused,
        "doubts": doubts,
    }


def _call(reveal: Reveal, call: Call) -> Json:
    return {
        "answer": call.answer,
        "reader": call.reader,
        # Not a mapping: JavaScript would put a player called "2" first.
        "hands": [{"seat": seat, "wording": wording} for seat, wording in call.hands.items()],
        "wordings": call.wordings,
        "points": call.points,
        "merges": [{"a": verdict.a, "b": verdict.b, "reason": verdict.reason} for verdict in reveal.reasons(call)],
        "overruled": reveal.overruled(call),
    }
