"""Plays games of any kind in memory."""

import random

from yourturn_engine.fair import Dice
from yourturn_engine.moves import Resign, legal_actions, make_move

LONGEST_ROUND = 20_000


class LoadedDice(Dice):
    """Rolls what it is told to, and shuffles from a fixed secret."""

    def __init__(self, *rolls):
        super().__init__("00" * 32, [])
        self.rolls = list(rolls)

    def roll(self):
        return self.rolls.pop(0)


def seeded_dice(seed):
    return Dice(random.Random(seed).randbytes(32).hex(), [])


def open_actions(game, state):
    """Every (seat, action) that is legal now."""
    return [
        (seat, action) for seat in range(state.seats) for action in legal_actions(game, state, seat)
    ]


def random_round(game, seats, seed, resigning=0.0):
    """Yields (state, events) for the opening and each move of a round played at random."""
    chance, dice = random.Random(seed), seeded_dice(seed)
    state, events = game.setup([0] * seats, seed % seats, dice)
    for _ in range(LONGEST_ROUND):
        yield state, events
        if state.turn is None:
            return
        if chance.random() < resigning:
            seat, action = chance.choice(state.playing), Resign()
        else:
            seat, action = chance.choice(open_actions(game, state))
        state, events = make_move(game, state, seat, action, dice)
    raise AssertionError(f"The round with seed {seed} did not end")
