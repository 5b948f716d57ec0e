"""The application: the routes, the page, and errors as JSON."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from unanimo_ai.errors import UnanimoError
from unanimo_ai.text import clean
from unanimo_ai.web.guard import Guard, refuse
from unanimo_ai.web.hall import Hall
from unanimo_ai.web.routes import router
from unanimo_ai.web.texts import Refusal

STATIC = Path(__file__).parent / "static"


def create_app(hall: Hall, find_addresses: Callable[[], list[str]] = list) -> FastAPI:
    """`find_addresses` says where phones can reach the server: by default, nowhere."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        kits = hall.house.kits
        kits.ready(kits.default.lang, kits.default.rule)
        clock = asyncio.create_task(hall.keep_time())
        yield
        clock.cancel()
        await hall.close()

    # FastAPI's own documentation pages would load scripts from the internet.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.hall, app.state.find_addresses = hall, find_addresses
    app.add_middleware(Guard, hall=hall)
    for kind in (UnanimoError, ValidationError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.include_router(router)
    # Windows may have scripts down as plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in ("/", "/{code}"):
        app.add_api_route(path, _page, methods=["GET", "HEAD"])
    return app


async def _page() -> Response:
    return FileResponse(STATIC / "index.html")


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refuse(error)
    if isinstance(error, HTTPException):
        return refuse(Refusal(error.status_code, "not_found"))
    cause = str(error)
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}."
    return refuse(Refusal(422, "bad_request", cause=clean(cause)[:300]))
