"""Telling another wording of a known theme from a theme that only looks like it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unanimo_ai.bots.inference.candidates import Query
from unanimo_ai.bots.inference.sparse import top
from unanimo_ai.bots.inference.themes import ThemeIndex, Topic
from unanimo_ai.network import Floats

_CONSIDERED = 4


class Lookalikes(NamedTuple):
    entries: Sequence[int]
    features: Floats


def lookalikes(themes: ThemeIndex, query: Query, hidden_wordings: Sequence[int] = ()) -> Lookalikes:
    """The nearest entries, and how each one's wordings compare with the theme."""
    seen = np.ones(len(themes.wordings))
    seen[list(hidden_wordings)] = 0
    words = query.by_words * seen
    meaning = words if query.by_embedding is None else query.by_embedding * seen
    overall = themes.best((words + meaning) / 2) * (1 - themes.is_cue)
    nearest = top(overall, _CONSIDERED + 1)
    topics, roles = themes.topics(query.theme), set(themes.roles(query.theme))
    rows = []
    for entry in nearest[:_CONSIDERED]:
        places = [place for place in themes.wordings_of([entry]) if seen[place]]
        wordings = [themes.wordings[place] for place in places]
        theirs = [themes.topics(wording) for wording in wordings]
        unmatched = _unmatched(topics, [topic for found in theirs for topic in found])
        left_over = min((_unmatched(found, topics) for found in theirs), key=lambda rest: _weight(themes, rest))
        their_roles = [set(themes.roles(wording)) for wording in wordings]
        rows.append([
            words[places].max(), words[places].mean(), meaning[places].max(), meaning[places].mean(),
            overall[entry] - max((overall[other] for other in nearest if other != entry), default=0),
            _weight(themes, unmatched) / (_weight(themes, topics) or 1),
            _weight(themes, unmatched) / 10, min(len(unmatched), 2),
            _weight(themes, left_over) / 10, min(len(left_over), 2),
            bool(unmatched) and bool(left_over), not unmatched and not left_over,
            any(topic.concepts for topic in unmatched),
            roles in their_roles,
            all(("<not>" in roles) != ("<not>" in found) for found in their_roles),
            min(len(topics), 4),
        ])  # fmt: skip
    return Lookalikes(nearest[:_CONSIDERED].tolist(), np.array(rows, dtype=np.float64))


def _unmatched(topics: Sequence[Topic], others: Sequence[Topic]) -> list[Topic]:
    return [topic for topic in topics if not any(map(topic.matches, others))]


def _weight(themes: ThemeIndex, topics: Sequence[Topic]) -> float:
    return sum(themes.rarity(topic.stem) for topic in topics)
