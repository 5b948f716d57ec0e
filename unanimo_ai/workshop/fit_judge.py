"""Fits `models/judge-<lang>.json` on the lexicon and the calibration split. The test split is never read here."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from unanimo_ai.evaluation.baselines import CosineJudge
from unanimo_ai.evaluation.calibrate import DOUBT
from unanimo_ai.evaluation.statistics import sweep, threshold_for
from unanimo_ai.files.pairs import read_labels
from unanimo_ai.judge.entailment import Entailment
from unanimo_ai.judge.examiner import Examiner
from unanimo_ai.judge.experts import MODELLED, SECOND_OPINION
from unanimo_ai.judge.features import EMBEDDING_FEATURES
from unanimo_ai.judge.finding import Finding, Ground
from unanimo_ai.judge.reading import Reader
from unanimo_ai.judge.verdict import Pair
from unanimo_ai.language.encoder import DEFAULT_MODEL, shared_encoder
from unanimo_ai.language.language import Language
from unanimo_ai.network import Floats, Network, logit, save_model
from unanimo_ai.workshop.fitting import fit_logistic, fit_perceptron, fold_of, platt_scaled
from unanimo_ai.workshop.hidden_pairs import FOLDS, Example, concept_fold, lexicon_examples, reader_without, table_pairs

PRECISIONS = {"strict": 0.975, "default": 0.965, "lenient": 0.92}
# On the smaller English split, those precisions would cost much of the recall.
PRECISIONS_BY_LANGUAGE = {"en": PRECISIONS | {"strict": 0.97, "default": 0.95}}
_LABELLED_WEIGHT = 6
_TABLES = 250
_ENTAILED = 350
_SENSES = (Ground.SENSE, Ground.SENSE_ENCODED)


class Row(NamedTuple):
    pair: Pair
    same: bool
    finding: Finding
    fold: int


def labelled(language: Language, split: str) -> list[Example]:
    return [(item.pair, item.same) for item in read_labels(language.folder / "pairs" / f"{split}.csv").pairs]


def examined(reader: Reader, examples: Sequence[Example], fold: int | None = None) -> list[Row]:
    speller = reader.language.speller
    kept = [(pair, same) for pair, same in examples if not speller.compare(pair.a, pair.b)]
    findings = Examiner(reader, shared_encoder()).examine([pair for pair, _ in kept])
    return [
        Row(pair, same, finding, fold_of(min(pair.a, pair.b), FOLDS) if fold is None else fold)
        for (pair, same), finding in zip(kept, findings, strict=True)
    ]


def with_entries_hidden(language: Language, examples: Sequence[Example]) -> Iterator[tuple[Reader, list[Example]]]:
    """The examples in batches, each with a reader that lacks every concept of their answers."""
    batches = 20
    for batch in range(batches):
        chosen = [example for example in examples if fold_of(min(example[0][:2]), batches) == batch]
        hidden = {
            sense.concept for pair, _ in chosen for answer in pair[:2] for sense in language.lexicon.senses(answer)
        }
        yield reader_without(language, hidden), chosen


def fit_judge(language: Language) -> None:
    everyday = labelled(language, "calibration")
    examples = everyday + labelled(language, "phrases-calibration")
    usual = examined(Reader(language), everyday)
    natural = usual + examined(Reader(language), examples[len(everyday) :])
    hidden = [row for reader, chosen in with_entries_hidden(language, examples) for row in examined(reader, chosen)]
    tables = examined(Reader(language, bank=False), [(pair, False) for pair in table_pairs(language, _TABLES)])
    drawn = _from_lexicon(language)

    probabilities = np.zeros(len(natural))
    rates = _rates(natural)
    for i, row in enumerate(natural):
        probabilities[i] = rates.get(row.finding.ground, 0)
    networks = {}
    for ground in MODELLED:
        networks[ground.value] = _fit_model(ground, natural, hidden, [*drawn, *tables], probabilities)
    for ground in _SENSES:
        networks[ground.value] = _fit_senses(ground, language, natural, probabilities)
    networks["entailment"] = _fit_entailment([*natural, *hidden], networks)

    truth = np.array([row.same for row in usual])
    wanted = PRECISIONS_BY_LANGUAGE.get(language.code, PRECISIONS)
    found = {name: threshold_for(truth, probabilities[: len(usual)], target) for name, target in wanted.items()}
    # Plain synonyms must merge at any strictness, even where they alone fall short of its precision.
    highest = rates[Ground.LEXICON] - 0.01
    thresholds = {name: math.floor(1000 * min(value or 1, highest)) / 1000 for name, value in found.items()}
    parameters: dict[str, Any] = {
        "encoder": DEFAULT_MODEL,
        "thresholds": thresholds,
        "doubt": DOUBT,
        "cosine_threshold": _best_cosine(everyday),
        "rates": rates,
        "networks": {name: network.to_json() for name, network in networks.items()},
    }
    save_model("judge", language.code, parameters)


def _from_lexicon(language: Language) -> list[Row]:
    rows = []
    for fold, examples in enumerate(lexicon_examples(language)):
        hidden = {concept for concept in language.lexicon.concepts if concept_fold(concept) == fold}
        rows += examined(reader_without(language, hidden), examples[::2], fold)
        rows += examined(reader_without(language, hidden, keep_labels=True), examples[1::2], fold)
    return rows


def _rates(natural: Sequence[Row]) -> dict[str, float]:
    """For a ground with no model: how often its pairs are the same, with one of each verdict added."""
    rates = {}
    for ground in Ground:
        if ground not in (*MODELLED, *_SENSES):
            found = [row.same for row in natural if row.finding.ground is ground]
            if ground in (Ground.APART, Ground.FAR, Ground.SIBLINGS):
                # Labelled pairs are all near misses. We take them to be a fifth of such pairs at a table.
                found += [False] * max(4 * len(found), 100)
            rates[ground.value] = round((sum(found) + 1) / (len(found) + 2), 4)
    # Every labelled pair has a theme, and the rules say that without one only the usual senses hold.
    return rates | {Ground.UNUSUAL.value: 0.4}


def _features(rows: Sequence[Row], ground: Ground) -> tuple[list[int], Floats]:
    """The rows that a ground's model can learn from. A row with embeddings also teaches the wording model."""
    skip = {ground: 0} | ({Ground.EMBEDDING: EMBEDDING_FEATURES} if ground is Ground.WORDING else {})
    places = [i for i, row in enumerate(rows) if row.finding.ground in skip]
    return places, np.array(
        [rows[i].finding.features[skip[rows[i].finding.ground] :] for i in places], dtype=np.float64
    )


