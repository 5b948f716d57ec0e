from unanimo_ai.judge.verdict import Relation, Verdict
from unanimo_ai.language.language import Language
from unanimo_ai.language.spelling import Likeness


class FamilleJudge:
    """Answers must agree strictly, but they are spoken: spelling never decides."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._apart = language.say("reason.strict")

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return self.by_spelling(a, b, theme) or Verdict(a, b, False, 0.0, Relation.DIFFERENT, self._apart)

    def by_spelling(self, a: str, b: str, theme: str | None) -> Verdict | None:
        """The verdict on two writings of what may be one word; None for two plainly different words."""
        likeness = self._language.speller.compare(a, b)
        if likeness is None:
            return None
        say = self._language.say
        if likeness is Likeness.TYPO:
            return Verdict(a, b, True, 0.99, Relation.SAME_SPELLING, say("reason.typo"))
        if likeness is Likeness.ACCENT and not self._theme_wants_accent(a, b, theme):
            return Verdict(a, b, False, 0.5, Relation.DIFFERENT, say("reason.accent"), doubtful=True)
        return Verdict(a, b, True, 1.0, Relation.SAME_SPELLING, say("reason.spelling"))

    def _theme_wants_accent(self, a: str, b: str, theme: str | None) -> bool:
        """Under "Où faire ses courses", "marche" can only be "marché"."""
        if not theme:
            return False
        language = self._language
        bank, speller = language.bank, language.speller
        entry = bank.find(theme)
        entries = [entry] if entry else [e for word in bank.topics(theme) for e in bank.about(speller.stem(word))]
        key = speller.key(a)
        expected = [answer for e in entries for answer in e.answers if speller.key(answer) == key]
        accented = max(a, b, key=lambda text: not "".join(speller.form(text).words).isascii())
        return bool(expected) and all(speller.compare(answer, accented) is Likeness.SAME for answer in expected)
