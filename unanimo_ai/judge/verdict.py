from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol, runtime_checkable


class Relation(StrEnum):
    """How `a` stands to `b`: "fauve" is BROADER than "tigre"."""

    SAME_SPELLING = "same spelling"
    SYNONYM = "synonym"
    BROADER = "broader"
    NARROWER = "narrower"
    DIFFERENT = "different"


class Verdict(NamedTuple):
    a: str
    b: str
    same: bool
    probability: float
    """That a fair table would count the two as one answer."""
    relation: Relation = Relation.DIFFERENT
    reason: str = ""
    doubtful: bool = False
    """Kept apart, but close enough to be put to the table."""


class Pair(NamedTuple):
    a: str
    b: str
    theme: str | None = None


@runtime_checkable
class Judge(Protocol):
    """Says whether two answers to a theme are the same. It may also have `compare_all(pairs)`, for batches."""

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict: ...


def compare_all(judge: Judge, pairs: Sequence[Pair]) -> list[Verdict]:
    batch = getattr(judge, "compare_all", None)
    return list(batch(pairs)) if batch else [judge.compare(*pair) for pair in pairs]
