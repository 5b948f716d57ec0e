import sys
from typing import Any

from tqdm import tqdm

_PATIENCE = 1.5


def progress_bar(total: int, description: str, unit: str, *, shown: bool, done: int = 0) -> "tqdm[Any]":
    """On standard error, and only once the work has proved long."""
    return tqdm(
        total=total,
        initial=done,
        desc=description,
        unit=unit,
        unit_scale=total >= 10_000,
        disable=not shown,
        delay=_PATIENCE,
        mininterval=0.3 if sys.stderr.isatty() else 3,
    )
