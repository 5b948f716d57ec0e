"""The theme sets a word's sense."""

import math

from unanimo_ai.judge.finding import Finding, Ground
from unanimo_ai.judge.reading import Term
from unanimo_ai.language.associations import Associations, cosine
from unanimo_ai.language.encoder import Encoder
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept

# Below this gap between two senses, the bank's associations have not decided.
_CLEAR = 0.12


class Senses:
    def __init__(self, language: Language, encoder: Encoder | None) -> None:
        self._language = language
        self._encoder = encoder
        self._associations = Associations(language)

    def shared(self, x: Term, y: Term, theme: str | None) -> Finding | None:
        """What two words amount to if they name one concept, in some sense."""
        usual_for_y = {sense.concept: sense.name.usual for sense in y.senses}
        common = [(s.concept, s.name.usual and usual_for_y[s.concept]) for s in x.senses if s.concept in usual_for_y]
        if not common:
            return None
        common.sort(key=lambda found: (not found[1], found[0].file, found[0].line))
        concepts, usual = [concept for concept, _ in common], common[0][1]
        rivals = [(term.key, [s.concept for s in term.senses if s.concept not in concepts]) for term in (x, y)]
        label = concepts[0].label
        if usual and not (theme and any(others for _, others in rivals)):
            return Finding(Ground.LEXICON, detail=label)
        if not theme:
            return Finding(Ground.UNUSUAL, detail=label)
        fits = [(self._fit(concepts, theme, key), self._fit(others, theme, key)) for key, others in rivals]
        fit = min(own for own, _ in fits)
        lead = max(
            (rival - own for (own, rival), (_, others) in zip(fits, rivals, strict=True) if others), default=-fit
        )
        features = [float(not usual), fit, max(lead, 0.0), min(lead, 0.0)]
        if abs(lead) < _CLEAR and (encoded := self._encoded(concepts, [c for _, o in rivals for c in o], theme)):
            return Finding(Ground.SENSE_ENCODED, detail=label, features=[*features, *encoded])
        return Finding(Ground.SENSE, detail=label, features=features)

    def _fit(self, concepts: list[Concept], theme: str, word: str) -> float:
        """The ambiguous word itself says nothing of its sense."""
        wanted = self._associations.of_theme(theme)
        fits = (cosine(wanted, self._associations.of_concept(concept), ignoring=[word]) for concept in concepts)
        return math.sqrt(max(fits, default=0.0))

    def _encoded(self, concepts: list[Concept], rivals: list[Concept], theme: str) -> list[float]:
        """For a theme that the bank lacks: how near its embedding lies to each sense."""
        language = self._language
        if (
            not self._encoder
            or language.bank.find(theme)
            or not self._encoder.available(language.say("notice.offline"))
        ):
            return []
        vectors = self._encoder.encode([theme, *map(_gloss, concepts + rivals)])
        near = (vectors[1:] @ vectors[0]).tolist()
        own = max(near[: len(concepts)])
        return [own, max(near[len(concepts) :], default=own) - own]


def _gloss(concept: Concept) -> str:
    names = [name.text for name in concept.names[:3]]
    return ", ".join([*names, *concept.broader, *concept.context])
