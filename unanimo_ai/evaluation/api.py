"""The functions behind `unanimo evaluate`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from unanimo_ai.api import FilePath
from unanimo_ai.bots.crowd import Crowd
from unanimo_ai.errors import UnanimoError
from unanimo_ai.evaluation.baselines import FrequencyCrowd, NearestWordsCrowd
from unanimo_ai.evaluation.bots import bots_report
from unanimo_ai.evaluation.judges import USUAL_JUDGES, OwnJudge, judge_named
from unanimo_ai.evaluation.pairs import pairs_report
from unanimo_ai.files.norms import read_norms
from unanimo_ai.files.pairs import Labels, read_labels
from unanimo_ai.game.rules import Rule
from unanimo_ai.judge.verdict import Judge
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.table.kit import Kit

TABLES = 2_000


def evaluate_pairs(
    path: FilePath,
    *,
    judges: Sequence[str] | Mapping[str, str | Judge] = (),
    lang: str = "fr",
    labels: Sequence[str] = (),
    cutoff: float | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    """What `unanimo evaluate pairs --json` prints. `judges` are names, or a mapping that may hold your own objects."""
    return compare_judges(read_labels(Path(path), columns=labels, cutoff=cutoff), judges, Kit(lang=lang), seed)


def compare_judges(
    labels: Labels, judges: Sequence[str] | Mapping[str, str | Judge], kit: Kit, seed: int
) -> dict[str, Any]:
    if not judges:
        judges = [name for name in USUAL_JUDGES if name != "cosine" or _has_encoder(kit)]
    named = judges if isinstance(judges, Mapping) else {name: name for name in judges}
    built = {
        name: judge_named(judge, kit) if isinstance(judge, str) else OwnJudge(name, judge)
        for name, judge in named.items()
    }
    return pairs_report(labels, built, kit.language, seed)


def evaluate_bots(
    path: FilePath, *, crowd: Crowd | None = None, lang: str = "fr", rule: str = "experts", seed: int = 0
) -> dict[str, Any]:
    """What `unanimo evaluate bots --json` prints, for our crowd or yours."""
    return compare_crowds(Path(path), crowd, Kit(lang=lang, rule=Rule.named(rule)), seed=seed, tables=TABLES)


def compare_crowds(path: Path, crowd: Crowd | None, kit: Kit, *, seed: int, tables: int) -> dict[str, Any]:
    if crowd is not None and not isinstance(crowd, Crowd):
        raise UnanimoError(f"{type(crowd).__name__} has no method forecast(theme).")
    norms = read_norms(path)
    baselines: dict[str, Crowd] = {"frequency": FrequencyCrowd(kit.language)}
    if _has_encoder(kit):
        baselines["nearest-words"] = NearestWordsCrowd(kit.language, shared_encoder())
    return bots_report(norms, crowd or kit.crowd, baselines, kit, seed=seed, tables=tables)


def _has_encoder(kit: Kit) -> bool:
    return shared_encoder().available(kit.language.say("notice.offline"))
