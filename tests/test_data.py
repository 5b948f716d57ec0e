import shutil
import string
from collections import Counter

import pytest

from unanimo_ai.files.pairs import read_labels
from unanimo_ai.language.language import Language, load_language
from unanimo_ai.language.resources import languages
from unanimo_ai.workshop.bank_checks import bank_faults
from unanimo_ai.workshop.lexicon_checks import lexicon_faults

every_language = pytest.mark.parametrize("code", languages())


@every_language
def test_the_data_has_no_fault(code):
    language = load_language(code)
    assert [*lexicon_faults(language), *bank_faults(language)] == []


def test_the_checks_find_each_kind_of_fault(fr, tmp_path):
    for name in ("language.toml", "slurs.txt", "adult.txt", "rare_words.txt"):
        shutil.copy(fr.folder / name, tmp_path)
    answers = ", ".join(fr.bank.find("Fruits").answers[:15])
    files = {
        "deck.txt": "famille | Fruits",
        "lexicon/a.txt": "poule | œuf\nœuf | poule\nvélo, bicyclette\nbicyclette, vélo",
        "lexicon/b.txt": "tigre, fauve\ntigre | fauve\nfauve\ngirafe | ongulé",
        "bank/a.txt": f"Fruits | {answers}\nNoms de fruits | {answers}\nAu zoo | jirafe, lion, lions, pute",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    broken = Language("fr", tmp_path)
    faults = "\n".join([*lexicon_faults(broken), *bank_faults(broken)])
    kinds = "cycle|duplicate|contradiction|no line|only 4|twice|slurs|also a wording|identical|misspelling|deck.txt"
    assert [kind for kind in kinds.split("|") if kind not in faults] == []


@every_language
def test_the_deck_is_half_famille_and_half_experts(code):
    kinds = Counter(card.kind for card in set(load_language(code).deck))
    assert kinds["famille"] == kinds["experts"] >= 56


def test_the_rulebooks_themes_are_in_the_deck(fr):
    assert {"Noms de fromages", "Bon dans un sandwich", "Grandes îles"} <= {card.theme for card in fr.deck}


@every_language
def test_no_pair_of_words_is_in_both_splits(code):
    language = load_language(code)
    calibration, test = (
        {frozenset(map(str.lower, item.pair[:2])) for item in read_labels(language.folder / "pairs" / name).pairs}
        for name in ("calibration.csv", "test.csv")
    )
    assert calibration
    assert calibration.isdisjoint(test)


def test_every_language_has_every_message_with_the_same_blanks(fr, en):
    def blanks(language):
        return {
            (section, name): {blank for _, blank, _, _ in string.Formatter().parse(text) if blank}
            for section, texts in language.messages.items()
            for name, text in texts.items()
        }

    assert blanks(fr) == blanks(en)
