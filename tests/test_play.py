import os
import sys

import pexpect
import pytest

from unanimo_ai import score
from unanimo_ai.files.store import Store

TWO = ["play", "--player", "Zoé", "--player", "Léo", "--bots", "1", "--theme", "Noms de fromages", "--rounds", "1"]


def call_numbers(screen):
    found = (line.split() for line in screen.splitlines() if line[:4].strip().isdigit())
    return {words[1]: words[0].rstrip(".") for words in found}


@pytest.fixture
def terminal():
    children = []

    def start(*arguments):
        command = ["-m", "unanimo_ai", *map(str, arguments)]
        env = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
        children.append(
            pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=90, dimensions=(50, 150))
        )
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


@pytest.mark.parametrize("variant", ["classic", "minute", "stop", "teams"])
def test_with_nobody_at_the_keyboard_bots_play_to_a_winner(unanimo, tmp_path, home, variant):
    played = unanimo("play", "--seed", 3, "--variant", variant, "--save", tmp_path / "game.csv", "--json")
    assert len(played.json["totals"]) == (4 if variant == "teams" else 6)
    assert len(played.json["rounds"]) >= 3
    assert played.json["winners"][0] in played.stderr.splitlines()[-2]
    assert score(tmp_path / "game.csv").totals == played.json["totals"]
    assert not home.exists()


def test_a_seed_replays_the_game(unanimo):
    first, again, other = (unanimo("play", "--lang", "en", "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert "reads the card" in first


def test_the_reveal_gives_hands_points_and_reasons(unanimo):
    screen = unanimo(*TWO, "--seed", 1, stdin="frigo, [red]lune\n\nréfrigérateur\n\n").stdout
    assert "2 pts  ✋ Léo [réfrigérateur]" in screen
    assert "frigo = réfrigérateur (deux façons de dire" in screen
    assert "[red]lune" in screen


def test_overrulings_count_are_saved_and_are_remembered(unanimo, tmp_path):
    sheets = "frigo, lune, table\n\nréfrigérateur, soleil\n\n"
    numbers = call_numbers(unanimo(*TWO, "--seed", 1, "--no-memory", stdin=sheets).stdout.split("Cette manche")[0])
    commands = f"+ 99 1\n+ {numbers['lune']} {numbers['soleil']}\n- {numbers['frigo']}\n\n"
    played = unanimo(*TWO, "--seed", 1, "--save", tmp_path / "game.xlsx", "--json", stdin=sheets + commands).json
    groups = [group["wordings"] for group in played["rounds"][0]["groups"]]
    assert ["lune", "soleil"] in groups
    assert ["frigo"] in groups
    assert unanimo("score", tmp_path / "game.xlsx", "--json").json["totals"] == played["totals"]
    next_game = unanimo(*TWO, "--json", stdin=sheets).json
    assert ["lune", "soleil"] in [group["wordings"] for group in next_game["rounds"][0]["groups"]]


def test_memory_can_be_switched_off(unanimo):
    unanimo("memory", "off")
    unanimo(*TWO, stdin="brie\n")
    assert Store().summary() == []


def test_a_damaged_store_is_left_alone_and_the_game_goes_on(unanimo, home):
    home.mkdir()
    (home / "store.sqlite3").write_text("not a database, but somebody's")
    assert "sans mémoire" in unanimo(*TWO, stdin="brie\n").stderr
    assert (home / "store.sqlite3").read_text() == "not a database, but somebody's"


def test_saving_keeps_the_file_that_was_there(unanimo, tmp_path):
    (tmp_path / "game.csv").write_text("last week")
    unanimo("play", "--seed", 1, "--save", tmp_path / "game.csv")
    assert (tmp_path / "game.1.csv").read_text() == "last week"


def test_own_deck_and_own_cards(unanimo, tmp_path):
    (tmp_path / "deck.txt").write_text("Fruits\n", encoding="utf-8")
    played = unanimo("play", "--deck", tmp_path / "deck.txt", "--own-cards", "--json", stdin="Légumes\n").json
    assert [played_round["theme"] for played_round in played["rounds"][:2]] == ["Légumes", "Fruits"]


def test_on_paper_bots_raise_their_hands_as_words_are_read(unanimo):
    screen = unanimo("companion", "--level", "expert", "--bots", 2, stdin="Noms de fromages\ncamembert\nlune\n").stdout
    assert "camembert : ✋ Robi (robot), Zéphyr (robot)" in screen
    assert "lune : aucun robot" in screen


def test_a_word_half_typed_at_the_deadline_counts(terminal, tmp_path):
    game = terminal("play", "--player", "Zoé", "--variant", "minute", "--seconds", 4, "--save", tmp_path / "game.csv")
    game.expect("1>")
    game.send("lune\rsoleil")
    game.expect("Temps écoulé")
    game.expect("valider")
    game.send("\r")
    game.expect("Manche 2")
    assert score(tmp_path / "game.csv").rounds[0].sheets["Zoé"] == ("lune", "soleil")


def test_a_person_can_call_stop(unanimo):
    played = unanimo("play", "--variant", "stop", "--rounds", 1, "--json", stdin="un, deux, trois, quatre, cinq, six\n")
    assert "Stop ! Joueur 1" in played.stderr
    assert len(played.json["rounds"][0]["groups"]) == 6


def test_answers_are_hidden_from_the_next_person_and_ctrl_c_loses_no_round(terminal, home):
    game = terminal("play", "--seed", 1)
    game.expect("Qui joue")
    game.send("Zoé, Léo\r")
    for name in ("Zoé", "Léo"):
        game.expect(f"clavier à {name}")
        game.send("\r")
        game.expect_exact("\x1b[?1049h")
        game.expect("1>")
        game.send("lune\r")
        game.expect("2>")
        game.send("\r")
        game.expect_exact("\x1b[?1049l")
    game.expect("valider")
    game.send("\r")
    game.expect("clavier à Zoé")
    game.sendintr()
    game.expect("enregistrée")
    game.expect(pexpect.EOF)
    assert game.wait() == 130
    (saved,) = home.rglob("*.csv")
    assert score(saved).totals["Léo"] == 2
