"""Progress bars. They go to standard error, so that standard output can hold JSON alone."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def tracked(items: Sequence[Item], description: str, *, quiet: bool = False) -> Iterable[Item]:
    if quiet:
        return items
    from tqdm import tqdm

    bar: Iterable[Item] = tqdm(
        items, desc=description, bar_format="{l_bar}{bar:30}| {elapsed}<{remaining}", mininterval=0.5
    )
    return bar
