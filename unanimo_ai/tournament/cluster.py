"""Blocks on a Dask cluster. A block that a lost worker held is played again, to the same result."""

import contextlib
import logging
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

from distributed import Client, KilledWorker

from unanimo_ai.errors import UnanimoError
from unanimo_ai.tournament.blocks import Played
from unanimo_ai.tournament.schedule import Schedule
from unanimo_ai.tournament.versions import code_digest
from unanimo_ai.tournament.workers import Workers, packed, play_packed

CONNECT_SECONDS = 5
WORKER_SECONDS = 60
_FEWEST_THREADS = 4
log = logging.getLogger(__name__)


@contextlib.contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask has no one error for a wrong address.
        raise UnanimoError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        _wait_for_a_worker(client, address)
        yield client


def _wait_for_a_worker(client: Any, address: str) -> None:
    if not client.nthreads():
        log.warning("Waiting for a worker to join %s.", address)
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise UnanimoError(
                f"No worker came in {WORKER_SECONDS} s: start one with `dask worker {address}`."
            ) from None


@contextlib.contextmanager
def cluster_workers(client: Any, schedule: Schedule, raw: bool) -> Iterator[Workers]:
    name, address, code = uuid.uuid4().hex, client.scheduler.address, _simulator()
    threads = [_FEWEST_THREADS]

    def play(package: bytes, block: Any) -> Played:
        # Defined here, so that it travels whole to a worker that lacks the package.
        try:
            from unanimo_ai.tournament import cluster
        except ImportError:
            raise RuntimeError("unanimo-ai is not installed there") from None
        return cluster.play_checked(code, name, package, block)

    def result(future: Any) -> Played:
        while True:
            try:
                played: Played = future.result(timeout=CONNECT_SECONDS)
                return played
            except TimeoutError:
                _wait_for_a_worker(client, address)
                threads[0] = max(sum(client.nthreads().values()), threads[0])

    try:
        threads[0] = max(sum(client.nthreads().values()), threads[0])
        # A task, unlike scattered data, is made again if the workers that held it are lost.
        package = client.submit(bytes, packed(schedule, raw), key=f"tournament-{name}")
        yield Workers(lambda block: client.submit(play, package, block, pure=False), result, lambda: threads[0])
    except UnanimoError:
        raise
    except (KilledWorker, CancelledError, OSError, RuntimeError) as error:
        raise UnanimoError(f"The cluster at {address} failed: {type(error).__name__}: {error}") from None


def _simulator() -> str:
    return code_digest("tournament", "game")


def play_checked(code: str, name: str, package: bytes, block: Any) -> Played:
    if code != _simulator():
        raise UnanimoError("A worker has another version of unanimo-ai: install the same one everywhere.")
    return play_packed(name, package, block)
