"""Looks for the full boards and empty piles that random play seldom reaches."""

from collections.abc import Iterator

from yourturn_engine.testing.rounds import Moment, SetUp, open_moves, played, seeded_dice

MOST_POSITIONS = 150


def late_moments(table: SetUp) -> Iterator[Moment]:
    """A depth-first search for a long round. Moves that end it are taken back."""
    game, seats, seed = table
    dice, chance = seeded_dice(seed), seeded_dice(seed, "search")
    state, events = game.setup([0] * seats, seed % seats, dice)
    opening = Moment(game, 0, state, events)
    untried = [(opening, move) for move in chance.shuffled(open_moves(game, state))]
    for _ in range(MOST_POSITIONS):
        if not untried:
            return
        before, move = untried.pop()
        state, events = played(game, before.state, move, dice)
        moment = Moment(game, before.number + 1, state, events)
        yield moment
        untried += [(moment, move) for move in chance.shuffled(open_moves(game, state))]
