"""The answers worth considering for a theme, and the evidence for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unanimo_ai.bots.inference.answers import AnswerIndex
from unanimo_ai.bots.inference.parts import Parts, split_card
from unanimo_ai.bots.inference.sparse import Indices, Sparse, top
from unanimo_ai.bots.inference.themes import ThemeIndex, Topic
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept
from unanimo_ai.network import Floats

_NEIGHBOURS = 40
_EACH_SOURCE = 35
_MOST_TOPICS = 8


class Query(NamedTuple):
    theme: str
    by_words: Floats
    """Its cosine with each wording of the bank."""
    by_embedding: Floats | None


class Candidates(NamedTuple):
    answers: Indices
    features: Floats


class Gatherer:
    def __init__(self, language: Language, themes: ThemeIndex, answers: AnswerIndex) -> None:
        self._language = language
        self._themes = themes
        self._answers = answers
        self._lists = answers.lists
        cues = [(n, answers.find(entry.wordings[0])) for n, entry in enumerate(themes.entries) if entry.is_cue]
        self._cues, self._cue_words = (
            np.array([cue for cue in cues if cue[1] is not None], dtype=np.intp).reshape(-1, 2).T
        )
        self._popular = self._lists.mix(np.ones(len(themes.entries)))
        worded = ((answers.find(topic.lemma) for topic in themes.topics(e.wordings[0])) for e in themes.entries)
        self._worded = Sparse(({a: 1.0 for a in found if a is not None} for found in worded), len(answers.words))
        """A row an entry: the words of its theme, as answers."""
        self._in_context: dict[str, list[Concept]] = {}
        for concept in language.lexicon.concepts:
            for word in concept.context:
                self._in_context.setdefault(language.speller.key(word), []).append(concept)

    def gather(self, query: Query, *, hidden: Sequence[int] = (), allowed: Floats | None = None) -> Candidates:
        """`hidden` are entries to do without; `allowed` marks the only answers that may be candidates."""
        seen = np.ones(len(self._themes.entries))
        seen[list(hidden)] = 0
        mentions = self._answers.mentions - sum(self._lists.row(entry) > 0 for entry in hidden)
        topics = self._themes.topics(query.theme)[:_MOST_TOPICS]
        one_word = len(self._language.grammar.words(query.theme)) == 1

        near, closeness = self._from_neighbours(query, seen, one_word)
        parts = split_card(query.theme, self._language)
        called = self._from_topics(query.theme, parts, topics, seen, mentions)
        partial, partness = self._from_parts(query.theme, parts, seen)
        pool = _shares(near[0]) + 0.5 * _shares(called[0])
        sources = [*near, *called, *partial, *self._from_pool(pool, seen)]
        # An answer that only a hidden entry has would not be there to think of.
        possible = ((mentions > 0) | self._answers.is_label) * (1.0 if allowed is None else allowed)
        popular = self._popular - sum(self._lists.row(entry) for entry in hidden)
        preference = possible * (1 + 1e-4 * popular)
        found = [top(source * preference, _EACH_SOURCE) for source in (*sources, popular + 1e-6)]
        answers = np.unique(np.concatenate(found))

        columns = [np.log(source[answers] + 1e-3) for source in sources]
        columns += [source[answers] / (source.max() or 1) for source in sources]
        columns += [np.log1p(mentions[answers]), popular[answers] / (mentions[answers] + 1), mentions[answers] == 0]
        columns += self._of_the_right_kind(answers, [pool, *map(_shares, (near[-3], partial[0], partial[2]))])
        columns.append(np.isin(answers, self._answers.naming(c for topic in topics for c in topic.concepts)))
        among_cues = self._themes.is_cue @ _shares(seen * self._themes.best(query.by_words) ** 2)
        overall = np.array([*closeness, *partness, one_word, min(len(topics), 4), among_cues])
        return Candidates(answers, np.column_stack([*columns, np.tile(overall, (len(answers), 1))]))

    def _from_neighbours(self, query: Query, seen: Floats, one_word: bool) -> tuple[list[Floats], list[float]]:
        """The answers of similar themes, the best overall source first; and how similar the nearest is."""
        themes = self._themes
        words = (themes.best(query.by_words) + themes.mean(query.by_words)) / 2 * seen
        measures = [words]
        if query.by_embedding is not None:
            meaning = (themes.best(query.by_embedding) + themes.mean(query.by_embedding)) / 2 * seen
            measures = [(words + meaning) / 2, words, meaning]
        sources = []
        # A cue is best guessed from cues, and a longer card from longer cards.
        alike = np.where(themes.is_cue == one_word, 1.0, 0.0)
        for similarity in (*measures, measures[0] * alike):
            sources += [self._near(similarity, 8), self._near(similarity, 25)]
            nearest = np.zeros(len(seen))
            nearest[top(similarity, _NEIGHBOURS)] = 1
            sources.append(self._lists.best(similarity * nearest))
        return sources, [float(similarity.max()) for similarity in measures]

    def _near(self, similarity: Floats, sharpness: float) -> Floats:
        nearest = top(similarity, _NEIGHBOURS)
        weights = np.zeros(len(similarity))
        weights[nearest] = np.exp(sharpness * similarity[nearest])
        return self._lists.mix(_shares(weights))

    def _from_parts(self, theme: str, parts: Parts, seen: Floats) -> tuple[list[Floats], list[float]]:
        """The answers to the card's head alone, to its rest alone, to both, and to cards that open with its words."""
        themes, kinds = self._themes, self._answers.kinds
        cards = seen * (1 - themes.is_cue)
        like_head, like_rest = (themes.best(themes.by_words(part)) * cards for part in (parts.head, parts.rest))
        head, rest = self._near(like_head, 12), self._near(like_rest, 8)
        expected = kinds.mix(_shares(head))
        fit = kinds.dot(expected)
        alike = np.zeros(len(seen))
        for opening in themes.openings(theme):
            found = np.zeros(len(seen))
            found[themes.opening_with.get(opening, [])] = 1
            if (found * cards).sum() >= 2:
                alike = 0.3 * alike + _shares(found * cards)
        sources = [head, rest, self._lists.mix(_shares(alike)), np.sqrt(head * rest), rest * fit**2]
        return sources, [
            like_head.max(),
            like_rest.max(),
            float(np.linalg.norm(expected)),
            len(themes.roles(parts.head)),
        ]

    def _from_topics(
        self, theme: str, parts: Parts, topics: Sequence[Topic], seen: Floats, mentions: Floats
    ) -> list[Floats]:
        """What the theme's own words call to mind: over all words first, then through the head word alone."""
        none = np.zeros(len(mentions))
        topics = topics or [self._themes.topic("?")]
        rarities = np.array([self._themes.rarity(topic.stem) for topic in topics])
        # Axes: topic, way of calling to mind, answer.
        called = np.array([self._called_by(topic, seen, mentions) for topic in topics])
        ways = np.einsum("t,twa->wa", _shares(rarities), called)
        overall = called[:, 0] + called[:, 1] + called[:, 2] + 0.3 * called[:, 3] + 0.1 * (called[:, 4] + called[:, 5])
        head = next((place for place, topic in enumerate(topics) if topic.word == parts.word), 0)
        others = np.delete(overall, head, axis=0)
        return [
            ways[:3].sum(axis=0),
            called[head, 0],
            called[head, 1],
            called[head, 4],
            others.max(axis=0) if len(others) else none,
            (overall[head] * others.max(axis=0)) if len(others) else none,
            called[head, 4] * (others.max(axis=0) if len(others) else none),
            overall[rarities.argmax()],
            np.expm1(np.einsum("t,ta->a", _shares(rarities), np.log1p(500 * overall))) / 500,
            *ways,
            self._narrower_than_phrase(theme),
        ]

    def _called_by(self, topic: Topic, seen: Floats, mentions: Floats) -> list[Floats]:
        themes, answers, lexicon = self._themes, self._answers, self._language.lexicon
        about = np.zeros(len(seen))
        for concept in topic.concepts:
            about[themes.about.get(concept, [])] = 0.5
        about[themes.about.get(topic.stem, [])] = 1
        about *= seen
        itself = 0.5 * answers.marked(answers.naming(topic.concepts))
        itself[[found for word in (topic.word, topic.lemma) if (found := answers.find(word)) is not None]] = 1
        # The lists that have the word as an answer: their cues, and their other answers.
        listing = self._lists.dot(itself) * seen
        reverse = np.zeros(len(mentions))
        reverse[self._cue_words] = listing[self._cues]
        broader = np.zeros(len(seen))
        for parent in (parent for concept in topic.concepts for parent in lexicon.parents(concept)):
            broader[themes.about.get(parent, [])] = 1
        describing = [w for c in topic.concepts for w in (*c.context, *(k.label for k in lexicon.lineage(c)))]
        described = [found for word in describing if (found := answers.find(word)) is not None]
        asking = about * (1 - themes.is_cue) * themes.focus
        return [
            self._lists.mix(asking) / (asking.sum() + 0.3),
            self._lists.mix(_shares(about * themes.is_cue)),
            reverse,
            self._lists.mix(listing) / (listing.sum() + 0.3) / (1 + mentions / 30) * (1 - itself),
            answers.marked(answers.naming(c for concept in topic.concepts for c in lexicon.descendants(concept))),
            answers.marked(answers.naming(self._in_context.get(topic.stem, ()))),
            answers.marked(answers.containing.get(topic.stem, ())),
            self._lists.mix(_shares(broader * seen * themes.focus)),
            self._worded.mix(listing * (1 - themes.is_cue)) / (listing.sum() + 0.3),
            answers.marked(described),
        ]

    def _narrower_than_phrase(self, theme: str) -> Floats:
        lexicon, words = self._language.lexicon, self._language.grammar.words(theme)
        runs = [" ".join(words[start : start + size]) for size in (2, 3, 4) for start in range(len(words) - size + 1)]
        phrases = [run for run in runs if len(self._language.bank.topics(run)) > 1]
        concepts = [sense.concept for phrase in phrases for sense in lexicon.senses(phrase)]
        return self._answers.marked(
            self._answers.naming(c for concept in concepts for c in lexicon.descendants(concept))
        )

    def _from_pool(self, pool: Floats, seen: Floats) -> list[Floats]:
        """The answers that keep company with the first candidates."""
        leading = np.zeros(len(pool))
        best = top(pool, 30)
        leading[best] = pool[best] * self._answers.rarity[best]
        overlap = self._lists.dot(leading) * seen
        return [self._lists.mix(_shares(overlap**power)) for power in (1, 3)]

    def _of_the_right_kind(self, answers: Indices, pools: Sequence[Floats]) -> list[Floats]:
        """Whether a candidate is the kind of thing that the leading candidates are."""
        kinds, shapes = self._answers.kinds, self._answers.shapes
        columns = [(np.diff(kinds.starts)[answers] > 0).astype(np.float64), *shapes[answers].T]
        for pool in pools:
            expected = kinds.mix(pool)
            fit = kinds.dot(expected / (np.linalg.norm(expected) or 1))[answers]
            usual = np.einsum("a,as->s", _shares(pool), shapes)
            columns += [
                fit,
                fit * np.linalg.norm(expected),
                *(shapes[answers] * usual + (1 - shapes[answers]) * (1 - usual)).T,
            ]
        return columns


def _shares(values: Floats) -> Floats:
    positive = np.maximum(values, 0)
    shares: Floats = positive / (positive.sum() or 1)
    return shares
