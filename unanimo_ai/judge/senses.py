"""The theme sets a word's sense."""

import math

from unanimo_ai.judge.finding import Finding, Ground
from unanimo_ai.judge.reading import Term
from unanimo_ai.language.associations import Associations, cosine
from unanimo_ai.language.encoder import Encoder
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept

# With a smaller lead for one sense, the bank's associations have not decided, and the encoder is asked.
_CLEAR = 0.4
_FAINT = 0.1
_ALIKE = 0.3


class Senses:
    def __init__(
        self, language: Language, associations: Associations, encoder: Encoder | None, *, always_encode: bool = False
    ) -> None:
        self._always_encode = always_encode
        self._language = language
        self._encoder = encoder
        self._associations = associations

    def shared(self, x: Term, y: Term, theme: str | None) -> Finding | None:
        """What two words amount to if they name one concept, in some sense."""
        usual_for_y = {sense.concept: sense.name.usual for sense in y.senses}
        common = [(s.concept, s.name.usual and usual_for_y[s.concept]) for s in x.senses if s.concept in usual_for_y]
        if not common:
            return None
        common.sort(key=lambda found: (not found[1], found[0].file, found[0].line))
        concepts, usual = [concept for concept, _ in common], common[0][1]
        label = concepts[0].label
        if not theme:
            return Finding(Ground.LEXICON if usual else Ground.UNUSUAL, detail=label)
        rivals = [(term.key, self._rivals(term, concepts)) for term in (x, y)]
        if usual and not any(others for _, others in rivals):
            return Finding(Ground.LEXICON, detail=label)
        fits = [(self._fit(concepts, theme, key), self._fit(others, theme, key)) for key, others in rivals]
        own, rival = max(fits, key=lambda fit: (fit[1] + _FAINT) / (fit[0] + _FAINT) if fit[1] else 0)
        lead = (rival - own) / (rival + own + _FAINT)
        features = [float(not usual), min(own, 0.4), min(rival, 0.4), max(lead, 0.0), min(lead, 0.0)]
        unsettled = abs(lead) < _CLEAR and not self._language.bank.find(theme)
        if (unsettled or self._always_encode) and (
            encoded := self._encoded(concepts, [c for _, found in rivals for c in found], theme)
        ):
            return Finding(Ground.SENSE_ENCODED, detail=label, features=[*features, *encoded])
        return Finding(Ground.SENSE, detail=label, features=features)

    def _rivals(self, term: Term, concepts: list[Concept]) -> list[Concept]:
        """The word's other senses, but for those too close to tell apart: "rire" the noun is no rival to the verb."""
        vector = self._associations.of_concept
        others = [sense.concept for sense in term.senses if sense.concept not in concepts]
        return [
            c for c in others if all(cosine(vector(c), vector(own), ignoring=[term.key]) < _ALIKE for own in concepts)
        ]

    def _fit(self, concepts: list[Concept], theme: str, word: str) -> float:
        """The ambiguous word itself says nothing of its sense."""
        wanted = self._associations.of_theme(theme)
        fits = (cosine(wanted, self._associations.of_concept(concept), ignoring=[word]) for concept in concepts)
        return math.sqrt(max(fits, default=0.0))

    def _encoded(self, concepts: list[Concept], rivals: list[Concept], theme: str) -> list[float]:
        """How near the theme's embedding lies to the shared sense, and how much nearer to a rival."""
        language = self._language
        if not self._encoder or not self._encoder.available(language.say("notice.offline")):
            return []
        vectors = self._encoder.encode([theme, *map(_gloss, concepts + rivals)])
        near = (vectors[1:] @ vectors[0]).tolist()
        own = max(near[: len(concepts)])
        return [own, max(near[len(concepts) :], default=own) - own]


def _gloss(concept: Concept) -> str:
    names = [name.text for name in concept.names[:3]]
    return ", ".join([*names, *concept.broader, *concept.context])
