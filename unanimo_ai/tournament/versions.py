"""Which code and data made a result."""

import hashlib
import platform
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from unanimo_ai import __version__
from unanimo_ai.language.resources import MODELS, language_folder

SIMULATOR = 1
"""Raised whenever the same settings and cards would give other games."""
_PACKAGE = Path(__file__).resolve().parent.parent


def digest(parts: Iterable[bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part).digest())
    return total.hexdigest()[:16]


def _of_files(paths: Iterable[Path]) -> str:
    return digest(path.read_bytes().replace(b"\r\n", b"\n") for path in sorted(paths) if path.is_file())


@cache
def code_digest(*folders: str) -> str:
    return _of_files(path for folder in folders or ("",) for path in (_PACKAGE / folder).rglob("*.py"))


@cache
def versions(lang: str) -> dict[str, str | int]:
    import numba
    import numpy

    return {
        "unanimo_ai": __version__,
        "simulator": SIMULATOR,
        "code": code_digest(),
        "data": _of_files(path for path in language_folder(lang).rglob("*") if path.parent.name != "pairs"),
        "models": _of_files(MODELS.glob(f"*-{lang}.*")),
        "python": platform.python_version(),
        "numpy": numpy.__version__,
        "numba": numba.__version__,
    }
