"""Model work, kept off the event loop and out of the other tables' way."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")
_NAME = "unanimo-model"


def in_thread(work: Callable[[], Result]) -> Future[Result]:
    """A thread for each job: a pool would fill up with jobs that wait for the encoder."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name=_NAME, daemon=True).start()
    return future


def still_working() -> bool:
    return any(thread.name == _NAME for thread in threading.enumerate())


class Lane:
    """Jobs go one at a time, since dozens of busy threads would starve the event loop. A slow job is overtaken."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._queue = asyncio.Lock()

    async def run(self, work: Callable[[], Result]) -> Result:
        async with self._queue:
            job = asyncio.wrap_future(in_thread(work))
            await asyncio.wait([job], timeout=self._patience)
        return await job
