"""The stated limits of size, rate, number and patience."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from unanimo_ai.text import clean
from unanimo_ai.web.texts import Refusal

MAX_NICKNAME = 20
_MOST_CALLERS = 10_000

Clock = Callable[[], float]


@dataclass(frozen=True)
class Rate:
    per_second: float
    burst: int


@dataclass(frozen=True, kw_only=True)
class Limits:
    tables: int = 100
    body_bytes: int = 16_384
    seat_rate: Rate = Rate(30, 90)
    address_rate: Rate = Rate(50, 600)
    """For requests that come from no seat."""
    miss_rate: Rate = Rate(1, 30)
    """For wrong codes and tokens, so that neither can be found by trying."""
    polls_a_seat: int = 8
    poll_seconds: float = 10
    away_seconds: float = 40
    idle_seconds: float = 3_600
    """A table unused for so long gives way to a new one when the server is full."""
    kept_seconds: float = 86_400


class Throttle:
    """A token bucket for each caller."""

    def __init__(self, rate: Rate, clock: Clock = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def check(self, caller: Hashable) -> float:
        left, then = self._buckets.get(caller, (self._rate.burst, self._clock()))
        left = min(self._rate.burst, left + (self._clock() - then) * self._rate.per_second)
        if left < 1:
            raise Refusal(429, "too_fast")
        return left

    def spend(self, caller: Hashable) -> None:
        left = self.check(caller)
        self._buckets.pop(caller, None)
        self._buckets[caller] = (left - 1, self._clock())
        if len(self._buckets) > _MOST_CALLERS:
            del self._buckets[next(iter(self._buckets))]


def within(text: str, what: str, limit: int, *, blank: bool = False) -> str:
    """Cleaned text, or a refusal that the page can word."""
    text = clean(text)
    if not text and not blank:
        raise Refusal(422, f"no_{what}")
    if len(text) > limit:
        raise Refusal(422, f"long_{what}", limit=limit)
    return text
