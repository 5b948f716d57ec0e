"""Games on integers, compiled.

Functions that call each other must stay in this one file: Numba's cache notices a change only in the caller's own file.

A table has slots: the opponents first, then every challenger, since all challengers play the same opponents' sheets.
An answer's number is its rank in the strategies' beliefs, so the likeliest sheet is 0, 1, 2...
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from llvmlite.ir import IntType
from numba import njit, uint64
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

SAMPLED, FIXED, REPLAYED, LEARNER, FOR_THE_WIN = range(5)
UNTIMED, MINUTE, STOP = range(3)
POINTS, WIN, RANK, MATCHES, ROUNDS = range(5)
MEASURES = 5
WHOLE_WIN = 27_720
"""Divisible by any number of winners, so that every sum is an exact integer."""
ALIAS_BITS = 12
THRESHOLD_BITS = 20
BAND_BITS = 20
WIDEST_GAP = 30
LAST_ROUNDS = 3
PRIOR_SHEETS = 6.0
"""The learner's beliefs weigh as much as this many sheets seen."""

_U = np.uint64
_STEP = _U(0x9E3779B97F4A7C15)
_OTHER_STEP = _U(0xD1B54A32D192ED03)
_WY_STEP, _WY_MASK = _U(0x2D358DCCAA6C78A5), _U(0x8BB84B93962EACC9)
_CHALLENGER, _DECK, _CLOCK = 12, 13, 16
_ALIAS = _U(2**ALIAS_BITS - 1)
_HANDFUL, _TRIES = 10, 6
_LANE, _TOP = 5, _U(60)
_NARROW = 96


def _compiled(function: Function) -> Function:
    # Nothing here allocates, and counting references to shared arrays would make threads wait for each other.
    options: dict[str, Any] = {"error_model": "numpy", "forceinline": True, "_nrt": False}
    return cast(Function, njit(cache=True, nogil=True, **options)(function))


class Plans(NamedTuple):
    """Every built-in way of writing, for every card. A plan is a row of `kind`."""

    kind: Array
    slowness: Array
    first: Array
    """By plan and card: its row in `alias` and `weights`, or its first in `sheets`."""
    many: Array
    """By plan and card: how many answers to draw, or how many sheets there are to replay."""
    alias: Array
    weights: Array
    sheets: Array
    lengths: Array
    beliefs: Array
    known: Array
    bands: Array
    """By card: the belief in the first, second and third sheetful of answers."""
    band_of: Array
    """By answer: 1 in the lane of its band."""
    gambles: Array
    """By table size, rival's steadiness, rounds left, card and lead: how many answers to swap."""
    letters: Array
    pace: Array
    worth: Array
    rounds: int
    clock: int
    seconds: float


class Desk(NamedTuple):
    """One game in progress."""

    cards: Array
    sheets: Array
    lengths: Array
    totals: Array
    """By challenger: the opponents' totals, then its own."""
    playing: Array
    seen: Array
    """By answer: the mark of the last sheet that drew it."""
    marks: Array
    hands: Array
    base: Array
    scores: Array
    times: Array
    replayed: Array
    """How many people's sheets the opponents took in this round, then which."""


def new_desk(plans: Plans, players: int, challengers: int, most_rounds: int) -> Desk:
    slots, answers, width = players - 1 + challengers, plans.sheets.shape[1], plans.beliefs.shape[1]
    return Desk(
        cards=np.zeros(most_rounds, np.uint32),
        sheets=np.zeros((most_rounds, slots, answers + _HANDFUL), np.uint16),
        lengths=np.zeros((most_rounds, slots), np.uint8),
        totals=np.zeros((challengers, players), np.int32),
        playing=np.zeros(challengers, np.bool_),
        seen=np.zeros(width, np.uint64),
        marks=np.zeros(1, np.uint64),
        hands=np.zeros(width, np.uint64),
        base=np.zeros(players, np.int32),
        scores=np.zeros(width),
        times=np.zeros((slots, answers)),
        replayed=np.zeros(players + 1, np.int64),
    )


