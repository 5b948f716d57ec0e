"""Writing against the clock: the one-minute and Stop variants."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from unanimo_ai.game.rules import Rules, Variant


@dataclass
class Writing:
    """A sheet as it stood at each moment, in seconds since the card was read."""

    drafts: list[tuple[float, tuple[str, ...]]] = field(default_factory=list)
    finished_at: float = math.inf
    """When the last line of a full sheet was completed."""

    def note(self, seconds: float, answers: Sequence[str]) -> None:
        self.drafts.append((seconds, tuple(answers)))

    def at(self, seconds: float) -> tuple[str, ...]:
        return next((answers for when, answers in reversed(self.drafts) if when <= seconds), ())


def deadline(rules: Rules, writings: Iterable[Writing]) -> float:
    """When pens go down, given what is known to have been written."""
    if rules.variant is Variant.MINUTE:
        return rules.seconds
    if rules.variant is Variant.STOP:
        return min((writing.finished_at for writing in writings), default=math.inf)
    return math.inf


def collect(rules: Rules, writings: Mapping[str, Writing]) -> dict[str, tuple[str, ...]]:
    """The sheets as they stood when pens went down."""
    end = deadline(rules, writings.values())
    return {player: writing.at(end) for player, writing in writings.items()}
