import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from unanimo_ai import UnanimoError, score
from unanimo_ai.files import source
from unanimo_ai.files.export import write_table
from unanimo_ai.files.norms import read_norms
from unanimo_ai.files.pairs import read_labels
from unanimo_ai.files.saved_game import save_game
from unanimo_ai.files.table import read_table
from unanimo_ai.files.themes import read_deck
from unanimo_ai.game.game import Game
from unanimo_ai.game.rules import Rules
from unanimo_ai.text import clean

ROWS = [
    ["Thème", "JOUEUR", "Réponse"],
    ["Été", "Zoé", "crème, œuf"],
    ["Été", "Léo", "Crème, œuf"],
    ["Été", "NA", "null"],
]
TOTALS = {"Zoé": 2, "Léo": 2, "NA": 0}


@pytest.fixture
def file(tmp_path):
    def write(content, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return tmp_path / name

    return write


def as_text(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def as_workbook(*sheets):
    workbook, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(out)
    return out.getvalue()


def totals(path, **options):
    return score(path, rule="famille", **options).totals


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_encoding_and_separator(file, encoding, separator):
    rows = [["Soirée du 12, chez Zoé"], [], *ROWS[:2], ["", "", ""], *ROWS[2:]]
    assert totals(file(as_text(rows, separator), encoding=encoding)) == TOTALS


def test_a_workbook_with_notes_on_another_sheet(file):
    assert totals(file(as_workbook([["Notes"]], [["Titre"], [], *ROWS]), "table.xlsx")) == TOTALS


def test_two_worksheets_of_answers_are_ambiguous(file):
    with pytest.raises(UnanimoError, match="each hold a table"):
        totals(file(as_workbook(ROWS, ROWS), "table.xlsx"))


@pytest.mark.parametrize(
    "text",
    [
        "Horodateur,Votre prénom,Thème,Réponse 1,Réponse n° 2\n9:01,A,Fruits,pomme,\n9:02,B,Fruits,kiwi,pommes\n",
        "Name,Fruits [Answer 1],Fruits [Answer 2],Cars - answer 1\nA,pomme,,Fiat\nB,kiwi,pommes,Audi\n",
        'theme,player,answers\nFruits,A,pomme\nFruits,B,"kiwi, pommes"\n',
        "round;theme;player;answer\n2;Fruits;A;kiwi\n1;Fruits;A;pomme\n1;Fruits;B;pomme\n2;Fruits;b;\n",
    ],
)
def test_layouts(file, text):
    assert totals(file(text)) == {"A": 2, "B": 2}


def test_cells_stay_text(file):
    played = score(file("theme,player,answer\nT,007,NA\nT,null,007\nT,7,7\n"), rule="famille").rounds[0]
    assert played.sheets == {"007": ("NA",), "null": ("007",), "7": ("7",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("theme,player,answer\n", "nothing under the header"),
        ("theme,who,answer\nT,A,x\n", 'row 1: no "player" column'),
        ("theme,player,answer,réponse\nT,A,x,y\n", "row 1: .* could each be the answer column"),
        ("theme,player,answer\nT,A,x\nT,B,sel, poivre\n", 'row 3: "poivre" is under no header'),
        ("theme,player,answer\n\nT,,x\n", "row 3: the player is missing"),
        ('theme,player,answer\nT,A,"x\nT,B,y\n', "row 2: a quote is never closed"),
        ("theme,player,answer\n" + "".join(f"T,A,w{i}\n" for i in range(7)), "row 8: A has too many answers"),
        ("theme,player,answer\nT,A," + "x" * 101, "row 2: .* the limit is 100"),
        ("round,theme,player,answer\n1,T,A,x\n1,U,B,x\n", "row 3: round 1 has two themes"),
        ("theme,player,answer 1,answer 2\nT,A,x,y\nT,A,z,\n", "row 3: A already has a sheet"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "not a text file"),
        (b"PK\x03\x04 torn", "not a readable .xlsx"),
    ],
)
def test_errors_name_the_row_and_the_cause(file, text, message):
    with pytest.raises(UnanimoError, match=message):
        totals(file(text))


def test_a_file_over_the_limit_is_refused(file, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 10)
    with pytest.raises(UnanimoError, match="over the limit"):
        totals(file(as_text(ROWS)))


def test_exports_suit_french_excel_and_hold_no_formula(tmp_path):
    rows = [["=1+1", 0.5], ["007", 2], ["été", None]]
    write_table(tmp_path / "out.csv", ["a", "b"], rows)
    assert (tmp_path / "out.csv").read_bytes() == "a;b\r\n'=1+1;0,5\r\n'007;2\r\nété;\r\n".encode("utf-8-sig")
    write_table(tmp_path / "out.xlsx", ["a", "b"], rows)
    cell = load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text("'=+-@0123/;,\" aé#", min_size=1, max_size=6).map(clean).filter(bool),
    st.sampled_from(["csv", "tsv", "xlsx"]),
)
def test_what_is_exported_reads_back_unchanged(tmp_path, text, suffix):
    write_table(tmp_path / f"out.{suffix}", ["a", "b"], [[text, "x"]])
    assert read_table(tmp_path / f"out.{suffix}", ["a", "b"]).rows[0].cells == [text, "x"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_saved_game_keeps_overrulings_settings_and_blank_sheets(tmp_path, suffix):
    game = Game(["A", "B", "C"], Rules(answers=8))
    sheets = {"A": ["chat", "=x", *"cdefgh"], "B": ["chats", "lune"]}
    game.add(game.next_round("Thème", sheets).merged("=x", "lune"))
    game.add(game.next_round("Thème", sheets).merged("chat", "chats").merged("c", "lune"))
    save_game(tmp_path / f"game.{suffix}", game, "fr")
    assert score(tmp_path / f"game.{suffix}").totals == game.totals == {"A": 6, "B": 6, "C": 0}


def test_format_1_of_a_saved_game_opens_and_a_newer_one_is_refused(file):
    header = "round;theme;player;answer;group;points;lang;rule;sheet_size;game_rounds;unanimo_format\n"
    rows = "1;T;A;sun;1;2;en;experts;6;3;{0}\n1;T;B;moon;1;2;en;experts;6;3;{0}\n"
    assert totals(file(header + rows.format(1))) == {"A": 2, "B": 2}
    with pytest.raises(UnanimoError, match="newer"):
        totals(file(header + rows.format(2)))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Rouge, blanc ou rosé\n\nCarte\n", [("Rouge, blanc ou rosé", None), ("Carte", None)]),
        ('Thème\n"Sel, poivre"\n', [("Sel, poivre", None)]),
        ("# Ma boîte\nfamille | Fruits\n", [("Fruits", "famille")]),
        ("Thème;Type\nFruits;Famille\nVins;\n", [("Fruits", "famille"), ("Vins", None)]),
    ],
)
def test_decks(file, text, cards):
    assert [(card.theme, card.kind) for card in read_deck(file(text, "deck.txt"))] == cards


