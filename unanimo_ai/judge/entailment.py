"""A second opinion on doubtful pairs: synonyms entail each other, a subset entails one way only."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from unanimo_ai.judge.verdict import Pair
from unanimo_ai.language.encoder import fetch_model
from unanimo_ai.network import Floats, logit
from unanimo_ai.progress import tracked

ENTAILMENT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
_BATCH = 16


class Entailment:
    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        def load(on_disk: bool) -> tuple[Any, Any]:
            from transformers import AutoModelForSequenceClassification, AutoTokenizer

            tokenizer = AutoTokenizer.from_pretrained(ENTAILMENT_MODEL, local_files_only=on_disk)
            model = AutoModelForSequenceClassification.from_pretrained(ENTAILMENT_MODEL, local_files_only=on_disk)
            # The published weights are half precision, which is very slow on a CPU.
            return tokenizer, model.float().eval()

        return fetch_model(ENTAILMENT_MODEL, load)

    def features(self, pairs: Sequence[Pair]) -> Floats:
        """For each pair: the log-odds of the weaker and of the stronger entailment, and of a contradiction."""
        import torch

        tokenizer, model = self._loaded
        labels = {name.lower(): index for index, name in model.config.id2label.items()}
        batches = [pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH)]
        rows = []
        for batch in tracked(batches, "Entailment", quiet=len(batches) < 4):
            first, second = (
                [f"{text.capitalize()}." for text in side] for side in zip(*(sorted(p[:2]) for p in batch), strict=True)
            )
            with torch.inference_mode():
                inputs = tokenizer(first + second, second + first, padding=True, return_tensors="pt")
                ways = model(**inputs).logits.softmax(-1).numpy().reshape(2, len(batch), -1)
            entails, contradicts = ways[..., labels["entailment"]], ways[..., labels["contradiction"]]
            rows.append(np.column_stack([entails.min(0), entails.max(0), contradicts.max(0)]))
        return logit(np.concatenate(rows))
