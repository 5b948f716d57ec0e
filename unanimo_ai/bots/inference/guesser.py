from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from unanimo_ai.bots.crowd import SHEET, chance_at
from unanimo_ai.bots.inference.answers import AnswerIndex
from unanimo_ai.bots.inference.candidates import Gatherer, Query
from unanimo_ai.bots.inference.parts import split_card
from unanimo_ai.bots.inference.rewording import lookalikes
from unanimo_ai.bots.inference.sparse import top
from unanimo_ai.bots.inference.themes import Embeddings, ThemeIndex
from unanimo_ai.language.bank import Entry
from unanimo_ai.language.encoder import Encoder
from unanimo_ai.language.grammar import Letters
from unanimo_ai.language.language import Language
from unanimo_ai.network import Floats, Network, load_model

_GUESSES = 60
_OFF_KIND = 0.08


class Guess(NamedTuple):
    chances: dict[str, float]
    reworded: Entry | None = None
    """The bank's entry, when the theme is surely another wording of it."""


class Guesser:
    def __init__(self, language: Language, encoder: Encoder | None) -> None:
        self._language = language
        self._encoder = encoder
        self.themes = ThemeIndex(language)
        self.answers = AnswerIndex(language)
        self.gatherer = Gatherer(language, self.themes, self.answers)

    @cached_property
    def embeddings(self) -> Embeddings | None:
        if self._encoder and self._encoder.available(self._language.say("notice.offline")):
            return Embeddings(self._language, self._encoder, self.themes.wordings)
        return None

    @cached_property
    def _networks(self) -> dict[str, Network]:
        return {
            name: Network.from_json(layers)
            for name, layers in load_model("bots", self._language.code)["networks"].items()
        }

    def query(self, theme: str, embeddings: Embeddings | None) -> Query:
        return Query(theme, self.themes.by_words(theme), embeddings.cosines(theme) if embeddings else None)

    def guess(self, theme: str, hidden: Sequence[int] = ()) -> Guess:
        """`hidden` numbers the entries to do without, for measuring on the bank's own themes."""
        letters = self._language.grammar.letters(theme)
        if letters and (spelt := self._by_letters(letters, hidden)):
            return Guess(spelt)
        query = self.query(self._language.speller.mended(theme), self.embeddings)
        chances, reworded = self._ranked(query, hidden)
        if not reworded and (others := self._negated(query, hidden)) is not None:
            chances = others + 1e-6 * chances
        return Guess(self._on_the_curve(chances * self._as_asked(query, hidden)), reworded)

    def _known(self, theme: str, hidden: Sequence[int]) -> Floats | None:
        """The list of the bank's entry for a part of a card."""
        entry = self._language.bank.find(theme)
        if entry is None or entry.is_cue or (number := self.themes.entries.index(entry)) in hidden:
            return None
        return self.answers.lists.row(number)

    def _as_asked(self, query: Query, hidden: Sequence[int]) -> Floats | float:
        """Where a card's head is a theme of its own ("Jeux", "Sur le bureau"), answers must be of that theme's kind."""
        parts = split_card(query.theme, self._language)
        members = self._known(parts.head, hidden) if parts.rest else None
        if members is None:
            return 1.0
        kinds = self.answers.kinds
        expected = kinds.mix(members / members.sum())
        fit = kinds.dot(expected)
        usual = np.average(fit, weights=members) or 1
        proper = np.average(self.answers.shapes[:, 0], weights=members)
        # An answer that the lexicon lacks has no kind, and is judged by its capital letter alone.
        suits = np.where(np.diff(kinds.starts) > 0, np.minimum(fit / (0.6 * usual), 1), 0.6)
        suits *= np.where(self.answers.shapes[:, 0], proper, 1 - proper) ** 0.5
        weights: Floats = np.where(members > 0, 1.0, _OFF_KIND + suits)
        return weights

    def _negated(self, query: Query, hidden: Sequence[int]) -> Floats | None:
        """ "Animaux qui ne volent pas": the animals, less those that the rest of the card calls to mind."""
        themes, parts = self.themes, split_card(query.theme, self._language)
        members = self._known(parts.head, hidden) if "<not>" in themes.roles(parts.rest) else None
        if members is None:
            return None
        similar = themes.best(query.by_words) * (1 - themes.is_cue)
        similar[list(hidden)] = 0
        if any("<not>" in themes.roles(wording) for wording in themes.entries[similar.argmax()].wordings):
            return None
        rest = themes.best(themes.by_words(parts.rest))
        rest[list(hidden)] = 0
        ruled_out = self.answers.lists.best(rest * (rest > 0.6 * rest.max())) > 0
        others = members * ~ruled_out
        return others if np.count_nonzero(others) >= SHEET else None

    def odd_ideas(self, entry: Entry) -> list[str]:
        """Answers that would suit an entry's theme and that its list lacks. Needs no encoder."""
        number = self.themes.entries.index(entry)
        chances = self._chances(self.query(entry.wordings[0], None), (), None)
        chances[self.answers.lists.row(number) > 0] = 0
        if letters := self._language.grammar.letters(entry.wordings[0]):
            chances *= self._spelt_with(letters)
        return [self.answers.words[answer] for answer in top(chances, _GUESSES)]

    def _chances(self, query: Query, hidden: Sequence[int], allowed: Floats | None) -> Floats:
        found = self.gatherer.gather(query, hidden=hidden, allowed=allowed)
        chances = np.zeros(len(self.answers.words))
        chances[found.answers] = self._networks[_for(query, "ranker")].probabilities(found.features)
        return chances

    def _ranked(
        self, query: Query, hidden: Sequence[int], allowed: Floats | None = None
    ) -> tuple[Floats, Entry | None]:
        """The ranker's guess, mixed with the lists of the entries that the theme may be a rewording of."""
        themes = self.themes
        chances = self._chances(query, hidden, allowed)
        # A word alone asks for associations, unlike any longer card.
        if len(self._language.grammar.words(query.theme)) == 1:
            return chances, None
        near = lookalikes(themes, query, themes.wordings_of(hidden))
        if not near.entries:
            return chances, None
        name = _for(query, "rewording")
        same = np.zeros(len(themes.entries))
        same[near.entries] = self._networks[name].probabilities(near.features)
        sure = same.max() >= load_model("bots", self._language.code)["thresholds"][name]
        same /= max(same.sum(), 1)
        listed = self.answers.lists.mix(same) * (1 if allowed is None else allowed)
        return (1 - same.sum()) * chances + listed, themes.entries[same.argmax()] if sure else None

    def _by_letters(self, letters: Letters, hidden: Sequence[int]) -> dict[str, float]:
        allowed = self._spelt_with(letters)
        # "Films qui finissent en drame" is not about spelling, as the lack of such words shows.
        if len(letters.letters) > 1 and allowed.sum() < 6:
            return {}
        topics = self.themes.topics(letters.theme)
        grammar = self._language.grammar
        if all(grammar.is_stop_word(topic.word) or topic.stem in grammar.frame_words for topic in topics):
            return self._on_the_curve(self.answers.mentions * allowed * (1 - self.answers.shapes[:, 1]))
        chances, _ = self._ranked(self.query(letters.theme, self.embeddings), hidden, allowed)
        # The letter leaves few answers, so being of the right kind matters more than being popular.
        lexicon = self._language.lexicon
        kinds = [s.concept for s in lexicon.senses(letters.theme) or lexicon.senses(" ".join(t.word for t in topics))]
        members = self.answers.marked(self.answers.naming(c for kind in kinds for c in lexicon.descendants(kind)))
        listed = self._known(letters.theme, hidden)
        return self._on_the_curve(chances * (1 + 9 * members) + (0 if listed is None else 100 * listed * allowed))

    def _spelt_with(self, letters: Letters) -> Floats:
        form = self._language.speller.form
        return np.array([letters.allow(form(word).letters) for word in self.answers.words], dtype=np.float64)

    def _on_the_curve(self, chances: Floats) -> dict[str, float]:
        return {self.answers.words[answer]: chance_at(rank) for rank, answer in enumerate(top(chances, _GUESSES))}


def _for(query: Query, network: str) -> str:
    """Each network has a twin that does without the encoder."""
    return network if query.by_embedding is not None else f"{network}_by_words"
