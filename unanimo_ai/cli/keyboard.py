"""Lines from a terminal or a pipe, with a deadline that keeps what has been typed."""

import asyncio
import math
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

_LONGEST_LINE = 10_000


class Typed(NamedTuple):
    text: str
    late: bool = False
    """The deadline came first; `text` is what stood on the line."""
    ended: bool = False
    """There will be no more input."""


class Keyboard(Protocol):
    interactive: bool

    def ask(self, prompt: str, *, until: float = math.inf, on_change: Callable[[str], object] | None = None) -> Typed:
        """`until` is on the clock of `time.monotonic`."""


class Terminal:
    interactive = True

    def __init__(self, countdown: Callable[[int], str] | None = None) -> None:
        # Asking where the cursor is makes some terminals hang, and we have no use for the answer.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._countdown = countdown

    def ask(self, prompt: str, *, until: float = math.inf, on_change: Callable[[str], object] | None = None) -> Typed:
        from prompt_toolkit import PromptSession

        def message() -> str:
            if self._countdown and until < math.inf:
                return self._countdown(max(math.ceil(until - time.monotonic()), 0)).rjust(6) + prompt
            return prompt

        # A session for each line: a shared history would show one player's answers to the next.
        session: PromptSession[str] = PromptSession(message, refresh_interval=0.5)

        def changed(_: object) -> None:
            if on_change:
                on_change(session.default_buffer.text)

        session.default_buffer.on_text_changed += changed

        async def read() -> Typed:
            left = None if until == math.inf else max(until - time.monotonic(), 0)
            try:
                async with asyncio.timeout(left):
                    return Typed(await session.prompt_async())
            except TimeoutError:
                return Typed(session.default_buffer.text, late=True)
            except EOFError:
                return Typed("", ended=True)

        return asyncio.run(read())


class Pipe:
    interactive = False

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=100)
        self._next: list[str | None] = []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            # Our own reader, because a thread blocked on sys.stdin would abort Python as it exits.
            stream = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
            while line := stream.readline(_LONGEST_LINE):
                self._lines.put(line)
        except (OSError, ValueError, AttributeError):
            pass  # A closed standard input is an empty one.
        self._lines.put(None)

    def is_empty(self) -> bool:
        self._next = self._next or [self._lines.get()]
        return self._next[0] is None

    def ask(self, prompt: str, *, until: float = math.inf, on_change: Callable[[str], object] | None = None) -> Typed:
        print(prompt, end="", flush=True)
        try:
            left = None if until == math.inf else max(until - time.monotonic(), 0)
            line = self._next.pop() if self._next else self._lines.get(timeout=left)
        except queue.Empty:
            return Typed("", late=True)
        finally:
            print()
        if line is None:
            self._next = [None]
        return Typed(line or "", ended=line is None)
