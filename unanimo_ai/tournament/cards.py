"""Each card's vocabulary, judged once."""

import contextlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

from unanimo_ai.bots.crowd import Crowd, Forecast
from unanimo_ai.bots.ideas import Ideas
from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.export import write_file
from unanimo_ai.judge.grouping import group_answers
from unanimo_ai.judge.verdict import Judge, Pair, Verdict, compare_all
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.language.resources import cache_folder
from unanimo_ai.table.kit import Kit
from unanimo_ai.tournament.crowds import Source, blurred, deck_of, open_source
from unanimo_ai.tournament.progress import progress_bar
from unanimo_ai.tournament.settings import BANK, Settings
from unanimo_ai.tournament.versions import code_digest, versions

JUDGED_WORDINGS = 250
"""The likeliest wordings of a card go before the judge. The rest are matched by spelling."""
_CACHE_FORMAT = 1
_JUDGING = ("language", "judge", "bots", "table", "game", "tournament")
_QUIET_BATCH = 8_000


@dataclass(frozen=True)
class JudgedCard:
    """Every answer goes by the name of its group."""

    theme: str
    names: dict[str, str]
    """From each wording to its group's name."""
    beliefs: Forecast
    population: Forecast
    nearest: Sequence[str] = ()
    sheets: Sequence[Sequence[str]] = ()

    @cached_property
    def words(self) -> list[str]:
        """In the order of their numbers: by belief first."""
        return list(dict.fromkeys(chain(self.beliefs.words, self.population.words, self.nearest, *self.sheets)))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}


class Beliefs:
    """The strategies' crowd."""

    def __init__(self, cards: Iterable[JudgedCard]) -> None:
        self._forecasts = {card.theme: card.beliefs for card in cards}

    def forecast(self, theme: str) -> Forecast:
        return self._forecasts.get(theme) or Forecast((), ())


def judged_cards(settings: Settings, *, nearest: bool = False, progress: bool = False) -> list[JudgedCard]:
    shipped = not (nearest or settings.files or settings.deck) and settings.population == settings.beliefs == BANK
    cards = _shipped(settings, progress) if shipped else _judge_deck(settings, nearest, progress)
    return [replace(c, beliefs=blurred(c.beliefs, c.theme, settings.noise or 0, settings.noise_seed)) for c in cards]


def _shipped(settings: Settings, progress: bool) -> list[JudgedCard]:
    """Our own deck and crowd are judged again only when the code or the data change."""
    path = cache_folder() / f"cards-{settings.lang}-{settings.rule}-{settings.strictness}.json"
    made_by = versions(settings.lang)
    key = [_CACHE_FORMAT, code_digest(*_JUDGING), made_by["data"], made_by["models"]]
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):  # A damaged cache is rebuilt.
        stored = json.loads(path.read_bytes())
        if stored["key"] == key:
            return [_from_json(card) for card in stored["cards"]]
    cards = _judge_deck(settings, False, progress)
    with contextlib.suppress(OSError, UnanimoError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, json.dumps({"key": key, "cards": [asdict(card) for card in cards]}).encode())
    return cards


def _from_json(card: dict[str, Any]) -> JudgedCard:
    return JudgedCard(card["theme"], card["names"], Forecast(*card["beliefs"]), Forecast(*card["population"]))


def _judge_deck(settings: Settings, nearest: bool, progress: bool) -> list[JudgedCard]:
    kit = settings.kit()
    population, beliefs = open_source(settings.population, kit), open_source(settings.beliefs, kit)
    themes = deck_of(settings, kit, population, beliefs)
    judge = _JudgeOnce(kit.judge)

    def as_bots_see(crowd: Crowd) -> Crowd:
        return Ideas(crowd, judge, kit.language, kit.rule)

    baseline = None
    if nearest:
        from unanimo_ai.evaluation.baselines import NearestWordsCrowd

        baseline = as_bots_see(NearestWordsCrowd(kit.language, shared_encoder()))
    believed = as_bots_see(beliefs.crowd)
    if settings.population == BANK:  # Other people have no bot's manners.
        population = Source(believed if settings.beliefs == BANK else as_bots_see(population.crowd))
    cards = []
    with progress_bar(len(themes), "Judging the cards", "card", shown=progress) as bar:
        for theme in themes:
            judge.forget()
            cards.append(_judge_card(theme, kit, judge, population, believed, baseline))
            bar.update()
    return cards


def _judge_card(
    theme: str, kit: Kit, judge: Judge, population: Source, beliefs: Crowd, baseline: Crowd | None
) -> JudgedCard:
    believed, written = beliefs.forecast(theme), population.crowd.forecast(theme)
    if not written.words:
        raise UnanimoError(f'The population has no answer for "{theme}": take it out of the deck.')
    nearest = baseline.forecast(theme).words if baseline else ()
    by_rank = [word for words in zip_longest(believed.words, written.words, nearest) for word in words if word]
    names = _group_names(theme, by_rank, judge, kit)
    # The deck may word the theme otherwise than the file does.
    alike = (other for other in population.sheets if population.crowd.forecast(other) == written)
    sheets = population.sheets.get(theme) or population.sheets.get(next(alike, ""), ())
    return JudgedCard(
        theme,
        names,
        _by_group(believed, names),
        _by_group(written, names),
        list(dict.fromkeys(names[word] for word in nearest)),
        [[names[word] for word in sheet] for sheet in sheets],
    )


def _group_names(theme: str, by_rank: Sequence[str], judge: Judge, kit: Kit) -> dict[str, str]:
    rank = {word: place for place, word in enumerate(dict.fromkeys(by_rank))}
    judged, rest = list(rank)[:JUDGED_WORDINGS], list(rank)[JUDGED_WORDINGS:]
    names = {word: word for word in judged}
    for group in group_answers(judge, theme, judged).groups:
        names.update(dict.fromkeys(group, min(group, key=rank.__getitem__)))
    key = kit.language.speller.key
    by_spelling = {key(word): names[word] for word in reversed(judged)}
    return names | {word: by_spelling.setdefault(key(word), word) for word in rest}


def _by_group(forecast: Forecast, names: dict[str, str]) -> Forecast:
    chances: dict[str, float] = {}
    for word, chance in forecast.chances.items():
        so_far = chances.get(names[word], 0.0)
        chances[names[word]] = so_far + chance * (1 - so_far)
    return Forecast.of(chances, forecast.source)


class _JudgeOnce:
    """A card's pairs are asked about several times, and in either order."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._verdicts: dict[Pair, Verdict] = {}

    def forget(self) -> None:
        self._verdicts.clear()

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return self.compare_all([Pair(a, b, theme)])[0]

    def compare_all(self, pairs: Sequence[Pair]) -> list[Verdict]:
        ordered = [pair if pair.a <= pair.b else Pair(pair.b, pair.a, pair.theme) for pair in pairs]
        new = [pair for pair in ordered if pair not in self._verdicts]
        for start in range(0, len(new), _QUIET_BATCH):
            batch = new[start : start + _QUIET_BATCH]
            self._verdicts.update(zip(batch, compare_all(self._judge, batch), strict=True))
        return [self._verdicts[pair] for pair in ordered]
