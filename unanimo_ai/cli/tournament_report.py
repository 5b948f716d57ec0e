"""A tournament's results in the terminal."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from unanimo_ai.cli.screen import new_console, show_table
from unanimo_ai.text import clean

if TYPE_CHECKING:
    from unanimo_ai.tournament.results import Results, Row

_GENERATIONS = (0, 1, 2, 5, 10, 50, 200)


def show_results(results: "Results") -> None:
    settings, standings = results.settings, results.standings
    names = [row["strategy"] for row in standings]
    sizes = ", ".join(map(str, settings["players"]))
    _say(
        f"Each strategy played the same {results.games:,} games{' at each table' if settings['players'][1:] else ''}"
        f" of {sizes} players: {settings['lang']}, {settings['rule']}, {settings['variant']}, seed {settings['seed']}.",
        *_crowds(results.crowds),
    )
    show_table(
        "Standings, with 95% intervals",
        ["Place", "Strategy", "Win share %", "Points", "Rank at the table"],
        [[_place(row), row["strategy"] + " *" * row["circular"], *_measures(row, "")] for row in standings],
    )
    if any(row["circular"] for row in standings):
        _say("* Knows what its opponents draw from, so it does well by construction.")
    if names[1:]:
        leads = {(row["strategy"], row["minus"]): row for row in results.differences}
        show_table(
            "Paired differences",
            ["Strategy", "Minus", "Win share %", "Points"],
            [[*pair, *_measures(leads[pair], "+")[:2]] for pair in pairwise(names)],
        )
    if len(results.table_sizes) > len(names):
        _show_grid("Win share % by table size", results.table_sizes, "players", "win_share")
    if results.cross_play:
        numbered = {name: str(number) for number, name in enumerate(names, 1)}
        _show_grid(
            "Cross-play: win share % of the row at a table of the column",
            [
                row | {"strategy": f"{numbered[row['strategy']]} {row['strategy']}", "at": numbered[row["against"]]}
                for row in results.cross_play
            ],
            "at",
            "win_share",
        )
        shown = [row for row in results.replicator if row["generation"] in _GENERATIONS]
        _show_grid("Replicator dynamics: % of the population, by generation", shown, "generation", "share")
    if settings["side_games"]:
        _say("", f"Cross-play and other table sizes rest on {settings['side_games']:,} games a cell (--side-games).")
    _say("unanimo-ai {unanimo_ai}, code {code}, data {data}, models {models}".format(**results.versions))


def _say(*lines: str) -> None:
    for line in lines:
        new_console().print(clean(line), soft_wrap=True)


def _crowds(crowds: "Row") -> list[str]:
    population, beliefs = (
        "the answer bank (model-written)" if crowds[name] == "bank" else crowds[name]
        for name in ("population", "beliefs")
    )
    copy = f"a noisy copy (noise {crowds['noise']:g}) of " if crowds["noise"] else ""
    return [
        f"Opponents: {', '.join(crowds['opponents'])}. Population: {population}.",
        f"Beliefs: {copy}{beliefs}. {'Circular' if crowds['circular'] else 'Not circular'}.",
    ]


def _place(row: "Row") -> str:
    sure = row["place_low"] == row["place_high"]
    return str(row["place"]) if sure else f"{row['place']} ({row['place_low']}-{row['place_high']})"


def _measures(row: "Row", sign: str) -> list[str]:
    cells = []
    for name, scale, digits in (("win_share", 100, 2), ("points", 1, 2), ("rank", 1, 3)):
        low, high = row[f"{name}_low"], row[f"{name}_high"]
        margin = "" if low is None else f" ± {scale * max(high - row[name], row[name] - low):.{digits}f}"
        cells.append(f"{scale * row[name]:{sign}6.{digits}f}{margin}")
    return cells


def _show_grid(title: str, rows: Sequence["Row"], column: str, value: str) -> None:
    grid: dict[str, list[str]] = {}
    for row in rows:
        grid.setdefault(row["strategy"], []).append(f"{100 * row[value]:3.0f}")
    header = [f"{heading:>3}" for heading in dict.fromkeys(row[column] for row in rows)]
    show_table(title, ["Strategy", *header], [[name, *cells] for name, cells in grid.items()])
