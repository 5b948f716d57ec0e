"""The reports of `evaluate` and `calibrate`, for reading in a terminal."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from unanimo_ai.cli.screen import show_table

Report = Mapping[str, Any]
_SCORES = ("precision", "recall", "f1")
_THEMES_SHOWN = 60


def _figure(value: float | None, interval: Sequence[float | None] = (None, None)) -> str:
    if value is None:
        return "n/a"
    return f"{value:.2f}" if interval[0] is None else f"{value:.2f} [{interval[0]:.2f}, {interval[1]:.2f}]"


def _scores(result: Report) -> list[str]:
    return [_figure(result[name], result.get("intervals", {}).get(name, (None, None))) for name in _SCORES]


def _mean(result: Report) -> str:
    return _figure(result["mean"], result["interval"])


def show_pairs_report(report: Report) -> None:
    judges = report["judges"]
    name, first = next(iter(judges.items()))
    left_out = f" {report['left_out']} with no clear label are left out." if report["left_out"] else ""
    print(f"{report['pairs']} pairs, {report['same']} of them labelled the same.{left_out}")
    show_table(
        "Judges, with 95% bootstrap intervals", ("judge", *_SCORES), [(n, *_scores(r)) for n, r in judges.items()]
    )
    if outside := first["outside_lexicon"]["pairs"]:
        rows = [(n, *_scores(r["outside_lexicon"])) for n, r in judges.items()]
        show_table(f"The {outside} pairs with an answer outside the lexicon", ("judge", *_SCORES), rows)
    show_table(
        "Share merged, by label",
        ("label", "pairs", *judges),
        [
            (label, found["pairs"], *(f"{r['merged_by_relation'][label]['merged']:.1%}" for r in judges.values()))
            for label, found in first["merged_by_relation"].items()
        ],
    )
    show_table(
        "Calibration, and the best threshold in hindsight",
        ("judge", "Brier", "expected error", "in doubt", "best F1", "at threshold"),
        [(n, *_calibration(r)) for n, r in judges.items()],
    )
    show_table(
        f"Threshold sweep of {name}",
        ("threshold", *_SCORES),
        [(s["threshold"], *_scores(s)) for s in first["sweep"][1::2]],
    )
    if "raters" in report:
        _show_raters(report)
    for errors in ("wrong_merges", "missed_merges"):
        if first[errors]:
            rows = [(e["a"], e["b"], e["theme"], e["label"], _figure(e["probability"])) for e in first[errors]]
            show_table(f"Worst {errors.replace('_', ' ')} of {name}", ("a", "b", "theme", "label", "p"), rows)


def _calibration(result: Report) -> list[str]:
    best = max(result["sweep"], key=lambda step: step["f1"] or 0)
    fit = result["calibration"]
    return [
        f"{fit['brier']:.3f}",
        f"{fit['expected_error']:.3f}",
        f"{result['in_doubt']:.1%}",
        _figure(best["f1"]),
        _figure(best["threshold"]),
    ]


def _show_raters(report: Report) -> None:
    between = [(" and ".join(found["raters"]), found) for found in report["raters"]["pairwise"]]
    between += [
        (f"{n} and {rater}", found)
        for n, r in report["judges"].items()
        for rater, found in r["agreement_with_raters"].items()
    ]
    show_table(
        f"Agreement. Among the raters, Krippendorff's alpha is {_figure(report['raters']['krippendorff_alpha'])}",
        ("between", "pairs", "agreement", "Cohen's kappa"),
        [(names, found["pairs"], _figure(found["agreement"]), _figure(found["kappa"])) for names, found in between],
    )


def show_bots_report(report: Report) -> None:
    themes = report["by_theme"]
    title = "By theme" if len(themes) <= _THEMES_SHOWN else f"The first {_THEMES_SHOWN} themes (--json has them all)"
    rows = [(t["theme"], _figure(t["crowd_share"]), t["source"], ", ".join(t["words"])) for t in themes[:_THEMES_SHOWN]]
    show_table(title, ("theme", "share", "source", "sheet"), rows)
    show_table(
        "Crowd share, with 95% bootstrap intervals",
        ("who", "themes", "crowd share"),
        [
            ("bots", report["themes"], _figure(report["crowd_share"], report["interval"])),
            *((f"  source: {name}", found["themes"], _mean(found)) for name, found in report["by_source"].items()),
            *((f"baseline: {name}", report["themes"], _mean(found)) for name, found in report["baselines"].items()),
        ],
    )
    if seated := report.get("among_people"):
        tables = {f"1 {level} bot": found for level, found in seated["one_bot"].items()} | {
            "4 human bots": seated["four_human_bots"]
        }
        show_table(
            f"Points a round among people, at {seated['tables']} tables of up to 6",
            ("with", "a bot", "a person", "shared by 2 bots", "by 2 people"),
            [
                (
                    name,
                    _mean(t["bot_points"]),
                    _mean(t["people_points"]),
                    _figure(t["shared_between_bots"]),
                    _figure(t["shared_between_people"]),
                )
                for name, t in tables.items()
            ],
        )


def show_calibration(achieved: Report, output: Path, kept: Path | None) -> None:
    rows = [(name, f"{found['threshold']:.3f}", found["target"], *_scores(found)) for name, found in achieved.items()]
    show_table("Thresholds", ("strictness", "threshold", "target precision", *_SCORES), rows)
    print("\nThese pairs set the thresholds: check the figures on others with `unanimo evaluate pairs`.")
    if kept:
        print(f"The earlier {output} is kept as {kept}.")
    print(f"Written to {output}. Give any command --calibration {output}.")
