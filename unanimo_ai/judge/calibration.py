"""Where "same", "in doubt" and "different" begin, and the file that holds a user's own choice."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.encoder import DEFAULT_MODEL

CALIBRATION_FORMAT = 1
STRICTNESS = ("strict", "default", "lenient")
_MAX_BYTES = 100_000


@dataclass(frozen=True, kw_only=True)
class Calibration:
    lang: str
    thresholds: Mapping[str, float]
    """The probability from which a pair merges, for each strictness."""
    doubt: float
    """The probability from which a pair that does not merge is put to the table."""
    model: str = DEFAULT_MODEL
    blend: tuple[float, float, float] | None = None
    """For another encoder than ours: the weights of its cosine and of the wording model's log-odds, and a bias."""

    def threshold(self, strictness: str) -> float:
        if strictness not in self.thresholds:
            raise UnanimoError(f'Unknown strictness "{strictness}": choose strict, default or lenient.')
        return self.thresholds[strictness]

    def to_json(self) -> str:
        return json.dumps({"format": CALIBRATION_FORMAT, **asdict(self)}, indent=2) + "\n"

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(_MAX_BYTES))
            if stored["format"] > CALIBRATION_FORMAT:
                raise UnanimoError(f"{path} was written by a newer unanimo-ai: upgrade to read it.")
            blend = stored.get("blend")
            calibration = cls(
                lang=str(stored["lang"]),
                thresholds={name: float(stored["thresholds"][name]) for name in STRICTNESS},
                doubt=float(stored["doubt"]),
                model=str(stored["model"]),
                blend=(float(blend[0]), float(blend[1]), float(blend[2])) if blend else None,
            )
        except UnanimoError:
            raise
        except OSError as error:
            raise UnanimoError(f"Cannot read {path}: {error.strerror}.") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise UnanimoError(f"{path} is not a calibration: write one with `unanimo calibrate`.") from None
        if not all(0 < value <= 1 for value in (*calibration.thresholds.values(), calibration.doubt)):
            raise UnanimoError(f"{path}: every threshold must be above 0 and at most 1.")
        return calibration
