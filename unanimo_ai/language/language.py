"""One folder of `data/`, each part loaded when first needed."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from unanimo_ai.game.deck import Card
from unanimo_ai.game.rules import Rule
from unanimo_ai.language.bank import Bank, parse_entries
from unanimo_ai.language.dictionary import Dictionary
from unanimo_ai.language.grammar import Grammar
from unanimo_ai.language.lexicon import Concept, Lexicon, parse_concepts
from unanimo_ai.language.resources import language_folder, listed, records
from unanimo_ai.language.spelling import Speller


class Language:
    def __init__(self, code: str, folder: Path, own_lexicon: Iterable[tuple[str, str]] = ()) -> None:
        """`own_lexicon` adds a user's files, each as its name and its text."""
        self.code = code
        self.folder = folder
        self._own_lexicon = dict(own_lexicon)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.folder / "language.toml")

    @cached_property
    def speller(self) -> Speller:
        texts = [*self._lexicon_files.values(), *self._bank_files.values()]
        own_words = self.grammar.vocabulary(" ".join(texts))
        variants = [
            listed(name.lstrip("~! "), "=")
            for line in "\n".join(self._lexicon_files.values()).splitlines()
            if "=" in line and line[0] != "#"
            for name in listed(line.partition("|")[0])
            if "=" in name
        ]
        return Speller(self.grammar, Dictionary(self.code, own_words), variants, self)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.concepts(), self.speller)

    def concepts(self) -> list[Concept]:
        return [concept for name, text in self._lexicon_files.items() for concept in parse_concepts(text, name)]

    @cached_property
    def bank(self) -> Bank:
        return Bank((e for name, text in self._bank_files.items() for e in parse_entries(text, name)), self.speller)

    @cached_property
    def deck(self) -> list[Card]:
        lines = (listed(line, "|") for _, line in records((self.folder / "deck.txt").read_text(encoding="utf-8")))
        return [Card(theme, Rule(kind)) for kind, theme in lines]

    def knows(self, answer: str) -> bool:
        return bool(self.lexicon.senses(answer)) or self.bank.knows(answer)

    def is_name(self, word: str) -> bool:
        """Whether a concept goes by this word with these very accents, in either number."""
        return word in self._names or (
            word[:-1] in self._names and self.speller.stem(word) == self.speller.stem(word[:-1])
        )

    @cached_property
    def _names(self) -> frozenset[str]:
        # After "=" comes another spelling, not another word.
        text = re.sub(r"\|.*|=[^,|\n]*|[~!]", "", "\n".join(self._lexicon_files.values()))
        return frozenset(listed(text.replace("\n", ",").lower()))

    def say(self, message: str, /, **values: object) -> str:
        """A message of `messages.toml`, named like "reason.synonym"."""
        section, name = message.split(".")
        return self.messages[section][name].format(**values)

    @cached_property
    def messages(self) -> dict[str, dict[str, str]]:
        return tomllib.loads((self.folder / "messages.toml").read_text(encoding="utf-8"))

    @cached_property
    def _lexicon_files(self) -> dict[str, str]:
        return self._read("lexicon") | self._own_lexicon

    @cached_property
    def _bank_files(self) -> dict[str, str]:
        return self._read("bank")

    def _read(self, part: str) -> dict[str, str]:
        return {path.name: path.read_text(encoding="utf-8") for path in sorted((self.folder / part).glob("*.txt"))}


@cache
def load_language(code: str) -> Language:
    return Language(code, language_folder(code))
