"""Where the shipped data and the user's cache are."""

import os
from collections.abc import Iterator
from pathlib import Path

from unanimo_ai.errors import UnanimoError

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries data/ and models/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
DATA = _ROOT / "data"
MODELS = _ROOT / "models"


def languages() -> list[str]:
    return sorted(path.parent.name for path in DATA.glob("*/language.toml"))


def language_folder(code: str) -> Path:
    if code not in languages():
        raise UnanimoError(f'Unknown language "{code}": choose {" or ".join(languages())}.')
    return DATA / code


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("UNANIMO_CACHE") or user_cache_path("unanimo-ai"))


def records(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines of a data file, without blanks and comments."""
    for number, line in enumerate(text.splitlines(), 1):
        line = line.strip()
        if line and line[0] != "#":
            yield number, line


def listed(field: str, separator: str = ",") -> list[str]:
    return [item for item in map(str.strip, field.split(separator)) if item]
