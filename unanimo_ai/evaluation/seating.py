"""Bots seated at tables drawn from real people's sheets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from unanimo_ai.bots.crowd import SHEET, Crowd
from unanimo_ai.bots.ideas import Ideas
from unanimo_ai.bots.levels import LEVELS, bot_at
from unanimo_ai.bots.strategy import Turn
from unanimo_ai.evaluation.statistics import mean_with_interval, rounded
from unanimo_ai.game.round import Round
from unanimo_ai.judge.grouping import MAX_WORDINGS, group_answers
from unanimo_ai.table.kit import Kit

PLAYERS = 6
PeoplesSheets = Mapping[str, Sequence[Sequence[str]]]


def seat_among_people(
    sheets: PeoplesSheets, crowd: Crowd, kit: Kit, tables: int, rng: np.random.Generator
) -> dict[str, Any] | None:
    """One bot of each level among five people, then two people among four `human` bots."""
    sheets = {theme: [sheet[:SHEET] for sheet in found] for theme, found in sheets.items() if len(found) >= 2}
    if not sheets:
        return None
    seating = _Seating(sheets, crowd, kit)
    return {
        "tables": tables,
        "one_bot": {level: seating.play(level, 1, tables, rng) for level in LEVELS},
        "four_human_bots": seating.play("human", 4, tables, rng),
    }


class _Seating:
    def __init__(self, sheets: PeoplesSheets, crowd: Crowd, kit: Kit) -> None:
        self._sheets = sheets
        self._kit = kit
        self._ideas = Ideas(crowd, kit.judge, kit.language, kit.rule)
        self._names = {theme: self._group(theme) for theme in sheets}

    def _group(self, theme: str) -> dict[str, str]:
        """Each answer's group, judged once for the theme. The rarest of very many answers go by spelling."""
        key = self._kit.language.speller.key
        written = [*self._ideas.forecast(theme).words, *(answer for sheet in self._sheets[theme] for answer in sheet)]
        judged = {answer for answer, _ in Counter(written).most_common(MAX_WORDINGS)}
        groups = group_answers(self._kit.judge, theme, [answer for answer in written if answer in judged]).groups
        names = {answer: answer if answer in judged else key(answer) for answer in written}
        return names | {answer: min(group) for group in groups for answer in group}

    def play(self, level: str, bots: int, tables: int, rng: np.random.Generator) -> dict[str, Any]:
        bot, themes = bot_at(level, self._ideas), list(self._sheets)
        bot_points, people_points, bots_agree, people_agree = [], [], [], []
        for table in range(tables):
            theme = themes[table % len(themes)]
            found = self._sheets[theme]
            people = [found[i] for i in rng.permutation(len(found))[: PLAYERS - bots]]
            players = len(people) + bots
            turns = [
                Turn(theme=theme, rule=self._kit.rule, players=players, seat=int(seat), lang=self._kit.lang)
                for seat in rng.permutation(players)[:bots]
            ]
            named = [
                [self._names[theme][answer] for answer in sheet]
                for sheet in (*people, *(bot.write(turn, rng) for turn in turns))
            ]
            points = list(Round(theme, {str(seat): sheet for seat, sheet in enumerate(named)}).points.values())
            people_points.append(np.mean(points[: len(people)]))
            bot_points.append(np.mean(points[len(people) :]))
            people_agree += _shared(named[: len(people)])
            bots_agree += _shared(named[len(people) :])
        return {
            "bot_points": mean_with_interval(bot_points, rng),
            "people_points": mean_with_interval(people_points, rng),
            "shared_between_people": rounded(float(np.mean(people_agree))),
            "shared_between_bots": rounded(float(np.mean(bots_agree))) if bots_agree else None,
        }


def _shared(sheets: Sequence[Sequence[str]]) -> list[int]:
    return [len(set(a) & set(b)) for a, b in combinations(sheets, 2)]
