"""How far a run has come. Blocks are counted in order, so that is a number and the sums so far."""

import json
import logging
import time
from pathlib import Path

import numpy as np

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import write_file
from unanimo_ai.files.source import read_bytes
from unanimo_ai.language.resources import cache_folder
from unanimo_ai.tournament.kernel import MEASURES
from unanimo_ai.tournament.schedule import Schedule
from unanimo_ai.tournament.versions import digest

FORMAT = 1
_SECONDS = 2
log = logging.getLogger(__name__)


class Checkpoint:
    def __init__(self, schedule: Schedule, where: Path | bool) -> None:
        """True keeps it in the user's cache, where a fault must not stop the run; False keeps none."""
        self._fingerprint = schedule.fingerprint
        self._chosen = isinstance(where, Path)
        cached = cache_folder() / "tournaments" / f"{self._fingerprint}.json" if where else None
        self._path = where if isinstance(where, Path) else cached
        count = len(schedule.challengers)
        self._empty = np.zeros((len(schedule.tables), MEASURES, count, count + 1), np.int64)
        # One pair, replaced whole, so that an interruption cannot come between its halves.
        self.state = (0, self._empty)
        self._saved_at = time.monotonic()

    def load(self) -> None:
        try:
            if self._path and self._path.is_file() and self._path.stat().st_size:
                self._load(self._path)
        except (UnanimoError, OSError):
            if self._chosen:
                raise

    def _load(self, path: Path) -> None:
        try:
            stored = json.loads(read_bytes(path))
            if (stored["format"], stored["fingerprint"]) != (FORMAT, self._fingerprint):
                raise UnanimoError(
                    f"{path} was made with other settings, data or code: restore them, or choose another checkpoint."
                )
            if stored["check"] != _check(stored["blocks"], stored["sums"]):
                raise ValueError
            self.state = (stored["blocks"], np.array(stored["sums"], np.int64).reshape(self._empty.shape))
        except UnanimoError:
            raise
        except (ValueError, LookupError, TypeError, RecursionError):
            raise UnanimoError(f"{path} is not a checkpoint, or is damaged: delete it or choose another.") from None

    def restart(self) -> None:
        self.state = (0, self._empty)

    def add(self, table: int, sums: np.ndarray) -> None:
        blocks, total = self.state[0] + 1, self.state[1].copy()
        total[table] += sums
        self.state = (blocks, total)
        if time.monotonic() - self._saved_at > _SECONDS:
            self.save()

    def save(self) -> None:
        blocks, sums = self.state[0], self.state[1].ravel().tolist()
        self._saved_at = time.monotonic()
        if not (self._path and blocks):
            return
        stored = {"format": FORMAT, "fingerprint": self._fingerprint, "blocks": blocks, "sums": sums}
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_file(self._path, json.dumps(stored | {"check": _check(blocks, sums)}).encode())
        except (UnanimoError, OSError) as error:
            log.warning("This run cannot be resumed. %s", error)
            self._path = None

    def finish(self) -> None:
        """A checkpoint that the user named stays: it holds the whole result."""
        if self._chosen:
            self.save()
        elif self._path and self._path.is_file():
            self._path.unlink(missing_ok=True)


def _check(blocks: int, sums: list[int]) -> str:
    return digest([json.dumps([blocks, sums]).encode()])