@pytest.mark.parametrize(
    ("column", "cells", "options"),
    [
        ("label", ["yes", "No"], {}),
        ("same", ["1", "0"], {}),
        ("Étiquette", ["oui", "FAUX"], {}),
        ("relation", ["SYN", "PART_OF"], {}),
        ("score", ["5,5", "2.1"], {"cutoff": 5.3}),
    ],
)
def test_labels(file, column, cells, options):
    labels = read_labels(file(f"a;b;{column}\nx;y;{cells[0]}\nx;z;{cells[1]}\n"), **options)
    assert [item.same for item in labels.pairs] == [True, False]


@pytest.mark.parametrize(
    ("cell", "message"), [("4.5", "row 2: .* --cutoff"), ("bof", "row 2: unknown label"), ("", "missing")]
)
def test_unclear_labels_are_refused(file, cell, message):
    with pytest.raises(UnanimoError, match=message):
        read_labels(file(f"a,b,label\nx,y,{cell}\n"))


@pytest.mark.parametrize(
    "text",
    [
        "a,b,rater1,rater2,rater3\nx,y,1,1,0\nx,z,1,0,\n",
        "a,b,rater,label\nx,y,p,1\nx,y,q,1\nx,y,r,0\nx,z,p,1\nx,z,q,0\n",
    ],
)
def test_several_raters_vote(file, text):
    labels = read_labels(file(text))
    assert [(item.same, item.votes) for item in labels.pairs] == [(True, (True, True, False))]
    assert labels.undecided == [(True, False, None)]


def test_norms_from_counts_or_from_sheets(file):
    assert read_norms(file("theme;answer;count\nT;x;1 200\nT;y;2,5\n")).counts == {"T": {"x": 1200, "y": 2.5}}
    assert read_norms(file("theme,player,answer\nT,A,x\nT,B,x\nT,B,y\n")).counts == {"T": {"x": 2, "y": 1}}
    with pytest.raises(UnanimoError, match=r"row 2: .* thousands or decimals"):
        read_norms(file("theme;answer;count\nT;x;1,200\n"))
