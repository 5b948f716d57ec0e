"""Reloads, departures, repeats, restarts and slow models."""

import json
from pathlib import Path

import pytest
from web_helpers import ENCODER_FREE, TABLES, Phone, begin, eventually, play_round, sheet_of

from unanimo_ai.files.store import Store
from unanimo_ai.table.party import Party
from unanimo_ai.web import room


def test_a_sleeping_phone_returns_to_its_seat_and_words(client, clock):
    ana, _ = begin(client, "Ana", "Bob")
    ana.play("sheet", answers=["lune", "", "nei"])
    clock.now += 3000
    back = ana.view()
    assert (back["phase"], back["me"]["seat"]) == ("writing", "Ana")
    assert back["round"]["sheet"] == ["lune", "", "nei", "", "", ""]


@pytest.mark.parametrize("name", ["Zoé", " ZOÉ ", "Zoe\u0301", "Z\u200boé"])
def test_a_second_player_with_the_same_name_is_told(client, name):
    host = Phone.host(client, "Zoé")
    reply = client.post(f"{TABLES}/{host.code}/players", json={"name": name})
    assert (reply.status_code, reply.json()["error"]) == (409, "name_taken")
    assert "choose another name" in reply.json()["message"]


def test_a_player_may_take_a_bots_name(client):
    host = Phone.host(client)
    name = host.seen["seats"][1]["name"]
    seats = host.invite(name).seen["seats"]
    assert [seat["people"] for seat in seats if seat["name"] == name] == [[name]]


def test_a_sheet_sent_twice_counts_once(client):
    ana, bob = begin(client, "Ana", "Bob")
    turn = ana.seen["turn"]
    ana.hand_in("lune", "lune")
    assert ana.hand_in("neige")["phase"] == "writing"
    bob.hand_in("lune")
    bob.hand_in("lune")
    assert ana.read_all()["lune"]["points"] == 2
    assert ana.play("add-up", turn=turn)["game"]["totals"]["Ana"] == 2
    assert ana.refused("add-up", turn=turn) == (409, "moved_on")
    ana.play("next", turn=turn)
    ana.until("writing")
    assert bob.refused("sheet", turn=turn, answers=["lune"], done=True) == (409, "too_late")
    assert not any(bob.view()["round"]["sheet"])


def test_a_delayed_draft_does_not_replace_a_newer_one(client):
    (ana,) = begin(client, "Ana")
    ana.play("sheet", answers=["lune"], serial=2)
    assert ana.play("sheet", answers=["lu"], serial=1)["round"]["sheet"][0] == "lune"


def test_a_sheet_can_be_taken_back_while_others_write(client):
    ana, bob = begin(client, "Ana", "Bob")
    assert ana.hand_in("lune")["seats"][0]["finished"]
    ana.play("reopen")
    assert bob.hand_in()["phase"] == "writing"
    ana.hand_in("neige")
    assert sheet_of("Ana", ana.read_all()) == ["neige"]


def test_a_host_who_vanishes_does_not_stall_the_table(client, clock):
    ana, bob = begin(client, "Ana", "Bob")
    ana.play("sheet", answers=["lune"])
    bob.hand_in("lune")
    clock.now += 39
    assert bob.view()["phase"] == "writing"
    clock.now += 2
    assert bob.read_all()["lune"]["points"] == 2
    assert bob.play("add-up")["players"][0] == {"id": 1, "name": "Ana", "host": False, "away": True}
    assert ana.view()["me"]["host"]
    assert bob.refused("next") == (403, "host_only")


def test_a_host_who_leaves_hands_over_at_once(client):
    ana, bob = begin(client, "Ana", "Bob")
    bob.hand_in("lune")
    ana.play("leave")
    assert ana.refused("sheet") == (401, "no_seat")
    assert bob.until("reveal")["me"]["host"]
    bob.play("leave")
    assert client.get(f"{TABLES}/{ana.code}").status_code == 404
    assert Store().query("SELECT * FROM live_tables") == []


def test_the_host_need_not_wait_for_a_dawdler(client):
    ana, bob = begin(client, "Ana", "Bob")
    bob.play("sheet", answers=["lune"])
    ana.play("pens-down")
    assert sheet_of("Bob", ana.read_all()) == ["lune"]


def test_a_new_phone_gets_a_removed_seat_back_but_not_its_words(client):
    ana, bob = begin(client, "Ana", "Bob")
    bob.play("sheet", answers=["lune"])
    ana.play("remove", player=bob.seen["me"]["id"])
    new = ana.invite("bob")
    assert "lune" not in new.heard
    assert play_round([ana], ["lune"])["game"]["totals"]["Bob"] == 2
    ana.play("next")
    assert new.until("writing")["round"]["sheet"] == [""] * 6
    assert new.seen["me"]["seat"] == "Bob"


