"""A game from the lobby to the rematch."""

import pytest
from web_helpers import BOT_WORDS, SIX, TABLES, Phone, begin, eventually, hands, play_round, sheet_of

from unanimo_ai.files.store import Store


def test_bots_fill_the_table_to_six_and_give_way_to_people(client):
    host = Phone.host(client)
    assert [len(seat["bots"]) for seat in host.seen["seats"]] == [0, 1, 1, 1, 1, 1]
    host.invite("Bob")
    assert [len(seat["bots"]) for seat in host.view()["seats"]] == [0, 0, 1, 1, 1, 1]
    assert len(host.play("settings", settings={"bots": 0})["seats"]) == 3
    assert len(host.play("settings", settings={"bots": 11})["seats"]) == 12


def test_the_host_picks_language_and_rule(client, en):
    host = Phone.host(client)
    host.play("settings", settings={"lang": "en", "rule": "famille"})
    host.play("start")
    assert host.until("writing")["round"]["theme"] in [card.theme for card in en.deck if card.kind == "famille"]


def test_expert_bots_write_the_likeliest_answers(client):
    (host,) = begin(client, "Ana", level="expert", answers=3)
    host.hand_in()
    assert {answer: call["points"] for answer, call in host.read_all().items()} == dict.fromkeys(BOT_WORDS[:3], 5)


def test_own_cards_and_bots_that_say_they_are_guessing(client, fr):
    host = Phone.host(client, own_cards=True)
    assert host.play("start")["phase"] == "card"
    assert host.refused("card", theme=" ") == (422, "no_theme")
    host.play("card", theme="Thème  inouï")
    assert [host.until("writing")["round"][key] for key in ("theme", "source")] == ["Thème inouï", "inferred"]
    play_round([host], [])
    host.play("next")
    host.play("card")
    assert host.until("writing")["round"]["theme"] in [card.theme for card in fr.deck]


def test_the_reveal_goes_answer_by_answer(client, clock):
    ana, bob, cleo = begin(client, "Ana", "Bob", "Cléo", bots=0)
    ana.hand_in("vélo", "chien", "lune")
    bob.hand_in("Chiens", "bicyclette")
    cleo.hand_in("chien", "neige")
    (first,) = cleo.until("reveal")["reveal"]["calls"]
    assert (first["answer"], hands(first), first["points"]) == ("vélo", ["Ana", "Bob"], 2)
    assert first["merges"][0]["reason"] == "deux façons de le dire"
    clock.now += 4
    assert [call["points"] for call in cleo.view()["reveal"]["calls"]] == [2, 3]
    ana.play("show", paused=True)
    clock.now += 4
    assert len(cleo.view()["reveal"]["calls"]) == 2
    for _ in range(2):
        assert len(ana.play("show", count=3)["reveal"]["calls"]) == 3
    assert ana.play("add-up")["game"]["totals"] == {"Ana": 5, "Bob": 5, "Cléo": 3}


def test_the_table_has_the_last_word(client, unanimo, tmp_path):
    ana, bob, cleo = begin(client, "Ana", "Bob", "Cléo", bots=0)
    ana.hand_in("vélo", "mer", "lune")
    bob.hand_in("bicyclette", "océan", "=1+1")
    cleo.hand_in("astre")
    assert ana.until("reveal")["reveal"]["doubts"] == []
    assert ana.refused("merge", a="vélo", b="astre") == (422, "not_heard")
    ana.read_all()
    bob.play("vote", doubt=0, same=True)
    bob.play("vote", doubt=0, same=True)
    (doubt,) = cleo.play("vote", doubt=0, same=False)["reveal"]["doubts"]
    assert [doubt[key] for key in ("a", "b", "same", "different", "my_vote")] == ["mer", "océan", 1, 1, False]
    assert ana.play("decide", doubt=0, same=True)["reveal"]["doubts"] == []
    ana.play("split", answer="bicyclette")
    calls = {call["answer"]: call for call in ana.play("merge", a="lune", b="astre")["reveal"]["calls"]}
    assert {answer: call["points"] for answer, call in calls.items()} == {
        "vélo": 0,
        "mer": 2,
        "lune": 2,
        "bicyclette": 0,
        "=1+1": 0,
    }
    assert calls["lune"]["overruled"]
    totals = ana.play("add-up")["game"]["totals"]
    assert totals == {"Ana": 4, "Bob": 2, "Cléo": 2}

    saved = tmp_path / "game.csv"
    saved.write_bytes(bob.request("GET", "export.csv").content)
    assert "'=1+1" in saved.read_text()
    assert unanimo("score", saved, "--json").json["totals"] == totals
    rulings = eventually(lambda: Store().rulings("default", "fr", "experts"))
    assert {(r.a, r.same) for r in rulings} == {("mer", True), ("astre", True), ("bicyclette", False)}


def test_a_doubt_that_the_host_rejects_stays_apart(client):
    ana, bob = begin(client, "Ana", "Bob")
    ana.hand_in("mer")
    bob.hand_in("océan")
    ana.read_all()
    assert ana.refused("decide", doubt=5, same=True) == (422, "not_heard")
    assert ana.play("decide", doubt=0, same=False)["reveal"]["doubts"] == []
    assert ana.play("add-up")["game"]["totals"]["Ana"] == 0


