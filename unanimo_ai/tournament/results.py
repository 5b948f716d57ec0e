"""A finished tournament. Each table is a list of flat rows, computed when first asked for."""

import math
import os
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from unanimo_ai.tournament.crowds import same_crowd
from unanimo_ai.tournament.kernel import MATCHES, POINTS, RANK, ROUNDS, WIN, Array
from unanimo_ai.tournament.schedule import CROSS, MAIN, Schedule
from unanimo_ai.tournament.statistics import RISK, Estimate, Sample, estimate, replicator
from unanimo_ai.tournament.strategies import PEOPLE, Entrant

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT = 1
TABLES = ("standings", "differences", "cross_play", "table_sizes", "replicator")
Row = dict[str, Any]
_COMPARED = {"win_share": WIN, "points": POINTS, "rank": RANK}
_MEASURED = _COMPARED | {"matches": MATCHES, "rounds": ROUNDS}
_CROWDLESS = (*PEOPLE, "random", "nearest-words")


class Results:
    def __init__(self, schedule: Schedule, sums: Array) -> None:
        self._schedule = schedule
        self._names = [one.name for one in schedule.challengers]
        self._played = [(table, Sample(table.games, part)) for table, part in zip(schedule.tables, sums, strict=True)]
        self._main = [sample for table, sample in self._played if table.purpose == MAIN]
        self.games = self._main[0].games
        """How many games each strategy played at each table size."""
        self.settings: dict[str, Any] = schedule.about["settings"]
        self.versions: dict[str, Any] = schedule.about["versions"]

    @cached_property
    def _order(self) -> list[int]:
        def merit(one: int) -> tuple[float, float]:
            return -estimate(self._main, WIN, one).mean, -estimate(self._main, POINTS, one).mean

        return sorted(range(len(self._names)), key=merit)

    @cached_property
    def crowds(self) -> Row:
        """Who drew from what. `circular` is true when the strategies know the very crowd that they play against."""
        named = {name: self.settings[name] for name in ("population", "beliefs", "noise", "opponents")}
        return named | {"circular": self._circular}

    @cached_property
    def _circular(self) -> bool:
        settings = self._schedule.settings
        shares_beliefs = any(one.kind not in _CROWDLESS for one in self._schedule.opponents)
        return shares_beliefs or (same_crowd(settings) and not settings.noise)

    def _knows_the_table(self, one: Entrant) -> bool:
        return one.kind == "oracle" or (self._circular and one.kind not in _CROWDLESS)

    @cached_property
    def standings(self) -> list[Row]:
        """Best win share first. A place's range counts the strategies that are surely ahead and surely behind."""
        rows, count = [], len(self._names)
        for one in self._order:
            leads = [estimate(self._main, WIN, one, other) for other in range(count) if other != one]
            limits = [lead.interval(RISK / len(leads)) for lead in leads]
            rows.append(
                {
                    "strategy": self._names[one],
                    "place": 1 + sum(lead.mean < 0 for lead in leads),
                    "place_low": 1 + sum(high < 0 for _, high in limits),
                    "place_high": count - sum(low > 0 for low, _ in limits),
                    **_measured(self._main, one),
                    "circular": self._knows_the_table(self._schedule.challengers[one]),
                }
            )
        return rows

    @cached_property
    def differences(self) -> list[Row]:
        """Each strategy less each one below it, game by game."""
        rows = []
        for one, other in combinations(self._order, 2):
            row: Row = {"strategy": self._names[one], "minus": self._names[other]}
            for name, measure in _COMPARED.items():
                lead = estimate(self._main, measure, one, other)
                row |= _columns(name, lead, lead.interval())
            rows.append(row)
        return rows

    @cached_property
    def cross_play(self) -> list[Row]:
        """One strategy at a table where all the others play `against`."""
        columns = [sample for table, sample in self._played if table.purpose == CROSS]
        return [
            {"strategy": self._names[one], "against": self._names[other], **_measured([columns[other]], one)}
            for one in (self._order if columns else ())
            for other in self._order
        ]

    @cached_property
    def table_sizes(self) -> list[Row]:
        sizes = {table.players: sample for table, sample in self._played if table.purpose != CROSS}
        return [
            {"strategy": self._names[one], "players": players, **_measured([sizes[players]], one)}
            for one in self._order
            for players in sorted(sizes)
        ]

    @cached_property
    def replicator(self) -> list[Row]:
        """Each strategy's share of a population that breeds by the win shares of `cross_play`."""
        if not self.cross_play:
            return []
        shares = replicator(np.array([row["win_share"] for row in self.cross_play]).reshape(len(self._names), -1))
        return [
            {"generation": generation, "strategy": self._names[one], "share": _rounded(share)}
            for generation, row in enumerate(shares.tolist())
            for one, share in zip(self._order, row, strict=True)
        ]

    def to_json(self) -> dict[str, Any]:
        return {**self._about(), **{name: getattr(self, name) for name in TABLES}}

    def _about(self) -> dict[str, Any]:
        return {"format": FORMAT, "games": self.games, "crowds": self.crowds, **self._schedule.about}

    def save(self, path: str | os.PathLike[str]) -> list[Path]:
        """As .json, or as .csv, .tsv, .xlsx or .parquet with a file for each table. Returns the files written."""
        from unanimo_ai.tournament.saving import save

        tables = {name: getattr(self, name) for name in TABLES}
        return save(Path(path), self._about(), tables, self._schedule.settings.files.values())

    def figures(self) -> dict[str, "Figure"]:
        from unanimo_ai.tournament.plots import figures

        return figures(self)

    def __repr__(self) -> str:
        shares = ", ".join(f"{row['strategy']} {row['win_share']:.1%}" for row in self.standings)
        return f"<Results of {self.games:,} games: {shares}>"


def _measured(samples: Sequence[Sample], one: int) -> Row:
    row: Row = {"games": sum(sample.games for sample in samples)}
    for name, measure in _MEASURED.items():
        found = estimate(samples, measure, one)
        row |= _columns(name, found, found.share_interval() if measure == WIN else found.interval())
    return row


def _columns(name: str, found: Estimate, limits: tuple[float, float]) -> Row:
    return {name: _rounded(found.mean), f"{name}_low": _rounded(limits[0]), f"{name}_high": _rounded(limits[1])}


def _rounded(value: float) -> float | None:
    return round(float(value), 8) + 0.0 if math.isfinite(value) else None
