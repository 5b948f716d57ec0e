from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from unanimo_ai.judge.verdict import Relation


class Ground(StrEnum):
    """What a verdict rests on. Each ground has its own fitted rate or model, and its own reason."""

    LEXICON = "lexicon"
    UNUSUAL = "unusual"
    SENSE = "sense"
    SENSE_ENCODED = "sense_encoded"
    PARAPHRASE = "paraphrase"
    WORD_BY_WORD = "word_by_word"
    THEME_WORDS = "theme_words"
    SUBSET = "subset"
    SIBLINGS = "siblings"
    APART = "apart"
    FAR = "far"
    WORDING = "wording"
    EMBEDDING = "embedding"


class Finding(NamedTuple):
    ground: Ground
    relation: Relation = Relation.DIFFERENT
    """How the two stand if they are not the same."""
    detail: str = ""
    features: Sequence[float] = ()
