"""Secrets, the host's controls, bad input and the limits."""

import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
import segno
from web_helpers import BOT_WORDS, TABLES, Phone, begin, eventually, play_round

from unanimo_ai.files.store import Store
from unanimo_ai.web.addresses import lan_addresses
from unanimo_ai.web.limits import Rate, Throttle
from unanimo_ai.web.moves import MOVES
from unanimo_ai.web.texts import Refusal

HOST_MOVES = {
    "remove": {"player": 1},
    "settings": {"settings": {}},
    "start": {},
    "card": {},
    "pens-down": {},
    "show": {},
    "merge": {"a": "x", "b": "y"},
    "split": {"answer": "x"},
    "decide": {"doubt": 0, "same": True},
    "add-up": {},
    "next": {},
    "lobby": {},
}


def test_no_reply_shows_another_seats_answers_before_they_are_read(client):
    ana, bob = begin(client, "Ana", "Bob")
    play_round([ana, bob], [], [])
    ana.play("next")
    ana.until("writing")
    bob.hand_in("lune", "secret")
    watcher = ana.invite("Cléo")
    ana.heard = ""
    assert [seat["finished"] for seat in ana.view()["seats"][:2]] == [False, True]
    assert not any(word in ana.heard + watcher.heard for word in BOT_WORDS)
    ana.request("GET", "export.csv")
    ana.heard += client.get(f"{TABLES}/{ana.code}").text
    assert "lune" not in ana.heard + watcher.heard
    ana.hand_in()
    ana.until("reveal")
    assert "lune" in ana.heard
    assert "secret" not in ana.heard
    assert bob.token not in ana.heard + watcher.heard


def test_only_the_host_has_the_hosts_controls(client):
    assert MOVES.keys() - HOST_MOVES.keys() == {"sheet", "reopen", "vote", "leave"}
    _, bob = begin(client, "Ana", "Bob")
    assert {bob.refused(move, **body) for move, body in HOST_MOVES.items()} == {(403, "host_only")}


