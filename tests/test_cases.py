"""The reference verdicts and sheets in tests/cases."""

import csv
from itertools import permutations
from pathlib import Path

import pytest

from unanimo_ai import match, score

CASES = Path(__file__).parent / "cases"
PAIRS = list(csv.DictReader((CASES / "pairs_fr.csv").read_text(encoding="utf-8").splitlines()))
both_rules = pytest.mark.parametrize("rule", ["famille", "experts"])


@both_rules
@pytest.mark.parametrize("case", PAIRS, ids=lambda case: f"{case['a']}/{case['b']}")
def test_verdict(case, rule):
    forth = match(case["a"], case["b"], theme=case["theme"], rule=rule)
    back = match(case["b"], case["a"], theme=case["theme"], rule=rule)
    assert forth.same == back.same == (case[rule] == "same")
    assert forth.probability == back.probability
    assert forth.reason


@both_rules
@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("rulebook", {"A": 4, "B": 6, "C": 6, "D": 4, "E": 0}),
        ("twice_on_one_sheet", {"A": 2, "B": 2, "C": 0}),
        ("synonyms_on_one_sheet", {"A": 0, "B": 0, "C": 0}),
        ("tie", {"A": 15, "B": 15, "C": 9}),
    ],
)
def test_sheets(name, totals, rule):
    assert score(CASES / "sheets" / f"{name}.csv", rule=rule).totals == totals


def test_a_tie_calls_for_an_extra_round(unanimo):
    result = unanimo("score", CASES / "sheets" / "tie.csv", "--json").json
    assert result["winners"] == ["A", "B"]
    assert result["extra_round_due"]
    assert "manche supplémentaire" in unanimo("score", CASES / "sheets" / "tie.csv").stdout


def test_sameness_does_not_chain(tmp_path):
    header, *rows = (CASES / "sheets" / "chain.csv").read_text(encoding="utf-8").splitlines()
    totals = []
    for order in permutations(rows):
        (tmp_path / "chain.csv").write_text("\n".join([header, *order]), encoding="utf-8")
        result = score(tmp_path / "chain.csv")
        assert not any({"A", "C"} <= set(call.hands) for call in result.rounds[0].calls)
        totals.append(result.totals)
    assert all(found == totals[0] for found in totals)


@both_rules
def test_eight_real_people(human, rule):
    result = score(human / "en_animals_table.csv", lang="en", rule=rule)
    assert list(result.totals.values()) == [15, 4, 17, 16, 4, 14, 14, 7]
