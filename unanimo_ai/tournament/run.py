"""A tournament from its settings to its results."""

import contextlib
import logging
import os
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import check_writable
from unanimo_ai.tournament.checkpoint import Checkpoint
from unanimo_ai.tournament.extras import require
from unanimo_ai.tournament.progress import progress_bar
from unanimo_ai.tournament.results import Results
from unanimo_ai.tournament.schedule import Schedule, draw_up
from unanimo_ai.tournament.settings import Settings, load_settings, whole
from unanimo_ai.tournament.workers import Workers, local_workers

if TYPE_CHECKING:
    from unanimo_ai.tournament.raw import RawGames

MAX_JOBS = 1_024
FilePath = str | os.PathLike[str]
log = logging.getLogger(__name__)


def run_tournament(
    file: FilePath | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    raw: FilePath | None = None,
    checkpoint: FilePath | None = None,
    progress: bool = False,
    **settings: Any,
) -> Results:
    """Run the tournament of a TOML file, of keyword settings, or of both; the keywords win.

    `jobs` (every core by default) and `scheduler` (a Dask address) never change the result.
    `raw` is a Parquet file for every game. With a `checkpoint` file, an interrupted run resumes.
    """
    return run(
        load_settings(file, settings),
        jobs=jobs,
        scheduler=scheduler,
        raw=Path(raw) if raw else None,
        checkpoint=Path(checkpoint) if checkpoint else False,
        progress=progress,
    )


def run(
    settings: Settings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    raw: Path | None = None,
    checkpoint: Path | bool = False,
    resume: bool = True,
    progress: bool = False,
) -> Results:
    jobs = _cores() if jobs is None or jobs == -1 else min(whole("jobs", jobs, 1, MAX_JOBS), 4 * _cores())
    if raw:
        require("parquet")
        if raw.suffix.lower() != ".parquet" or (raw.exists() and not raw.is_file()):
            raise UnanimoError(f"Cannot write raw games to {raw}: give a file whose name ends in .parquet.")
        check_writable(raw, settings.files.values())
    if isinstance(checkpoint, Path):
        check_writable(checkpoint, [raw, *settings.files.values()])
    with contextlib.ExitStack() as stack:
        if scheduler:
            require("cluster")
            from unanimo_ai.tournament.cluster import cluster_workers, connected

            client = stack.enter_context(connected(scheduler))
        schedule = draw_up(settings, progress=progress)
        kept = Checkpoint(schedule, checkpoint)
        if resume or isinstance(checkpoint, Path):
            kept.load()
        if not resume:
            kept.restart()
        workers = (
            cluster_workers(client, schedule, bool(raw)) if scheduler else local_workers(schedule, jobs, bool(raw))
        )
        return play(schedule, stack.enter_context(workers), kept, raw=raw, progress=progress)


def play(
    schedule: Schedule, workers: Workers, kept: Checkpoint, *, raw: Path | None = None, progress: bool = False
) -> Results:
    raw_games: RawGames | None = None
    if raw:
        from unanimo_ai.tournament import raw as parquet

        raw_games = parquet.RawGames(raw, schedule)
        if any(map(raw_games.lacks, islice(schedule.blocks(), kept.state[0]))):
            kept.restart()
    total = sum(table.games for table in schedule.tables)
    if done := sum(block.games for block in islice(schedule.blocks(), kept.state[0])):
        log.warning("Resuming after %s of %s games.", f"{done:,}", f"{total:,}")
    try:
        with progress_bar(total, "Playing", "game", shown=progress, done=done) as bar:
            for block, played in workers.play(islice(schedule.blocks(), kept.state[0], None)):
                if raw_games and played.games:
                    raw_games.add(block, played.games)
                kept.add(block.table, played.sums)
                bar.update(block.games)
        if raw_games:
            raw_games.finish()
    except BaseException:
        kept.save()
        raise
    kept.finish()
    return Results(schedule, kept.state[1])


def _cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())
