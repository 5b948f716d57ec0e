"""Finds the ground on which each pair is to be judged, from the surest to the least sure."""

from collections.abc import Sequence
from functools import lru_cache

from unanimo_ai.judge.features import embedding_features, wording_features
from unanimo_ai.judge.finding import Finding, Ground
from unanimo_ai.judge.phrases import by_added_words, rephrased
from unanimo_ai.judge.reading import Reader, Reading, Term
from unanimo_ai.judge.senses import Senses
from unanimo_ai.judge.verdict import Pair, Relation
from unanimo_ai.language.associations import Associations
from unanimo_ai.language.encoder import Encoder

# Under this cosine, two answers with no word in common are not worth the model's time.
NEAR = 0.55
_APART = Finding(Ground.APART)
_FAR = Finding(Ground.FAR)


class Examiner:
    def __init__(
        self, reader: Reader, encoder: Encoder | None, *, near: float = NEAR, encode_senses: bool = False
    ) -> None:
        self.reader = reader
        self._language = reader.language
        self._encoder = encoder
        self._near = near
        self._associations = Associations(reader.language)
        self._senses = Senses(reader.language, self._associations, encoder, always_encode=encode_senses)
        self._topics = lru_cache(maxsize=2_000)(self._topics_of)

    def examine(self, pairs: Sequence[Pair]) -> list[Finding]:
        read = self.reader.read
        readings = [(read(a), read(b), theme) for a, b, theme in pairs]
        findings = [self._by_lexicon(*pair) for pair in readings]
        strange = [i for i, (x, y, _) in enumerate(readings) if not findings[i] and _needs_encoder(x, y)]
        if strange and self._encoder and self._encoder.available(self._language.say("notice.offline")):
            for i, finding in zip(
                strange, self._by_embedding(self._encoder, [readings[i] for i in strange]), strict=True
            ):
                findings[i] = finding
        return [finding or self._by_wording(*pair) for finding, pair in zip(findings, readings, strict=True)]

    def _by_lexicon(self, x: Reading, y: Reading, theme: str | None) -> Finding | None:
        if not x.signals.isdisjoint(y.signals):
            found = self._senses.shared(x.whole, y.whole, theme) or rephrased(x, y, self._topics(theme))
            if found:
                return found
        for s, t in ((x.whole, y.whole), (x.core, y.core)):
            broader, narrower = not s.concepts.isdisjoint(t.ancestors), not t.concepts.isdisjoint(s.ancestors)
            if broader or narrower:
                relation = Relation.BROADER if broader else Relation.NARROWER
                return Finding(Ground.SUBSET, Relation.DIFFERENT if broader and narrower else relation)
        return None

    def _by_wording(self, x: Reading, y: Reading, theme: str | None) -> Finding:
        if not x.signals.isdisjoint(y.signals):
            features = self._wording(x, y, theme)
            return Finding(Ground.WORDING, by_added_words(x, y, self._language.grammar.head), features=features)
        if parents := x.core.parents & y.core.parents:
            return Finding(Ground.SIBLINGS, detail=min(parent.label for parent in parents))
        return _APART if x.known and y.known else _FAR

    def _by_embedding(self, encoder: Encoder, readings: Sequence[tuple[Reading, Reading, str | None]]) -> list[Finding]:
        texts = list(dict.fromkeys(text for x, y, theme in readings for text in (x.text, y.text, theme) if text))
        vector = dict(zip(texts, encoder.encode(texts), strict=True))
        dictionary = self._language.speller.dictionary
        findings = []
        for x, y, theme in readings:
            u, v = vector[x.text], vector[y.text]
            cosine = float(u @ v)
            if cosine < self._near and x.signals.isdisjoint(y.signals):
                findings.append(_FAR)
                continue
            to_theme = (float(u @ vector[theme]), float(v @ vector[theme])) if theme else None
            features = embedding_features(x, y, dictionary, cosine, to_theme) + self._wording(x, y, theme)
            findings.append(
                Finding(Ground.EMBEDDING, by_added_words(x, y, self._language.grammar.head), features=features)
            )
        return findings

    def _wording(self, x: Reading, y: Reading, theme: str | None) -> list[float]:
        return wording_features(x, y, self._topics(theme), self._associations.of_theme(theme) if theme else {})

    def _topics_of(self, theme: str | None) -> tuple[Term, ...]:
        return tuple(map(self.reader.term, self._language.bank.topics(theme))) if theme else ()


def _needs_encoder(x: Reading, y: Reading) -> bool:
    """What the lexicon or the bank knows is judged without it, loaded or not.

    So are phrases of known words with none in common: among those, the encoder is never sure of a synonym.
    """
    if x.known and y.known:
        return False
    understood = all(reading.known or all(term.senses for term in reading.terms) for reading in (x, y))
    return not (understood and x.signals.isdisjoint(y.signals))
