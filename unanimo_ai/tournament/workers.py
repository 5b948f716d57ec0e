"""Where blocks are played: here, on threads, or in other processes. They come back in order."""

import contextlib
import os
import pickle
import signal
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.tournament.blocks import Played, Player
from unanimo_ai.tournament.schedule import Block, Schedule

# More blocks than this for each worker, waiting to be counted, would only take memory.
AHEAD = 3
_players: dict[str, Player] = {}


class Workers(NamedTuple):
    start: Callable[[Block], Any]
    result: Callable[[Any], Played]
    size: Callable[[], int]

    def play(self, blocks: Iterable[Block]) -> Iterator[tuple[Block, Played]]:
        waiting: deque[tuple[Block, Any]] = deque()
        for block in blocks:
            waiting.append((block, self.start(block)))
            while len(waiting) > AHEAD * self.size():
                first, future = waiting.popleft()
                yield first, self.result(future)
        for block, future in waiting:
            yield block, self.result(future)


def packed(schedule: Schedule, raw: bool) -> bytes:
    """Cloudpickle carries a class that was defined in a notebook."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((schedule, raw)))
    except Exception as error:  # A user's object may fail to pickle in any way.
        raise UnanimoError(f"A strategy cannot be sent to another process ({error}): name it by import path.") from None


def play_packed(name: str, package: bytes, block: Block) -> Played:
    """Runs in a worker, which unpacks each tournament once."""
    player = _players.get(name)
    if not player:
        schedule, raw = pickle.loads(package)
        _players.clear()
        player = _players[name] = Player(schedule, raw=raw)
    return player(block)


@contextlib.contextmanager
def local_workers(schedule: Schedule, jobs: int, raw: bool) -> Iterator[Workers]:
    player = Player(schedule, raw=raw)
    if jobs == 1:
        yield Workers(lambda block: block, player, lambda: 0)
    elif not schedule.own:  # The kernel releases the interpreter's lock, and threads start at once.
        threads = ThreadPoolExecutor(jobs)
        try:
            yield Workers(lambda block: threads.submit(player, block), Future.result, lambda: jobs)
        finally:
            threads.shutdown(cancel_futures=True)
    else:
        with _processes(schedule, jobs, raw) as workers:
            yield workers


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which saves the run and then ends them.
    os.dup2(2, 1)  # What a strategy prints must stay out of the results.
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


@contextlib.contextmanager
def _processes(schedule: Schedule, jobs: int, raw: bool) -> Iterator[Workers]:
    from joblib.externals.loky import ProcessPoolExecutor

    name, package = uuid.uuid4().hex, packed(schedule, raw)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield Workers(lambda block: pool.submit(play_packed, name, package, block), Future.result, lambda: jobs)
    except BrokenProcessPool:
        raise UnanimoError("A worker process died. Run again with --jobs 1 to see why.") from None
    finally:
        pool.shutdown(kill_workers=True)
