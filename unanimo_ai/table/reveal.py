"""A round between the reading and the adding up, while the table may still overrule the judge."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from unanimo_ai.game.round import Call, Round
from unanimo_ai.judge.grouping import Grouping
from unanimo_ai.judge.rulings import Ruling
from unanimo_ai.judge.verdict import Relation, Verdict


@dataclass(frozen=True)
class Reveal:
    round: Round
    grouping: Grouping
    """As the judge left it."""

    def merged(self, a: str, b: str) -> "Reveal":
        return replace(self, round=self.round.merged(a, b))

    def split(self, wordings: Iterable[str]) -> "Reveal":
        return replace(self, round=self.round.split(wordings))

    def spellings_of(self, wording: str) -> set[str]:
        """The wording, with those of its group that are only other spellings of it."""
        found, group = {wording}, self.round.wordings_of(wording)
        links = [{v.a, v.b} for v in self.grouping.merges if v.relation == Relation.SAME_SPELLING]
        for _ in group:
            found.update(*(link for link in links if link & found))
        return found.intersection(group)

    def reasons(self, call: Call) -> list[Verdict]:
        """Why the judge merged this call's wordings, leaving out mere differences of case, accent or number."""
        merges = (v for v in self.grouping.merges if v.a in call.wordings and v.b in call.wordings)
        return [v for v in merges if v.relation != Relation.SAME_SPELLING or v.probability < 1]

    def overruled(self, call: Call) -> bool:
        """Whether the table, not the judge, put this call's wordings together."""
        return len(call.wordings) > 1 and not any(group.issuperset(call.wordings) for group in self.grouping.groups)

    @property
    def doubts(self) -> list[Verdict]:
        """The doubtful pairs that are still apart."""
        return [v for v in self.grouping.doubts if v.b not in self.round.wordings_of(v.a)]

    @property
    def rulings(self) -> list[Ruling]:
        """Every pair on which the table ended up differing from the judge."""
        judged, agreed = _pairs(self.grouping.groups), _pairs(self.round.groups)
        return [Ruling(a, b, (a, b) in agreed, self.round.theme) for a, b in sorted(judged ^ agreed)]


def _pairs(groups: Iterable[frozenset[str]]) -> set[tuple[str, str]]:
    return {pair for group in groups for pair in combinations(sorted(group), 2)}
