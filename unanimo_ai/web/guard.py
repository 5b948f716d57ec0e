"""What every request goes through before a route sees it."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from unanimo_ai.web.addresses import is_local_name
from unanimo_ai.web.company import bearer
from unanimo_ai.web.hall import Hall
from unanimo_ai.web.limits import Throttle
from unanimo_ai.web.texts import Refusal

API = "/api/v1"
_TABLE_PATH = re.compile(rf"{API}/tables/([^/]+)")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def refuse(refusal: Refusal) -> JSONResponse:
    return JSONResponse(refusal.to_json(), refusal.status, {"Retry-After": "1"} if refusal.status == 429 else None)


def token_in(headers: Headers) -> str:
    return headers.get("authorization", "").partition(" ")[2]


class Guard:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app = app
        self._hall = hall
        self._seats = Throttle(hall.limits.seat_rate)
        self._addresses = Throttle(hall.limits.address_rate)
        self._misses = Throttle(hall.limits.miss_rate)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        api = scope["path"].startswith(API)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": "no-store" if api else "no-cache"})
            await send(message)

        try:
            headers = Headers(scope=scope)
            _check_origin(headers)
            self._count(scope, headers)
            body = await self._body(headers, receive)
        except Refusal as refusal:
            await refuse(refusal)(scope, receive, send_with_headers)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send_with_headers)

    def _count(self, scope: Scope, headers: Headers) -> None:
        """A seat has its own allowance, so that no neighbour on the same address can use it up."""
        address = scope["client"][0] if scope.get("client") else ""
        at_table = _TABLE_PATH.match(scope["path"])
        state = self._hall.states.get(at_table[1].upper()) if at_table else None
        token = token_in(headers)
        if state and (player := bearer(state, token)):
            self._seats.spend(player.key)
            return
        self._addresses.spend(address)
        if at_table:
            self._misses.check(address)
            if token or not state:
                self._misses.spend(address)

    async def _body(self, headers: Headers, receive: Receive) -> bytes:
        limit, body, more = self._hall.limits.body_bytes, b"", True
        announced = int(headers.get("content-length", 0))
        while more and max(announced, len(body)) <= limit:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body", False)
        if max(announced, len(body)) > limit:
            raise Refusal(413, "too_big", limit=limit)
        return body


def _check_origin(headers: Headers) -> None:
    """Another site that is open in the same browser gets nothing from this server."""
    host = headers.get("host", "")
    try:
        local = is_local_name(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        local = False
    if not local or headers.get("origin", f"://{host}").partition("://")[2] != host:
        raise Refusal(403, "foreign")
