"""Fits the curve from rank to probability in unanimo_ai/bots/crowd.py: python benchmarks/fit_crowd.py SHEETS.csv LANG

The curve is fitted on how often people write their own first, second, third... most common answer, so no word of
theirs carries over: only how fast popularity falls.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import curve_fit

from unanimo_ai.files.norms import read_norms
from unanimo_ai.language.language import load_language

RANKS = 50

if __name__ == "__main__":
    key = load_language(sys.argv[2]).speller.key
    ranks, chances = [], []
    for sheets in read_norms(Path(sys.argv[1])).sheets.values():
        written = Counter(found for sheet in sheets for found in {key(answer) for answer in sheet[:6]})
        for rank, (_, count) in enumerate(written.most_common(RANKS)):
            ranks.append(rank)
            chances.append(count / len(sheets))
    # Counts are noisier where they are larger.
    fitted, _ = curve_fit(
        lambda rank, top, half, fall: top / (1 + (rank / half) ** fall), ranks, chances, (0.7, 3, 1), np.sqrt(chances)
    )
    print("_TOP = {:.2f}\n_HALF = {:.1f}\n_FALL = {:.2f}".format(*fitted))