@_compiled
def _mix(state: Any) -> Any:
    """SplitMix64's output function."""
    state = (state ^ (state >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> _U(27))) * _U(0x94D049BB133111EB)
    return state ^ (state >> _U(31))


def _type_folded_product(_: Any, a: Any, b: Any) -> Any:
    """The two halves of a 128-bit product, xored: wyrand's output function, for the innermost loop."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, narrow = IntType(128), IntType(64)
        product = builder.mul(*(builder.zext(argument, wide) for argument in arguments))
        return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), narrow)

    return uint64(uint64, uint64), generate


_folded_product: Any = intrinsic(_type_folded_product)


@_compiled
def _game_key(seed: Any, game: int) -> Any:
    return _mix(_U(seed) + _U(game) * _STEP)


@_compiled
def _stream(key: Any, turn: int, use: int) -> Any:
    """Draws depend on the seed, the game, the round and the slot alone: not on who else plays, or where."""
    return _mix(key + _U(32 * turn + use + 1) * _OTHER_STEP)


@_compiled
def _below(bits: Any, limit: int) -> Any:
    return ((bits >> _U(32)) * _U(limit)) >> _U(32)


@_compiled
def _uniform(bits: Any) -> Any:
    return (bits >> _U(11)) * 2.0**-53


@_compiled
def _turn_card(desk: Desk, key: Any, turn: int, deck: int) -> None:
    """No card comes twice until the deck has run out."""
    if turn >= deck:
        desk.cards[turn] = desk.cards[turn - deck]
        return
    state, again = _stream(key, turn, _DECK), True
    while again:
        state += _STEP
        desk.cards[turn] = _below(_mix(state), deck)
        again = False
        for past in range(turn):
            again |= desk.cards[past] == desk.cards[turn]


@_compiled
def _sample(plans: Plans, desk: Desk, sheet: Array, row: Any, wanted: Any, state: Any) -> None:
    """Successive sampling: look answers up in an alias table, and keep those that are not on the sheet yet.

    They are drawn a handful at a time, since a mispredicted branch costs more than a wasted draw.
    """
    alias, seen = plans.alias[row], desk.seen
    mark = desk.marks[0] = desk.marks[0] + _U(1)
    written = _U(0)
    for _ in range(_TRIES):
        for _ in range(_HANDFUL // 2):
            state += _WY_STEP
            bits = _folded_product(state, state ^ _WY_MASK)
            for half in (bits >> _U(32), bits & _U(2**32 - 1)):
                spread = half * _U(len(alias))
                entry = alias[spread >> _U(32)]
                answer = spread >> _U(32) if np.uint32(spread | _ALIAS) < entry else entry & _ALIAS
                sheet[written] = answer
                written += _U(seen[answer] != mark)
                seen[answer] = mark
        if written >= wanted:
            return
    # The weights are so uneven that trying again could take for ever.
    weights = plans.weights[row]
    for line in range(written, wanted):
        left = 0.0
        for other in range(len(weights)):
            left += 0.0 if seen[other] == mark else weights[other]
        state += _STEP
        left *= _uniform(_mix(state))
        for other in range(len(weights)):
            if weights[other] > 0 and seen[other] != mark and left >= 0:
                sheet[line] = other
                left -= weights[other]
        seen[sheet[line]] = mark


@_compiled
def _pick_person(desk: Desk, people: int, state: Any, opponent: bool) -> Any:
    """Nobody sits twice at a table, unless there are fewer people than seats."""
    taken, person, again = desk.replayed[0], 0, True
    while again:
        state += _STEP
        person, again = int(np.int64(_below(_mix(state), people))), False
        for other in range(taken if taken < people else 0):
            again |= desk.replayed[1 + other] == person
    if opponent:
        desk.replayed[1 + taken] = person
        desk.replayed[0] += 1
    return person


@_compiled
def _learn(plans: Plans, desk: Desk, sheet: Array, turn: int, slot: int, challenger: int) -> int:
    """Learn how deep in the list of ideas the others write, and what they wrote if this card has come before."""
    card, size, last = desk.cards[turn], plans.sheets.shape[1], desk.totals.shape[1] - 1
    known = np.int64(plans.known[card])
    by_band, repeated = 0, False
    for past in range(turn):
        same = desk.cards[past] == card
        repeated |= same
        for place in range(last + 1):
            other = _U(place + challenger if place == last else place)
            theirs, length = desk.sheets[past, other], 0 if other == _U(slot) else desk.lengths[past, other]
            if same:
                for line in range(length):
                    desk.scores[theirs[line]] += 1
            else:
                for line in range(length):
                    by_band += plans.band_of[theirs[line]]
    start, best = 0, PRIOR_SHEETS * plans.bands[card, 0] + by_band % 2**BAND_BITS
    for band in (1, 2):
        hands = (by_band >> (BAND_BITS * band)) % 2**BAND_BITS
        if known >= (band + 1) * size and PRIOR_SHEETS * plans.bands[card, band] + hands > best:
            start, best = band * size, PRIOR_SHEETS * plans.bands[card, band] + hands
    if not repeated:
        for line in range(size):
            sheet[line] = start + line
        return int(min(size, known))
    for rank in range(known):
        swapped = rank + start if rank < size else rank - start if start <= rank < start + size else rank
        desk.scores[swapped] += PRIOR_SHEETS * plans.beliefs[card, rank]
    return _take_best(desk.scores, sheet, size)


@_compiled
def _take_best(scores: Array, sheet: Array, size: int) -> int:
    written = 0
    while written < size:
        best = 0
        for answer in range(len(scores)):
            best = answer if scores[answer] > scores[best] else best
        if scores[best] <= 0:
            break
        sheet[written], scores[best] = best, 0
        written += 1
    for answer in range(len(scores)):
        scores[answer] = 0
    return written


@_compiled
def _play_for_the_win(plans: Plans, desk: Desk, sheet: Array, turn: int, slot: int, challenger: int) -> int:
    """Race the best of the others. A rival is steady while it has written only the likeliest answers."""
    card, size, totals = desk.cards[turn], plans.sheets.shape[1], desk.totals[challenger]
    last, left, swaps = len(totals) - 1, max(plans.rounds - turn, 1), 0
    if turn and left <= LAST_ROUNDS:
        best, steady_ones = -1, 0
        for place in range(last + 1):
            other = place + challenger if place == last else place
            if other != slot:
                deepest = 0
                for past in range(turn):
                    for line in range(desk.lengths[past, other]):
                        deepest = max(deepest, desk.sheets[past, other, line])
                    if deepest >= size:
                        break
                steady_ones += deepest < size
                best = max(best, 2 * totals[place] + (deepest < size))
        # Steady rivals pay each other, so leaving two of them only loses points.
        if steady_ones < 2:
            lead = min(max(totals[min(slot, last)] - best // 2, -WIDEST_GAP), WIDEST_GAP)
            swaps = plans.gambles[last + 1, best % 2, left - 1, card, lead + WIDEST_GAP]
    for line in range(size):
        sheet[line] = line if line < size - swaps else line + swaps
    return int(min(size, plans.known[card]))


@_compiled
def _write(plans: Plans, desk: Desk, plan: Any, turn: int, slot: int, challenger: int, state: Any) -> None:
    card, kind, sheet = desk.cards[turn], plans.kind[plan], desk.sheets[turn, slot]
    row, length = np.int64(plans.first[plan, card]), np.int64(plans.many[plan, card])
    if kind == SAMPLED:
        _sample(plans, desk, sheet, _U(row), _U(length), state)
    elif kind == LEARNER:
        length = np.int64(_learn(plans, desk, sheet, turn, slot, challenger))
    elif kind == FOR_THE_WIN:
        length = np.int64(_play_for_the_win(plans, desk, sheet, turn, slot, challenger))
    else:
        if kind == REPLAYED:
            row += _pick_person(desk, int(length), state, slot < desk.totals.shape[1] - 1)
        length = np.int64(plans.lengths[row])
        for line in range(length):
            sheet[line] = plans.sheets[row, line]
    desk.lengths[turn, slot] = length


@_compiled
def _normal(state: Any) -> Any:
    return math.sqrt(-2 * math.log(1 - _uniform(_mix(state)))) * math.cos(2 * math.pi * _uniform(_mix(~state)))


@_compiled
def _pace(pace: Array, times: Array, length: int, slowness: float, state: Any) -> None:
    """`bots.pace.paced`. Each line of `times` goes from its number of letters to the second it is finished."""
    slowness *= math.exp(pace[4] * _normal(state))
    seconds = pace[0]
    for line in range(length):
        state += _STEP
        thinking = (pace[1] + pace[2] * line) * math.exp(pace[5] + pace[6] * _normal(state))
        seconds += slowness * (thinking + pace[3] * times[line])
        times[line] = seconds


@_compiled
def _put_pens_down(plans: Plans, desk: Desk, lineup: Array, key: Any, turn: int) -> None:
    players, size = desk.times.shape
    deadline = plans.seconds if plans.clock == MINUTE else math.inf
    for slot in range(players):
        length, times = desk.lengths[turn, slot], desk.times[slot]
        for line in range(length):
            times[line] = plans.letters[desk.cards[turn], desk.sheets[turn, slot, line]]
        state = _stream(key, turn, _CLOCK + (slot if slot < players - 1 else _CHALLENGER))
        _pace(plans.pace, times, length, plans.slowness[lineup[slot]], state)
        if plans.clock == STOP and length == size:
            deadline = min(deadline, times[size - 1])
    for slot in range(players):
        while desk.lengths[turn, slot] and desk.times[slot, desk.lengths[turn, slot] - 1] > deadline:
            desk.lengths[turn, slot] -= 1


@_compiled
def _score(plans: Plans, desk: Desk, turn: int, measures: Array, at: int) -> None:
    """The opponents are scored once. Each challenger then adds its hands to theirs.

    `hands` packs a counter for each opponent in one integer, so one sum counts what a sheet shares with them all.
    Its top bits count all the hands.
    """
    challengers, last = desk.totals.shape[0], desk.totals.shape[1] - 1
    sheets, lengths, hands, worth = desk.sheets[turn], desk.lengths[turn], desk.hands, plans.worth
    for slot in range(last):
        sheet, hand = sheets[slot], (_U(1) << _U(_LANE * slot)) + (_U(1) << _TOP)
        for line in range(lengths[slot]):
            hands[sheet[line]] += hand
    for slot in range(last):
        sheet, points = sheets[slot], 0
        for line in range(lengths[slot]):
            points += worth[hands[sheet[line]] >> _TOP]
        desk.base[slot] = points
    for challenger in range(challengers):
        if desk.playing[challenger]:
            sheet, totals = sheets[last + challenger], desk.totals[challenger]
            gains, rescued, points, matches = _U(0), _U(0), 0, 0
            for line in range(lengths[last + challenger]):
                raised = hands[sheet[line]]
                gains += raised
                # An opponent who was alone goes from 0 to 2.
                rescued += raised & (_U(0) - _U(raised >> _TOP == _U(1)))
                points += worth[(raised >> _TOP) + _U(1)]
                matches += raised > _U(0)
            for slot in range(last):
                gain = (gains & _U(2**_LANE - 1)) + (rescued & _U(2**_LANE - 1))
                totals[slot] += desk.base[slot] + np.int32(gain)
                gains, rescued = gains >> _U(_LANE), rescued >> _U(_LANE)
            totals[_U(last)] += points
            if turn < plans.rounds:
                measures[POINTS, challenger, at] += points
                measures[MATCHES, challenger, at] += matches
    if len(hands) <= _NARROW:
        for answer in range(len(hands)):
            hands[answer] = 0
    else:
        for slot in range(last):
            for line in range(lengths[slot]):
                hands[sheets[slot, line]] = 0


@_compiled
def _settle(desk: Desk, turn: int, measures: Array, at: int) -> bool:
    """Note where each challenger stands. True while one of their games is tied."""
    challengers, players = desk.totals.shape
    tied = False
    for challenger in range(challengers):
        if desk.playing[challenger]:
            totals = desk.totals[challenger]
            own, best, winners, above, level = totals[players - 1], 0, 0, 0, 0
            for slot in range(players):
                best = max(best, totals[slot])
            for slot in range(players):
                winners += totals[slot] == best
                above += totals[slot] > own
                level += totals[slot] == own
            measures[WIN, challenger, at] = np.uint32(WHOLE_WIN) // np.uint32(winners) * (above == 0)
            measures[RANK, challenger, at] = 2 * above + level + 1
            measures[ROUNDS, challenger, at] = turn + 1
            desk.playing[challenger] = winners > 1
            tied |= winners > 1
    return tied


@_compiled
def play(
    plans: Plans, desk: Desk, lineups: Array, seed: Any, start: int, measures: Array, totals: Array, cards: Array
) -> None:
    """Play from game number `start` until `measures` is full; `totals` and `cards` are filled if they have room.

    `lineups` gives each slot's plan, for each seat that the challenger may have.
    Against a clock, or opponents who react, there must be one challenger only.
    """
    challengers, players = desk.totals.shape
    last = players - 1
    for at in range(measures.shape[2]):
        key, lineup = _game_key(seed, start + at), lineups[(start + at) % players]
        for challenger in range(challengers):
            desk.playing[challenger] = True
            for slot in range(players):
                desk.totals[challenger, slot] = 0
        for turn in range(len(desk.cards)):
            _turn_card(desk, key, turn, len(plans.known))
            desk.replayed[0] = 0
            for slot in range(last + challengers):
                if slot < last or desk.playing[slot - last]:
                    state = _stream(key, turn, slot if slot < last else _CHALLENGER)
                    _write(plans, desk, lineup[slot], turn, slot, max(slot - last, 0), state)
            if plans.clock != UNTIMED:
                _put_pens_down(plans, desk, lineup, key, turn)
            _score(plans, desk, turn, measures, at)
            if len(cards):
                cards[at, turn] = desk.cards[turn]
            if turn + 1 >= plans.rounds and not _settle(desk, turn, measures, at):
                break
        for challenger in range(len(totals)):
            for slot in range(players):
                totals[challenger, at, (start + at + 1 + slot) % players] = desk.totals[challenger, slot]


@_compiled
def write_round(plans: Plans, desk: Desk, lineup: Array, seed: Any, game: int, turn: int) -> None:
    """For the game engine: turn a card, and write for the slots that have a plan, with the draws of `play`."""
    key, last = _game_key(seed, game), len(lineup) - 1
    _turn_card(desk, key, turn, len(plans.known))
    desk.replayed[0] = 0
    for slot in range(last + 1):
        if lineup[slot] >= 0:
            _write(plans, desk, lineup[slot], turn, slot, 0, _stream(key, turn, slot if slot < last else _CHALLENGER))


@_compiled
def pace_round(pace: Array, times: Array, slowness: Array, seed: Any, game: int, turn: int) -> None:
    key, last = _game_key(seed, game), len(times) - 1
    for slot in range(last + 1):
        state = _stream(key, turn, _CLOCK + (slot if slot < last else _CHALLENGER))
        _pace(pace, times[slot], times.shape[1], slowness[slot], state)


@_compiled
def tally(measures: Array, sums: Array) -> None:
    """Sums of products between challengers, then plain sums in the last column: enough for every interval."""
    kinds, challengers, games = measures.shape
    for kind in range(kinds):
        for one in range(challengers):
            values, total = measures[kind, one], 0
            for game in range(games):
                total += values[game]
            sums[kind, one, challengers] = total
            for other in range(one + 1):
                others, total = measures[kind, other], 0
                for game in range(games):
                    total += np.int64(values[game]) * others[game]
                sums[kind, one, other] = sums[kind, other, one] = total
