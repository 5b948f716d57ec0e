from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from unanimo_ai.bots.crowd import Forecast
from unanimo_ai.bots.levels import bot_at, draw_sheet, draw_weights
from unanimo_ai.bots.pace import paced
from unanimo_ai.bots.strategy import Turn
from unanimo_ai.game.rules import Variant
from unanimo_ai.tournament import kernel
from unanimo_ai.tournament.blocks import Player
from unanimo_ai.tournament.cards import Beliefs, JudgedCard
from unanimo_ai.tournament.closed_form import inclusion_chances
from unanimo_ai.tournament.plans import Planner
from unanimo_ai.tournament.schedule import MAIN, Block, Schedule, Table
from unanimo_ai.tournament.settings import Settings
from unanimo_ai.tournament.strategies import entrant

OPPONENTS = ["person", "replay", "random", "expert", "easy", "sample@0.05", "learner", "for-the-win"]


def random_card(number, width, rng):
    words = [f"w{i}" + "x" * (i % 9) for i in range(width)]

    def crowd():
        some = rng.permutation(words)[: rng.integers(1, width + 1)].tolist()
        return Forecast.of(dict(zip(some, rng.random(width) ** 3, strict=False)), "own")

    sheets = [rng.choice(words, rng.integers(0, 22)).tolist() for _ in range(rng.integers(1, 15))]
    return JudgedCard(f"card {number}", {word: word for word in words}, crowd(), crowd(), (), sheets)


@given(
    opponents=st.lists(st.sampled_from(OPPONENTS), min_size=2, max_size=11),
    challengers=st.lists(st.sampled_from([*OPPONENTS, "best-response", "oracle"]), min_size=1, max_size=3),
    widths=st.lists(st.integers(1, 90), min_size=1, max_size=5),
    settings=st.builds(
        Settings,
        answers=st.integers(1, 20),
        rounds=st.integers(1, 4),
        extra_rounds=st.integers(0, 3),
        variant=st.sampled_from([Variant.CLASSIC, Variant.MINUTE, Variant.STOP]),
        seed=st.integers(-5, 2**70),
    ),
)
def test_the_kernel_scores_as_the_engine_does(opponents, challengers, widths, settings):
    rng = np.random.default_rng(abs(settings.seed))
    cards = [random_card(number, width, rng) for number, width in enumerate(widths)]
    opponents, challengers = list(map(entrant, opponents)), list(map(entrant, challengers))
    planner = Planner(cards, settings.rules, opponents)
    table = Table(MAIN, len(opponents) + 1, opponents, 0, planner.lineups(opponents, challengers))
    player = Player(Schedule(settings, challengers, opponents, cards, planner.plans(), [table]))
    block = Block(0, 1_000_003, 12)
    np.testing.assert_equal(player.games(block, raw=True), player.games(block, raw=True, engine=True))


def test_ties_are_played_off_as_in_the_engine(scheduled):
    player = Player(scheduled(strategies=["person", "expert"], players=3, answers=2))
    games = player.games(Block(0, 0, 400), raw=True)
    assert set(games.measures[kernel.ROUNDS].ravel()) == {3, 4, 5, 6}
    np.testing.assert_equal(games, player.games(Block(0, 0, 400), raw=True, engine=True))


def test_the_fullest_table_overflows_nothing(scheduled):
    everything = {"strategies": ["expert"], "opponents": ["expert"], "players": 12, "answers": 20}
    games = Player(scheduled(**everything, rounds=50, extra_rounds=50)).games(Block(0, 0, 2), raw=True)
    assert (games.totals == 100 * 18 * 12).all()
    assert (games.measures[kernel.WIN] * 12 == kernel.WHOLE_WIN).all()


def sheets_drawn(schedule, count, seat=0):
    lineup = schedule.tables[0].lineups[seat]
    desk = kernel.new_desk(schedule.plans, len(lineup), 1, 1)
    for game in range(count):
        kernel.write_round(schedule.plans, desk, lineup, schedule.seed, game, 0)
        yield tuple(desk.sheets[0, -1, : desk.lengths[0, -1]].tolist())


def chance_of(order, weights):
    left = list(range(len(weights)))
    chance = 1.0
    for answer in order:
        chance *= weights[answer] / weights[left].sum()
        left.remove(answer)
    return chance


