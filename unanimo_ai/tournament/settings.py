"""What a tournament is made of, checked before any work starts."""

import math
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.source import decode, read_bytes
from unanimo_ai.game.rules import MAX_SEATS, MIN_SEATS, Rule, Rules, Variant
from unanimo_ai.game.teams import TEAMS
from unanimo_ai.table.kit import Kit

FORMAT = 1
MAX_GAMES = 1_000_000_000
MAX_STRATEGIES = 40
MAX_NOISE = 5
BANK = "bank"
_FILES = ("deck", "calibration", "lexicon", "rulings")
_IMPORT_PATH = re.compile(r"(.+\.py|[\w.]+):(\w+)")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """None stands for a default that depends on other settings."""

    strategies: tuple[Any, ...] | None = None
    opponents: tuple[Any, ...] | None = None
    players: tuple[int, ...] = (6,)
    games: int | None = None
    seed: int = 0
    lang: str = "fr"
    rule: Rule = Rule.EXPERTS
    variant: Variant = Variant.CLASSIC
    answers: int = Rules.answers
    rounds: int = Rules.rounds
    extra_rounds: int = Rules.extra_rounds
    seconds: float = Rules.seconds
    deck: Path | tuple[str, ...] | None = None
    population: Any = BANK
    beliefs: Any = BANK
    noise: float | None = None
    noise_seed: int = 0
    sizes: tuple[int, ...] | None = None
    side_games: int | None = None
    strictness: str = "default"
    calibration: Path | None = None
    lexicon: Path | None = None
    rulings: Path | None = None

    @property
    def rules(self) -> Rules:
        return Rules(**{field.name: getattr(self, field.name) for field in fields(Rules)})

    def kit(self) -> Kit:
        names = ("lang", "rule", "strictness", "calibration", "lexicon", "rulings")
        return Kit(**{name: getattr(self, name) for name in names})

    def seats(self, players: int) -> int:
        return TEAMS if self.variant is Variant.TEAMS else players

    @property
    def files(self) -> dict[str, Path]:
        return {field.name: value for field in fields(self) if isinstance(value := getattr(self, field.name), Path)}


def load_settings(file: str | os.PathLike[str] | None, given: Mapping[str, Any]) -> Settings:
    """A TOML file's settings, overridden by those given that are not None."""
    values = _read(Path(file)) if file is not None else {}
    values |= {name: _checked(name, value) for name, value in given.items() if value is not None}
    settings = Settings(**values)
    settings.kit()
    if settings.rules.variant is Variant.TEAMS:
        if min(settings.players) < TEAMS:
            raise UnanimoError(f"{TEAMS} teams need {TEAMS} players at least, not {min(settings.players)}.")
        if settings.players[1:] or settings.sizes:
            raise UnanimoError(f"Teams write {TEAMS} sheets at any table size: give one size only.")
    for name, path in settings.files.items():
        if not path.is_file():
            raise UnanimoError(f'The setting "{name}" names {path}, which is not a file.')
    return settings


