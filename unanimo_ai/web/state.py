"""A table as the store keeps it. A field may be added with a default; any other change is a new format."""

import math
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from unanimo_ai.game.game import Game
from unanimo_ai.game.rules import MAX_SEATS, Rule, Rules, Variant
from unanimo_ai.game.writing import Writing
from unanimo_ai.judge.grouping import Grouping
from unanimo_ai.judge.verdict import Verdict
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.table.seating import Seat

STATE_FORMAT = 1


class Phase(StrEnum):
    LOBBY = "lobby"
    CARD = "card"
    """The host types the theme."""
    DEALING = "dealing"
    WRITING = "writing"
    JUDGING = "judging"
    REVEAL = "reveal"
    TOTALS = "totals"
    OVER = "over"


class Settings(BaseModel):
    """The host's form."""

    model_config = ConfigDict(extra="forbid")

    lang: str = "fr"
    rule: Rule = Rule.EXPERTS
    variant: Variant = Variant.CLASSIC
    bots: Annotated[int, Field(ge=0, lt=MAX_SEATS)] | None = None
    """None fills the usual table."""
    level: Literal["easy", "human", "expert"] = "human"
    own_cards: bool = False
    rounds: int = 3
    answers: int = 6
    seconds: int = 60

    @property
    def rules(self) -> Rules:
        return Rules(
            rule=self.rule, variant=self.variant, answers=self.answers, rounds=self.rounds, seconds=self.seconds
        )


class Player(BaseModel):
    id: int
    name: str
    key: str
    """The hash of the player's token."""


class Sheet(BaseModel):
    """A `Writing`. A person's has only its last draft, with blank lines in place: none is taken after pens are down."""

    drafts: list[tuple[float, tuple[str, ...]]]
    finished_at: float | None = None

    @classmethod
    def of(cls, writing: Writing) -> "Sheet":
        finished = math.isfinite(writing.finished_at)
        return cls(drafts=writing.drafts, finished_at=writing.finished_at if finished else None)

    @property
    def lines(self) -> tuple[str, ...]:
        return self.drafts[-1][1]

    @property
    def writing(self) -> Writing:
        drafts = [(when, tuple(filter(None, lines))) for when, lines in self.drafts]
        return Writing(drafts, math.inf if self.finished_at is None else self.finished_at)


class Bots(BaseModel):
    """What the bots make of one card."""

    sheets: dict[str, Sheet] = {}
    whispers: dict[str, dict[str, list[str]]] = {}
    source: str | None = None


class Judged(BaseModel):
    """A `Reveal`."""

    theme: str
    sheets: dict[str, list[str]]
    groups: frozenset[frozenset[str]]
    judge_groups: frozenset[frozenset[str]]
    merges: tuple[Verdict, ...]
    doubts: tuple[Verdict, ...]

    @classmethod
    def of(cls, reveal: Reveal) -> "Judged":
        played, grouping = reveal.round, reveal.grouping
        return cls(
            theme=played.theme,
            sheets={seat: list(sheet) for seat, sheet in played.sheets.items()},
            groups=played.groups,
            judge_groups=grouping.groups,
            merges=grouping.merges,
            doubts=grouping.doubts,
        )

    def reveal(self, game: Game) -> Reveal:
        """As the next round of this game."""
        grouping = Grouping(self.judge_groups, self.merges, self.doubts)
        return Reveal(game.next_round(self.theme, self.sheets, self.groups), grouping)


class RoundState(BaseModel):
    theme: str | None = None
    writers: dict[int, str] = {}
    """The seat of each player who was there when the card was read."""
    sheets: dict[str, Sheet] = {}
    done: set[int] = set()
    serials: dict[int, int] = {}
    """The serial number of each player's latest draft."""
    bots: Bots | None = None
    failed: list[str] = []
    """What the round had to do without: the bots, the judge."""
    elapsed: float = 0
    """Seconds since the card was read. A restarted server goes on from here."""
    ending: Literal["done", "time", "stop", "host"] | None = None
    stopper: str | None = None
    judged: Judged | None = None
    shown: int = 0
    paused: bool = False
    votes: dict[int, dict[int, bool]] = {}
    """For each doubt, who finds its two answers the same."""
    decided: set[int] = set()


class GameState(BaseModel):
    id: str
    seed: int
    settings: Settings
    seats: list[Seat]
    spent_cards: list[str] = []
    """Those of this table's earlier games."""
    rounds: list[Judged] = []
    remembered: int = 0

    def game(self, rounds: int | None = None) -> Game:
        """After so many rounds; by default all."""
        game = Game([seat.name for seat in self.seats], self.settings.rules)
        for judged in self.rounds[:rounds]:
            game.add(judged.reveal(game).round)
        return game


class TableState(BaseModel):
    format: int = STATE_FORMAT
    code: str
    settings: Settings
    used: float = 0
    """When it last changed, in seconds since 1970."""
    players: list[Player] = []
    joined: int = 0
    games: int = 0
    turn: int = 0
    """Counts cards through all the table's games, so that a late request cannot fall on the wrong one."""
    phase: Phase = Phase.LOBBY
    game: GameState | None = None
    last_game: GameState | None = None
    """Kept for its export."""
    round: RoundState = RoundState()
