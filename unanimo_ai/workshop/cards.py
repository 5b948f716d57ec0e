"""The figures of the model cards, measured on data that took no part in fitting."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from unanimo_ai.api import suggest_with
from unanimo_ai.bots.crowd import SHEET, Forecast
from unanimo_ai.bots.inference.guesser import Guesser
from unanimo_ai.evaluation.baselines import FrequencyCrowd, NearestWordsCrowd
from unanimo_ai.evaluation.bots import crowd_share
from unanimo_ai.evaluation.judges import judge_named
from unanimo_ai.evaluation.statistics import mean_with_interval, precision_recall
from unanimo_ai.files.pairs import Labelled, read_labels
from unanimo_ai.judge.entailment import Entailment
from unanimo_ai.judge.experts import ExpertsJudge
from unanimo_ai.judge.verdict import Verdict, compare_all
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.language.language import Language
from unanimo_ai.language.resources import MODELS
from unanimo_ai.network import Network, load_model
from unanimo_ai.progress import tracked
from unanimo_ai.table.kit import Kit
from unanimo_ai.workshop.fit_bots import is_test_theme, left_out_with, rewording_examples
from unanimo_ai.workshop.fit_judge import with_entries_hidden
from unanimo_ai.workshop.fitting import SEED

_MARK = "<!-- `make models` rewrites all that follows. -->"


def write_card(name: str, sections: Sequence[str]) -> None:
    path = MODELS / f"{name}.md"
    method = path.read_text(encoding="utf-8").partition(_MARK)[0]
    path.write_text(f"{method}{_MARK}\n\n" + "\n".join(sections), encoding="utf-8")


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def _figure(value: float | None, interval: Sequence[float] = ()) -> str:
    return "n/a" if value is None else f"{value:.3f}" + (" [{:.2f}, {:.2f}]".format(*interval) if interval else "")


def _judged(pairs: str, judge: str, labelled: Sequence[Labelled], verdicts: Sequence[Verdict]) -> list[str]:
    truth, merged = np.array([item.same for item in labelled]), np.array([verdict.same for verdict in verdicts])
    found = precision_recall(truth, merged, np.random.default_rng(SEED))
    subsets = merged[[item.relation in ("broader", "narrower") for item in labelled]]
    asked = np.array([verdict.same or verdict.doubtful for verdict in verdicts])[truth]
    scores = [_figure(found[name], found["intervals"][name]) for name in ("precision", "recall")]
    return [pairs, judge, *scores, _figure(found["f1"]), f"{subsets.mean():.1%}", f"{asked.mean():.2f}"]


def judge_figures(language: Language) -> str:
    labelled = read_labels(language.folder / "pairs" / "test.csv").pairs
    pairs, kit = [item.pair for item in labelled], Kit(lang=language.code)
    judges: dict[str, Any] = {
        "**default**": ExpertsJudge(language),
        "strict": ExpertsJudge(language, strictness="strict"),
        "lenient": ExpertsJudge(language, strictness="lenient"),
        "with entailment": ExpertsJudge(language, entailment=Entailment()),
        "without the encoder": ExpertsJudge(language, embeddings=False),
        "lexicon alone": judge_named("lexicon", kit),
        "plain cosine, best F1": judge_named("cosine", kit),
        "plain cosine from 0.8": judge_named("cosine@0.8", kit),
    }
    verdicts = {name: compare_all(judge, pairs) for name, judge in judges.items()}
    rows = [_judged(f"{len(pairs):,} everyday", name, labelled, found) for name, found in verdicts.items()]
    outside = [i for i, pair in enumerate(pairs) if not all(map(language.lexicon.senses, pair[:2]))]
    for name in ("**default**", "with entailment", "plain cosine from 0.8"):
        chosen = [labelled[i] for i in outside], [verdicts[name][i] for i in outside]
        rows.append(_judged(f"{len(outside)} of them outside the lexicon", name, *chosen))
    by_pair = {item.pair: item for item in labelled}
    order, found = [], []
    for reader, batch in with_entries_hidden(language, [(item.pair, item.same) for item in labelled]):
        order += [by_pair[pair] for pair, _ in batch]
        found += ExpertsJudge(language, reader=reader).compare_all([pair for pair, _ in batch])
    rows.append(_judged("Everyday, their entries hidden", "**default**", order, found))
    phrases = read_labels(language.folder / "pairs" / "phrases-test.csv").pairs
    for name in ("**default**", "lenient", "with entailment", "lexicon alone", "plain cosine from 0.8"):
        found = compare_all(judges[name], [item.pair for item in phrases])
        rows.append(_judged(f"{len(phrases)} free phrases", name, phrases, found))
    model = load_model("judge", language.code)
    thresholds = ", ".join(f"{name} {value}" for name, value in model["thresholds"].items())
    header = ("Test pairs", "Judge", "Precision", "Recall", "F1", "Subsets merged", "Synonyms merged or in doubt")
    return (
        f"### {language.code}\n\n{len(language.lexicon.concepts):,} concepts. Thresholds: {thresholds}; "
        f"doubt from {model['doubt']}; plain cosine {model['cosine_threshold']}.\n\n{_table(header, rows)}"
    )


class _Without:
    """The guesser as a crowd, with some of the bank's entries gone."""

    def __init__(self, guesser: Guesser, hidden: Sequence[int]) -> None:
        self._guesser = guesser
        self._hidden = hidden

    def forecast(self, theme: str) -> Forecast:
        return Forecast.of(self._guesser.guess(theme, self._hidden).chances, "inferred")


