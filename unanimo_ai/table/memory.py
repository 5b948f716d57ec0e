"""What the bots and the judge remember of one group. Trouble with the store never stops a game."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from unanimo_ai.bots.crowd import Crowd
from unanimo_ai.bots.habits import HabitsCrowd
from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.store import DEFAULT_GROUP, PastSheet, Store
from unanimo_ai.judge.rulings import HouseJudge, Ruling
from unanimo_ai.judge.verdict import Judge
from unanimo_ai.table.kit import Kit
from unanimo_ai.table.reveal import Reveal

log = logging.getLogger("unanimo_ai")


class Memory:
    def __init__(self, store: Store, kit: Kit, group: str = DEFAULT_GROUP, *, recall: bool = True) -> None:
        """With `recall` off, games are kept but earlier ones change nothing."""
        self._store = store
        self._kit = kit
        self._group = group
        self._sheets: list[PastSheet] = []
        self._rulings: list[Ruling] = []
        self._on = True
        with self._forgiving():
            self._on = store.learning
            if self._on and recall:
                self._sheets = store.sheets(group, kit.lang)
                self._rulings = store.rulings(group, kit.lang, kit.rule)

    @property
    def judge(self) -> Judge:
        if not self._rulings:
            return self._kit.judge
        # A ruling holds on other cards too, unless the table ruled otherwise there.
        everywhere = [ruling._replace(theme=None) for ruling in self._rulings]
        return HouseJudge(self._kit.judge, everywhere + self._rulings, self._kit.language)

    @property
    def crowd(self) -> Crowd:
        if not self._sheets:
            return self._kit.crowd
        return HabitsCrowd(
            self._kit.crowd, [(sheet.theme, sheet.answers) for sheet in self._sheets], self._kit.language
        )

    def keep(self, game: str, number: int, reveal: Reveal, people: Sequence[str]) -> None:
        """Only people's sheets: bots that learned from bots would drift."""
        if self._on and people:
            played = reveal.round
            sheets = [PastSheet(played.theme, person, played.sheets[person]) for person in people]
            with self._forgiving():
                self._store.remember(
                    self._group,
                    self._kit.lang,
                    self._kit.rule,
                    game=game,
                    number=number,
                    sheets=sheets,
                    rulings=reveal.rulings,
                )

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except UnanimoError as error:
            self._on = False
            log.warning("%s", self._kit.language.say("notice.no_memory", cause=error))
