from itertools import combinations

import numpy as np
import pytest

from unanimo_ai import Forecast, Turn, load_crowd, load_judge, match, suggest
from unanimo_ai.bots.habits import HabitsCrowd
from unanimo_ai.bots.ideas import Ideas
from unanimo_ai.bots.levels import LEVELS, bot_at
from unanimo_ai.bots.manners import Manners
from unanimo_ai.bots.pace import paced
from unanimo_ai.game.round import Round
from unanimo_ai.game.rules import Rule

CHEESES = "Noms de fromages"


class ListedCrowd:
    def __init__(self, chances):
        self.chances = chances

    def forecast(self, theme):
        return Forecast.of(self.chances, "listed")


@pytest.fixture(scope="module")
def ideas(fr):
    return Ideas(load_crowd(), load_judge(), fr, Rule.EXPERTS)


@pytest.mark.parametrize("wording", [CHEESES, "fromages", "Citez des sortes de fromage !", "noms de fromagges"])
def test_other_wordings_of_a_theme_come_from_the_bank(wording):
    assert suggest(wording)[1:] == (suggest(CHEESES).words, "bank")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Grandes îles", "Petites îles"),
        ("Grandes îles", "Grandes villes"),
        ("Fromage", "Fromages"),
        ("Ce qui vole", "Ce qu'on vole"),
        ("Races de chiens", "Chiens célèbres"),
        ("Prénoms en L", "Prénoms en M"),
    ],
)
def test_a_theme_that_only_looks_alike_is_another_theme(fr, one, other):
    assert fr.bank.find(one) is not fr.bank.find(other) or fr.bank.find(one) is None
    assert suggest(one).words != suggest(other).words


def test_a_guess_is_of_the_kind_asked_for_and_says_so(fr):
    guess = suggest("Fromages que mon oncle cache à la cave")
    assert guess.source == "inferred"
    assert len(set(guess.words) & set(fr.bank.find(CHEESES).answers)) >= 3


@pytest.mark.parametrize(
    ("lang", "theme", "letter", "expected"),
    [
        ("fr", "Pays qui commencent par la lettre « N »", "n", "Norvège"),
        ("fr", "Légumes en P", "p", "poireau"),
        ("en", "Animals beginning with K", "k", "kangaroo"),
    ],
)
def test_beginning_with_a_letter(lang, theme, letter, expected):
    words = suggest(theme, lang=lang).words
    assert expected in words
    assert all(word.lower().startswith(letter) for word in words)


@pytest.mark.parametrize("theme", ["xqzzt", "???", "de la", "🍕"])
def test_a_meaningless_theme_still_gets_a_sheet(theme):
    assert len(suggest(theme).words) == 6


def test_what_a_bot_never_writes():
    chances = {"apéritifs": 0.9, "les": 0.8, "sale pute": 0.7, "verre de whisky": 0.6, "chips": 0.5}
    crowd = ListedCrowd(chances | {"vélo": 0.3, "bicyclette": 0.3, "vélos": 0.01})
    assert suggest("Apéritif", crowd=crowd).words == ["verre de whisky", "vélo", "chips"]
    assert suggest("Apéritif", crowd=crowd, rule="famille").words == ["chips", "vélo", "bicyclette"]


def test_famille_gets_no_adult_answer_even_on_an_adult_card(fr):
    words = suggest("Boissons alcoolisées", rule="famille", words=20).words
    assert not {"vin", "bière", "whisky", "vodka"} & set(words)
    assert not any(map(Manners(fr).is_adult, words))


@pytest.mark.parametrize("level", LEVELS)
def test_a_sheet_is_full_seeded_and_without_doubles(ideas, level):
    bot, turn = bot_at(level, ideas), Turn(theme="Dans la cuisine", answers=8)
    sheet = bot.write(turn, np.random.default_rng(1))
    assert len(sheet) == 8
    assert sheet == bot.write(turn, np.random.default_rng(1))
    assert not any(match(a, b, theme=turn.theme).same for a, b in combinations(sheet, 2))


def test_higher_levels_score_more(ideas):
    rng, levels = np.random.default_rng(0), ["easy", "human", "expert", "human", "human"]
    points = np.zeros(len(levels))
    for _ in range(300):
        sheets = {str(i): bot_at(level, ideas).write(Turn(theme=CHEESES), rng) for i, level in enumerate(levels)}
        points += list(Round(CHEESES, sheets).points.values())
    assert points[0] < points[1] < points[2]


def test_bots_take_a_believable_time():
    rng = np.random.default_rng(0)
    finished = [paced(["camembert"] * 6, 6, "human", rng).finished_at for _ in range(200)]
    assert 35 < np.median(finished) < 65
    assert min(finished) > 15


def test_bots_pick_up_a_groups_habits(fr):
    crowd = ListedCrowd({"vélo": 0.5, "train": 0.4, "bus": 0.35})
    sheets = [("Pour voyager", ["Tandem", "bicyclette"])] * 4 + [("En ville", ["bus"])] * 2
    habits = HabitsCrowd(crowd, sheets, fr)
    assert habits.forecast("pour voyager").words[:2] == ["bicyclette", "Tandem"]
    assert habits.forecast("Autre chose").words == ["bicyclette", "bus", "train"]


def test_norms_as_a_crowd(tmp_path):
    rows = "".join(
        f"Fromages,{answer},{count}\n"
        for answer, count in [("tomme", 5), ("bleu", 90), *zip("abcdefgh", [2] * 8, strict=True)]
    )
    (tmp_path / "norms.csv").write_text("theme,answer,count\n" + rows, encoding="utf-8")
    crowd = load_crowd(norms=tmp_path / "norms.csv")
    forecast = crowd.forecast(CHEESES)
    assert (forecast.words[:2], forecast.source) == (["bleu", "tomme"], "norms")
    assert sum(forecast.probabilities) == pytest.approx(6)
    assert crowd.forecast("Grandes îles").source == "bank"
