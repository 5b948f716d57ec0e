"""Bots against what real people wrote."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from unanimo_ai.api import suggest_with
from unanimo_ai.bots.crowd import SHEET, Crowd
from unanimo_ai.evaluation.pairs import REPORT_FORMAT
from unanimo_ai.evaluation.seating import seat_among_people
from unanimo_ai.evaluation.statistics import mean_with_interval, rounded
from unanimo_ai.files.norms import Norms
from unanimo_ai.language.spelling import Speller
from unanimo_ai.progress import tracked
from unanimo_ai.table.kit import Kit


def crowd_share(sheet: Sequence[str], counts: Mapping[str, float], speller: Speller) -> float:
    """The mentions that a sheet collects, over what the best six answers collect. Only spelling is forgiven."""
    mentions: defaultdict[str, float] = defaultdict(float)
    for answer, count in counts.items():
        mentions[speller.key(answer)] += count
    best = sum(sorted(mentions.values())[-SHEET:])
    return sum(mentions[key] for key in {speller.key(answer) for answer in sheet[:SHEET]}) / best


def bots_report(
    norms: Norms, crowd: Crowd, baselines: Mapping[str, Crowd], kit: Kit, *, seed: int, tables: int
) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    themes = _by_theme(norms, crowd, kit, "Writing")
    overall = mean_with_interval([row["crowd_share"] for row in themes], rng)
    by_source: dict[str, list[float]] = {}
    for row in themes:
        by_source.setdefault(row["source"], []).append(row["crowd_share"])
    report = {
        "format": REPORT_FORMAT,
        "themes": len(themes),
        "crowd_share": overall["mean"],
        "interval": overall["interval"],
        "by_source": {
            name: {"themes": len(found), **mean_with_interval(found, rng)} for name, found in sorted(by_source.items())
        },
        "baselines": {
            name: mean_with_interval([row["crowd_share"] for row in _by_theme(norms, baseline, kit, name)], rng)
            for name, baseline in baselines.items()
        },
        "by_theme": themes,
    }
    if seated := seat_among_people(norms.sheets, crowd, kit, tables, rng):
        report["among_people"] = seated
    return report


def _by_theme(norms: Norms, crowd: Crowd, kit: Kit, description: str) -> list[dict[str, Any]]:
    rows = []
    for theme in tracked(list(norms.counts), description, quiet=len(norms.counts) < 100):
        _, words, source = suggest_with(kit, crowd, theme, SHEET)
        share = crowd_share(words, norms.counts[theme], kit.language.speller)
        rows.append({"theme": theme, "crowd_share": rounded(share), "source": source, "words": words})
    return rows