def test_a_restart_at_every_step_changes_nothing(served, clock):
    steps = [
        lambda ana, bob: ana.play("start"),
        lambda ana, bob: ana.until("writing") and ana.play("sheet", answers=["vélo", "mer"]),
        lambda ana, bob: bob.hand_in("bicyclette", "océan", "girafe"),
        lambda ana, bob: ana.hand_in(),
        lambda ana, bob: ana.read_all() and bob.play("vote", doubt=0, same=True),
        lambda ana, bob: ana.play("decide", doubt=0, same=True),
        lambda ana, bob: ana.play("add-up"),
        lambda ana, bob: ana.play("next"),
        lambda ana, bob: play_round([ana, bob], ["volcan"], ["lune"]),
    ]
    with served(group="steady") as client:
        ana = Phone.host(client)
        phones = ana, ana.invite("Bob")
        for step in steps:
            step(*phones)
        expected = ana.request("GET", "export.csv").text
    with served(group="restarted") as client:
        ana = Phone.host(client)
        phones = ana, ana.invite("Bob")
    for step in steps:
        with served(group="restarted") as client:
            ana.client = phones[1].client = client
            step(*phones)
    with served(group="restarted") as ana.client:
        assert ana.request("GET", "export.csv").text == expected
        eventually(lambda: ana.client.app.state.hall.states[ana.code].game.remembered == 2)
    assert [sheet.player for sheet in Store().sheets("restarted", "fr")] == ["Ana", "Bob"] * 2


def test_the_clock_stands_still_while_the_server_is_down(served, clock):
    with served() as client:
        (ana,) = begin(client, "Ana", variant="minute")
        clock.now += 20
        ana.play("sheet", answers=["lune"])
    clock.now += 500
    with served() as ana.client:
        clock.now += 500
        assert ana.view()["round"]["seconds_left"] == 40


def store_table(code, state):
    with Store().transaction() as db:
        db.execute("INSERT INTO live_tables VALUES (?, ?)", (code, state))


def test_a_table_of_format_1_resumes(served):
    store_table("BCDF", (Path(__file__).parent / "table_format_1.json").read_text(encoding="utf-8"))
    with served(kept_seconds=float("inf")) as client:
        reply = client.post(f"{TABLES}/BCDF/add-up", headers={"Authorization": "Bearer ana"})
    assert reply.json()["game"]["totals"] == {"Ana": 6, "Bob": 4, "Robi (robot)": 2}


def test_newer_and_damaged_tables_are_left_alone(served, caplog):
    rows = [("BBBB", json.dumps({"format": 2})), ("CCCC", "{oops"), ("DDDD", json.dumps({"format": 1}))]
    for row in rows:
        store_table(*row)
    with served() as client:
        assert client.get(f"{TABLES}/BBBB").status_code == 404
    assert Store().query("SELECT * FROM live_tables") == rows
    assert "BBBB was saved by a newer" in caplog.text
    assert "CCCC is damaged" in caplog.text


def test_a_damaged_store_does_not_stop_the_evening(served, home):
    home.mkdir()
    (home / "store.sqlite3").write_text("not a database" * 100)
    with served() as client:
        ended = play_round(begin(client, "Ana", "Bob"), ["lune"], ["lune"])
    assert (ended["game"]["totals"]["Ana"], ended["unsaved"]) == (2, True)
    assert (home / "store.sqlite3").read_text() == "not a database" * 100


def test_slow_models_hold_up_only_their_own_tables(client):
    ENCODER_FREE.clear()
    # More than a pool of threads would hold.
    judged = [begin(client, "Ana")[0] for _ in range(40)]
    for phone in judged:
        phone.hand_in("lent")
    thinking = Phone.host(client, own_cards=True)
    thinking.play("start")
    thinking.play("card", theme="lent")
    assert thinking.play("sheet", answers=["lune"])["round"]["bots_thinking"]
    assert play_round(begin(client, "Ana", "Bob"), ["lune"], ["lune"])["game"]["totals"]["Ana"] == 2
    assert {phone.view()["phase"] for phone in judged} == {"judging"}
    thinking.hand_in()
    ENCODER_FREE.set()
    assert "lent" in judged[0].read_all()
    assert {"lune", "marteau"} <= thinking.read_all().keys()


def test_a_round_does_without_a_model_that_fails(client, caplog):
    ana = Phone.host(client, own_cards=True)
    bob = ana.invite("Bob")
    ana.play("start")
    ana.play("card", theme="panne")
    ana.hand_in("panne", "lune")
    bob.hand_in("Lunes")
    assert {answer: call["points"] for answer, call in ana.read_all().items()} == {"panne": 0, "lune": 2}
    assert ana.seen["round"]["failed"] == ["bots", "judge"]
    assert "out of memory" in caplog.text


def test_a_card_that_cannot_be_drawn_is_reported_and_tried_again(client, monkeypatch):
    monkeypatch.setattr(room, "_RETRY_SECONDS", 0.05)
    ana = Phone.host(client)
    with monkeypatch.context() as broken:
        broken.setattr(Party, "card", lambda party: 1 / 0)
        ana.play("start")
        assert "ZeroDivisionError" in eventually(lambda: ana.view()["trouble"])
    assert ana.until("writing")["trouble"] is None
