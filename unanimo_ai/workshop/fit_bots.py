"""Fits `models/bots-<lang>.json`: the ranker of guessed answers, and the recogniser of rewordings."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from unanimo_ai.bots.inference.guesser import Guesser
from unanimo_ai.bots.inference.rewording import lookalikes
from unanimo_ai.bots.inference.themes import Embeddings
from unanimo_ai.evaluation.statistics import threshold_for
from unanimo_ai.language.encoder import DEFAULT_MODEL, Vectors, shared_encoder
from unanimo_ai.language.language import Language
from unanimo_ai.network import Floats, Network, save_model
from unanimo_ai.progress import tracked
from unanimo_ai.workshop.bank_checks import overlapping
from unanimo_ai.workshop.fitting import SEED, fit_perceptron, fold_of, unscaled

REWORDING_PRECISION = 0.9
_TWIN_OVERLAP = 11
_EPOCHS = 16
_QUERIES_A_STEP = 32


def is_test_theme(language: Language, number: int) -> bool:
    """One theme in five is kept from training, for the card's figures."""
    return fold_of(language.bank.entries[number].wordings[0], 5) == 0


def left_out_with(language: Language) -> list[list[int]]:
    """For each entry: itself, and any of its sort whose list is so alike that it may be the same theme reworded."""
    numbers = {entry: number for number, entry in enumerate(language.bank.entries)}
    hidden = [[number] for number in numbers.values()]
    for a, b in overlapping(language, _TWIN_OVERLAP):
        if a.is_cue == b.is_cue:
            hidden[numbers[a]].append(numbers[b])
            hidden[numbers[b]].append(numbers[a])
    return hidden


def fit_bots(language: Language) -> None:
    shared_encoder().model()
    guesser = Guesser(language, shared_encoder())
    hidden = left_out_with(language)
    training = [group for group in hidden if not is_test_theme(language, group[0])]
    networks: dict[str, Any] = {}
    thresholds = {}
    for suffix, embeddings in (("", guesser.embeddings), ("_by_words", None)):
        networks[f"ranker{suffix}"] = fit_ranker(*ranking_examples(guesser, embeddings, training)).to_json()
        recogniser, thresholds[f"rewording{suffix}"] = _fit_recogniser(guesser, embeddings, training)
        networks[f"rewording{suffix}"] = recogniser.to_json()
    save_model("bots", language.code, {"encoder": DEFAULT_MODEL, "thresholds": thresholds, "networks": networks})


def ranking_examples(
    guesser: Guesser, embeddings: Embeddings | None, groups: Sequence[Sequence[int]]
) -> tuple[list[Vectors], list[Vectors]]:
    """Each theme's candidates as gathered without it, and how likely each really is."""
    rng = random.Random(SEED)
    features, targets = [], []
    for hidden in tracked(groups, "Gathering candidates"):
        query = guesser.query(rng.choice(guesser.themes.entries[hidden[0]].wordings), embeddings)
        found = guesser.gatherer.gather(query, hidden=hidden)
        features.append(found.features.astype(np.float32))
        targets.append(guesser.answers.lists.row(hidden[0])[found.answers].astype(np.float32))
    return features, targets


def fit_ranker(features: Sequence[Vectors], targets: Sequence[Vectors]) -> Network:
    """With torch, because the loss compares a theme's candidates with each other, which scikit-learn's cannot."""
    import torch

    torch.manual_seed(SEED)
    stacked = np.concatenate(features[::4])
    mean, scale = stacked.mean(axis=0), stacked.std(axis=0) + 1e-3
    rows = [torch.from_numpy((found - mean) / scale) for found in features]
    wanted = [torch.from_numpy(found) for found in targets]
    linear = [torch.nn.Linear(len(mean), 64), torch.nn.Linear(64, 24), torch.nn.Linear(24, 1)]
    model = torch.nn.Sequential(linear[0], torch.nn.ReLU(), linear[1], torch.nn.ReLU(), linear[2])
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1)
    steps = [step.tolist() for _ in range(_EPOCHS) for step in torch.randperm(len(rows)).split(_QUERIES_A_STEP)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=len(steps))
    for step in tracked(steps, "Fitting the ranker"):
        scores, truth = model(torch.cat([rows[i] for i in step]))[:, 0], torch.cat([wanted[i] for i in step])
        within = torch.cat([part.log_softmax(0) for part in scores.split([len(rows[i]) for i in step])])
        # The second term keeps the scores readable as probabilities.
        loss = -(within * truth).sum() + 0.3 * torch.nn.functional.binary_cross_entropy_with_logits(
            scores, truth, reduction="sum"
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return unscaled([(layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in linear], mean, scale)


def rewording_examples(
    guesser: Guesser, embeddings: Embeddings | None, groups: Sequence[Sequence[int]]
) -> tuple[Floats, Floats, Floats]:
    """Each wording is asked twice: with its entry's other wordings in the bank, and with the whole entry gone."""
    themes = guesser.themes
    rows, truth, asked = [], [], []
    for number, *twins in tracked(groups, "Comparing wordings"):
        own = themes.wordings_of([number])
        for place in own if len(own) > 1 else ():
            query = guesser.query(themes.wordings[place], embeddings)
            for gone in ([place], own):
                near = lookalikes(themes, query, [*gone, *themes.wordings_of(twins)])
                rows += list(near.features)
                truth += [entry == number for entry in near.entries]
                asked += [number] * len(near.entries)
    return np.array(rows), np.array(truth), np.array(asked)


def _fit_recogniser(
    guesser: Guesser, embeddings: Embeddings | None, groups: Sequence[Sequence[int]]
) -> tuple[Network, float]:
    rows, truth, asked = rewording_examples(guesser, embeddings, groups)
    held_out = asked % 4 == 0
    network = fit_perceptron(rows[~held_out], truth[~held_out])
    threshold = threshold_for(truth[held_out].astype(bool), network.probabilities(rows[held_out]), REWORDING_PRECISION)
    return network, round(threshold or 1, 3)