@pytest.mark.parametrize("temperature", [0.12, 0.3, 1, 5])
def test_ordered_sheets_follow_successive_sampling(scheduled, temperature):
    schedule = scheduled(strategies=[f"sample@{temperature}"], deck=["Bêtes"], answers=3, noise=0)
    weights, count = draw_weights(schedule.cards[0].beliefs, temperature), 12_000
    drawn = Counter(sheets_drawn(schedule, count))
    expected = {order: count * chance_of(order, weights) for order in permutations(range(len(weights)), 3)}
    assert set(drawn) <= set(expected)
    cells = np.array([(drawn[order], mean) for order, mean in sorted(expected.items(), key=lambda item: item[1])])
    # The rarest sheets are pooled, so that every cell is large enough for the test.
    pools = np.unique(np.cumsum(cells[:, 1]) // 30, return_index=True)[1]
    pooled = np.add.reduceat(cells, [0, *pools[2:]])
    assert stats.chisquare(pooled[:, 0], pooled[:, 1]).pvalue > 1e-4


@pytest.mark.parametrize(("level", "seat"), [("easy", 0), ("human", 1), ("human", 2), ("expert", 0)])
def test_the_levels_write_as_the_bots_do(scheduled, level, seat):
    schedule = scheduled(strategies=[level], deck=["Bêtes"])
    card, count, rng = schedule.cards[0], 15_000, np.random.default_rng(0)
    bot, turn = bot_at(level, Beliefs([card])), Turn(theme=card.theme, seat=seat)
    by_bot = Counter(word for _ in range(count) for word in bot.write(turn, rng))
    by_kernel = Counter(card.words[number] for sheet in sheets_drawn(schedule, count, seat) for number in sheet)
    assert max(abs(by_bot[word] - by_kernel[word]) for word in card.words) < 0.022 * count


def test_random_is_uniform(scheduled):
    drawn = Counter(n for sheet in sheets_drawn(scheduled(strategies=["random"]), 5_000) for n in sheet)
    assert len(drawn) == 18
    assert stats.chisquare(list(drawn.values())).pvalue > 1e-4


@given(st.lists(st.floats(1e-6, 10), min_size=1, max_size=6), st.integers(1, 5))
def test_inclusion_chances_are_exact(weights, size):
    weights, exact = np.array(weights), np.zeros(len(weights))
    for order in permutations(range(len(weights)), min(size, len(weights))):
        exact[list(order)] += chance_of(order, weights)
    np.testing.assert_allclose(inclusion_chances(weights, size), exact, atol=1e-6)


def test_inclusion_chances_fill_a_long_sheet():
    forecast, rng = Forecast.ranked(map(str, range(80)), "own"), np.random.default_rng(0)
    chances = inclusion_chances(draw_weights(forecast), 20)
    drawn = Counter(word for _ in range(10_000) for word in draw_sheet(forecast, draw_weights(forecast), 20, rng))
    assert chances.sum() == pytest.approx(20, abs=1e-5)
    np.testing.assert_allclose([drawn[word] / 10_000 for word in forecast.words], chances, atol=0.02)


def test_the_clock_keeps_the_bots_pace(scheduled):
    schedule, rng, sheet = scheduled(strategies=["easy"]), np.random.default_rng(0), ["chien", "hippopotame"] * 3
    slowness = schedule.plans.slowness[schedule.tables[0].lineups[0, -1:]]
    finished = []
    for game in range(8_000):
        times = np.array([[float(len(word)) for word in sheet]])
        kernel.pace_round(schedule.plans.pace, times, slowness, schedule.seed, game, 0)
        finished.append(times[0, -1])
    assert stats.ks_2samp(finished, [paced(sheet, 6, "easy", rng).finished_at for _ in finished]).pvalue > 1e-4


def test_cards_are_dealt_evenly_and_never_twice(scheduled):
    cards = Player(scheduled(strategies=["person"])).games(Block(0, 0, 6_000), raw=True).cards[:, :3]
    deals = Counter(map(tuple, cards.tolist()))
    assert set(deals) == set(permutations(range(5), 3))
    assert stats.chisquare(list(deals.values())).pvalue > 1e-4


def test_nobody_is_replayed_twice_at_a_table(scheduled):
    schedule = scheduled(strategies=["expert"])
    people = [[f"only {person}"] for person in range(6)]
    names = {word: word for (word,) in people}
    cards = [JudgedCard("card", names, Forecast((), ()), Forecast((), ()), (), people)]
    replay = [entrant("replay")]
    planner = Planner(cards, schedule.settings.rules, replay)
    table = Table(MAIN, 6, replay * 5, 0, planner.lineups(replay * 5, replay))
    schedule = replace(schedule, challengers=replay, cards=cards, plans=planner.plans(), tables=[table])
    assert not Player(schedule).games(Block(0, 0, 500), raw=True).totals.any()
