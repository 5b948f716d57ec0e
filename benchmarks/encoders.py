"""Which encoder finds the most useful neighbours of a theme: python benchmarks/encoders.py LANG MODEL...

Each test theme that is no cue is left out, and answered from its nearest themes by embedding alone.
"""

import sys

import numpy as np

from unanimo_ai.bots.crowd import SHEET, chance_at
from unanimo_ai.bots.inference.guesser import Guesser
from unanimo_ai.bots.inference.sparse import top
from unanimo_ai.bots.inference.themes import Embeddings
from unanimo_ai.language.encoder import Encoder
from unanimo_ai.language.language import load_language
from unanimo_ai.workshop.fit_bots import is_test_theme, left_out_with

if __name__ == "__main__":
    language = load_language(sys.argv[1])
    guesser = Guesser(language, None)
    themes, lists = guesser.themes, guesser.answers.lists
    tested = [g for g in left_out_with(language) if is_test_theme(language, g[0]) and not themes.is_cue[g[0]]]
    for model in sys.argv[2:]:
        embeddings, collected = Embeddings(language, Encoder(model), themes.wordings), []
        for hidden in tested:
            cosines = embeddings.cosines(themes.entries[hidden[0]].wordings[-1])
            similarity = (themes.best(cosines) + themes.mean(cosines)) / 2
            similarity[hidden] = 0
            nearest, weights = top(similarity, 40), np.zeros(len(similarity))
            weights[nearest] = np.exp(12 * similarity[nearest])
            collected.append(lists.row(hidden[0])[top(lists.mix(weights), SHEET)].sum())
        print(f"{model}: crowd share {np.mean(collected) / sum(map(chance_at, range(SHEET))):.3f}")
