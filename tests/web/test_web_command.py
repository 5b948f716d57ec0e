"""`unanimo serve` as a process, with the real judge and bots."""

import signal
import sys

import httpx
import psutil
import pytest
from web_helpers import TABLES, Phone, begin, play_round, sheet_of

from unanimo_ai.cli.serve import serve
from unanimo_ai.errors import UnanimoError


def connect(server):
    return httpx.Client(base_url=server.url, timeout=60, trust_env=False)


def test_a_killed_server_resumes_its_games(launch):
    server = launch("--rule", "famille")
    with connect(server) as client:
        phones = ana, bob = begin(client, "Ana", "Bob")
        totals = play_round(phones, ["lune"], ["lune"])["game"]["totals"]
        ana.play("next")
        theme = ana.until("writing")["round"]["theme"]
        ana.hand_in("neige")
        bob.play("sheet", answers=["neige", "pom"])
    server.kill()
    server.wait()
    with connect(launch("--rule", "famille", port=server.port)) as client:
        ana.client = bob.client = client
        back = bob.view()
        assert (back["game"]["totals"], back["round"]["theme"]) == (totals, theme)
        bob.hand_in()
        calls = ana.read_all()
    assert sorted(sheet_of("Bob", calls)) == ["neige", "pom"]
    assert sheet_of(back["seats"][-1]["name"], calls)


@pytest.mark.parametrize(("options", "address"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_it_listens_on_loopback_unless_asked_and_stops_cleanly(launch, options, address):
    server = launch("--lang", "en", "--rule", "famille", *options)
    with connect(server) as client:
        host = Phone.host(client)
        assert [host.seen["settings"][key] for key in ("lang", "rule")] == ["en", "famille"]
        link = client.get(f"{TABLES}/{host.code}").json()
        sockets = psutil.Process(server.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == [address]
    assert {s.raddr.ip for s in sockets if s.raddr} <= {"127.0.0.1"}
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0
    printed = server.stdout.read()
    assert "Server stopped" in printed
    assert (link["url"].rpartition("/")[0] in printed) == link["reachable"]
    assert options or not link["reachable"]
    assert server.stderr.read() == ""


def test_a_port_in_use_is_named(unanimo, url):
    port = url.rpartition(":")[2]
    assert f"port {port}: another program" in unanimo("serve", "--port", port, code=2).stderr


@pytest.mark.parametrize(
    ("options", "named"), [(["--lang", "de"], "Unknown language"), (["--rulings", "absent.csv"], "absent.csv")]
)
def test_bad_options_stop_the_command(unanimo, options, named):
    assert named in unanimo("serve", "--port", 0, *options, code=2).stderr


def test_a_missing_extra_gives_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)
    with pytest.raises(UnanimoError, match=r'segno.*pip install "\.\[serve\]"'):
        serve()
