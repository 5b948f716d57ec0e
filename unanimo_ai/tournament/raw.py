"""Raw games as Parquet: a row for each game and strategy.

A Parquet file cannot be read until it is closed, nor reopened. So blocks wait in a folder, where they survive
an interruption, and are joined at the end.
"""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from unanimo_ai.errors import UnanimoError
from unanimo_ai.tournament.blocks import Games
from unanimo_ai.tournament.kernel import MATCHES, POINTS, RANK, ROUNDS, WHOLE_WIN, WIN, Array
from unanimo_ai.tournament.saving import METADATA
from unanimo_ai.tournament.schedule import MAIN, Block, Schedule

FORMAT = 1


class RawGames:
    def __init__(self, path: Path, schedule: Schedule) -> None:
        self._path = path
        self._schedule = schedule
        self._folder = path.with_name(f"{path.name}.{schedule.fingerprint}.parts")

    def _part(self, block: Block) -> Path:
        return self._folder / f"{block.table}-{block.start}.parquet"

    def lacks(self, block: Block) -> bool:
        return self._schedule.tables[block.table].purpose == MAIN and not self._part(block).is_file()

    def add(self, block: Block, games: Games) -> None:
        with self._writing():
            self._folder.mkdir(exist_ok=True)
            draft = self._folder / "draft"
            pq.write_table(self._table(block, games), draft)
            draft.replace(self._part(block))

    def finish(self) -> None:
        schedule, draft = self._schedule, self._folder / "draft"
        parts = [self._part(block) for block in schedule.blocks() if schedule.tables[block.table].purpose == MAIN]
        with self._writing():
            schema = pq.read_schema(parts[0]).with_metadata(
                {METADATA: json.dumps({"format": FORMAT, **schedule.about})}
            )
            with pq.ParquetWriter(draft, schema, compression="zstd") as writer:
                for part in parts:
                    with pq.ParquetFile(part) as file:
                        writer.write_table(file.read(use_threads=False))
            draft.replace(self._path)
            for part in parts:
                part.unlink()
            self._folder.rmdir()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowException) as error:
            cause = getattr(error, "strerror", None) or error
            raise UnanimoError(f"Cannot write {self._path} through {self._folder.name}: {cause}.") from None

    def _table(self, block: Block, games: Games) -> pa.Table:
        schedule, seats = self._schedule, games.totals.shape[2]
        count = len(schedule.challengers)
        measures = games.measures.transpose(0, 2, 1).reshape(len(games.measures), -1)
        numbers = np.repeat(np.arange(block.start, block.start + block.games), count)
        played = np.arange(games.cards.shape[1]) < measures[ROUNDS][:, None]
        themes = _named(np.repeat(games.cards, count, axis=0)[played], [card.theme for card in schedule.cards])
        return pa.table(
            {
                "players": np.full(len(numbers), schedule.tables[block.table].players, np.int8),
                "game": numbers,
                "strategy": _named(np.tile(np.arange(count), block.games), [one.name for one in schedule.challengers]),
                "seat": (numbers % seats).astype(np.int8),
                "points": measures[POINTS],
                "win_share": measures[WIN] / WHOLE_WIN,
                "rank": measures[RANK] / 2,
                "matches": measures[MATCHES],
                "rounds": measures[ROUNDS],
                "totals": _lists(np.full(len(numbers), seats), games.totals.transpose(1, 0, 2).ravel()),
                "themes": _lists(measures[ROUNDS], themes),
            }
        )


def _named(numbers: Array, names: list[str]) -> pa.Array:
    return pa.array(names).take(numbers)


def _lists(lengths: Array, values: Array | pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32), values)
