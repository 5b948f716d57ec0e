"""The Experts rule: synonyms are the same answer, subsets are not."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from unanimo_ai.errors import UnanimoError
from unanimo_ai.judge.calibration import Calibration
from unanimo_ai.judge.entailment import Entailment
from unanimo_ai.judge.examiner import NEAR, Examiner
from unanimo_ai.judge.famille import FamilleJudge
from unanimo_ai.judge.features import EMBEDDING_FEATURES
from unanimo_ai.judge.finding import Finding, Ground
from unanimo_ai.judge.reading import Reader
from unanimo_ai.judge.verdict import Pair, Relation, Verdict
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.language.language import Language
from unanimo_ai.network import Floats, Network, load_model, logit
from unanimo_ai.progress import tracked

MODELLED = (Ground.WORDING, Ground.EMBEDDING)
# Entailment is slow, so it is asked only where it could change the verdict.
SECOND_OPINION = (0.3, 0.9)
_CHUNK = 4_000


class Scales:
    """Turns findings into probabilities."""

    def __init__(self, model: Mapping[str, Any], blend: Sequence[float] | None = None) -> None:
        self._rates: Mapping[str, float] = model["rates"]
        self.networks = {name: Network.from_json(layers) for name, layers in model["networks"].items()}
        self._blend = blend

    def weigh(self, findings: Sequence[Finding]) -> Floats:
        probabilities = np.array([self._rates.get(finding.ground, 0.0) for finding in findings])
        by_ground: dict[Ground, list[int]] = {}
        for i, finding in enumerate(findings):
            if finding.features:
                by_ground.setdefault(finding.ground, []).append(i)
        for ground, indices in by_ground.items():
            rows = np.array([findings[i].features for i in indices], dtype=np.float64)
            if ground is Ground.EMBEDDING and self._blend:
                blend = Network([(np.array(self._blend[:2])[:, None], np.array(self._blend[2:]))])
                probabilities[indices] = blend.probabilities(self.blend_features(rows))
            else:
                probabilities[indices] = self.networks[ground].probabilities(rows)
        return probabilities

    def blend_features(self, rows: Floats) -> Floats:
        """The cosine and the wording model's log-odds: all that carries over to another encoder."""
        return np.column_stack([rows[:, 0], self.networks[Ground.WORDING].scores(rows[:, EMBEDDING_FEATURES:])])


class ExpertsJudge:
    def __init__(
        self,
        language: Language,
        *,
        strictness: str = "default",
        calibration: Calibration | None = None,
        embeddings: bool = True,
        entailment: Entailment | None = None,
        reader: Reader | None = None,
    ) -> None:
        model = load_model("judge", language.code)
        calibration = calibration or Calibration(
            lang=language.code, thresholds=model["thresholds"], doubt=model["doubt"]
        )
        if calibration.lang != language.code:
            raise UnanimoError(f"The calibration was made for --lang {calibration.lang}, not {language.code}.")
        self.threshold = calibration.threshold(strictness)
        self._doubt = calibration.doubt
        self._language = language
        self._spelling = FamilleJudge(language)
        encoder = shared_encoder(calibration.model) if embeddings else None
        # Another encoder's cosines have another scale, so none is too low to look at.
        self.examiner = Examiner(reader or Reader(language), encoder, near=-1 if calibration.blend else NEAR)
        self.scales = Scales(model, calibration.blend)
        self._entailment = entailment
        self._reasons = language.messages["reason"]

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return self.compare_all([Pair(a, b, theme)])[0]

    def compare_all(self, pairs: Sequence[Pair]) -> list[Verdict]:
        chunks = [pairs[start : start + _CHUNK] for start in range(0, len(pairs), _CHUNK)]
        return [
            verdict for chunk in tracked(chunks, "Judging", quiet=len(chunks) < 4) for verdict in self._judge(chunk)
        ]

    def _judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        spelt = [self._spelling.by_spelling(*pair) for pair in pairs]
        rest = [pair for pair, verdict in zip(pairs, spelt, strict=True) if not verdict]
        findings = self.examiner.examine(rest)
        probabilities = self.scales.weigh(findings)
        if self._entailment:
            self._ask_entailment(self._entailment, rest, findings, probabilities)
        judged = map(self._verdict, rest, findings, np.round(probabilities, 4).tolist())
        return [verdict or next(judged) for verdict in spelt]

    def _ask_entailment(
        self, entailment: Entailment, pairs: Sequence[Pair], findings: Sequence[Finding], probabilities: Floats
    ) -> None:
        if asked := worth_a_second_opinion(findings, probabilities):
            rows = np.column_stack([logit(probabilities[asked]), entailment.features([pairs[i] for i in asked])])
            probabilities[asked] = self.scales.networks["entailment"].probabilities(rows)

    def _verdict(self, pair: Pair, finding: Finding, probability: float) -> Verdict:
        a, b, _ = pair
        same = probability >= self.threshold
        doubtful = not same and probability >= self._doubt
        relation = Relation.SYNONYM if same else finding.relation
        name = finding.ground.removesuffix("_encoded")
        if same:
            reason = self._reasons.get(f"same_{name}") or self._reasons["same_wording"]
        elif doubtful:
            reason = self._reasons.get(f"doubt_{name}") or self._reasons["doubt"]
        elif relation is not Relation.DIFFERENT:
            reason = self._reasons["subset"]
        else:
            reason = self._reasons.get(f"apart_{name}") or self._reasons["apart"]
        if "{" in reason:
            broad, narrow = (b, a) if relation is Relation.NARROWER else (a, b)
            reason = reason.format(detail=finding.detail, broad=broad, narrow=narrow, percent=round(100 * probability))
        return Verdict(a, b, same, probability, relation, reason, doubtful)


def worth_a_second_opinion(findings: Sequence[Finding], probabilities: Floats) -> list[int]:
    low, high = SECOND_OPINION
    return [i for i, finding in enumerate(findings) if finding.ground in MODELLED and low <= probabilities[i] <= high]
