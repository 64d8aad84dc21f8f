"""The games' own bots keep their order of strength. docs/games/README.md has longer runs."""

from statistics import mean

import pytest

from yourturn.sdk.arena import Arena, Entrant, tally
from yourturn.sdk.bots import BUILTIN_BOTS
from yourturn_engine.games.bingo.rules import Bingo
from yourturn_engine.games.dominoes.rules import Dominoes
from yourturn_engine.games.four.rules import Four
from yourturn_engine.games.ludo.rules import Ludo
from yourturn_engine.games.spades.rules import Spades
from yourturn_engine.games.uno.rules import Uno
from yourturn_engine.games.yacht.rules import Yacht
from yourturn_engine.stepping import LocalRound, rule_book


def arena(game, *levels):
    return Arena(rule_book(game), [Entrant(level, BUILTIN_BOTS[level]) for level in levels])


@pytest.mark.parametrize(
    ("game", "stronger", "weaker", "rounds"),
    [
        (Uno, "hard", "normal", 400),
        (Uno, "normal", "easy", 60),
        (Ludo, "normal", "easy", 20),
        (Four, "hard", "normal", 8),
        (Four, "normal", "easy", 40),
        (Dominoes, "hard", "normal", 200),
        (Dominoes, "normal", "easy", 200),
        (Spades, "normal", "easy", 100),
        (Yacht, "hard", "easy", 30),
    ],
)
def test_a_higher_level_wins_by_more_than_chance(game, stronger, weaker, rounds):
    standings = tally(arena(game, stronger, weaker).play(rounds), 2)
    assert standings.wins[0].interval[0] > 0.5


def test_the_hard_bot_averages_230_at_yacht():
    def total(seed):
        table = LocalRound(rule_book(Yacht), 1, seed)
        while not table.over:
            table.play(0, table.suggest(0, "hard"))
        return table.view(0).totals[0]

    assert mean(map(total, range(60))) >= 230


def test_the_arena_runs_a_games_clock_and_refuses_a_level_that_it_lacks():
    assert arena(Bingo, "normal", "normal").play_round(0).winners
    with pytest.raises(ValueError, match="Bingo has no hard bot"):
        arena(Bingo, "hard", "normal")
