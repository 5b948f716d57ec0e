"""Tables in the store. Changes that come together share one transaction."""

import asyncio
import json
import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.store import Store
from unanimo_ai.web.state import STATE_FORMAT, TableState

_LONGEST_WAIT = 3.0
_BETWEEN_WRITES = 0.02
log = logging.getLogger("unanimo_ai")


class QueuedStore(Store):
    """Our own threads queue for their turn; left to SQLite, a busy writer could starve the others."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__(path)
        self._turn = threading.Lock()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._turn, super().transaction() as db:
            yield db


class Keeper:
    def __init__(self, store: Store) -> None:
        self.failing = False
        self.unreadable: set[str] = set()
        """The codes of rows that are left untouched."""
        self._store = store
        self._pending: dict[str, TableState | None] = {}
        self._written = asyncio.Event()
        self._writer: asyncio.Task[None] | None = None

    def load(self) -> list[TableState]:
        try:
            rows = self._store.query("SELECT code, state FROM live_tables")
        except UnanimoError as error:
            self._fail(error)
            return []
        return [state for code, text in rows if (state := self._read(code, text))]

    def _read(self, code: str, text: str) -> TableState | None:
        problem = "was saved by a newer unanimo-ai"
        try:
            if json.loads(text)["format"] <= STATE_FORMAT:
                return TableState.model_validate_json(text)
        except (ValueError, LookupError, TypeError):
            problem = "is damaged"
        log.warning("Table %s %s: it is left in the store and not resumed.", code, problem)
        self.unreadable.add(code)
        return None

    def save(self, code: str, state: TableState | None) -> None:
        """None deletes."""
        self._pending[code] = state
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_pending())

    async def saved(self) -> None:
        """Wait for what was last given to `save` to be on disk. A stuck store never stops a game."""
        if self._pending and not self.failing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._written.wait(), _LONGEST_WAIT)

    async def close(self) -> None:
        if self._writer:
            await self._writer

    async def _write_pending(self) -> None:
        while self._pending:
            batch, written = self._pending, self._written
            self._pending, self._written = {}, asyncio.Event()
            rows = {code: state.model_dump_json() if state else None for code, state in batch.items()}
            try:
                await asyncio.to_thread(self._write, rows)
                self.failing = False
            except UnanimoError as error:
                self._fail(error)
                self._pending = batch | self._pending  # To go with the next change.
                self._written.set()
                self._written = asyncio.Event()
                return
            finally:
                written.set()
            await asyncio.sleep(_BETWEEN_WRITES)

    def _write(self, rows: dict[str, str | None]) -> None:
        with self._store.transaction() as db:
            for code, text in rows.items():
                if text is None:
                    db.execute("DELETE FROM live_tables WHERE code = ?", (code,))
                else:
                    db.execute("INSERT OR REPLACE INTO live_tables VALUES (?, ?)", (code, text))

    def _fail(self, error: UnanimoError) -> None:
        if not self.failing:
            log.warning("Games go on, but would not survive a restart. %s", error)
        self.failing = True
