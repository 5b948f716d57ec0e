"""The answers worth considering for a theme, and the evidence for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unanimo_ai.bots.inference.answers import AnswerIndex
from unanimo_ai.bots.inference.sparse import Indices, top
from unanimo_ai.bots.inference.themes import Embeddings, ThemeIndex, Topic
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Concept
from unanimo_ai.network import Floats

_NEIGHBOURS = 40
_EACH_SOURCE = 45
_MOST_TOPICS = 8


class Query(NamedTuple):
    theme: str
    by_words: Floats
    """Its cosine with each wording of the bank."""
    vector: Floats | None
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
        self._in_context: dict[str, list[Concept]] = {}
        for concept in language.lexicon.concepts:
            for word in concept.context:
                self._in_context.setdefault(language.speller.key(word), []).append(concept)

    def gather(
        self, query: Query, embeddings: Embeddings | None, *, hidden: Sequence[int] = (), allowed: Floats | None = None
    ) -> Candidates:
        """`hidden` are entries to do without; `allowed` marks the only answers that may be candidates."""
        seen = np.ones(len(self._themes.entries))
        seen[list(hidden)] = 0
        mentions = self._answers.mentions - sum(self._lists.row(entry) > 0 for entry in hidden)
        topics = self._themes.topics(query.theme)[:_MOST_TOPICS]
        one_word = len(self._language.grammar.words(query.theme)) == 1

        near, closeness = self._from_neighbours(query, embeddings, seen, hidden, one_word)
        sources = [*near, *self._from_topics(query.theme, topics, seen, mentions)]
        pool = _shares(near[0]) + 0.5 * _shares(sources[len(near)])
        sources += self._from_pool(pool, seen)
        # An answer that only the hidden entry has would not be there to think of.
        thinkable = (mentions > 0) | (np.diff(self._answers.kinds.starts) > 0)
        possible = thinkable if allowed is None else thinkable * allowed
        popular = self._lists.mix(seen)
        found = [top(source * possible * (1 + 1e-4 * popular), _EACH_SOURCE) for source in sources]
        answers = np.unique(np.concatenate([*found, top((popular + 1e-6) * possible, 20)]))

        columns = [
            column
            for source in sources
            for column in (
                np.sqrt(np.abs(source[answers])) * np.sign(source[answers]),
                source[answers] / (source.max() or 1),
            )
        ]
        columns += [np.log1p(mentions[answers]), popular[answers] / (mentions[answers] + 1), mentions[answers] == 0]
        columns += self._of_the_right_kind(answers, [pool, _shares(sources[len(near) + 1])])
        columns.append(np.isin(answers, self._answers.naming(c for topic in topics for c in topic.concepts)))
        if embeddings is not None and query.vector is not None:
            vectors, leading = embeddings.answers[answers], top(pool, 20)
            centre = pool[leading] @ embeddings.answers[leading]
            for direction in (query.vector, centre / (np.linalg.norm(centre) or 1)):
                cosines = vectors @ direction
                columns += [cosines, cosines - cosines.mean()]
        overall = [
            *closeness,
            one_word,
            min(len(topics), 4),
            float(self._themes.is_cue @ _shares(seen * self._themes.best(query.by_words) ** 2)),
        ]
        return Candidates(answers, np.column_stack([*columns, np.tile(overall, (len(answers), 1))]))

    def _from_neighbours(
        self, query: Query, embeddings: Embeddings | None, seen: Floats, hidden: Sequence[int], one_word: bool
    ) -> tuple[list[Floats], list[float]]:
        """The answers of similar themes, the best overall source first; and how similar the nearest is."""
        themes = self._themes
        words = (themes.best(query.by_words) + themes.mean(query.by_words)) / 2 * seen
        measures = [words]
        sources = []
        if embeddings is not None and query.vector is not None and query.by_embedding is not None:
            meaning = (themes.best(query.by_embedding) + themes.mean(query.by_embedding)) / 2 * seen
            measures = [(words + meaning) / 2, words, meaning]
            sources.append(self._lists.mix(embeddings.regression(query.by_words, query.vector, hidden)))
        alike = np.where(themes.is_cue == one_word, 1.0, 0.0)
        for similarity in (*measures, measures[0] * alike):
            nearest = top(similarity, _NEIGHBOURS)
            for sharpness in (8, 25):
                weights = np.zeros(len(seen))
                weights[nearest] = np.exp(sharpness * similarity[nearest])
                sources.append(self._lists.mix(_shares(weights)))
            sources.append(self._lists.best(similarity * (weights > 0)))
        return sources, [float(similarity.max()) for similarity in measures]

    def _from_topics(self, theme: str, topics: Sequence[Topic], seen: Floats, mentions: Floats) -> list[Floats]:
        """What the theme's own words call to mind: over all words first, then through the head word alone."""
        none = np.zeros(len(mentions))
        topics = topics or [self._themes.topic("?")]
        rarities = np.array([self._themes.rarity(topic.stem) for topic in topics])
        # Axes: topic, way of calling to mind, answer.
        called = np.array([self._called_by(topic, seen, mentions) for topic in topics])
        asked, cued, reverse, alongside, narrower, context = np.tensordot(_shares(rarities), called, 1)
        overall = called[:, 0] + called[:, 1] + called[:, 2] + 0.3 * called[:, 3] + 0.1 * (called[:, 4] + called[:, 5])
        head = 0 if self._language.grammar.head == 0 else self._head_of(theme, topics)
        others = np.delete(overall, head, axis=0)
        return [
            asked + cued + reverse,
            called[head, 0],
            called[head, 1],
            called[head, 4],
            others.max(axis=0) if len(others) else none,
            (overall[head] * others.max(axis=0)) if len(others) else none,
            called[head, 4] * (others.max(axis=0) if len(others) else none),
            overall[rarities.argmax()],
            np.exp(_shares(rarities) @ np.log(overall + 0.002)) - 0.002 + 1e-12 * (overall.sum(axis=0) > 0),
            *(asked, cued, reverse, alongside, narrower, context),
            self._narrower_than_phrase(theme),
        ]

    def _head_of(self, theme: str, topics: Sequence[Topic]) -> int:
        """Where the noun comes last: the last of the first run of content words, as in "big islands of Asia"."""
        words = self._language.grammar.words(theme)
        start = words.index(topics[0].word) if topics[0].word in words else 0
        run = 0
        while run + 1 < len(topics) and words[start + run + 1 : start + run + 2] == [topics[run + 1].word]:
            run += 1
        return run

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
        asking = about * (1 - themes.is_cue) * themes.focus
        return [
            self._lists.mix(asking) / (asking.sum() + 0.3),
            self._lists.mix(_shares(about * themes.is_cue)),
            reverse,
            self._lists.mix(listing) / (listing.sum() + 0.3) / (1 + mentions / 30) * (1 - itself),
            answers.marked(answers.naming(c for concept in topic.concepts for c in lexicon.descendants(concept))),
            answers.marked(answers.naming(self._in_context.get(topic.stem, ()))),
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
            usual = _shares(pool) @ shapes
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
