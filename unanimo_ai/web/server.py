"""Listening, saying where, and stopping at once."""

import errno
import os
import socket
import sys
from contextlib import suppress

import segno
import uvicorn

from unanimo_ai.errors import UnanimoError
from unanimo_ai.web.addresses import LOOPBACK, lan_addresses
from unanimo_ai.web.app import create_app
from unanimo_ai.web.hall import Hall
from unanimo_ai.web.texts import page_texts
from unanimo_ai.web.threads import still_working


class Server(uvicorn.Server):
    def __init__(self, hall: Hall, *, lan: bool = False) -> None:
        config = uvicorn.Config(
            create_app(hall, lan_addresses if lan else list),
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._hall = hall

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hall.release_polls()
        await super().shutdown(sockets)


def listen(port: int, *, lan: bool = False) -> socket.socket:
    # asyncio turns Nagle's delay off only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen(1024)
    except OSError as error:
        listener.close()
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise UnanimoError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from None
    return listener


def serve(hall: Hall, listener: socket.socket, *, lan: bool) -> None:
    texts = page_texts(hall.house.kits.default.lang)["console"]
    server = Server(hall, lan=lan)
    _announce(texts, listener.getsockname()[1], lan_addresses() if lan else None, len(hall.states))
    # While a bot thinks, the event loop waits this long for the interpreter after every read and write.
    sys.setswitchinterval(0.0005)
    # Torch's threads spin while they wait for each other, which on a busy machine makes a few words take seconds.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with suppress(KeyboardInterrupt):
        server.run([listener])
    print(texts["stopped"], flush=True)
    if still_working():  # Python would abort on leaving a thread in the middle of a model.
        os._exit(0)


def _announce(texts: dict[str, str], port: int, addresses: list[str] | None, resumed: int) -> None:
    print(texts["open"].format(url=f"http://{LOOPBACK}:{port}"))
    if addresses:
        urls = [f"http://{address}:{port}" for address in addresses]
        print(texts["phones"].format(url=urls[0]))
        if sys.stdout.isatty():
            segno.make(urls[0], micro=False).terminal(compact=True, border=2)
        if urls[1:]:
            print(texts["others"].format(urls=", ".join(urls[1:])))
    else:
        print(texts["loopback" if addresses is None else "no_network"])
    if resumed:
        print(texts["resumed"].format(count=resumed))
    print(texts["how_to_stop"], flush=True)
