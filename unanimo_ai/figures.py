"""Matplotlib, which comes with the `plots` extra."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from unanimo_ai.errors import UnanimoError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def prepare_plots(folder: Path) -> None:
    """Refuse before the work, not after it."""
    if not find_spec("matplotlib"):
        raise UnanimoError(
            'Plots need matplotlib: run `pip install ".[plots]"` in the project, or `pip install matplotlib`.'
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnanimoError(f"Cannot make the folder {folder}: {error.strerror}.") from None


def new_figure(title: str, x: str, y: str) -> tuple["Figure", "Axes"]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def label(text: str) -> str:
    """Users' text, kept from being read as a formula."""
    return text.replace("$", r"\$")


def save_figures(figures: Mapping[str, "Figure"], folder: Path) -> None:
    for name, figure in figures.items():
        try:
            figure.savefig(folder / f"{name}.png", dpi=130)
        except OSError as error:
            raise UnanimoError(f"Cannot write in {folder}: {error.strerror}.") from None
