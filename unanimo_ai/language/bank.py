"""The answer bank: for each theme, its wordings and what people write, likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.grammar import bare
from unanimo_ai.language.resources import listed, records
from unanimo_ai.language.spelling import Speller


@dataclass(frozen=True, eq=False)
class Entry:
    wordings: tuple[str, ...]
    written: str
    adult: bool
    file: str
    line: int

    @cached_property
    def answers(self) -> tuple[str, ...]:
        return tuple(listed(self.written.replace("!", "")))

    @property
    def adult_answers(self) -> list[str]:
        return [answer[1:].strip() for answer in listed(self.written) if answer[0] == "!"]

    @property
    def kind(self) -> str:
        """categories, places, properties, situations, cues or deck."""
        return self.file.removesuffix(".txt").partition("-")[0]

    @property
    def is_cue(self) -> bool:
        return self.file.startswith("cues")


def parse_entries(text: str, file: str) -> Iterator[Entry]:
    for number, line in records(text):
        wordings, bar, answers = line.partition("|")
        if not bar or "|" in answers:
            raise UnanimoError(f'{file}, line {number}: expected "wordings | answers".')
        yield Entry(tuple(listed(wordings.lstrip("!"), ";")), answers, line[0] == "!", file, number)


class Bank:
    def __init__(self, entries: Iterable[Entry], speller: Speller) -> None:
        # The deck's entries are the longest, so they win when two share a wording.
        self.entries = sorted(entries, key=lambda entry: entry.kind != "deck")
        self._speller = speller
        self._grammar = speller.grammar
        self.find = lru_cache(maxsize=10_000)(self._find)
        self.gist = lru_cache(maxsize=50_000)(self._gist)
        self._role = lru_cache(maxsize=None)(self._role_of)

    def _find(self, theme: str) -> Entry | None:
        """The entry that has this wording, give or take spelling and the words that only frame a card."""
        if found := self._as_written(theme):
            return found
        mended = self._speller.mended(theme)
        return None if mended == theme else self._as_written(mended)

    def _as_written(self, theme: str) -> Entry | None:
        words = self._grammar.words(theme)
        if found := self._by_words.get(" ".join(words)):
            return found
        form = self._speller.form(theme)
        cues = [e for e in self._cues.get(form.key, ()) if self._speller.compare(theme, e.wordings[0])]
        # "Fromage" asks for associations; "Fromages" and "Un fromage" ask for cheeses.
        if cues and len(words) == len(form.words) and self._speller.form(cues[0].wordings[0]).letters == form.letters:
            return cues[0]
        return self._with_gist(theme) or (cues[0] if cues else None)

    def _with_gist(self, theme: str) -> Entry | None:
        gist = self.gist(theme)
        stems = [part for part in gist if part in self._by_topic]
        # Only entries with the theme's rarest word can share its gist, so the others are never worked out.
        about = min(map(self.about, stems), key=len, default=self.entries if self._grammar.letters(theme) else ())
        entries = [entry for entry in about if not entry.is_cue]
        for entry in entries:
            if gist in map(self.gist, entry.wordings):
                return entry
        # Painters are famous painters, but dogs are not famous dogs.
        plain = _not_famous(gist)
        for entry in entries:
            proper_names = sum(answer[0].isupper() for answer in entry.answers[:6]) >= 5
            if proper_names and plain in (_not_famous(self.gist(wording)) for wording in entry.wordings):
                return entry
        return None

    def _gist(self, theme: str) -> tuple[str, ...]:
        """What a card asks for: its content words, and the roles that small words give them."""
        letters = self._grammar.letters(theme)
        gist = [f"{letters.letters}-" if letters.initial else f"-{letters.letters}"] if letters else []
        words = self._grammar.words(letters.theme if letters else theme)
        # A last word with an article is a noun, whatever it looks like: "de l'Est".
        noun = len(words) - 1 if len(words) > 1 and words[-2] in self._grammar.inner_articles else None
        for place, word in enumerate(words):
            role = self._role(word)
            if place and (pair := f"{bare(words[place - 1])} {word}") in self._grammar.roles:
                role = self._grammar.roles[pair] and f"<{self._grammar.roles[pair]}>"
            elif place == noun and not role:
                role = self._speller.stem(word)
            if role is None and gist[-1:] == ["<doer>"]:
                gist.pop()  # In "ce qu'on trouve", nobody does anything.
            elif role and gist[-1:] != [role]:
                gist.append(role)
        roles = sum(part[0] == "<" for part in gist)
        if roles == len(gist):
            return ()
        if not (roles or letters or self._grammar.thing_words.isdisjoint(map(bare, words))):
            gist.append("<property>")
        return tuple(gist)

    def _role_of(self, word: str) -> str | None:
        """The word's part in a gist: empty for a stop word, None for a frame word."""
        letters, stem = bare(word), self._speller.stem(word)
        if letters in self._grammar.roles:
            return f"<{self._grammar.roles[letters]}>"
        if self._grammar.is_stop_word(word):
            return ""
        return None if {letters, stem} & self._grammar.frame_words else stem

    def topics(self, theme: str) -> list[str]:
        """The content words of a theme, as written."""
        words = self._grammar.words(theme)
        return [word for word in words if (self._role(word) or "<")[0] != "<"] or words

    def about(self, stem: str) -> Sequence[Entry]:
        """The entries that have this content word in a wording."""
        return self._by_topic.get(stem, ())

    def cue(self, text: str) -> Entry | None:
        return next(iter(self._cues.get(self._speller.key(text), ())), None)

    def knows(self, answer: str) -> bool:
        return answer.lower() in self._answers or self._speller.key(answer) in self._answer_keys

    @cached_property
    def _answers(self) -> frozenset[str]:
        written = ",".join(entry.written for entry in self.entries).replace("!", "").lower()
        return frozenset(map(str.strip, set(written.split(","))))

    @cached_property
    def _answer_keys(self) -> frozenset[str]:
        return frozenset(self._speller.parse(answer)[1] for answer in self._answers)

    @cached_property
    def _by_words(self) -> dict[str, Entry]:
        return {" ".join(self._grammar.words(w)): entry for entry in reversed(self.entries) for w in entry.wordings}

    @cached_property
    def _cues(self) -> dict[str, list[Entry]]:
        cues: dict[str, list[Entry]] = {}
        for entry in self.entries:
            if entry.is_cue:
                cues.setdefault(self._speller.key(entry.wordings[0]), []).append(entry)
        return cues

    @cached_property
    def _by_topic(self) -> dict[str, list[Entry]]:
        index: dict[str, list[Entry]] = {}
        for entry in self.entries:
            for stem in dict.fromkeys(map(self._speller.stem, self.topics(" ".join(entry.wordings)))):
                index.setdefault(stem, []).append(entry)
        return index


def _not_famous(gist: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part for part in gist if part != "<famous>")
