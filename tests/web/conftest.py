import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

import pytest
from fastapi.testclient import TestClient
from web_helpers import ENCODER_FREE, Clock, SetKit, SetKits, eventually

from unanimo_ai.web.app import create_app
from unanimo_ai.web.dealer import House
from unanimo_ai.web.hall import Hall
from unanimo_ai.web.keeper import QueuedStore
from unanimo_ai.web.limits import Limits, Rate
from unanimo_ai.web.server import Server, listen

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def kits():
    return SetKits(SetKit())


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def new_hall(kits, clock):
    def build(group="default", seed=7, **limits):
        return Hall(House(kits, QueuedStore(), group, seed), Limits(**{"seat_rate": Rate(999, 999)} | limits), clock)

    ENCODER_FREE.set()
    yield build
    ENCODER_FREE.set()


@pytest.fixture
def served(new_hall):
    """A server in this process, on the test's clock. Leaving the block stops it."""

    @contextmanager
    def serve(addresses=(), **options):
        app = create_app(new_hall(**options), lambda: list(addresses))
        with TestClient(app, base_url="http://127.0.0.1:8000") as client:
            yield client

    return serve


@pytest.fixture
def client(served):
    with served() as client:
        yield client


@pytest.fixture
def url(new_hall):
    """The same server behind a real port."""
    server = Server(new_hall())
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def launch():
    """Starts the real command. The process has the `url` and `port` that it printed."""
    with ExitStack() as running:

        def start(*options, port=0):
            command = [sys.executable, "-m", "unanimo_ai", "serve", "--port", str(port), *options]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
            running.enter_context(process)
            running.callback(process.kill)
            found = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert found, process.stderr.read()
            process.url, process.port = found[0], int(found[1])
            return process

        yield start


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_page(browser):
    """A 360-pixel phone. A script error, or a request to anywhere but the server, fails the test."""
    faults, contexts = [], []

    def open_page(address):
        context = browser.new_context(
            viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, reduced_motion="reduce"
        )
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on("request", lambda sent: "http://127.0.0.1:" in sent.url or faults.append(sent.url))
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
