"""Games a second beside a plain Python loop, on two cores, in the game engine, and peak memory.

python benchmarks/tournament_speed.py [--games 5000000]

The default tournament is timed whole, cross-play, table sizes and statistics included, once its cards are judged.
Only its main games are counted, and each once, although every strategy plays it. Each time is the best of two.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import Counter
from itertools import accumulate

from unanimo_ai.bots.levels import draw_weights
from unanimo_ai.tournament import run_tournament
from unanimo_ai.tournament.schedule import draw_up
from unanimo_ai.tournament.settings import Settings


def plain_loop(cards, games):
    """Six people, three rounds; sampling and scoring only."""
    weights = [list(accumulate(draw_weights(card.population).tolist())) for card in cards]
    wins = [0] * 6
    for _ in range(games):
        totals = [0] * 6
        for cumulated in random.sample(weights, 3):
            answers, sheets = range(len(cumulated)), []
            for _ in range(6):
                sheet = set()
                while len(sheet) < 6:
                    sheet.update(random.choices(answers, cum_weights=cumulated, k=6 - len(sheet)))
                sheets.append(sheet)
            hands = Counter(answer for sheet in sheets for answer in sheet)
            for seat, sheet in enumerate(sheets):
                totals[seat] += sum(hands[answer] for answer in sheet if hands[answer] > 1)
        wins[totals.index(max(totals))] += 1


def timed(work):
    """Seconds on the clock, and of processor time: they differ on one core when the machine is busy."""
    times = []
    for _ in range(2):
        clock, processor = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - clock, time.process_time() - processor))
    return map(min, zip(*times, strict=True))


def peak_megabytes(games):
    command = [sys.executable, "-m", "unanimo_ai", "tournament", "--games", str(games)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=5_000_000)
    games = parser.parse_args().games
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    # A child's peak starts at its parent's size, so memory comes before this process has grown.
    peak_megabytes(1)
    for count in (1_000_000, 10_000_000):
        print(f"Peak memory, {count:,} games: {peak_megabytes(count):.0f} MB", flush=True)
    random.seed(0)
    cards = draw_up(Settings()).cards

    def tournament(**settings):
        return lambda count: run_tournament(games=count, **{"jobs": 1} | settings).to_json()

    cases = [
        ("Plain Python loop", 5_000, lambda count: plain_loop(cards, count)),
        ("Default tournament, one core", games, tournament()),
        ("Default tournament, two cores", games, tournament(jobs=2)),
        ("One strategy, one core", games, tournament(strategies=["person"])),
        ("A Python strategy, one core", 1_500, tournament(strategies=["unanimo_ai.bots.levels:Human"], side_games=0)),
    ]
    print(f"{'':32}{'games/s':>12}{'× loop':>9}{'a processor second':>21}{'× loop':>9}")
    loop = None
    for name, count, work in cases:
        rates = [count / seconds for seconds in timed(lambda count=count, work=work: work(count))]
        loop = loop or rates
        print(
            f"{name:32}{rates[0]:12,.0f}{rates[0] / loop[0]:9.2f}{rates[1]:21,.0f}{rates[1] / loop[1]:9.2f}", flush=True
        )


if __name__ == "__main__":
    main()