def test_a_tie_calls_for_an_extra_round_and_a_rematch_starts_afresh(client):
    phones = ana, _, _ = begin(client, "Ana", "Bob", "Cléo", bots=0, rounds=1)
    tied = play_round(phones, ["lune"], ["lune"], [])
    assert (tied["phase"], tied["game"]["extra_round_due"]) == ("totals", True)
    ana.play("next")
    ended = play_round(phones, ["lune"], [], ["lune"])
    assert (ended["phase"], ended["game"]["winners"]) == ("over", ["Ana"])
    export = ana.request("GET", "export.csv").content
    late = ana.invite("Dan")
    ana.play("start")
    again = late.until("writing")
    assert again["game"]["totals"] == {"Ana": 0, "Bob": 0, "Cléo": 0, "Dan": 0}
    assert again["round"]["theme"] not in [played["theme"] for played in ended["game"]["rounds"]]
    assert ana.request("GET", "export.csv").content == export


def test_blank_sheets_make_an_empty_reveal(client):
    phones = begin(client, "Ana", "Bob", "Cléo", bots=0)
    assert phones[0].request("GET", "export.csv").json()["error"] == "nothing_to_export"
    assert set(play_round(phones, [], [], [" "])["game"]["totals"].values()) == {0}


def test_one_minute_counts_what_was_typed_in_time(client, clock):
    ana, bob = begin(client, "Ana", "Bob", variant="minute")
    for _ in range(2):
        clock.now += 29.95
        ana.play("sheet", answers=["lune"])
        assert bob.play("sheet", answers=["lune", "nei"])["phase"] == "writing"
    assert bob.seen["round"]["seconds_left"] == pytest.approx(0.1)
    clock.now += 0.2
    assert bob.refused("sheet", answers=["lune", "neige"], done=True) == (409, "too_late")
    calls = ana.read_all()
    assert (sheet_of("Bob", calls), calls["lune"]["points"]) == (["lune", "nei"], 2)
    assert ana.seen["round"]["ending"] == "time"


def test_a_full_sheet_calls_stop_and_a_short_one_does_not(client, clock):
    ana, bob, cleo = begin(client, "Ana", "Bob", "Cléo", variant="stop")
    clock.now += 1
    assert cleo.hand_in("pomme")["phase"] == "writing"
    assert ana.play("sheet", answers=SIX)["phase"] == "writing"
    assert bob.play("sheet", answers=["chien"])["round"]["seconds_left"] is None
    clock.now += 1
    ana.hand_in()
    assert bob.refused("sheet", answers=["chien", "lune"]) == (409, "too_late")
    calls = ana.read_all()
    assert (list(calls), sheet_of("Bob", calls)) == (SIX, ["chien"]), "two seconds in, no bot has written yet"
    assert ana.seen["round"]["stopper"] == "Ana"


def test_a_bot_calls_stop(client, clock):
    (ana,) = begin(client, "Ana", variant="stop")
    ana.play("sheet", answers=["lune"])
    clock.now += 600
    calls = ana.read_all()
    sizes = {seat["name"]: len(sheet_of(seat["name"], calls)) for seat in ana.seen["seats"]}
    assert [name for name, size in sizes.items() if size == 6] == [ana.seen["round"]["stopper"]]
    assert sizes["Ana"] == 1


def test_a_team_shares_one_sheet(client):
    phones = ana, bob, *_, eve = begin(client, "Ana", "Bob", "Cléo", "Dan", "Ève", variant="teams")
    assert [seat["people"] for seat in ana.seen["seats"]] == [["Ana", "Ève"], ["Bob"], ["Cléo"], ["Dan"]]
    version = eve.view()["version"]
    ana.play("sheet", answers=["lune"])
    assert eve.view()["version"] > version
    assert eve.play("sheet", answers=[None, "neige"])["round"]["sheet"][:2] == ["lune", "neige"]
    (whispered,) = bob.view()["round"]["whispers"].values()
    assert set(whispered) < set(BOT_WORDS)
    assert "lune" not in bob.heard
    assert not ana.hand_in()["seats"][0]["finished"]
    ended = play_round(phones, [], ["lune"], [], [], [])
    assert list(ended["game"]["totals"].values()) == [2, 2, 0, 0]


def test_someone_who_comes_late_watches(client):
    (ana,) = begin(client, "Ana")
    assert client.get(f"{TABLES}/{ana.code.lower()}").json()["playing"]
    late = ana.invite("Bob")
    assert late.refused("sheet", answers=["lune"]) == (403, "watching")
    ana.hand_in("lune")
    assert late.until("reveal")["reveal"]["calls"][0]["answer"] == "lune"


@pytest.mark.parametrize(("group", "remembered"), [("amis", [["lune"]]), (None, [])])
def test_peoples_sheets_are_remembered_unless_memory_is_off(served, group, remembered):
    with served(group=group) as client:
        (ana,) = begin(client, "Ana")
        play_round([ana], ["lune"])
        eventually(lambda: client.app.state.hall.states[ana.code].game.remembered)
    assert [sheet.answers for sheet in Store().sheets("amis", "fr")] == remembered
    assert len(Store().summary()) == len(remembered)


def test_a_ruling_holds_in_the_next_game(served):
    with served(seed=None) as client:
        phones = ana, bob = begin(client, "Ana", "Bob")
        ana.hand_in("lune")
        bob.hand_in("astre")
        ana.read_all()
        ana.play("merge", a="lune", b="astre")
        ana.play("add-up")
        eventually(lambda: Store().rulings("default", "fr", "experts"))
        ana.play("lobby")
        ana.play("start")
        assert play_round(phones, ["lune"], ["astre"])["game"]["totals"]["Bob"] == 2
