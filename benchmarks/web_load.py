"""Many web tables at once on loopback: is any word lost, and how soon does the reveal follow the last sheet?

Starts its own `unanimo serve` on an empty store. Each person follows the table as the page does, and sends every
keystroke. They write the bank's answers, and one answer in six is a typo or a phrase that needs the encoder.
"""

import argparse
import csv
import http.client
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from unanimo_ai.language.language import load_language

TABLES = "/api/v1/tables"
PATIENCE = 90


class Line:
    """One connection. The standard library's client leaves the most processor to the server."""

    def __init__(self, port, token=""):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._used = 0

    def text(self, path, body=None):
        if time.monotonic() - self._used > 20:  # The server closes idle connections.
            self._connection.close()
        content = None if body is None else json.dumps(body).encode()
        self._connection.request("GET" if body is None else "POST", TABLES + path, content, self._headers)
        reply = self._connection.getresponse()
        text, self._used = reply.read().decode("utf-8-sig"), time.monotonic()
        if reply.status >= 400:
            raise RuntimeError(f"{path}: {reply.status} {text}")
        return text

    def json(self, path, body=None):
        return json.loads(self.text(path, body))


class Person:
    def __init__(self, port, seat):
        self.code, self.view, self.name = seat["code"], seat["view"], seat["view"]["me"]["name"]
        self.line = Line(port, seat["token"])
        self.revealed_at = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._follow, args=[Line(port, seat["token"])], daemon=True).start()

    def _follow(self, line):
        while not (self.view["phase"] == "lobby" and self.view["can_export"]):
            view = line.json(f"/{self.code}/view?after={self.view['version']}")
            with self._changed:
                self.view = view
                if view["phase"] == "reveal":
                    self.revealed_at.setdefault(view["turn"], time.monotonic())
                self._changed.notify_all()

    def until(self, phase):
        with self._changed:
            if not self._changed.wait_for(lambda: self.view["phase"] == phase, PATIENCE):
                raise RuntimeError(f"Table {self.code} never reached {phase}: {self.view}")
            return self.view

    def play(self, move, **body):
        return self.line.json(f"/{self.code}/{move}", body)

    def write(self, sheet, seconds, together):
        """When the sheet was handed in."""
        drafts = [[*sheet[:line], word[:end]] for line, word in enumerate(sheet) for end in range(1, len(word) + 1)]
        start = time.monotonic()
        for typed, draft in enumerate(drafts, 1):
            time.sleep(max(0, start + seconds * typed / len(drafts) - time.monotonic()))
            self.play("sheet", answers=draft)
        if together:
            together.wait(PATIENCE)
        sent = time.monotonic()
        self.play("sheet", answers=sheet, done=True)
        return sent


def sheet_for(theme, language, rng):
    answers = language.bank.find(theme).answers
    sheet = rng.sample(answers[:15], 6)
    word, place = sheet[-1], rng.randrange(len(sheet[-1]))
    other = rng.choice(rng.choice(language.bank.entries).answers)
    sheet[-1] = rng.choice([word[:place] + word[place] + word[place:], f"{word} {other}"])
    rng.shuffle(sheet)
    return [" ".join(answer.split()) for answer in sheet]


def play_game(port, number, options, together=None):
    """Each reveal's delay on the table's slowest phone, and how many sheets were written and how many lost."""
    rng, language, door = random.Random(number), load_language(options.lang), Line(port)
    host = Person(port, door.json("", {"name": "P0", "settings": {"rounds": options.rounds}}))
    people = [host] + [
        Person(port, door.json(f"/{host.code}/players", {"name": f"P{i}"})) for i in range(1, options.people)
    ]
    delays, written = [], {}
    with ThreadPoolExecutor(len(people)) as pool:
        for played in range(options.rounds):
            host.play("next" if played else "start")
            view, *_ = [person.until("writing") for person in people]
            card, jobs = view["round"], []
            for person in people:
                sheet = written[card["number"], person.name] = sheet_for(card["theme"], language, rng)
                jobs.append(pool.submit(person.write, sheet, options.seconds * rng.uniform(0.6, 1.4), together))
            last_sheet = max(job.result() for job in jobs)
            for person in people:
                person.until("reveal")
            delays.append(max(person.revealed_at[view["turn"]] for person in people) - last_sheet)
            time.sleep(options.seconds / 4)
            host.play("show", count=999)
            host.play("add-up")
    host.play("lobby")  # Ties are left unsettled, so that every table plays as long.
    exported = {}
    for row in csv.DictReader(host.line.text(f"/{host.code}/export.csv").splitlines(), delimiter=";"):
        exported.setdefault((int(row["round"]), row["player"]), []).append(row["answer"].lstrip("'"))
    return delays, len(written), sum(exported.get(key) != sheet for key, sheet in written.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--people", type=int, default=6, help="at each table; bots fill it to 6")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=30, help="the mean time to write a sheet")
    parser.add_argument("--together", action="store_true", help="every sheet of every table is handed in at once")
    parser.add_argument("--lang", default="fr")
    options = parser.parse_args()
    command = [sys.executable, "-m", "unanimo_ai", "serve", "--port", "0", "--lang", options.lang]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"UNANIMO_HOME": home}) as server,
    ):
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            # One game first, so that the models are loaded as they would be by the time people have sat down.
            play_game(port, -1, argparse.Namespace(lang=options.lang, people=2, rounds=1, seconds=5))
            together = threading.Barrier(options.tables * options.people) if options.together else None
            with ThreadPoolExecutor(options.tables) as pool:
                games = list(pool.map(lambda number: play_game(port, number, options, together), range(options.tables)))
        finally:
            server.terminate()
    delays = [delay for game in games for delay in game[0]]
    median, high, worst = np.percentile(delays, [50, 95, 100])
    sheets, lost = (sum(game[column] for game in games) for column in (1, 2))
    print(f"{options.tables} tables of 6, {options.people} people at each: {sheets} sheets, {lost} lost or altered")
    print(f"{len(delays)} reveals after the last sheet: median {median:.2f} s, p95 {high:.2f} s, worst {worst:.2f} s")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
