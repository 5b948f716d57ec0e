"""A phone as the tests hold it, and a kit whose bots and judge are known in advance."""

import threading
import time
from concurrent.futures import Future
from functools import cached_property

from unanimo_ai.bots.crowd import Forecast
from unanimo_ai.judge.famille import FamilleJudge
from unanimo_ai.judge.verdict import Relation, Verdict
from unanimo_ai.table.kit import Kit
from unanimo_ai.web.kits import Kits

TABLES = "/api/v1/tables"
BOT_WORDS = ["marteau", "girafe", "volcan", "trompette", "citrouille", "parapluie", "dentiste", "planète"]
SIX = ["pomme", "vélo", "chien", "lune", "table", "neige"]
ENCODER_FREE = threading.Event()
"""While it is clear, the theme or the answer "lent" waits as it would for the encoder."""


class SetJudge(FamilleJudge):
    def compare(self, a, b, theme=None):
        if "lent" in (a, b):
            assert ENCODER_FREE.wait(30)
        if "panne" in (a, b):
            raise RuntimeError("out of memory")
        if {a, b} == {"vélo", "bicyclette"}:
            return Verdict(a, b, True, 0.97, Relation.SYNONYM, "deux façons de le dire")
        if {a, b} == {"mer", "océan"}:
            return Verdict(a, b, False, 0.5, Relation.DIFFERENT, "peut-être", doubtful=True)
        return super().compare(a, b, theme)


class SetCrowd:
    def forecast(self, theme):
        if theme == "lent":
            assert ENCODER_FREE.wait(30)
        if theme == "panne":
            raise RuntimeError("out of memory")
        return Forecast.ranked(BOT_WORDS, "inferred" if theme == "Thème inouï" else "bank")


class SetKit(Kit):
    @cached_property
    def judge(self):
        return SetJudge(self.language)

    @cached_property
    def crowd(self):
        return SetCrowd()


class SetKits(Kits):
    def ready_to_guess(self, lang):
        done = Future()
        done.set_result(None)
        return done


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def eventually(find, seconds=90):
    end = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.04)
    return found


class Phone:
    """One player, over any httpx client. `heard` is every reply that they were sent."""

    def __init__(self, client, reply):
        assert reply.status_code == 201, reply.text
        self.client = client
        self.code, self.token, self.seen = (reply.json()[key] for key in ("code", "token", "view"))
        self.heard = reply.text

    @classmethod
    def host(cls, client, name="Ana", **settings):
        return cls(client, client.post(TABLES, json={"name": name, "settings": settings}))

    def invite(self, name):
        return Phone(self.client, self.client.post(f"{TABLES}/{self.code}/players", json={"name": name}))

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = self.client.request(method, f"{TABLES}/{self.code}/{path}", headers=headers, **options)
        self.heard += reply.text
        return reply

    def view(self):
        return self._keep(self.request("GET", "view"))

    def play(self, move, **body):
        return self._keep(self.request("POST", move, json=body))

    def _keep(self, reply):
        assert reply.is_success, reply.text
        self.seen = reply.json() if reply.content else None
        return self.seen

    def refused(self, move, **body):
        reply = self.request("POST", move, json=body)
        assert reply.is_error, reply.text
        return reply.status_code, reply.json()["error"]

    def until(self, phase):
        """Under "writing", also until the bots have written."""
        eventually(lambda: self.view()["phase"] == phase and not (self.seen["round"] or {}).get("bots_thinking"))
        return self.seen

    def hand_in(self, *answers):
        return self.play("sheet", answers=answers, done=True)

    def read_all(self):
        """The calls by their answer."""
        self.until("reveal")
        return {call["answer"]: call for call in self.play("show", count=999)["reveal"]["calls"]}


def hands(call):
    return [hand["seat"] for hand in call["hands"]]


def sheet_of(seat, calls):
    return [hand["wording"] for call in calls.values() for hand in call["hands"] if hand["seat"] == seat]


def begin(client, *names, **settings):
    """Phones at a table whose first card has been read."""
    host = Phone.host(client, names[0], **settings)
    phones = [host, *map(host.invite, names[1:])]
    host.play("start")
    host.until("writing")
    return phones


def play_round(phones, *sheets):
    phones[0].until("writing")
    for phone, sheet in zip(phones, sheets, strict=True):
        phone.hand_in(*sheet)
    phones[0].read_all()
    return phones[0].play("add-up")
