"""How often groups fixed once a card differ from the Experts judge's grouping of the sheets on the table.

python benchmarks/tournament_groups.py [--rounds 1000]

Six players write their own wordings, before any merging. People's files are used where ../shared/human has them.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.stats import binomtest

from unanimo_ai.bots.levels import draw_sheet, draw_weights
from unanimo_ai.game.round import Round
from unanimo_ai.judge.grouping import group_sheets
from unanimo_ai.tournament.cards import judged_cards
from unanimo_ai.tournament.crowds import open_source
from unanimo_ai.tournament.engine import Referee
from unanimo_ai.tournament.settings import Settings

HUMAN = Path(__file__).resolve().parents[2] / "shared" / "human"
FILES = {"en_animals_sheets.csv": "en", "fr_jeuxdemots_norms.csv": "fr"}


def compare(name, settings, rounds):
    cards, kit, rng = judged_cards(settings), settings.kit(), np.random.default_rng(0)
    source, referee = open_source(settings.population, kit), Referee(cards, settings)
    merged = regrouped = rescored = 0
    for number in range(rounds):
        card = number % len(cards)
        theme = cards[card].theme
        if people := source.sheets.get(theme):
            written = [people[person][:6] for person in rng.permutation(len(people))[:6]]
        else:
            forecast = source.crowd.forecast(theme)
            written = [draw_sheet(forecast, draw_weights(forecast), 6, rng) for _ in range(6)]
        sheets = {str(seat): sheet for seat, sheet in enumerate(written)}
        fixed = Round(theme, sheets, frozenset(referee.groups(card, written)))
        live = Round(theme, sheets, group_sheets(kit.judge, theme, sheets).groups)
        merged += bool(live.groups)
        regrouped += fixed.groups != live.groups
        rescored += fixed.points != live.points
    low, high = binomtest(regrouped, rounds).proportion_ci()
    print(
        f"{name}: of {rounds:,} rounds, {merged / rounds:.1%} have a merge; groups differ in"
        f" {regrouped / rounds:.1%} ({low:.1%} to {high:.1%}), points in {rescored / rounds:.1%}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=1_000)
    rounds = parser.parse_args().rounds
    for lang in ("fr", "en"):
        compare(f"bank, {lang}", Settings(lang=lang), rounds)
    for name, lang in FILES.items():
        if (HUMAN / name).is_file():
            compare(name, Settings(lang=lang, population=HUMAN / name, beliefs=HUMAN / name), rounds)
        else:
            print(f"{name}: skipped, since it is not in ../shared/human")


if __name__ == "__main__":
    main()
