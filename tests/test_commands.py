import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import unanimo_ai

ROOT = Path(__file__).parents[1]
RULEBOOK = ROOT / "tests" / "cases" / "sheets" / "rulebook.csv"


def test_match(unanimo, tmp_path):
    verdict = unanimo("match", "Fauve", "Tigre", "--json").json
    assert verdict.items() >= {"a": "Fauve", "b": "Tigre", "same": False, "relation": "broader"}.items()
    (tmp_path / "pairs.csv").write_text("A;B\nlabo;laboratoire\nchat;chien\n", encoding="utf-8")
    verdicts = unanimo("match", "--pairs", tmp_path / "pairs.csv", "--json").json
    assert [(found["a"], found["same"]) for found in verdicts] == [("labo", True), ("chat", False)]


def test_suggest(unanimo, tmp_path):
    (tmp_path / "themes.txt").write_text("Big islands\nFruits\n", encoding="utf-8")
    found = unanimo("suggest", "--themes", tmp_path / "themes.txt", "--words", 8, "--lang", "en", "--json").json
    assert [(item["theme"], len(item["words"]), item["source"]) for item in found] == [
        ("Big islands", 8, "bank"),
        ("Fruits", 8, "bank"),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["match", "chat"], "two answers"),
        (["match", "a", "b", "--lang", "de"], "Unknown language"),
        (["match", "x" * 500, "b"], "limit is 100"),
        (["match", "a", "b", "--calibration", RULEBOOK], "not a calibration"),
        (["score", "missing.csv"], "Cannot read missing.csv"),
        (["score", RULEBOOK, "--output", RULEBOOK], "Will not write over"),
        (["suggest", "Fruits", "--words", "0"], "from 1 to"),
        (["suggest", "Fruits", "--llm-model", "tiny"], "--llm-url"),
        (["play", "--save", "missing/game.csv"], "no folder"),
        (["play", "--rounds", "0"], "rounds must be"),
    ],
)
def test_bad_input_gets_its_cause(unanimo, arguments, cause):
    refused = unanimo(*arguments, code=2)
    assert cause in refused.stderr
    assert refused.stdout == ""


def test_escape_sequences_never_reach_the_terminal(unanimo, tmp_path):
    (tmp_path / "sheets.csv").write_text("theme,player,answer\nT\x1b[2J,A\x9b,\x1b]0;x\x07chat\n", encoding="utf-8")
    shown = unanimo("score", tmp_path / "sheets.csv", "--rule", "famille").stdout
    assert "chat" in shown
    assert not set(shown) & set("\x1b\x9b\x07")


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], "numpy"),
        (["match", "Empreinte", "Trace de pas", "--theme", "Dans la neige"], "torch"),
        (["score", RULEBOOK], "torch"),
        (["suggest", "Bon dans un sandwich"], "torch"),
        (["play", "--seed", "1"], "torch"),
    ],
)
def test_known_words_load_nothing_heavy(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "unanimo_ai", *map(str, arguments)]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert unwanted not in imported


def test_with_no_model_the_game_goes_on_and_says_so(unanimo, tmp_path):
    offline = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    theme = "Fromages que mon oncle cache à la cave"
    played = unanimo("play", "--theme", theme, "--json", stdin="zorglub, camembert\n", env=offline)
    assert played.stderr.count("l'orthographe et le lexique seuls") == 1
    assert "ils devinent" in played.stderr
    assert played.json["winners"]


def test_the_public_api_is_whole():
    assert all(getattr(unanimo_ai, name) for name in unanimo_ai.__all__)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_examples_in_the_docs(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "\n")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted
    assert not result.failed