def bots_figures(language: Language) -> str:
    kit, rng, entries = Kit(lang=language.code), np.random.default_rng(SEED), language.bank.entries
    tested = [group for group in left_out_with(language) if is_test_theme(language, group[0])]
    pick = random.Random(SEED).choice
    wordings = [pick(entries[group[0]].wordings) for group in tested]
    guesser, offline = Guesser(language, shared_encoder()), Guesser(language, None)
    nearest, frequency = NearestWordsCrowd(language, shared_encoder()), FrequencyCrowd(language)
    crowds: dict[str, Any] = {
        "**ranker**": lambda hidden: _Without(guesser, hidden),
        "without the encoder": lambda hidden: _Without(offline, hidden),
        "nearest words": lambda _: nearest,
        "frequency": lambda _: frequency,
    }
    kinds = np.array([entries[group[0]].kind for group in tested])
    shown = ["cues", "categories", "places", "properties", "situations"]
    rows = []
    for name, crowd in crowds.items():
        shares = np.zeros(len(tested))
        for i in tracked(range(len(tested)), f"Leaving themes out: {name}"):
            sheet = suggest_with(kit, crowd(tested[i]), wordings[i], SHEET).words
            shares[i] = crowd_share(sheet, Forecast.ranked(entries[tested[i][0]].answers, "").chances, language.speller)
        overall = mean_with_interval(shares, rng)
        by_kind = [f"{shares[chosen].mean():.2f}" for chosen in (kinds != "cues", *(kinds == kind for kind in shown))]
        rows.append([name, _figure(overall["mean"], overall["interval"]), *by_kind])
    features, truth, asked = rewording_examples(guesser, guesser.embeddings, tested)
    model = load_model("bots", language.code)
    sure = Network.from_json(model["networks"]["rewording"]).probabilities(features) >= model["thresholds"]["rewording"]
    reworded = sum(len(entries[number].wordings) for number in set(asked.tolist()))
    return (
        f"### {language.code}\n\n{len(entries):,} themes, {len(tested):,} of them tested.\n\n"
        f"{_table(('Crowd share', 'All', 'All but cues', *(kind.title() for kind in shown)), rows)}\n"
        f"The recogniser is sure of {(sure & truth).sum() / reworded:.0%} of the held-out wordings, "
        f"with a precision of {truth[sure].mean():.2f}.\n"
    )
