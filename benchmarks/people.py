"""The judge and the bots against real people's data: python benchmarks/people.py [FOLDER] [judge|bots]"""

import sys
from pathlib import Path

from unanimo_ai import evaluate_bots
from unanimo_ai.evaluation.api import compare_judges
from unanimo_ai.files.pairs import read_labels
from unanimo_ai.table.kit import Kit

JUDGES = ["ours", "entailment", "cosine", "cosine@0.8"]


def judges(folder: Path) -> None:
    for name, options in (
        ("fr_rlfr_different_pairs", {}),
        ("fr_multisimlex_rated_pairs", {"cutoff": 5.3, "below": 4}),
        ("en_cogalex5_train_pairs", {}),
    ):
        report = compare_judges(read_labels(folder / f"{name}.csv", **options), JUDGES, Kit(lang=name[:2]), seed=0)
        print(name)
        for judge, result in report["judges"].items():
            merged = result["merged_by_relation"]
            overall = sum(found["pairs"] * found["merged"] for found in merged.values()) / report["pairs"]
            by_label = ", ".join(f"{label} {found['merged']:.1%}" for label, found in merged.items())
            scores = " ".join(f"{score} {result[score]}" for score in ("precision", "recall", "f1"))
            print(f"  {judge:<11} {scores}; merged {overall:.1%}: {by_label}")


def bots(folder: Path) -> None:
    for name in ("fr_jeuxdemots_norms", "en_battig_norms", "en_family_feud_norms", "en_animals_sheets"):
        report = evaluate_bots(folder / f"{name}.csv", lang=name[:2])
        print(f"{name}: crowd share {report['crowd_share']} {report['interval']}")
        for part in ("by_source", "baselines"):
            print("  ", {key: (found.get("themes"), found["mean"]) for key, found in report[part].items()})
        if seated := report.get("among_people"):
            for table, found in (*seated["one_bot"].items(), ("4 human", seated["four_human_bots"])):
                points = f"bot {found['bot_points']['mean']}, person {found['people_points']['mean']}"
                shared = f"by bots {found['shared_between_bots']}, by people {found['shared_between_people']}"
                print(f"   {table}: {points}; answers shared {shared}")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared" / "human"
    if not folder.is_dir():
        print(f"Skipped: people's data is not in {folder}.")
        sys.exit()
    for part in sys.argv[2:] or ("judge", "bots"):
        {"judge": judges, "bots": bots}[part](folder)
