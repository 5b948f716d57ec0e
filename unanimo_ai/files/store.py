"""The SQLite store: what each group wrote and ruled, and the web table's games in progress."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from unanimo_ai.errors import UnanimoError
from unanimo_ai.judge.rulings import Ruling

DEFAULT_GROUP = "default"
# One script a format version. A released script never changes: a new format is one more script.
MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE answers (
        club TEXT NOT NULL, lang TEXT NOT NULL, game TEXT NOT NULL, round INTEGER NOT NULL,
        theme TEXT NOT NULL, player TEXT NOT NULL, answer TEXT NOT NULL,
        played TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        UNIQUE (game, round, player, answer)
    );
    CREATE TABLE rulings (
        club TEXT NOT NULL, lang TEXT NOT NULL, rule TEXT NOT NULL, theme TEXT NOT NULL,
        a TEXT NOT NULL, b TEXT NOT NULL, same INTEGER NOT NULL,
        UNIQUE (club, lang, rule, theme, a, b) ON CONFLICT REPLACE
    );
    CREATE TABLE live_tables (code TEXT PRIMARY KEY, state TEXT NOT NULL)
    """,
)


class PastSheet(NamedTuple):
    theme: str
    player: str
    answers: Sequence[str]


def store_path() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("UNANIMO_HOME") or user_data_path("unanimo-ai")) / "store.sqlite3"


class Store:
    """Each call is one transaction on its own connection, so a crash or another thread cannot tear it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or store_path()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")
                db.execute("BEGIN IMMEDIATE")
                self._migrate(db)
                yield db
                db.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            raise UnanimoError(f"Cannot use the store {self.path}: {error}. It was left as it was.") from None

    def _migrate(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise UnanimoError(f"The store {self.path} was written by a newer unanimo-ai: upgrade to use it.")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            for statement in script.split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")

    def query(self, sql: str, *values: object) -> list[Any]:
        if not self.path.exists():
            return []
        with self.transaction() as db:
            return db.execute(sql, values).fetchall()

    @property
    def learning(self) -> bool:
        return not self.query("SELECT 1 FROM settings WHERE name = 'learning' AND value = 'off'")

    def switch_learning(self, on: bool) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES ('learning', ?)", ("on" if on else "off",))

    def remember(
        self,
        group: str,
        lang: str,
        rule: str,
        *,
        game: str,
        number: int,
        sheets: Sequence[PastSheet],
        rulings: Sequence[Ruling],
    ) -> None:
        """Keep one finished round. Keeping it twice changes nothing."""
        with self.transaction() as db:
            db.executemany(
                "INSERT OR IGNORE INTO answers (club, lang, game, round, theme, player, answer)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(group, lang, game, number, s.theme, s.player, answer) for s in sheets for answer in s.answers],
            )
            db.executemany(
                "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(group, lang, rule, r.theme or "", *sorted((r.a, r.b)), r.same) for r in rulings],
            )

    def sheets(self, group: str, lang: str) -> list[PastSheet]:
        sql = "SELECT game, round, theme, player, answer FROM answers WHERE club = ? AND lang = ? ORDER BY rowid"
        sheets: dict[tuple[str, int, str, str], list[str]] = {}
        for game, number, theme, player, answer in self.query(sql, group, lang):
            sheets.setdefault((game, number, theme, player), []).append(answer)
        return [PastSheet(theme, player, answers) for (_, _, theme, player), answers in sheets.items()]

    def rulings(self, group: str, lang: str, rule: str) -> list[Ruling]:
        sql = "SELECT a, b, same, theme FROM rulings WHERE club = ? AND lang = ? AND rule = ? ORDER BY rowid"
        return [Ruling(a, b, bool(same), theme or None) for a, b, same, theme in self.query(sql, group, lang, rule)]

    def summary(self) -> list[dict[str, Any]]:
        rows = self.query(
            """
            SELECT club, lang, COUNT(DISTINCT game), COUNT(game), COUNT(*) - COUNT(game), MAX(played) FROM (
                SELECT club, lang, game, played FROM answers UNION ALL SELECT club, lang, NULL, NULL FROM rulings
            ) GROUP BY club, lang
            """
        )
        return [
            dict(zip(("group", "lang", "games", "answers", "rulings", "last_played"), row, strict=True)) for row in rows
        ]

    def answer_rows(self, group: str | None) -> list[Any]:
        """Rounds are numbered through all games, so that the rows read as one file of sheets."""
        return self.query(
            """
            SELECT club, lang, played, DENSE_RANK() OVER (ORDER BY first), theme, player, answer FROM (
                SELECT *, rowid AS id, MIN(rowid) OVER (PARTITION BY game, round) AS first
                FROM answers WHERE club = COALESCE(?, club)
            ) ORDER BY first, id
            """,
            group,
        )

    def ruling_rows(self, group: str | None) -> list[Any]:
        return self.query(
            "SELECT club, lang, rule, theme, a, b, CASE WHEN same THEN 'yes' ELSE 'no' END"
            " FROM rulings WHERE club = COALESCE(?, club)",
            group,
        )

    def erase(self, group: str | None) -> None:
        """Forget one group, or with None everything but the on/off switch."""
        with self.transaction() as db:
            db.execute("DELETE FROM answers WHERE club = COALESCE(?, club)", (group,))
            db.execute("DELETE FROM rulings WHERE club = COALESCE(?, club)", (group,))
            if group is None:
                db.execute("DELETE FROM live_tables")
