"""A language's `language.toml`: from text to words, and from words to their sounds."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from unanimo_ai.text import clean

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})
_APOSTROPHES = re.compile("['’‘ʼ`´′]")
# Decimals stay whole, C++ and C# keep their signs, and an emoji is a word.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+[+#]*|[+%$£€\u2600-\u27bf\U0001f000-\U0001faff]")
_PLAIN = re.compile("[a-zA-ZàâçéèêëîïôöùûüÀÂÇÉÈÊÎÔ '-]*")
_QUOTES = re.compile(r"[\"«»“”.?!…:]|(?<!\w)['‘’]|['‘’](?!\w)")
_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=200_000)
def bare(word: str) -> str:
    """The word without its accents."""
    return word if word.isascii() else without_accents(word)


def without_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


class Letters(NamedTuple):
    theme: str
    """The rest of the card."""
    letters: str
    initial: bool

    def allow(self, answer: str) -> bool:
        return answer.startswith(self.letters) if self.initial else answer.endswith(self.letters)


class Grammar:
    def __init__(self, path: Path) -> None:
        rules = tomllib.loads(path.read_text(encoding="utf-8"))
        self._apostrophe: str = rules["apostrophe"]
        self._ampersand = f" {rules['ampersand']} "
        self._sounds = [(re.compile(pattern, re.MULTILINE), sound) for pattern, sound in rules["sounds"]]
        self._articles = _phrases(rules["articles"])
        self._article_starts = {article[0] for article in self._articles}
        self._light_openings = _phrases(rules["light_openings"])
        self._plurals: list[list[str]] = rules["plurals"]
        self._plural_endings = tuple(plural for plural, _ in self._plurals)
        self._inflections: list[list[str]] = rules["inflections"]
        self._singulars: dict[str, str] = {word: word for word in rules["invariable"].split()} | rules["singulars"]
        self.head: int = rules["head"]
        self.links = frozenset(rules["links"])
        self.inner_articles: dict[str, str] = rules["inner_articles"]
        self.stop_words = frozenset(rules["stop_words"].split())
        self.frame_words = frozenset(rules["frame_words"].split())
        self.thing_words = frozenset(rules["thing_words"])
        self.light_words = frozenset(rules["light_words"].split())
        self.negations = frozenset(rules["negations"])
        self.roles: dict[str, str] = rules["roles"]
        self.spoken: dict[str, str] = rules["spoken"]
        self._letters = {end: re.compile(r"\b" + rules["letters"][end]) for end in ("initial", "final")}
        self._about_letters = re.compile(rules["letters"]["hint"])

    def words(self, text: str) -> list[str]:
        """Lower-case words with their accents."""
        if _PLAIN.fullmatch(text):  # Nearly all of the lexicon, which every start goes through.
            return text.lower().replace("'", self._apostrophe).replace("-", " ").split()
        text = _APOSTROPHES.sub(self._apostrophe, text).replace("&", self._ampersand)
        text = unicodedata.normalize("NFKC", clean(text).replace("™", "")).casefold().translate(_LIGATURES)
        return _WORD.findall(text)

    def vocabulary(self, text: str) -> frozenset[str]:
        """The different words of a long text."""
        pieces = set(text.replace(",", " ").split())
        plain = set(filter(_PLAIN.fullmatch, pieces))
        return frozenset(self.words(" ".join(plain)) + self.words(" ".join(pieces - plain)))

    def is_stop_word(self, word: str) -> bool:
        # "thé" and "dé" are nouns, "à" and "où" are not.
        return bare(word) in self.stop_words and not word.endswith(("é", "és"))

    def without_article(self, words: Sequence[str]) -> Sequence[str]:
        for size in (2, 1) if words and words[0] in self._article_starts else ():
            if len(words) > size and tuple(words[:size]) in self._articles:
                rest = words[size:]
                # In "son de cloche" the first word is a noun.
                return words if len(rest) > 1 and bare(rest[0]) in self.links else rest
        return words

    def without_light_opening(self, words: Sequence[str]) -> Sequence[str]:
        """ "faire du vélo" gives "vélo"."""
        for size in range(min(3, len(words) - 1), 0, -1):
            if tuple(map(bare, words[:size])) in self._light_openings:
                return words[size:]
        return words

    def letters(self, theme: str) -> Letters | None:
        """The spelling that a card such as "Animals beginning with B" imposes."""
        if self._about_letters.search(theme.lower()):
            text = " ".join(_QUOTES.sub(" ", theme.lower()).split())
            for end, pattern in self._letters.items():
                if found := pattern.search(text):
                    return Letters(
                        text[: found.start()].strip(" ,"), bare(found[found.lastindex or 0]), end == "initial"
                    )
        return None

    def singulars(self, word: str) -> list[str]:
        """What an unaccented word may be the plural of, likeliest first; the word itself if it is no plural."""
        if word in self._singulars:
            return [self._singulars[word]]
        if not word.endswith(self._plural_endings):
            return [word]
        found = [
            word[: -len(plural)] + singular
            for plural, singular in self._plurals
            if word.endswith(plural) and len(word) - len(plural) + len(singular) >= 2
        ]
        return [word] if not found or word in found else found

    def bases(self, word: str) -> list[str]:
        """What an unaccented singular may be a feminine or a verb form of. Most are not words at all."""
        return [word[: -len(ending)] + base for ending, base in self._inflections if word.endswith(ending)]

    def sound(self, words: str) -> str:
        """A rough pronunciation of one word, or of one word a line."""
        for pattern, sound in self._sounds:
            words = pattern.sub(sound, words)
        return words


def _phrases(texts: Sequence[str]) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(text.split()) for text in texts)
