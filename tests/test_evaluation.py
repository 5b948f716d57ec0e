import json

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from unanimo_ai import Forecast, UnanimoError, evaluate_bots, evaluate_pairs, load_judge
from unanimo_ai.evaluation.bots import crowd_share
from unanimo_ai.evaluation.statistics import cohen, precision_recall, rater_agreement, threshold_for

PAIRS = """a,b,rater1,rater2
frigo,réfrigérateur,yes,yes
chat,Chats,yes,yes
lion,tigre,no,no
poison,poisson,no,no
lune,soleil,yes,yes
pomme,poire,yes,no
"""


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS, encoding="utf-8")
    return tmp_path / "pairs.csv"


def test_metrics_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    truth, merged = rng.random((2, 200)) < 0.4
    found = precision_recall(truth, merged, rng)
    expected = precision_recall_fscore_support(truth, merged, average="binary")[:3]
    assert [found[name] for name in ("precision", "recall", "f1")] == pytest.approx(expected, abs=1e-4)
    assert found["intervals"]["f1"][0] < found["f1"] < found["intervals"]["f1"][1]
    assert cohen(truth.tolist(), merged.tolist())["kappa"] == pytest.approx(cohen_kappa_score(truth, merged), abs=1e-4)


def test_krippendorffs_alpha():
    # 10 pairs, 4 disagreements, 6 yes and 14 no: 1 - 19 * 4 / (6 * 14).
    votes = [(True, True)] + [(True, False)] * 4 + [(False, False)] * 5 + [(True, None)]
    assert rater_agreement(["p", "q"], votes)["krippendorff_alpha"] == pytest.approx(0.0952)


def test_a_threshold_for_a_precision():
    truth, probabilities = np.array([1, 1, 0, 1, 0, 0], dtype=bool), np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4])
    assert [threshold_for(truth, probabilities, precision) for precision in (1, 0.75, 0.5)] == [0.8, 0.6, 0.6]
    assert threshold_for(~truth, probabilities, 0.9) is None


def test_judges_side_by_side_with_raters_and_plots(unanimo, pairs, tmp_path):
    (tmp_path / "mine.py").write_text("class Yes:\n    def compare(self, a, b, theme):\n        return True\n")
    arguments = ["evaluate", "pairs", pairs, "--judge", "ours", "--judge", "fuzzy", "--judge", "mine:Yes"]
    report = unanimo(*arguments, "--plots", "plots", "--json", cwd=tmp_path).json
    assert (report["pairs"], report["left_out"], report["precision"], report["recall"]) == (5, 1, 1, 0.6667)
    assert report["judges"]["mine:Yes"]["precision"] == 0.6
    assert report["judges"]["fuzzy"]["wrong_merges"][0]["a"] == "poison"
    assert report["judges"]["ours"]["agreement_with_raters"]["rater1"]["agreement"] == 0.8
    assert report["raters"]["pairwise"][0]["pairs"] == 6
    assert len(list((tmp_path / "plots").glob("*.png"))) == 3
    assert "Krippendorff" in unanimo(*arguments, cwd=tmp_path).stdout


def test_a_broken_judge_is_named(pairs):
    class Broken:
        def compare(self, a, b, theme):
            return "yes"

    with pytest.raises(UnanimoError, match="mine gave 'yes'"):
        evaluate_pairs(pairs, judges={"mine": Broken()})


@pytest.mark.parametrize("model", [[], ["--model", "sentence-transformers/all-MiniLM-L6-v2"]])
def test_calibrating_reaches_the_precision_and_every_command_can_use_it(unanimo, en, tmp_path, model):
    labelled, output = en.folder / "pairs" / "test.csv", tmp_path / "mine.json"
    fitted = unanimo(
        "calibrate", labelled, "--lang", "en", "--precision", 0.8, "--output", output, *model, "--json"
    ).json
    arguments = ["evaluate", "pairs", labelled, "--lang", "en", "--judge", "ours", "--calibration", output, "--json"]
    assert unanimo(*arguments).json["precision"] == fitted["thresholds"]["default"]["precision"] >= 0.8
    assert bool(json.loads(output.read_text())["blend"]) == bool(model)


def test_entailment_changes_only_doubtful_verdicts(fr):
    plain, careful = load_judge(), load_judge(entailment=True)
    assert careful.compare("frigo", "réfrigérateur") == plain.compare("frigo", "réfrigérateur")
    asked = [("oublier d'arroser le ficus", "ne pas penser à arroser le ficus"), ("yaourt périmé", "yaourt plus bon")]
    asked += [("agence d'intérim locale", "agence intérimaire locale"), ("gâteau raté", "gâteau pas réussi")]
    assert any(careful.compare(*pair).probability != plain.compare(*pair).probability for pair in asked)


def test_crowd_share(en):
    counts = {"dogs": 5, "Dog": 5, "cat": 8} | dict.fromkeys("uvwxyz", 1)
    assert crowd_share(["dog", "dogs", "moon"], counts, en.speller) == 10 / 22


def test_a_bot_is_seated_among_people(tmp_path):
    class Crowd:
        def forecast(self, theme):
            return Forecast(["cat", "moon"], [0.9, 0.5], "mine")

    rows = "".join(f"Pets,P{i},cat\nPets,P{i},dog\n" for i in range(7))
    (tmp_path / "sheets.csv").write_text("theme,player,answer\n" + rows)
    report = evaluate_bots(tmp_path / "sheets.csv", crowd=Crowd(), lang="en")
    assert report["crowd_share"] == report["by_source"]["mine"]["mean"] == 0.5
    assert set(report["baselines"]) == {"frequency", "nearest-words"}
    table = report["among_people"]["one_bot"]["expert"]
    assert (table["bot_points"]["mean"], table["people_points"]["mean"]) == (6, 11)


def test_bots_hold_their_own_among_real_people(human):
    seated = evaluate_bots(human / "en_animals_sheets.csv", lang="en")["among_people"]
    expert, mixed = seated["one_bot"]["expert"], seated["four_human_bots"]
    assert expert["bot_points"]["mean"] > expert["people_points"]["mean"]
    assert mixed["bot_points"]["mean"] == pytest.approx(mixed["people_points"]["mean"], rel=0.2)
