import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unanimo_ai import UnanimoError
from unanimo_ai.game.deck import Card, shuffled
from unanimo_ai.game.game import Game
from unanimo_ai.game.round import Round
from unanimo_ai.game.rules import Rule, Rules, Variant
from unanimo_ai.game.writing import Writing, collect
from unanimo_ai.table.seating import seat_players

TIED = {"A": ["x"], "B": ["x"], "C": ["y"]}
tables = st.dictionaries(st.sampled_from("ABCDEFGH"), st.lists(st.sampled_from("abcdefghij"), max_size=6), min_size=3)


def play(game, *rounds):
    for sheets in rounds:
        game.add(game.next_round("theme", sheets))
    return game


@given(tables, st.integers(0, 2))
def test_an_answer_gives_each_writer_as_many_points_as_it_has_writers(sheets, reader):
    hands = {answer: sum(answer in sheet for sheet in sheets.values()) for answer in "abcdefghij"}
    expected = {player: sum(hands[a] for a in set(sheet) if hands[a] > 1) for player, sheet in sheets.items()}
    assert Round("theme", sheets, reader=reader).points == expected


def test_reading_goes_clockwise_and_skips_what_was_heard():
    played = Round("theme", {"A": ["x", "z"], "B": ["y", "x"], "C": ["x", "w"]}, reader=1)
    assert [(call.reader, call.answer) for call in played.calls] == [("B", "y"), ("B", "x"), ("C", "w"), ("A", "z")]


def test_each_card_has_a_new_reader():
    assert [played.reader for played in play(Game("ABC"), TIED, TIED, TIED, TIED).rounds] == [0, 1, 2, 0]


def test_an_extra_round_adds_to_everyones_total():
    game = play(Game("ABC"), TIED, TIED, TIED)
    assert game.extra_round_due
    assert not game.over
    play(game, {"A": ["x"], "C": ["x"]})
    assert (game.over, game.winners, game.totals) == (True, ["A"], {"A": 8, "B": 6, "C": 2})


def test_the_win_is_shared_after_three_extra_rounds():
    game = play(Game("ABC"), *[TIED] * 5)
    assert not game.over
    assert play(game, TIED).over
    assert game.winners == ["A", "B"]


def test_the_table_merges_and_splits():
    played = Round("theme", {"A": ["x"], "B": ["y"], "C": ["z"]}).merged("x", "y").merged("y", "z")
    assert played.points == {"A": 3, "B": 3, "C": 3}
    assert played.split(["x"]).points == {"A": 0, "B": 2, "C": 2}


def test_a_sheet_cannot_be_too_long():
    with pytest.raises(UnanimoError, match="A wrote 3 answers"):
        Game("ABC", Rules(answers=2)).next_round("theme", {"A": ["x", "y", "z"]})


def test_pens_go_down_at_the_deadline_or_the_first_stop():
    writings = {
        "A": Writing([(10, ("x",)), (20, ("x", "y"))], finished_at=20),
        "B": Writing([(19, ("ch",)), (21, ("chat",)), (70, ("chat", "z"))]),
    }
    assert collect(Rules(variant=Variant.STOP), writings) == {"A": ("x", "y"), "B": ("ch",)}
    assert collect(Rules(variant=Variant.MINUTE), writings)["B"] == ("chat",)
    assert collect(Rules(), writings)["B"] == writings["B"].at(math.inf) == ("chat", "z")


def test_a_game_uses_one_kind_of_card():
    deck = [Card("f", Rule.FAMILLE), Card("e", Rule.EXPERTS), Card("any")]
    assert sorted(shuffled(deck, Rule.FAMILLE, seed=1)) == ["any", "f"]
    with pytest.raises(UnanimoError, match="no experts card"):
        shuffled(deck[:1], Rule.EXPERTS, seed=1)


@pytest.mark.parametrize(("people", "bots", "seats"), [(1, 0, 3), (2, None, 6), (8, None, 8), (0, 12, 12)])
def test_bots_fill_the_table(fr, people, bots, seats):
    assert len(seat_players([f"P{i}" for i in range(people)], bots, Rules(), fr)) == seats


def test_a_table_has_twelve_seats_and_no_namesakes(fr):
    with pytest.raises(UnanimoError, match="12 at most"):
        seat_players(["A"], 12, Rules(), fr)
    with pytest.raises(UnanimoError, match="Two players"):
        seat_players(["Zoé", "zoé"], 3, Rules(), fr)


def test_four_teams_of_about_equal_size(fr):
    teams = seat_players(list("ABCDE"), 5, Rules(variant=Variant.TEAMS), fr)
    assert [len(team.people) + len(team.bots) for team in teams] == [3, 3, 2, 2]
    assert all(team.people for team in teams)
