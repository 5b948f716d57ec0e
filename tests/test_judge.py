import json
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unanimo_ai import Judge, UnanimoError, Verdict, load_judge, match
from unanimo_ai.evaluation.judges import judge_named
from unanimo_ai.files.pairs import read_labels
from unanimo_ai.judge.experts import ExpertsJudge
from unanimo_ai.judge.finding import Ground
from unanimo_ai.judge.grouping import group_answers
from unanimo_ai.judge.verdict import Pair, compare_all
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.table.kit import Kit
from unanimo_ai.workshop.hidden_pairs import reader_without

MIRROR = {"broader": "narrower", "narrower": "broader"}


@pytest.mark.parametrize(
    ("lang", "theme", "a", "b", "relation"),
    [
        ("fr", None, "frigo", "réfrigérateur", "synonym"),
        ("fr", None, "les bicyclètes", "VELO", "synonym"),
        ("fr", "Le dimanche", "aller au ciné", "cinéma", "synonym"),
        ("fr", "Corvées", "repeindre le frigo", "repeindre le réfrigérateur", "synonym"),
        ("fr", "Couleurs", "verte", "vert", "synonym"),
        ("fr", None, "animal", "labrador", "broader"),
        ("fr", None, "tarte aux quetsches confites", "tarte", "narrower"),
        ("fr", None, "café avec sucre", "café sans sucre", "different"),
        ("fr", None, "laver la voiture", "laver le vélo", "different"),
        ("fr", "Au bord de la mer", "fruits de mer", "fruit", "different"),
        ("fr", None, "blé", "argent", "different"),
        ("fr", "À la banque", "blé", "argent", "synonym"),
        ("fr", "À la ferme", "blé", "argent", "different"),
        ("en", None, "couch", "sofa", "synonym"),
        ("en", None, "dog", "poodle", "broader"),
        ("en", None, "crocodile", "alligator", "different"),
    ],
)
def test_relations(lang, theme, a, b, relation):
    verdict = match(a, b, theme=theme, lang=lang)
    assert (verdict.relation, verdict.same) == (relation, relation == "synonym")
    assert match(b, a, theme=theme, lang=lang).relation == MIRROR.get(relation, relation)


@pytest.mark.parametrize("name", ["ours", "lexicon", "famille", "exact", "fuzzy", "cosine"])
def test_every_judge_keeps_the_contract(name, fr):
    judge = judge_named(name, Kit())
    pairs = [item.pair for item in read_labels(fr.folder / "pairs" / "calibration.csv").pairs[::8]]
    forth, back = compare_all(judge, pairs), compare_all(judge, [Pair(b, a, theme) for a, b, theme in pairs])
    assert isinstance(judge, Judge)
    for pair, one, other in zip(pairs, forth, back, strict=True):
        assert (one.a, one.b) == pair[:2]
        assert 0 <= one.probability <= 1
        assert (one.same, one.probability) == (other.same, pytest.approx(other.probability, abs=1e-3))
        assert not (one.same and one.doubtful)
    assert judge.compare("chat", "chat").same


def test_the_model_tells_synonyms_from_the_rest_with_their_entries_hidden(fr):
    labelled = read_labels(fr.folder / "pairs" / "test.csv").pairs[::4]
    hidden = {sense.concept for item in labelled for answer in item.pair[:2] for sense in fr.lexicon.senses(answer)}
    judge = ExpertsJudge(fr, reader=reader_without(fr, hidden))
    pairs = [item.pair for item in labelled]
    assert Ground.EMBEDDING in {finding.ground for finding in judge.examiner.examine(pairs)}
    scored = list(zip(labelled, judge.compare_all(pairs), strict=True))
    same = [verdict.probability for item, verdict in scored if item.same]
    other = [verdict.probability for item, verdict in scored if not item.same]
    assert sum(same) / len(same) > 1.15 * sum(other) / len(other)


def test_each_distinct_answer_is_encoded_once(fr):
    answers = [f"zorglub{letter} quantique" for letter in "abcdef"]
    encoder = shared_encoder()
    before = encoder.encoded
    ExpertsJudge(fr).compare_all([Pair(f"{a} {i}", b) for i in (1, 1) for a, b in combinations(answers, 2)])
    assert 0 < encoder.encoded - before <= 2 * len(answers) - 2


def test_stricter_judges_merge_less(fr):
    pairs = [item.pair for item in read_labels(fr.folder / "pairs" / "calibration.csv").pairs[::3]]
    strict, default, lenient = (
        {(v.a, v.b) for v in compare_all(load_judge(strictness=level), pairs) if v.same}
        for level in ("strict", "default", "lenient")
    )
    assert strict < default < lenient


class ListedJudge:
    def __init__(self, same):
        self.same = same

    def compare(self, a, b, theme=None):
        same = a == b or frozenset((a, b)) in self.same
        return Verdict(a, b, same, float(same))


@given(st.sets(st.frozensets(st.sampled_from("abcdef"), min_size=2, max_size=2)), st.lists(st.sampled_from("abcdef")))
def test_groups_respect_every_verdict_in_any_order(same, answers):
    judge = ListedJudge(same)
    groups = group_answers(judge, None, answers).groups
    assert all(frozenset(pair) in same for group in groups for pair in combinations(group, 2))
    assert group_answers(judge, None, random.Random(0).sample(answers, len(answers))).groups == groups
    alone = set(answers).difference(*groups)
    assert not any(frozenset(pair) in same for pair in combinations(alone, 2))


def test_a_merge_that_a_chain_forbids_is_put_to_the_table():
    grouping = group_answers(ListedJudge({frozenset("ab"), frozenset("bc")}), None, "abcc")
    assert grouping.groups == {frozenset("bc")}
    assert [(doubt.a, doubt.b, doubt.same) for doubt in grouping.doubts] == [("a", "b", False)]


def test_a_users_lexicon_and_rulings(tmp_path):
    (tmp_path / "words.txt").write_text("# Chez nous\nzapouille; télécommande\n", encoding="cp1252")
    (tmp_path / "house.csv").write_text("a,b,same,theme\nfrigo,réfrigérateur,non,\nlion,tigre,oui,Au zoo\n", "utf-8")
    judge = load_judge(lexicon=tmp_path / "words.txt", rulings=tmp_path / "house.csv")
    assert judge.compare("Zapouilles", "télécommande").same
    assert not judge.compare("Réfrigérateurs", "frigo", "Cuisine").same
    assert judge.compare("tigres", "lion", "au zoo").same
    assert not judge.compare("tigre", "lion", "Au cirque").same


def test_format_1_of_a_calibration_opens_and_a_newer_one_is_refused(tmp_path):
    stored = {"format": 1, "lang": "fr", "doubt": 0.3, "model": shared_encoder().name, "blend": None}
    stored["thresholds"] = {"strict": 1, "default": 0.999, "lenient": 0.5}
    path = tmp_path / "calibration.json"
    path.write_text(json.dumps(stored))
    assert load_judge(calibration=path).compare("frigo", "réfrigérateur").doubtful
    assert load_judge(calibration=path, strictness="lenient").compare("frigo", "réfrigérateur").same
    with pytest.raises(UnanimoError, match="made for --lang fr"):
        load_judge(calibration=path, lang="en")
    path.write_text(json.dumps(stored | {"format": 2}))
    with pytest.raises(UnanimoError, match="newer"):
        load_judge(calibration=path)
