import random
import sys

import numpy as np
import pytest

from unanimo_ai import Forecast, UnanimoError
from unanimo_ai.evaluation import baselines
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.tournament import check_strategy, run_tournament
from unanimo_ai.tournament.plans import Planner


def by_name(results):
    return {row["strategy"]: row for row in results.standings}


def lead(results, one, other, measure):
    """The interval of `one` less `other`."""
    for row in results.differences:
        low, high = row[f"{measure}_low"], row[f"{measure}_high"]
        if {row["strategy"], row["minus"]} == {one, other}:
            return (low, high) if row["strategy"] == one else (-high, -low)
    raise AssertionError


class Likeliest:
    def __init__(self, crowd):
        self.crowd = crowd

    def write(self, turn, rng):
        return self.crowd.forecast(turn.theme).words[: turn.answers]


class Shouting(Likeliest):
    def write(self, turn, rng):
        return [word.upper() for word in super().write(turn, rng)]


class Contrarian(Likeliest):
    def write(self, turn, rng):
        return self.crowd.forecast(turn.theme).words[turn.answers : 2 * turn.answers]


class Offbeat:
    def write(self, turn, rng):
        return ["Fourchette" if turn.seat % 2 else "fourchettes"]


@pytest.mark.parametrize("players", [3, 6, 12])
@pytest.mark.parametrize("opponents", [["person"], ["replay"], ["replay", "easy"]])
def test_means_agree_with_the_closed_form(small, scheduled, sheets_file, players, opponents):
    settings = {"players": players, "opponents": opponents, "population": sheets_file, "deck": None, "games": 60_000}
    settings["strategies"] = ["random", "human", "expert", "sample@0.3", "oracle", "person"]
    schedule, found = scheduled(**settings), by_name(run_tournament(**small | settings))
    planner, table = Planner(schedule.cards, schedule.settings.rules, schedule.opponents), schedule.tables[0].opponents
    for one in schedule.challengers:
        by_seat = [planner.habit(one, seat, players).chances * planner.worth(table, seat) for seat in range(players)]
        exact, row = 3 * np.sum(by_seat, axis=2).mean(), found[one.name]
        assert abs(row["points"] - exact) < 2 * (row["points_high"] - row["points"])
    assert found["oracle"]["points"] >= max(row["points_low"] for row in found.values())


def test_only_the_oracle_sees_through_wrong_beliefs(small):
    results = run_tournament(**small, strategies=["oracle", "best-response", "likeliest"], noise=1.5, games=5_000)
    assert lead(results, "oracle", "best-response", "points")[0] > 1
    assert [row["circular"] for row in results.standings] == [True, False, False]


def test_a_best_response_and_a_learner_follow_an_odd_table(small):
    strategies = ["best-response", "learner", "likeliest"]
    found = by_name(run_tournament(**small, strategies=strategies, opponents=[Contrarian], games=30, jobs=1))
    assert [found[name]["points"] for name in strategies] == [108, 72, 0]


def test_the_learner_remembers_a_card(small):
    results = run_tournament(**small | {"deck": ["Bêtes"]}, strategies=["learner", "likeliest"], noise=2, games=5_000)
    assert lead(results, "learner", "likeliest", "points")[0] > 1


def test_playing_for_the_win_trades_points_for_wins(small):
    settings = {"strategies": ["for-the-win", "likeliest"], "opponents": ["expert", "person"], "games": 100_000}
    results = run_tournament(**small, **settings, players=3)
    assert lead(results, "for-the-win", "likeliest", "win_share")[0] > 0
    assert lead(results, "for-the-win", "likeliest", "points")[1] < 0


@pytest.mark.parametrize("variant", ["classic", "minute", "stop", "teams"])
def test_a_python_strategy_gets_the_same_games_as_a_compiled_one(small, variant):
    strategies = [Likeliest, Shouting, "likeliest"]
    results = run_tournament(**small, strategies=strategies, variant=variant, games=60, jobs=1)
    assert results.standings[0]["points"] > 0
    assert {row[measure] for row in results.differences for measure in ("points_low", "points_high", "rank")} == {0}


def test_answers_outside_the_vocabulary_are_judged_live(small):
    results = run_tournament(**small, strategies=[Offbeat], opponents=[Offbeat], games=6, jobs=1)
    assert results.standings[0]["points"] == 18


@pytest.mark.parametrize(("rule", "points"), [("experts", 9), ("famille", 0)])
def test_the_rule_decides_what_is_one_answer(rule, points):
    class One:
        def __init__(self, word):
            self.word = word

        def forecast(self, theme):
            return Forecast([self.word], [0.9])

    crowds = {"population": One("vélo"), "beliefs": One("bicyclette"), "deck": ["Transports"]}
    results = run_tournament(**crowds, strategies=["expert"], rule=rule, players=3, games=9, side_games=0)
    assert results.standings[0]["points"] == points


def test_the_clock_costs_points(small):
    def points(**settings):
        return run_tournament(**small, strategies=["human"], games=3_000, **settings).standings[0]["points"]

    assert points(variant="minute", seconds=20) < points(variant="stop") < points(variant="minute") < points()


class Greedy:
    def write(self, turn, rng):
        return list("abcdefg")


class Unseeded:
    def write(self, turn, rng):
        return [str(random.random())]


class Wordy:
    def write(self, turn, rng):
        return "chien"


class Numeric:
    def write(self, turn, rng):
        return [1]


class Forger:
    def write(self, turn, rng):
        for past in turn.past_rounds:
            past.sheets.clear()
        return []


class SmallTablesOnly:
    def write(self, turn, rng):
        return ["abcdef"[turn.seat]]


@pytest.mark.parametrize(
    ("strategy", "fault"),
    [
        (Greedy, "wrote 7 answers"),
        (Unseeded, "same seed"),
        (Wordy, "a list of answers"),
        (Numeric, "must be text"),
        (Forger, "changed the past"),
        (SmallTablesOnly, "IndexError"),
        (dict, "not a strategy"),
        ("no_such_module:Mine", "Cannot load"),
    ],
)
def test_the_contract_names_the_fault(small, strategy, fault):
    with pytest.raises(UnanimoError, match=fault):
        check_strategy(strategy, **small)


@pytest.mark.parametrize("level", ["Easy", "Human", "Expert"])
def test_the_bots_keep_the_contract(small, level):
    assert check_strategy(f"unanimo_ai.bots.levels:{level}", **small) is None


def test_a_strategy_is_found_by_entry_point(small, folder, monkeypatch):
    package = folder / "my_players-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: my-players\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[unanimo_ai.strategies]\nmine = my_players:Mine\n")
    monkeypatch.syspath_prepend(folder)
    results = run_tournament(**small, strategies=["mine"], games=10, jobs=1)
    del sys.modules["my_players"]
    assert results.standings[0]["strategy"] == "mine"
    assert results.standings[0]["points"] > 0


def test_nearest_words_are_a_weak_baseline(monkeypatch, tmp_path):
    monkeypatch.setattr(baselines, "FREQUENT_WORDS", 400)
    monkeypatch.setenv("UNANIMO_CACHE", str(tmp_path))
    if not shared_encoder().available(""):
        pytest.skip("the encoder cannot be had")
    settings = {"deck": ["Noms de fromages"], "rule": "famille", "games": 500, "side_games": 0}
    results = run_tournament(strategies=["nearest-words", "expert"], **settings)
    assert lead(results, "expert", "nearest-words", "points")[0] > 10
