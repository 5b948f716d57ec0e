"""Start-up, grouping, bulk judging and guessing: python benchmarks/speed.py"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from unanimo_ai import load_crowd, load_judge, suggest
from unanimo_ai.files.export import write_table
from unanimo_ai.judge.grouping import group_answers
from unanimo_ai.judge.verdict import Pair, compare_all
from unanimo_ai.language.encoder import shared_encoder
from unanimo_ai.language.language import load_language

COMMAND = str(Path(sys.executable).with_name("unanimo"))
RULEBOOK = str(Path(__file__).parents[1] / "tests" / "cases" / "sheets" / "rulebook.csv")
BANK = load_language("fr").bank


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def run(*arguments: str) -> None:
    subprocess.run([COMMAND, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)


def start_up() -> None:
    for arguments in (
        ["--help"],
        ["match", "vélo", "bicyclette"],
        ["match", "pièce", "salle", "--theme", "Dans une tirelire"],
        ["score", RULEBOOK],
        ["suggest", "Noms de fromages"],
        ["play", "--seed", "1"],
    ):
        print(f"unanimo {' '.join(arguments)[:48]:<48} {median(timed(run, *arguments) for _ in range(5)):.2f} s")


def strange(answer: str, rng: random.Random) -> str:
    """A phrase that neither the lexicon nor the bank has, so that it needs the encoder."""
    return f"{answer} {rng.choice(('de mamie', 'tout neuf', 'du voisin', 'en promo', 'bizarre', 'du dimanche'))}"


def grouping(rng: random.Random) -> None:
    judge, encoder = load_judge(), shared_encoder()
    entries = [entry for entry in BANK.entries if len(entry.answers) >= 32]
    for name, share, distinct in (("a usual table", 0.15, False), ("72 different answers, half unknown", 0.5, True)):
        grouped, encoded = [], []
        for entry in rng.sample(entries, 25):
            listed = [*entry.answers, *(answer for other in rng.sample(entries, 3) for answer in other.answers)]
            written = list(dict.fromkeys(listed))[:72] if distinct else rng.choices(entry.answers, k=72)
            answers = [strange(answer, rng) if rng.random() < share else answer for answer in written]
            encoder.forget()
            grouped.append(timed(group_answers, judge, entry.wordings[0], answers))
            encoded.append(timed(encoder.model().encode, answers))
        ratio = median(grouped) / median(encoded)
        print(f"Grouping {name}: {1000 * median(grouped):.0f} ms, {ratio:.1f} times the encoding of its 72 answers")


def bulk(rng: random.Random) -> None:
    pairs = []
    for entry in rng.choices(BANK.entries[:1500], k=100_000):
        a, b = rng.sample(entry.answers, 2)
        pairs.append(Pair(a, f"{b} du voisin" if rng.random() < 0.3 else b, entry.wordings[0]))
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "pairs.csv"), Pair._fields, pairs)
        seconds = timed(run, "match", "--pairs", f"{folder}/pairs.csv", "--json")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6
    print(f"100,000 pairs: {seconds:.0f} s, {peak:.2f} GB at most")
    encoder = shared_encoder()
    encoder.forget()
    before = encoder.encoded
    compare_all(load_judge(), pairs)
    print(
        f"  {encoder.encoded - before:,} texts encoded, of {len({text for pair in pairs for text in pair}):,} distinct"
    )


def guessing(rng: random.Random) -> None:
    crowd = load_crowd()
    themes = [strange(entry.wordings[0], rng) for entry in rng.sample(BANK.entries, 41)]
    seconds = sorted([timed(lambda theme: suggest(theme, crowd=crowd), theme) for theme in themes][1:])
    print(f"A sheet for an unseen theme: {median(seconds):.3f} s, {seconds[-2]:.3f} s at the 95th percentile")


if __name__ == "__main__":
    chosen = sys.argv[1:] or ["start_up", "bulk", "grouping", "guessing"]
    for part in chosen:
        start_up() if part == "start_up" else {"bulk": bulk, "grouping": grouping, "guessing": guessing}[part](
            random.Random(0)
        )
