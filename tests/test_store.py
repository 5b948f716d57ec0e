import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from unanimo_ai import UnanimoError
from unanimo_ai.files import store as store_module
from unanimo_ai.files.store import PastSheet, Store
from unanimo_ai.judge.rulings import Ruling

SHEET = PastSheet("Fruits", "Zoé'); DROP TABLE answers; --", ["pomme", "kiwi"])
RULING = Ruling("poire", "pomme", True, "Fruits")


@pytest.fixture
def store():
    store = Store()
    store.remember("default", "fr", "experts", game="g1", number=1, sheets=[SHEET], rulings=[RULING])
    return store


def test_a_round_is_kept_once_for_its_group_language_and_rule(store):
    store.remember("default", "fr", "experts", game="g1", number=1, sheets=[SHEET], rulings=[RULING])
    assert (store.sheets("default", "fr"), store.rulings("default", "fr", "experts")) == ([SHEET], [RULING])
    assert (
        store.sheets("others", "fr") == store.sheets("default", "en") == store.rulings("default", "fr", "famille") == []
    )


def test_a_crash_mid_write_loses_nothing_stored_before(store):
    crash = """
import os
from unanimo_ai.files.store import Store
with Store().transaction() as db:
    db.execute("PRAGMA cache_size = 1")
    db.execute("DELETE FROM answers")
    db.executemany("INSERT INTO settings VALUES (?, ?)", ((str(i), "x" * 500) for i in range(2000)))
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", crash]).returncode == 9
    assert store.sheets("default", "fr") == [SHEET]


def test_a_store_migrates_forwards_and_never_backwards(store, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(store_module, "MIGRATIONS", (*store_module.MIGRATIONS, "ALTER TABLE answers ADD mood TEXT"))
        assert store.sheets("default", "fr") == [SHEET]
    with pytest.raises(UnanimoError, match="newer"):
        store.sheets("default", "fr")


def test_format_1_opens(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "store.sqlite3")) as db:
        db.executescript("""
            CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
            CREATE TABLE answers (club, lang, game, round, theme, player, answer, played);
            CREATE TABLE rulings (club, lang, rule, theme, a, b, same);
            CREATE TABLE live_tables (code TEXT PRIMARY KEY, state TEXT NOT NULL);
            INSERT INTO answers VALUES ('default', 'fr', 'g', 1, 'Fruits', 'Zoé', 'kiwi', '2026-01-01');
            INSERT INTO rulings VALUES ('default', 'fr', 'experts', 'Fruits', 'poire', 'pomme', 1);
            PRAGMA user_version = 1;
        """)
    assert Store().sheets("default", "fr") == [PastSheet("Fruits", "Zoé", ["kiwi"])]
    assert Store().rulings("default", "fr", "experts") == [RULING]


def test_list_export_and_erase(store, unanimo, tmp_path):
    (group,) = unanimo("memory", "list", "--json").json["groups"]
    assert (group["games"], group["answers"], group["rulings"]) == (1, 2, 1)
    unanimo("memory", "export", tmp_path / "us.csv")
    assert unanimo("suggest", "Fruits", "--norms", tmp_path / "us.csv", "--json").json[0]["words"] == SHEET.answers
    assert unanimo(
        "match", "pomme", "poire", "--theme", "Fruits", "--rulings", tmp_path / "us-rulings.csv", "--json"
    ).json["same"]
    unanimo("memory", "erase", stdin="n\n", code=1)
    assert store.summary()
    unanimo("memory", "erase", "--yes")
    assert store.summary() == []
    assert b"kiwi" not in store.path.read_bytes()