def _fit_model(
    ground: Ground, natural: Sequence[Row], hidden: Sequence[Row], drawn: Sequence[Row], probabilities: Floats
) -> Network:
    """Calibrated on the labelled pairs that really reach it, each scored by a model that did not see it."""
    rows = [*natural, *hidden, *drawn]
    places, features = _features(rows, ground)
    truth, folds = np.array([rows[i].same for i in places]), np.array([rows[i].fold for i in places])
    is_natural = np.array(places) < len(natural)
    weights = np.where(is_natural, _LABELLED_WEIGHT, np.where(np.array(places) < len(natural) + len(hidden), 2, 1))
    scores = np.zeros(len(places))
    for fold in range(FOLDS):
        others = folds != fold
        scores[~others] = fit_perceptron(features[others], truth[others], weights[others]).scores(features[~others])
    network, calibrated = platt_scaled(fit_perceptron(features, truth, weights), scores[is_natural], truth[is_natural])
    for place, probability in zip(places, calibrated, strict=False):
        if rows[place].finding.ground is ground:
            probabilities[place] = probability
    return network


def _fit_senses(ground: Ground, language: Language, natural: Sequence[Row], probabilities: Floats) -> Network:
    """Each of the two models learns from every ambiguous pair, whichever of them would judge it."""
    ambiguous = [row for row in natural if row.finding.ground in _SENSES]
    encoder = shared_encoder() if ground is Ground.SENSE_ENCODED else None
    findings = Examiner(Reader(language), encoder, encode_senses=True).examine([row.pair for row in ambiguous])
    network = fit_logistic([finding.features for finding in findings], [row.same for row in ambiguous], strength=0.3)
    for i, row in enumerate(natural):
        if row.finding.ground is ground:
            probabilities[i] = network.probabilities(row.finding.features)
    return network


def _fit_entailment(rows: Sequence[Row], networks: dict[str, Network]) -> Network:
    modelled = [row for row in rows if row.finding.ground in MODELLED]
    first = [float(networks[row.finding.ground].probabilities(row.finding.features)) for row in modelled]
    asked = [(row, p) for row, p in zip(modelled, first, strict=True) if SECOND_OPINION[0] <= p <= SECOND_OPINION[1]]
    asked = asked[:_ENTAILED]
    features = np.column_stack([logit([p for _, p in asked]), Entailment().features([row.pair for row, _ in asked])])
    return fit_logistic(features, [row.same for row, _ in asked])


def _best_cosine(examples: Sequence[Example]) -> float:
    """The baseline gets the threshold that suits it best."""
    verdicts = CosineJudge(shared_encoder(), 0).compare_all([pair for pair, _ in examples])
    steps = sweep(np.array([same for _, same in examples]), np.array([verdict.probability for verdict in verdicts]))
    return float(max(steps, key=lambda step: step["f1"] or 0)["threshold"])
