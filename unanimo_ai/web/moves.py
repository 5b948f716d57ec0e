"""What a player may ask of a table. Each move is the body of one route."""

from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from unanimo_ai.language.resources import language_folder
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.text import MAX_ANSWER, MAX_THEME
from unanimo_ai.web.limits import within
from unanimo_ai.web.state import Phase, Player, Settings, Sheet
from unanimo_ai.web.table import Table
from unanimo_ai.web.texts import Refusal


def changed_settings(settings: Settings, changes: dict[str, Any]) -> Settings:
    settings = Settings.model_validate(settings.model_dump() | changes)
    language_folder(settings.lang)
    _ = settings.rules  # The rules check their own numbers.
    return settings


class Move(BaseModel):
    model_config = ConfigDict(extra="forbid")

    host_only: ClassVar[bool] = True
    phases: ClassVar[tuple[Phase, ...]] = tuple(Phase)
    turn: int | None = None
    """The turn that the sender was looking at."""

    def play(self, table: Table, player: Player) -> None:
        if self.host_only and player != table.company.host:
            raise Refusal(403, "host_only")
        if self.turn not in (None, table.state.turn) or table.state.phase not in self.phases:
            self.out_of_time(table, player)
        else:
            self.apply(table, player)

    def out_of_time(self, table: Table, player: Player) -> None:
        raise Refusal(409, "moved_on")

    def apply(self, table: Table, player: Player) -> None:
        raise NotImplementedError

    def is_private(self, table: Table, player: Player) -> bool:
        """Whether nobody else's page changes."""
        return False


class Write(Move):
    host_only = False
    phases = (Phase.WRITING,)
    answers: list[str | None] = []
    """By line. None leaves a line as it is, so that team-mates do not write over each other."""
    done: bool = False
    serial: Annotated[int, Field(ge=0, lt=2**63)] | None = None

    def out_of_time(self, table: Table, player: Player) -> None:
        if self.turn not in (None, table.state.turn) or player.id not in table.state.round.done:
            raise Refusal(409, "too_late")

    def apply(self, table: Table, player: Player) -> None:
        now = table.state.round
        if player.id not in now.writers:
            raise Refusal(403, "watching")
        if len(self.answers) > table.rules.answers:
            raise Refusal(422, "sheet_full", limit=table.rules.answers)
        lines = list(now.sheets[now.writers[player.id]].lines)
        for place, answer in enumerate(self.answers):
            if answer is not None:
                lines[place] = within(answer, "answer", MAX_ANSWER, blank=True)
        overtaken = self.serial is not None and self.serial <= now.serials.get(player.id, -1)
        if overtaken or player.id in now.done:
            return
        if self.serial is not None:
            now.serials[player.id] = self.serial
        seconds = table.elapsed
        sheet = now.sheets[now.writers[player.id]] = Sheet(drafts=[(seconds, tuple(lines))])
        if self.done:
            now.done.add(player.id)
            sheet.finished_at = seconds if all(lines) else None

    def is_private(self, table: Table, player: Player) -> bool:
        writers = table.state.round.writers
        return not self.done and list(writers.values()).count(writers.get(player.id, "")) < 2


class Reopen(Move):
    host_only = False
    phases = (Phase.WRITING,)

    def apply(self, table: Table, player: Player) -> None:
        table.state.round.done.discard(player.id)


class Vote(Move):
    """Advice to the host on a doubtful pair."""

    host_only = False
    phases = (Phase.REVEAL,)
    doubt: int
    same: bool

    def apply(self, table: Table, player: Player) -> None:
        _doubtful_pair(table, self.doubt)
        table.state.round.votes.setdefault(self.doubt, {})[player.id] = self.same


class Leave(Move):
    host_only = False

    def apply(self, table: Table, player: Player) -> None:
        table.company.dismiss(player.id)


class Remove(Move):
    player: int

    def apply(self, table: Table, player: Player) -> None:
        table.company.dismiss(self.player)


class Configure(Move):
    phases = (Phase.LOBBY,)
    settings: dict[str, Any]

    def apply(self, table: Table, player: Player) -> None:
        table.state.settings = changed_settings(table.state.settings, self.settings)


class Start(Move):
    phases = (Phase.LOBBY, Phase.OVER)

    def apply(self, table: Table, player: Player) -> None:
        table.start()


class Card(Move):
    phases = (Phase.CARD,)
    theme: str | None = None
    """None draws from our deck."""

    def apply(self, table: Table, player: Player) -> None:
        table.deal(None if self.theme is None else within(self.theme, "theme", MAX_THEME))


class PensDown(Move):
    phases = (Phase.WRITING,)

    def apply(self, table: Table, player: Player) -> None:
        table.state.round.ending = "host"
        table.pens_down()


class Show(Move):
    phases = (Phase.REVEAL,)
    count: int = 0
    """How many answers are to have been read."""
    paused: bool | None = None

    def apply(self, table: Table, player: Player) -> None:
        table.show(self.count)
        if self.paused is not None:
            table.state.round.paused = self.paused


class Merge(Move):
    phases = (Phase.REVEAL,)
    a: str
    b: str

    def apply(self, table: Table, player: Player) -> None:
        table.overrule(_having_heard(table, self.a, self.b).merged(self.a, self.b))


class Split(Move):
    phases = (Phase.REVEAL,)
    answer: str

    def apply(self, table: Table, player: Player) -> None:
        reveal = _having_heard(table, self.answer)
        group, part = reveal.round.wordings_of(self.answer), reveal.spellings_of(self.answer)
        # Spellings of one word leave together, unless they are all there is to split.
        if len(part) == len(group):
            part = {wording for wording in group if wording.casefold() == self.answer.casefold()}
        table.overrule(reveal.split(part))


class Decide(Move):
    """The host's word on a doubtful pair."""

    phases = (Phase.REVEAL,)
    doubt: int
    same: bool

    def apply(self, table: Table, player: Player) -> None:
        a, b = _doubtful_pair(table, self.doubt)
        if self.same:
            Merge(a=a, b=b).apply(table, player)
        table.state.round.decided.add(self.doubt)


class AddUp(Move):
    phases = (Phase.REVEAL,)

    def apply(self, table: Table, player: Player) -> None:
        table.add_up()


class NextCard(Move):
    phases = (Phase.TOTALS,)

    def apply(self, table: Table, player: Player) -> None:
        table.next_card()


class Lobby(Move):
    def apply(self, table: Table, player: Player) -> None:
        table.to_lobby()


def _having_heard(table: Table, *answers: str) -> Reveal:
    if not table.reveal or not table.heard.issuperset(answers):
        raise Refusal(422, "not_heard")
    return table.reveal


def _doubtful_pair(table: Table, number: int) -> tuple[str, str]:
    doubts = table.reveal.grouping.doubts if table.reveal else ()
    if not 0 <= number < len(doubts):
        raise Refusal(422, "not_heard")
    _having_heard(table, doubts[number].a, doubts[number].b)
    return doubts[number].a, doubts[number].b


MOVES: dict[str, type[Move]] = {
    "sheet": Write,
    "reopen": Reopen,
    "vote": Vote,
    "leave": Leave,
    "remove": Remove,
    "settings": Configure,
    "start": Start,
    "card": Card,
    "pens-down": PensDown,
    "show": Show,
    "merge": Merge,
    "split": Split,
    "decide": Decide,
    "add-up": AddUp,
    "next": NextCard,
    "lobby": Lobby,
}
