"""From verdicts on pairs to a table's groups."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.round import Sheets
from unanimo_ai.judge.verdict import Judge, Pair, Relation, Verdict, compare_all

MAX_WORDINGS = 600


@dataclass(frozen=True)
class Grouping:
    groups: frozenset[frozenset[str]]
    """Only groups of several wordings."""
    merges: tuple[Verdict, ...] = ()
    """Why each wording joined its group."""
    doubts: tuple[Verdict, ...] = ()
    """Pairs kept apart that the table should look at, likeliest first."""


def group_sheets(judge: Judge, theme: str | None, sheets: Sheets) -> Grouping:
    return group_answers(judge, theme, [answer for sheet in sheets.values() for answer in set(sheet)])


def group_answers(judge: Judge, theme: str | None, answers: Iterable[str]) -> Grouping:
    """Every two wordings of a group were judged the same, so sameness does not chain.

    The surest pairs merge first, then the most written, then by the alphabet: never by the order of `answers`.
    """
    written = Counter(answers)
    if len(written) > MAX_WORDINGS:
        raise UnanimoError(f'"{theme}" has {len(written)} different answers; the limit is {MAX_WORDINGS} a round.')
    verdicts = compare_all(judge, [Pair(a, b, theme) for a, b in combinations(sorted(written), 2)])
    close = sorted(
        (verdict for verdict in verdicts if verdict.same or verdict.doubtful),
        key=lambda v: (v.relation != Relation.SAME_SPELLING, -v.probability, -written[v.a] - written[v.b], v.a, v.b),
    )
    same = {frozenset((v.a, v.b)) for v in close if v.same}
    group_of = {answer: frozenset([answer]) for answer in written}
    merges = []
    for verdict in close:
        left, right = group_of[verdict.a], group_of[verdict.b]
        if left != right and all(frozenset((a, b)) in same for a in left for b in right):
            group_of.update(dict.fromkeys(left | right, left | right))
            merges.append(verdict)
    doubts: dict[frozenset[frozenset[str]], Verdict] = {}
    for verdict in close:
        if group_of[verdict.a] != group_of[verdict.b]:
            apart = verdict._replace(same=False, doubtful=True)
            doubts.setdefault(frozenset((group_of[verdict.a], group_of[verdict.b])), apart)
    return Grouping(frozenset(g for g in group_of.values() if len(g) > 1), tuple(merges), tuple(doubts.values()))
