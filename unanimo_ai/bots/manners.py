"""What a bot never writes."""

from collections import Counter
from functools import cached_property

from unanimo_ai.game.rules import Rule
from unanimo_ai.language.language import Language
from unanimo_ai.language.resources import listed, records


class Manners:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._speller = language.speller

    def allow(self, answer: str, theme: str, rule: Rule) -> bool:
        entry = self._language.bank.find(theme)
        # "la" is a stop word, except among the notes of music.
        expected = entry is not None and answer in entry.answers
        if self.is_slur(answer) or self._repeats(answer, theme, expected) or (not expected and self._is_empty(answer)):
            return False
        if rule is Rule.FAMILLE:
            return not (self.is_adult(answer) or (entry is not None and answer in entry.adult_answers))
        return True

    def _is_empty(self, answer: str) -> bool:
        grammar = self._language.grammar
        return all(map(grammar.is_stop_word, grammar.words(answer)))

    def _repeats(self, answer: str, theme: str, expected: bool) -> bool:
        key = self._speller.key(answer)
        topics = [self._speller.stem(word) for word in self._language.bank.topics(theme)]
        if key in (self._speller.key(theme), "".join(topics)):
            return True
        # The bank may know better: "poisson" is a fair answer to "Poisson d'avril et autres farces".
        return not expected and all(self._speller.stem(word) in topics for word in self._language.bank.topics(answer))

    def is_slur(self, answer: str) -> bool:
        # A name from the lexicon, such as "Maine coon", is no slur for containing one.
        innocent = self._spelt(answer) not in self._slurs and self._language.lexicon.senses(answer)
        return not innocent and self._mentions(answer, self._slurs)

    def is_adult(self, answer: str) -> bool:
        if self._mentions(answer, self._adult_words) or self._spelt(answer) in self._adult_answers:
            return True
        senses = self._language.lexicon.senses(answer)
        usual = [sense for sense in senses if sense.name.usual] or senses
        return bool(usual) and all(sense.name.adult for sense in usual)

    def _spelt(self, text: str) -> str:
        return " ".join(map(self._speller.stem, self._speller.form(text).words))

    def _mentions(self, answer: str, phrases: frozenset[str]) -> bool:
        words = self._spelt(answer).split()
        return any(
            " ".join(words[start : start + size]) in phrases for size in (1, 2, 3) for start in range(len(words))
        )

    @cached_property
    def _slurs(self) -> frozenset[str]:
        return self._list("slurs.txt")

    @cached_property
    def _adult_words(self) -> frozenset[str]:
        return self._list("adult.txt")

    @cached_property
    def _adult_answers(self) -> frozenset[str]:
        """Answers that the bank marks as adult in a third or more of the lists that have them."""
        written = Counter(listed(",".join(entry.written for entry in self._language.bank.entries).lower()))
        return frozenset(
            self._spelt(a[1:]) for a, marked in written.items() if a[0] == "!" and 2 * marked >= written[a[1:]]
        )

    def _list(self, name: str) -> frozenset[str]:
        text = (self._language.folder / name).read_text(encoding="utf-8")
        return frozenset(self._spelt(word) for _, line in records(text) for word in listed(line))