def _read(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(decode(read_bytes(path), path).replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise UnanimoError(f"{path} is not valid TOML: {error}.") from None
    if list(values) == ["tournament"] and isinstance(values["tournament"], dict):
        values = values["tournament"]
    try:
        if (written := values.pop("format", FORMAT)) != FORMAT:
            raise UnanimoError(f"It has format {written!r}, and this version reads format {FORMAT}.")
        return {name: _beside(path.parent, _checked(name, value)) for name, value in values.items()}
    except UnanimoError as error:
        raise UnanimoError(f"{path}: {error}") from None


def _beside(folder: Path, value: Any) -> Any:
    """Files and modules named in a settings file are looked for from its folder."""
    if isinstance(value, tuple):
        return tuple(_beside(folder, item) for item in value)
    if isinstance(value, str) and (found := _IMPORT_PATH.fullmatch(value)):
        module = folder / (found[1] if found[1].endswith(".py") else f"{found[1]}.py")
        return f"{module}:{found[2]}" if os.path.isfile(module) else value
    return folder / value if isinstance(value, Path) else value


def _checked(name: str, value: Any) -> Any:
    match name:
        case "strategies" | "opponents":
            return _strategies(name, value)
        case "players" | "sizes":
            return _sizes(name, value)
        case "games" | "side_games":
            return whole(name, value, int(name == "games"), MAX_GAMES)
        case "seed" | "noise_seed" | "answers" | "rounds" | "extra_rounds":
            return whole(name, value)
        case "noise" | "seconds":
            if isinstance(value, bool) or not isinstance(value, Real):
                raise _wrong(name, value, "a number")
            if name == "noise" and not 0 <= float(value) <= MAX_NOISE:
                raise _wrong(name, value, f"from 0 to {MAX_NOISE}")
            return float(value)
        case "lang" | "strictness":
            return _text(name, value).lower()
        case "rule":
            return Rule.named(_text(name, value))
        case "variant":
            if _text(name, value).lower() not in list(Variant):
                raise _wrong(name, value, f"one of {', '.join(Variant)}")
            return Variant(value.lower())
        case "population" | "beliefs":
            if hasattr(value, "forecast") or (isinstance(value, str) and _IMPORT_PATH.fullmatch(value)):
                return value
            return BANK if value == BANK else _path(name, value)
        case "deck" if isinstance(value, list | tuple):
            if not value:
                raise _wrong(name, value, "a file, or a list of one theme or more")
            return tuple(_text(name, theme) for theme in value)
        case _ if name in _FILES:
            return _path(name, value)
    known = [field.name for field in fields(Settings)]
    if name in ("jobs", "scheduler", "output", "plots", "raw", "checkpoint"):
        raise UnanimoError(f'"{name}" does not change the result, so it is not a setting: use --{name}.')
    close = get_close_matches(name.lower(), known, 1)
    hint = f'Did you mean "{close[0]}"?' if close else f"The settings are {', '.join(known)}."
    raise UnanimoError(f'Unknown setting "{name}". {hint}')


def _wrong(name: str, value: object, expected: str) -> UnanimoError:
    return UnanimoError(f'"{name}" must be {expected}, not {repr(value)[:60]}.')


def whole(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    if isinstance(value, bool) or not (isinstance(value, Integral) or (isinstance(value, float) and value % 1 == 0)):
        raise _wrong(name, value, "a whole number")
    if not low <= int(value) <= high:
        raise _wrong(name, value, f"from {low:,} to {high:,}")
    return int(value)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise _wrong(name, value, "text")
    return str(value)


def _path(name: str, value: Any) -> Path:
    return Path(os.path.expanduser(value if isinstance(value, os.PathLike) else _text(name, value)))


def _strategies(name: str, value: Any) -> tuple[Any, ...]:
    listed = tuple(value) if isinstance(value, list | tuple) else (value,)
    most = MAX_STRATEGIES if name == "strategies" else MAX_SEATS - 1
    if not 1 <= len(listed) <= most:
        raise UnanimoError(f'"{name}" must name from 1 to {most} strategies, not {len(listed)}.')
    return listed


def _sizes(name: str, value: Any) -> tuple[int, ...]:
    if isinstance(value, str):
        spans = [re.fullmatch(r"\s*(\d{1,3})\s*(?:-\s*(\d{1,3})\s*)?", part) for part in value.split(",")]
        if not all(span and int(span[1]) <= int(span[2] or span[1]) for span in spans):
            raise _wrong(name, value, f"table sizes from {MIN_SEATS} to {MAX_SEATS}, such as 6 or 3,6,12 or 3-12")
        value = [size for span in spans if span for size in range(int(span[1]), int(span[2] or span[1]) + 1)]
    sizes = value if isinstance(value, list | tuple | range) else [value]
    if name == "players" and not sizes:
        raise _wrong(name, value, "one table size or more")
    return tuple(dict.fromkeys(whole(name, size, MIN_SEATS, MAX_SEATS) for size in sizes))
