"""From a user's options to a language, a judge and a crowd."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from unanimo_ai.bots.bank_crowd import ODD_IDEAS, BankCrowd
from unanimo_ai.bots.crowd import Crowd, NormsCrowd
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import Rule
from unanimo_ai.judge.calibration import STRICTNESS, Calibration
from unanimo_ai.judge.famille import FamilleJudge
from unanimo_ai.judge.rulings import HouseJudge
from unanimo_ai.judge.verdict import Judge
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.language.language import Language, load_language
from unanimo_ai.language.resources import language_folder


@dataclass(frozen=True, kw_only=True)
class Kit:
    """Each part is built when first asked for, and then kept. Keep a kit to reuse them."""

    lang: str = "fr"
    rule: Rule = Rule.EXPERTS
    strictness: str = "default"
    calibration: Path | None = None
    lexicon: Path | None = None
    rulings: Path | None = None
    entailment: bool = False
    norms: Path | None = None
    llm_url: str | None = None
    llm_model: str | None = None
    llm_timeout: float = 20
    odd_ideas: int = ODD_IDEAS

    def __post_init__(self) -> None:
        language_folder(self.lang)
        if self.strictness not in STRICTNESS:
            raise UnanimoError(f'Unknown strictness "{self.strictness}": choose strict, default or lenient.')
        if bool(self.llm_url) != bool(self.llm_model):
            raise UnanimoError("A language model needs both --llm-url and --llm-model.")

    @cached_property
    def language(self) -> Language:
        if self.lexicon is None:
            return load_language(self.lang)
        from unanimo_ai.files.own_lexicon import read_lexicon

        return Language(self.lang, language_folder(self.lang), [(str(self.lexicon), read_lexicon(self.lexicon))])

    @cached_property
    def judge(self) -> Judge:
        judge: Judge = FamilleJudge(self.language)
        if self.rule is Rule.EXPERTS:
            from unanimo_ai.judge.entailment import Entailment
            from unanimo_ai.judge.experts import ExpertsJudge

            entailment = Entailment() if self.entailment else None
            calibration = Calibration.load(self.calibration) if self.calibration else None
            judge = ExpertsJudge(
                self.language, strictness=self.strictness, calibration=calibration, entailment=entailment
            )
        if self.rulings:
            from unanimo_ai.files.pairs import read_rulings

            judge = HouseJudge(judge, read_rulings(self.rulings), self.language)
        return judge

    @cached_property
    def crowd(self) -> Crowd:
        language_model = None
        if self.llm_url and self.llm_model:
            from unanimo_ai.bots.llm import LanguageModel

            language_model = LanguageModel(self.llm_url, self.llm_model, self.language, timeout=self.llm_timeout)
        crowd = BankCrowd(self.language, shared_encoder(), language_model=language_model, odd_ideas=self.odd_ideas)
        if self.norms:
            from unanimo_ai.files.norms import read_norms

            return NormsCrowd(read_norms(self.norms).counts, self.language, crowd)
        return crowd
