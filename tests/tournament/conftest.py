import pytest

from unanimo_ai.bots.crowd import Forecast
from unanimo_ai.tournament.schedule import draw_up
from unanimo_ai.tournament.settings import load_settings

WORDS = "chien chat lion cheval vache girafe tigre lapin singe souris cochon poule ours mouton loup renard aigle requin"
WORDS = WORDS.split()


class SmallCrowd:
    """Stands still while the project's own crowd is refitted."""

    def forecast(self, theme):
        start = len(theme) % 5
        return Forecast.ranked(WORDS[start:] + WORDS[:start], "own")


@pytest.fixture(scope="session")
def small():
    crowd = SmallCrowd()
    deck = ["Bêtes", "Au parc", "Au cirque", "En peluche géante", "Totems"]
    return {"population": crowd, "beliefs": crowd, "deck": deck, "rule": "famille", "side_games": 0}


@pytest.fixture(scope="session")
def scheduled(small):
    return lambda **settings: draw_up(load_settings(None, small | settings))


@pytest.fixture(scope="session")
def sheets_file(tmp_path_factory):
    """Fourteen people on two cards, some with short sheets."""
    rows = [
        f"{theme},P{person},{WORDS[(person * step + line * (1 + person % 2)) % 13]}"
        for theme, step in (("Bêtes", 1), ("Totems", 3))
        for person in range(14)
        for line in range(6 - person % 3)
    ]
    path = tmp_path_factory.mktemp("people") / "sheets.csv"
    path.write_text("\n".join(["theme,player,answer", *rows]), encoding="utf-8")
    return path


@pytest.fixture
def folder(tmp_path, sheets_file):
    """A researcher's folder: a crowd, a strategy and the settings that name them."""
    (tmp_path / "sheets.csv").write_bytes(sheets_file.read_bytes())
    (tmp_path / "my_players.py").write_text(
        "class Mine:\n"
        "    def __init__(self, crowd):\n"
        "        self.crowd = crowd\n"
        "    def write(self, turn, rng):\n"
        "        words = self.crowd.forecast(turn.theme).words[:8]\n"
        "        return list(rng.permutation(words))[: turn.answers]\n"
        "class Chatty(Mine):\n"
        "    def write(self, turn, rng):\n"
        "        print('thinking')\n"
        "        return super().write(turn, rng)\n"
    )
    (tmp_path / "study.toml").write_text(
        'strategies = ["expert", "human", "replay"]\npopulation = "sheets.csv"\nbeliefs = "sheets.csv"\n'
        'rule = "famille"\ngames = 3000\nseed = 4\nsizes = [3, 9]\n'
    )
    return tmp_path
