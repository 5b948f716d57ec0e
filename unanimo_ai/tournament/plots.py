"""A tournament's figures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from unanimo_ai.figures import label, new_figure
from unanimo_ai.tournament.extras import require
from unanimo_ai.tournament.results import Results, Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DASHES = ("-", "--", "-.", ":")


def figures(results: Results) -> dict[str, "Figure"]:
    require("plots")
    names = [row["strategy"] for row in results.standings]
    drawn = {"standings": _standings(results.standings)}
    if len(results.table_sizes) > len(names):
        drawn["table_sizes"] = _table_sizes(results.table_sizes, names)
    if results.cross_play:
        drawn["cross_play"] = _cross_play(results.cross_play, names)
        drawn["replicator"] = _replicator(results.replicator, names)
    crowds, made_by = results.crowds, results.versions
    caption = (
        f"Population: {crowds['population']}. Beliefs: {crowds['beliefs']}, noise {crowds['noise']:g}."
        f" Seed {results.settings['seed']}. unanimo-ai {made_by['unanimo_ai']}, cards {made_by['cards']}."
    )
    for figure in drawn.values():
        figure.supxlabel(label(caption), fontsize=7, color="grey", wrap=True)
    return drawn


def _column(rows: Sequence[Row], name: str) -> Any:
    return np.array([row[name] for row in rows], float)


def _standings(rows: Sequence[Row]) -> "Figure":
    figure, axes = new_figure("Standings", "Win share (%), with its 95% interval", "")
    share, low, high = (100 * _column(rows, f"win_share{end}") for end in ("", "_low", "_high"))
    bars = axes.barh(range(len(rows)), share, xerr=np.abs([share - low, high - share]))
    axes.bar_label(bars, fmt="%.1f", padding=4, fontsize=8)
    axes.set_yticks(range(len(rows)), [label(row["strategy"]) for row in rows])
    axes.invert_yaxis()
    return figure


def _table_sizes(rows: Sequence[Row], names: Sequence[str]) -> "Figure":
    figure, axes = new_figure("The effect of table size", "Players", "Win share (%), with its 95% interval")
    for number, name in enumerate(names):
        own = [row for row in rows if row["strategy"] == name]
        sizes = _column(own, "players")
        share, low, high = (100 * _column(own, f"win_share{end}") for end in ("", "_low", "_high"))
        (line,) = axes.plot(sizes, share, linestyle=_DASHES[number % len(_DASHES)])
        axes.fill_between(sizes, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
        axes.set_xticks(sizes)
    figure.legend(axes.lines, list(map(label, names)), loc="outside right upper", frameon=False)
    return figure


def _cross_play(rows: Sequence[Row], names: Sequence[str]) -> "Figure":
    figure, axes = new_figure("Cross-play: win share (%)", "At a table of", "One player of")
    shares = 100 * _column(rows, "win_share").reshape(len(names), -1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=100, aspect="auto")
    axes.set_xticks(range(len(names)), list(map(label, names)), rotation=35, ha="right")
    axes.set_yticks(range(len(names)), list(map(label, names)))
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 55 else "black"
        axes.text(column, row, f"{share:.0f}", ha="center", va="center", fontsize=8, color=colour)
    return figure


def _replicator(rows: Sequence[Row], names: Sequence[str]) -> "Figure":
    figure, axes = new_figure("Replicator dynamics", "Generation", "Share of the population (%)")
    shares = 100 * _column(rows, "share").reshape(-1, len(names))
    areas = axes.stackplot(range(len(shares)), shares.T)
    axes.set_xscale("symlog", linthresh=10)
    axes.margins(0)
    figure.legend(areas, list(map(label, names)), loc="outside right upper", frameon=False)
    return figure
