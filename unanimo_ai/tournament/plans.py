"""The built-in strategies, turned into the kernel's tables."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numba import njit

from unanimo_ai.bots import pace
from unanimo_ai.bots.crowd import Forecast
from unanimo_ai.bots.levels import LEVELS, Human, draw_weights
from unanimo_ai.bots.strategy import Turn
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.round import points_for
from unanimo_ai.game.rules import MAX_SEATS, Rules, Variant
from unanimo_ai.tournament import kernel
from unanimo_ai.tournament.cards import Beliefs, JudgedCard
from unanimo_ai.tournament.closed_form import Habit, answer_worth, inclusion_chances
from unanimo_ai.tournament.kernel import ALIAS_BITS, THRESHOLD_BITS, Array, Plans
from unanimo_ai.tournament.race import gambles
from unanimo_ai.tournament.strategies import OWN, PEOPLE, RESPONDERS, Entrant

MAX_ANSWERS_A_CARD = 2**ALIAS_BITS
MAX_CELLS = 2_000_000
NO_PLAN = -1
_PACE = (
    pace.READING,
    pace.FIRST_IDEA,
    pace.EACH_NEXT_IDEA,
    pace.PER_LETTER,
    pace.SHEET_SPREAD,
    pace.IDEA_MEAN,
    pace.IDEA_SPREAD,
)
_CLOCKS = {Variant.MINUTE: kernel.MINUTE, Variant.STOP: kernel.STOP}
_OWN_SHEETS = 30


class Planner:
    """Gives each way of writing a number. `usual` is the tournament's own table, clockwise from the challenger."""

    def __init__(self, cards: Sequence[JudgedCard], rules: Rules, usual: Sequence[Entrant], lang: str = "fr") -> None:
        self._cards, self._rules, self._usual, self._lang = cards, rules, usual, lang
        self._crowd = Beliefs(cards)
        widest = max(cards, key=lambda card: len(card.words))
        self._width = max(len(widest.words), rules.answers)
        if self._width > MAX_ANSWERS_A_CARD or self._width * len(cards) > MAX_CELLS:
            raise UnanimoError(
                f'"{widest.theme}" has {self._width:,} different answers; with {len(cards):,} cards the limit is'
                f" {min(MAX_ANSWERS_A_CARD, MAX_CELLS // len(cards)):,}."
            )
        self._numbers: dict[Hashable, int] = {}
        self._plans: list[tuple[int, float, Array, Array]] = []
        self._weights: list[Array] = []
        self._sheets: list[Sequence[int]] = [()]
        self._habits: dict[Hashable, Habit] = {}
        self._racing: set[int] = set()

    def lineups(self, opponents: Sequence[Entrant], challengers: Sequence[Entrant]) -> Array:
        """Each slot's plan, for each seat of the challenger."""
        players = len(opponents) + 1
        return np.array(
            [
                [self._plan(one, (seat + 1 + slot) % players, players) for slot, one in enumerate(opponents)]
                + [self._plan(one, seat, players, opponents) for one in challengers]
                for seat in range(players)
            ],
            np.int32,
        )

    def worth(self, opponents: Sequence[Entrant], seat: int, *, believed: bool = False) -> Array:
        """Each answer's expected points at this table. With `believed`, people are taken to follow the beliefs."""
        players = len(opponents) + 1
        table = [Entrant("human", "human") if believed and one.kind in PEOPLE else one for one in opponents]
        return answer_worth([self.habit(one, (seat + 1 + slot) % players, players) for slot, one in enumerate(table)])

    def habit(self, entrant: Entrant, seat: int, players: int) -> Habit:
        """For a player who reacts, its habit in a first round."""
        plan = self._plan(entrant, seat, players)
        key = plan if plan != NO_PLAN else (id(entrant.origin), players)
        if key not in self._habits:
            self._habits[key] = self._habit_of(plan) if plan != NO_PLAN else self._observed(entrant, players)
        return self._habits[key]

    def _plan(self, entrant: Entrant, seat: int, players: int, table: Sequence[Entrant] | None = None) -> int:
        kind, cards, size = entrant.kind, self._cards, self._rules.answers
        if kind == OWN:
            return NO_PLAN
        if kind in RESPONDERS:
            table = table or [self._usual[slot % len(self._usual)] for slot in range(players - 1)]
            worth = self.worth(table, seat, believed=kind != "oracle").round(9)
            best = np.argsort(-worth, axis=1, kind="stable")[:, :size]
            lengths = np.minimum([len(c.words if kind == "oracle" else c.beliefs.words) for c in cards], size)
            lengths = np.maximum(lengths, (np.take_along_axis(worth, best, 1) > 0).sum(axis=1))
            key: Hashable = (best.tobytes(), lengths.tobytes())
            return self._once(key, kind, lambda: self._listed([[b[:n]] for b, n in zip(best, lengths, strict=True)]))
        level = LEVELS["human" if kind == "person" else kind](self._crowd) if kind in (*LEVELS, "person") else None
        if isinstance(level, Human) or kind in ("sample", "random"):
            heat = level.temperature(seat) if isinstance(level, Human) else entrant.temperature
            return self._once((kind, heat), kind, lambda: self._sampled(kind, np.inf if kind == "random" else heat))
        if kind == "replay":
            return self._once(kind, kind, self._replayed)
        if kind == "for-the-win":
            self._racing.add(players)

        def sheet(card: JudgedCard) -> Sequence[str]:
            if level:
                return level.write(self._turn(card, players), np.random.default_rng(0))
            return (card.nearest if kind == "nearest-words" else card.beliefs.words)[:size]

        return self._once(
            (kind, players), kind, lambda: self._listed([[[c.numbers[word] for word in sheet(c)]] for c in cards])
        )

    def _turn(self, card: JudgedCard, players: int) -> Turn:
        rules = self._rules
        return Turn(theme=card.theme, rule=rules.rule, players=players, answers=rules.answers, lang=self._lang)

    def _once(self, key: Hashable, name: str, build: Callable[[], tuple[int, Array, Array]]) -> int:
        if key not in self._numbers:
            kind, first, count = build()
            kind = {"replay": kernel.REPLAYED, "learner": kernel.LEARNER, "for-the-win": kernel.FOR_THE_WIN}.get(
                name, kind
            )
            self._numbers[key] = len(self._plans)
            self._plans.append((kind, pace.SLOWNESS.get(name, 1.0), first, count))
        return self._numbers[key]

    def _sampled(self, kind: str, temperature: float) -> tuple[int, Array, Array]:
        first, counts = len(self._weights), []
        for card in self._cards:
            forecast = card.population if kind == "person" else card.beliefs
            self._weights.append(self._by_number(card, forecast, draw_weights(forecast, temperature)))
            counts.append(min(self._rules.answers, np.count_nonzero(self._weights[-1])))
        return kernel.SAMPLED, np.arange(first, len(self._weights)), np.array(counts)

    def _by_number(self, card: JudgedCard, forecast: Forecast, values: Any) -> Array:
        row = np.zeros(self._width)
        row[[card.numbers[word] for word in forecast.words]] = values
        return row

    def _listed(self, by_card: Sequence[Sequence[Any]]) -> tuple[int, Array, Array]:
        counts = np.array([len(sheets) for sheets in by_card])
        first = len(self._sheets) + np.cumsum(counts) - counts
        self._sheets += [sheet for sheets in by_card for sheet in sheets]
        return kernel.FIXED, first, counts

    def _replayed(self) -> tuple[int, Array, Array]:
        size = self._rules.answers
        return self._listed(
            [[list(dict.fromkeys(c.numbers[word] for word in sheet[:size])) for sheet in c.sheets] for c in self._cards]
        )

    def _habit_of(self, plan: int) -> Habit:
        kind, _, first, count = self._plans[plan]
        if kind == kernel.SAMPLED:
            return Habit(np.array([inclusion_chances(self._weights[row], self._rules.answers) for row in first]))
        chances = np.zeros((len(self._cards), self._width))
        for card, (start, people) in enumerate(zip(first, count, strict=True)):
            for sheet in self._sheets[start : start + people]:
                chances[card, list(sheet)] += 1 / people
        return Habit(chances, count if kind == kernel.REPLAYED else None)

    def _observed(self, entrant: Entrant, players: int) -> Habit:
        """A user's strategy has no closed form, so it is watched."""
        from unanimo_ai.tournament.contract import written_by

        strategy, rng = entrant.new(self._crowd), np.random.default_rng(0)
        chances = np.zeros((len(self._cards), self._width))
        for row, card in zip(chances, self._cards, strict=True):
            for _ in range(_OWN_SHEETS):
                sheet = written_by(entrant.name, strategy, self._turn(card, players), rng)
                row[list({card.numbers[card.names[word]] for word in sheet if word in card.names})] += 1 / _OWN_SHEETS
        return Habit(chances)

    def plans(self) -> Plans:
        cards, size = self._cards, self._rules.answers
        beliefs = np.array([self._by_number(card, card.beliefs, card.beliefs.probabilities) for card in cards])
        known = np.array([len(card.beliefs.words) for card in cards], np.uint16)
        weights = np.array(self._weights).reshape(-1, self._width)
        sheets, letters = np.zeros((len(self._sheets), size), np.uint16), np.zeros(beliefs.shape, np.uint8)
        for row, sheet in zip(sheets, self._sheets, strict=True):
            row[: len(sheet)] = sheet
        for row, card in zip(letters, cards, strict=True):
            row[: len(card.words)] = [len(word) for word in card.words]
        policy = np.zeros((MAX_SEATS + 1, 2, kernel.LAST_ROUNDS, len(cards), 2 * kernel.WIDEST_GAP + 1), np.uint8)
        for players in self._racing:
            policy[players] = gambles(beliefs[:, : max(known.max(), size)], known, players, size)
        return Plans(
            kind=np.array([plan[0] for plan in self._plans], np.uint8),
            slowness=np.array([plan[1] for plan in self._plans], np.float64),
            first=np.array([plan[2] for plan in self._plans], np.uint32).reshape(-1, len(cards)),
            many=np.array([plan[3] for plan in self._plans], np.uint32).reshape(-1, len(cards)),
            alias=_alias_tables(weights),
            weights=weights,
            sheets=sheets,
            lengths=np.array([len(sheet) for sheet in self._sheets], np.uint8),
            beliefs=beliefs,
            known=known,
            bands=np.column_stack([beliefs[:, band * size : (band + 1) * size].sum(axis=1) for band in range(3)]),
            band_of=np.array([(n < 3 * size) << (kernel.BAND_BITS * min(n // size, 2)) for n in range(self._width)]),
            gambles=policy,
            letters=letters,
            pace=np.array(_PACE, np.float64),
            worth=np.array([points_for(hands) for hands in range(MAX_SEATS + 1)], np.uint8),
            rounds=self._rules.rounds,
            clock=_CLOCKS.get(self._rules.variant, kernel.UNTIMED),
            seconds=float(self._rules.seconds),
        )


@njit(cache=True)  # type: ignore[untyped-decorator, unused-ignore]
def _alias_tables(weights: Array) -> Array:
    """Vose's method. An entry holds the chance of keeping its own column, and the answer to take otherwise."""
    rows, width = weights.shape
    tables = np.zeros((rows, width), np.uint32)
    for row in range(rows):
        share = weights[row] * (width / max(weights[row].sum(), 1e-300))
        small = [answer for answer in range(width) if share[answer] < 1]
        large = [answer for answer in range(width) if share[answer] >= 1]
        for answer in range(width):
            tables[row, answer] = answer
        while small and large:
            short, tall = small.pop(), large[-1]
            tables[row, short] = (
                min(round(share[short] * 2**THRESHOLD_BITS), 2**THRESHOLD_BITS - 1) << ALIAS_BITS | tall
            )
            share[tall] -= 1 - share[short]
            if share[tall] < 1:
                small.append(large.pop())
    return tables