def test_a_token_opens_one_seat_at_one_table_and_is_not_stored(client):
    ana, other = Phone.host(client), Phone.host(client)
    assert len(ana.token) >= 32
    assert ana.token not in str(Store().query("SELECT * FROM live_tables"))
    for ana.token in (other.token, "x"):
        assert ana.refused("start") == (401, "no_seat")
    for route in ("view", "export.csv"):
        assert client.get(f"{TABLES}/{ana.code}/{route}").status_code == 401


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"", "JSON"),
        (b"\xff\xfe", "JSON"),
        (b"[" * 5000, "JSON"),
        (b"[]", "object"),
        (rb'{"name": "\ud800"}', "JSON"),
        (b'{"name": 3}', "name"),
        (b'{"name": "  "}', "name"),
        (b'{"name": "' + b"x" * 21 + b'"}', "20 characters"),
        (b'{"name": "A", "settings": {"lang": "../fr"}}', "Unknown language"),
        (b'{"name": "A", "settings": {"rounds": 0}}', "rounds"),
        (b'{"name": "A", "settings": {"seconds": NaN}}', "seconds"),
        (b'{"name": "A", "settings": {"bots": 12}}', "bots"),
        (b'{"name": "A", "settings": {"colour": 1}}', "colour"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_bad_input_is_refused_with_its_cause(client, body, named):
    reply = client.post(TABLES, content=body)
    assert reply.status_code == 422
    assert named in reply.json()["message"]
    assert not client.app.state.hall.states


def test_a_refused_sheet_loses_nothing(client):
    (ana,) = begin(client, "Ana")
    ana.play("sheet", answers=["lune"])
    assert ana.refused("sheet", answers=["a"] * 7) == (422, "sheet_full")
    assert ana.refused("sheet", answers=["a", "b" * 101]) == (422, "long_answer")
    assert ana.refused("sheet", answers="lune") == (422, "bad_request")
    assert ana.refused("dance") == (404, "not_found")
    assert ana.request("GET", "view?after=soon").status_code == 422
    assert ana.view()["round"]["sheet"][0] == "lune"


def test_a_large_request_is_refused_whether_or_not_it_gives_its_length(client):
    for content in (b" " * 20_000, (b" " * 1000 for _ in range(20))):
        assert client.post(TABLES, content=content).status_code == 413


def test_a_table_seats_twelve(client):
    host = Phone.host(client)
    for number in range(11):
        host.invite(f"Invité {number}")
    assert client.post(f"{TABLES}/{host.code}/players", json={"name": "Treize"}).json()["error"] == "table_full"


def test_a_full_server_refuses_until_a_table_is_idle(served):
    with served(tables=2) as client:
        old, _ = Phone.host(client), Phone.host(client)
        assert client.post(TABLES, json={"name": "Ana"}).status_code == 503
        client.app.state.hall.states[old.code].used -= 3601
        new = Phone.host(client)
        assert old.refused("start") == (404, "no_table")
        client.app.state.hall.states[new.code].used -= 86_401
        eventually(lambda: len(Store().query("SELECT * FROM live_tables")) == 1)


def test_one_hasty_seat_is_refused_and_the_others_play_on(served):
    with served(seat_rate=Rate(0, 5), address_rate=Rate(0, 4)) as client:
        ana = Phone.host(client)
        bob = ana.invite("Bob")
        assert [bob.request("GET", "view").status_code for _ in range(6)] == [200] * 5 + [429]
        assert [client.get("/").status_code for _ in range(3)] == [200, 200, 429]
        assert ana.view()["phase"] == "lobby"


def test_wrong_codes_soon_meet_a_refusal(served):
    with served(miss_rate=Rate(0, 3)) as client:
        ana = Phone.host(client)
        assert [client.get(f"{TABLES}/AAAA").status_code for _ in range(4)] == [404] * 3 + [429]
        assert client.get(f"{TABLES}/{ana.code}").status_code == 429
        assert ana.view()["phase"] == "lobby"


def test_an_allowance_comes_back_with_time(clock):
    throttle = Throttle(Rate(2, 1), clock)
    throttle.spend("Ana")
    clock.now += 0.4
    with pytest.raises(Refusal):
        throttle.spend("Ana")
    clock.now += 0.2
    throttle.spend("Ana")


def test_a_poll_waits_for_a_change_and_a_seat_holds_only_so_many(served):
    with served(polls_a_seat=1, poll_seconds=60) as client, ThreadPoolExecutor() as pool:
        ana = Phone.host(client)
        polls = [pool.submit(ana.request, "GET", f"view?after={ana.seen['version']}") for _ in range(2)]
        (held,) = eventually(lambda: any(poll.done() for poll in polls) and [p for p in polls if not p.done()])
        ana.invite("Bob")
        assert len(held.result().json()["players"]) == 2


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 201),
        ({"Host": "192.168.1.20:8000"}, 201),
        ({"Host": "salon.local:8000"}, 201),
        ({"Host": "other.example:8000"}, 403),
        ({"Host": "[oops"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_get_nothing(client, headers, status):
    assert client.post(TABLES, json={"name": "Ana"}, headers=headers).status_code == status


@pytest.mark.parametrize(("addresses", "host"), [([], "127.0.0.1"), (["192.168.1.20", "10.0.0.2"], "192.168.1.20")])
def test_the_invitation_carries_the_address_for_phones(served, addresses, host):
    with served(addresses) as client:
        code = Phone.host(client).code
        invitation = client.get(f"{TABLES}/{code}").json()
        assert (invitation["url"], invitation["reachable"]) == (f"http://{host}:8000/{code}", bool(addresses))
        modules = segno.make(invitation["url"], micro=False).svg_inline().partition(' d="')[2].partition('"')[0]
        assert modules
        assert modules in client.get(f"{TABLES}/{code}/qr.svg").text


def test_the_address_comes_from_the_interfaces_alone(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.2",
        "eth1": "192.168.5.5",
        "usb0": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    ipv6 = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    entries = {name: [ipv6, SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth1") for n in interfaces})
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, None)
    assert lan_addresses() == ["192.168.1.20", "10.0.0.2", "172.17.0.1"]
