from dataclasses import dataclass
from enum import StrEnum

from unanimo_ai.errors import UnanimoError

MIN_SEATS = 3
MAX_SEATS = 12
MAX_ANSWERS = 20
MAX_ROUNDS = 50
MAX_SECONDS = 3600


class Rule(StrEnum):
    """The kind of card, which also decides when two answers are the same."""

    FAMILLE = "famille"
    EXPERTS = "experts"

    @classmethod
    def named(cls, name: str) -> "Rule":
        try:
            return cls(str(name).lower())
        except ValueError:
            raise UnanimoError(f'Unknown rule "{name}": choose famille or experts.') from None


class Variant(StrEnum):
    CLASSIC = "classic"
    MINUTE = "minute"
    STOP = "stop"
    TEAMS = "teams"


@dataclass(frozen=True, kw_only=True)
class Rules:
    rule: Rule = Rule.EXPERTS
    variant: Variant = Variant.CLASSIC
    answers: int = 6
    rounds: int = 3
    extra_rounds: int = 3
    seconds: float = 60
    """The time to write under the one-minute variant."""

    def __post_init__(self) -> None:
        for what, value, low, high in (
            ("answers a sheet", self.answers, 1, MAX_ANSWERS),
            ("rounds", self.rounds, 1, MAX_ROUNDS),
            ("extra rounds", self.extra_rounds, 0, MAX_ROUNDS),
            ("seconds", self.seconds, 1, MAX_SECONDS),
        ):
            if not low <= value <= high:
                raise UnanimoError(f"The number of {what} must be from {low} to {high}, not {value}.")

    @property
    def timed(self) -> bool:
        return self.variant in (Variant.MINUTE, Variant.STOP)
