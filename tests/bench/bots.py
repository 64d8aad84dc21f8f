"""How often each game's bot beats a player who picks legal actions at random.

python -m tests.bench.bots [GAME ...] [--rounds N]
"""

import argparse
import random
import time

from tests.engine.playing import seeded_dice
from yourturn_engine.games import GAMES
from yourturn_engine.moves import bot_action, legal_actions, make_move

BOT, RANDOM = 0, 1


def head_to_head(game, seed):
    """Gives the winner, and how long each of the bot's decisions took, its view included."""
    chance, dice = random.Random(seed), seeded_dice(seed)
    state, _ = game.setup([0, 0], seed % 2, dice)
    timings = []
    while state.turn is not None:
        # When both may act, as after a forgotten call, a coin says who is quicker.
        seat = chance.choice([seat for seat in (BOT, RANDOM) if legal_actions(game, state, seat)])
        if seat == BOT:
            started = time.perf_counter()
            action = bot_action(game, state, BOT)
            timings.append(time.perf_counter() - started)
        else:
            action = chance.choice(legal_actions(game, state, RANDOM))
        if action is not None:
            state, _ = make_move(game, state, seat, action, dice)
    return state.winner, timings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--rounds", type=int, default=10_000)
    arguments = parser.parse_args()
    print("| game | rounds | bot wins | mean decision |\n| --- | --- | --- | --- |")
    for name in arguments.games:
        game = GAMES[name](GAMES[name].options_model())
        wins = decisions = seconds = 0
        for seed in range(arguments.rounds):
            winner, timings = head_to_head(game, seed)
            wins += winner == BOT
            decisions += len(timings)
            seconds += sum(timings)
        share, mean = wins / arguments.rounds, seconds / decisions * 1e6
        print(f"| {name} | {arguments.rounds:,} | {share:.1%} | {mean:.0f} µs |", flush=True)


if __name__ == "__main__":
    main()
