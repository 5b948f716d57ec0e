"""The JSON routes. All are coroutines, so a table is only ever touched from the event loop."""

import io
from collections.abc import Callable
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict

from unanimo_ai.files.export import csv_bytes
from unanimo_ai.files.saved_game import HEADER, game_rows
from unanimo_ai.game.rules import MAX_SEATS
from unanimo_ai.text import MAX_ANSWER, MAX_THEME
from unanimo_ai.web.addresses import is_this_machine
from unanimo_ai.web.company import bearer
from unanimo_ai.web.guard import API, token_in
from unanimo_ai.web.hall import CODE_LENGTH, Hall
from unanimo_ai.web.limits import MAX_NICKNAME
from unanimo_ai.web.moves import MOVES, changed_settings
from unanimo_ai.web.room import Room
from unanimo_ai.web.state import Phase, Player, Settings, TableState
from unanimo_ai.web.texts import Refusal, language_names, page_texts

router = APIRouter(prefix=API)


class Arrival(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str


class Opening(Arrival):
    settings: dict[str, Any] = {}


def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


def _state(request: Request, code: str) -> TableState:
    state = _hall(request).states.get(code.upper())
    if state is None:
        raise Refusal(404, "no_table")
    return state


def _seat(request: Request, code: str) -> tuple[Room, Player]:
    state = _state(request, code)
    player = bearer(state, token_in(request.headers))
    if player is None:
        raise Refusal(401, "no_seat")
    room = _hall(request).room(state)
    room.table.company.see(player)
    room.tick()
    return room, player


def _defaults(request: Request) -> Settings:
    kit = _hall(request).house.kits.default
    return Settings(lang=kit.lang, rule=kit.rule)


def _invitation(request: Request, code: str) -> tuple[str, bool]:
    """The link for guests, and whether a phone can follow it."""
    url = request.base_url
    if not is_this_machine(url.hostname or ""):
        return f"{url}{code}", True
    find_addresses: Callable[[], list[str]] = request.app.state.find_addresses
    addresses = find_addresses()
    return f"{url.replace(hostname=addresses[0]) if addresses else url}{code}", bool(addresses)


@router.get("/setup")
async def setup(request: Request) -> Response:
    names = language_names()
    sizes = {"name": MAX_NICKNAME, "answer": MAX_ANSWER, "theme": MAX_THEME, "seats": MAX_SEATS, "code": CODE_LENGTH}
    texts = {lang: page_texts(lang) for lang in names}
    return JSONResponse(
        {"settings": _defaults(request).model_dump(), "languages": names, "limits": sizes, "texts": texts}
    )


@router.post("/tables")
async def open_table(request: Request) -> Response:
    opening = Opening.model_validate_json(await request.body())
    state = _hall(request).open(opening.name, changed_settings(_defaults(request), opening.settings))
    return await _admit(request, state, opening.name)


@router.post("/tables/{code}/players")
async def join(request: Request, code: str) -> Response:
    arrival = Arrival.model_validate_json(await request.body())
    return await _admit(request, _state(request, code), arrival.name)


async def _admit(request: Request, state: TableState, name: str) -> Response:
    room = _hall(request).room(state)
    player, token = room.join(name)
    reply = JSONResponse({"code": state.code, "token": token, "view": room.view(player)}, 201)
    await _hall(request).keeper.saved()
    return reply


@router.get("/tables/{code}")
async def invitation(request: Request, code: str) -> Response:
    state = _state(request, code)
    url, reachable = _invitation(request, state.code)
    playing = state.phase not in (Phase.LOBBY, Phase.OVER)
    return JSONResponse(
        {"code": state.code, "lang": state.settings.lang, "playing": playing, "url": url, "reachable": reachable}
    )


@router.get("/tables/{code}/qr.svg")
async def qr_code(request: Request, code: str) -> Response:
    url, _ = _invitation(request, _state(request, code).code)
    picture = io.BytesIO()
    segno.make(url, micro=False).save(picture, kind="svg", scale=8, dark="#241539", light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/tables/{code}/view")
async def follow(request: Request, code: str, after: int = -1) -> Response:
    room, player = _seat(request, code)
    await room.wait(player, after)
    if player not in _state(request, code).players:
        raise Refusal(401, "no_seat")
    return JSONResponse(room.view(player))


@router.get("/tables/{code}/export.csv")
async def export(request: Request, code: str) -> Response:
    state = _seat(request, code)[0].state
    played = state.game if state.game and state.game.rounds else state.last_game
    if played is None:
        raise Refusal(409, "nothing_to_export")
    return Response(
        csv_bytes(HEADER, game_rows(played.game(), played.settings.lang)),
        media_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="unanimo-{state.code}.csv"'},
    )


@router.post("/tables/{code}/{move}")
async def play(request: Request, code: str, move: str) -> Response:
    body = await request.body()
    hall, (room, player) = _hall(request), _seat(request, code)
    if move not in MOVES:
        raise Refusal(404, "not_found")
    room.play(MOVES[move].model_validate_json(body or b"{}"), player)
    if not room.state.players:
        hall.clear(room.state.code)
    await hall.keeper.saved()
    return JSONResponse(room.view(player)) if player in room.state.players else Response(status_code=204)
