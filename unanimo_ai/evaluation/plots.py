"""Figures for the reports of `unanimo evaluate`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from unanimo_ai.figures import label, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def pairs_figures(report: Mapping[str, Any]) -> dict[str, "Figure"]:
    judges = report["judges"]
    curves, curve = new_figure("Precision and recall, over thresholds", "recall", "precision")
    calibrations, calibration = new_figure("Calibration", "probability given", "share labelled the same")
    shares, share = new_figure("Share merged, by label", "", "share merged")
    calibration.plot([0, 1], [0, 1], color="0.8")
    relations = list(next(iter(judges.values()))["merged_by_relation"])
    for place, (name, result) in enumerate(judges.items()):
        colour = f"C{place}"
        curve.plot(*_columns(result["sweep"], "recall", "precision"), color=colour, label=label(name))
        curve.plot(*_columns([result], "recall", "precision"), "o", color=colour)
        calibration.plot(
            *_columns(result["calibration"]["bins"], "predicted", "observed"), "o-", color=colour, label=label(name)
        )
        merged = [result["merged_by_relation"][relation]["merged"] for relation in relations]
        width = 0.8 / len(judges)
        share.bar(
            np.arange(len(relations)) - 0.4 + (place + 0.5) * width, merged, width, color=colour, label=label(name)
        )
    share.set_xticks(range(len(relations)), [label(relation) for relation in relations], rotation=30, ha="right")
    curve.set(xlim=(-0.02, 1.02), ylim=(0, 1.02))
    for axes in (curve, calibration, share):
        axes.legend()
    return {"precision_recall": curves, "calibration": calibrations, "merged_by_relation": shares}


def bots_figures(report: Mapping[str, Any]) -> dict[str, "Figure"]:
    rows = (
        {"all themes": {"mean": report["crowd_share"], "interval": report["interval"]}}
        | report["by_source"]
        | report["baselines"]
    )
    means, mean = new_figure("Crowd share, with 95% intervals", "crowd share", "")
    errors = np.abs([[row["mean"] - bound for bound in row["interval"]] for row in rows.values()]).T
    mean.barh([label(name) for name in rows], [row["mean"] for row in rows.values()], xerr=errors)
    mean.set(xlim=(0, 1))
    mean.invert_yaxis()
    spreads, spread = new_figure("Crowd share by theme", "crowd share", "themes")
    by_source = [
        [row["crowd_share"] for row in report["by_theme"] if row["source"] == name] for name in report["by_source"]
    ]
    spread.hist(by_source, bins=10, range=(0, 1), stacked=True, label=[label(name) for name in report["by_source"]])
    spread.legend()
    return {"crowd_share": means, "by_theme": spreads}


def _columns(rows: Any, *names: str) -> list[Any]:
    return [np.array([row[name] for row in rows], dtype=np.float64) for name in names]
