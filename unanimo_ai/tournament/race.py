"""When a player who wants the win should give up points for a chance to get past its rival.

An answer that both write pays both alike. So the lead moves only by the answers that one writes and the other does
not, each worth what the rest of the table pays for it. The race is solved backwards over the last rounds.
"""

import numpy as np
from scipy.special import ndtr

from unanimo_ai.tournament.kernel import LAST_ROUNDS, WIDEST_GAP, Array

MOST_SWAPS = 3
# The race leaves out the other players, who gain from any gamble: it must be worth this much of a win, for each swap.
_PRICE = 0.01


def gambles(beliefs: Array, known: Array, players: int, size: int) -> Array:
    """How many of its last answers to swap for the next ones: by rival's steadiness, rounds left, card and lead."""
    ranks, swaps = np.arange(beliefs.shape[1]), np.arange(min(MOST_SWAPS, size) + 1)[:, None]
    sheets = ((ranks < size - swaps) | ((ranks >= size) & (ranks < size + swaps))).astype(float)
    price = np.where(size + swaps.T <= np.maximum(known, size)[:, None], _PRICE * swaps.T, np.inf)
    leads = np.arange(-WIDEST_GAP, WIDEST_GAP + 1)
    reached = np.clip(leads[:, None] + leads, -WIDEST_GAP, WIDEST_GAP) + WIDEST_GAP
    policy = np.zeros((2, LAST_ROUNDS, len(beliefs), len(leads)), np.uint8)
    for steady, rival in enumerate((beliefs, np.broadcast_to(sheets[0], beliefs.shape))):
        moves = _moves(sheets, rival, beliefs, players - 2)
        win = (np.sign(leads) + 1) / 2
        for left in range(LAST_ROUNDS):
            outlook = moves @ win[reached] - price[:, :, None]
            policy[steady, left] = outlook.round(9).argmax(axis=1)
            win = outlook.max(axis=1).mean(axis=0)
    return policy


def _moves(sheets: Array, rival: Array, beliefs: Array, others: int) -> Array:
    """How likely the lead is to move by each amount, by card and sheet, taken as normal."""
    hands, anyone = others * beliefs, 1 - (1 - beliefs) ** others
    pay = hands + anyone
    squared_pay = hands * (1 - beliefs) + hands**2 + 2 * hands + anyone
    edge = (sheets - rival[:, None]) * pay[:, None]
    variance = (np.abs(sheets - rival[:, None]) * squared_pay[:, None] - edge**2).sum(axis=2, keepdims=True)
    limits = np.array([-np.inf, *np.arange(-WIDEST_GAP + 0.5, WIDEST_GAP), np.inf])
    moves: Array = np.diff(ndtr((limits - edge.sum(axis=2, keepdims=True)) / np.sqrt(np.maximum(variance, 1e-9))))
    return moves
