import pytest

from tests.engine.playing import LoadedDice, random_round
from yourturn_engine.errors import Refusal
from yourturn_engine.game import Roll
from yourturn_engine.games.snakes.board import BOARDS
from yourturn_engine.games.snakes.rules import Snakes, SnakesState
from yourturn_engine.moves import Resign, make_move


def snakes(**options):
    return Snakes(Snakes.read_options(options))


def standing(*positions, turn=0):
    return SnakesState(seats=len(positions), turn=turn, positions=positions)


def roll(game, state, die):
    return make_move(game, state, state.turn, Roll(), LoadedDice(die))


def lands(positions, die, **options):
    return roll(snakes(**options), standing(*positions), die)[0].positions[0]


@pytest.mark.parametrize(
    ("start", "die", "other", "jumps", "end"),
    [
        pytest.param(52, 5, 2, {}, 57, id="a plain move"),
        pytest.param(4, 4, 8, {}, 9, id="a taken square gives a bonus step"),
        pytest.param(8, 5, 2, {13: 16}, 16, id="a ladder"),
        pytest.param(8, 5, 16, {13: 16}, 17, id="a bonus step after a ladder"),
        pytest.param(8, 5, 16, {13: 16, 17: 3}, 17, id="it ignores the snake there"),
        pytest.param(8, 5, 16, {13: 16, 17: 40}, 17, id="it ignores the ladder there"),
        pytest.param(8, 5, 2, {13: 6}, 6, id="a snake"),
        pytest.param(8, 5, 6, {13: 6}, 7, id="a bonus step after a snake"),
        pytest.param(8, 5, 6, {13: 6, 7: 3}, 7, id="it ignores a second snake"),
        pytest.param(8, 5, 6, {13: 6, 7: 25}, 7, id="it ignores a ladder after a snake"),
        pytest.param(40, 6, 46, {47: 34}, 34, id="a bonus step onto a snake follows it"),
        pytest.param(40, 6, 46, {47: 55}, 55, id="a bonus step onto a ladder follows it"),
        pytest.param(8, 5, 13, {13: 6}, 14, id="a player on a snake's head shields it"),
        pytest.param(8, 5, 2, {13: 8}, 8, id="your own old square is free"),
    ],
)
def test_a_move(start, die, other, jumps, end):
    assert lands([start, other], die, jumps=jumps) == end


def test_bonus_steps_pass_every_player_in_a_row():
    assert lands([1, 3, 4, 5], 2, jumps={}) == 6


def test_the_events_retrace_the_move():
    _, events = roll(snakes(jumps={5: 16}), standing(2, 4, 16), 2)
    assert [event.model_dump() for event in events] == [
        {"type": "rolled", "seat": 0, "die": 2},
        {"type": "walked", "seat": 0, "path": [3, 4], "bounced": False},
        {"type": "stepped", "seat": 0, "path": [5]},
        {"type": "jumped", "seat": 0, "by": "ladder", "start": 5, "end": 16},
        {"type": "stepped", "seat": 0, "path": [17]},
    ]


def test_a_six_gives_no_extra_roll():
    assert roll(snakes(), standing(0, 0), 6)[0].turn == 1


@pytest.mark.parametrize(
    ("positions", "die", "options"),
    [
        pytest.param([97, 0], 3, {}, id="by the die"),
        pytest.param([97, 99], 2, {}, id="by a bonus step"),
        pytest.param([77, 0], 3, {"board": "classic"}, id="by a ladder"),
        pytest.param([1, 99], 1, {"jumps": {2: 99}}, id="by a bonus step after a ladder"),
        pytest.param([97, 0], 6, {"finish": "reach"}, id="by passing it, with reach"),
        pytest.param([97, 99], 4, {"finish": "bounce"}, id="by a bonus step after a bounce"),
    ],
)
def test_standing_on_100_wins(positions, die, options):
    state, events = roll(snakes(**options), standing(*positions), die)
    assert (state.positions[0], state.winner, state.turn) == (100, 0, None)
    assert events[-1].type == "won"


def test_with_an_exact_finish_a_roll_past_100_moves_nothing_even_on_a_snakes_head():
    state, events = roll(snakes(), standing(98, 0), 3)
    assert (state.positions, state.turn) == ((98, 0), 1)
    assert events[1].model_dump() == {"type": "overshot", "seat": 0, "needs": 2}


@pytest.mark.parametrize(("start", "die", "end"), [(97, 6, 97), (96, 5, 99), (97, 5, 80)])
def test_a_bounce_counts_back_from_100_and_then_follows_a_snake(start, die, end):
    assert lands([start, 0], die, finish="bounce") == end


def test_a_player_who_resigns_leaves_the_board_and_is_skipped():
    game = snakes()
    state, _ = make_move(game, standing(1, 4, 9), 1, Resign(), LoadedDice())
    assert (state.positions, state.out, state.turn) == ((1, 0, 9), (1,), 0)
    state, _ = roll(game, state, 3)
    assert (state.positions, state.turn) == ((4, 0, 9), 2)


@pytest.mark.parametrize("finish", ["exact", "bounce", "reach"])
def test_two_players_never_share_a_square(finish):
    for seed in range(20):
        for state, _ in random_round(snakes(finish=finish), 4, seed):
            on_board = [square for square in state.positions if square]
            assert len(set(on_board)) == len(on_board)


WALL = dict.fromkeys(range(50, 56), 10)


@pytest.mark.parametrize(
    ("options", "reason", "words"),
    [
        ({"jumps": {0: 5}}, "jump_start", "from 0 to 5"),
        ({"jumps": {100: 5}}, "jump_start", "from 100 to 5"),
        ({"jumps": {5: 0}}, "jump_end", "from 5 to 0"),
        ({"jumps": {5: 101}}, "jump_end", "from 5 to 101"),
        ({"jumps": {5: 9, 9: 20}}, "jump_chain", "from 5 to 9"),
        ({"jumps": {5: 5}}, "jump_chain", "from 5 to 5"),
        ({"jumps": WALL}, "jump_trap", "square 49"),
        ({"jumps": {**WALL, 1: 60}}, "jump_trap", "square 49"),
        ({"jumps": {"five": 9}}, "invalid", "options.jumps"),
        ({"finish": "fast"}, "invalid", "options.finish"),
        ({"finnish": "exact"}, "invalid", "options.finnish: no such field"),
    ],
)
def test_bad_options_are_refused_with_the_reason(options, reason, words):
    with pytest.raises(Refusal, match=words) as refusal:
        snakes(**options)
    assert (refusal.value.code, refusal.value.reason) == ("bad_message", reason)


def test_a_wall_of_snakes_is_allowed_if_a_ladder_crosses_it():
    assert lands([39, 0], 1, jumps={**WALL, 40: 60}) == 60


def test_the_boards_have_their_snakes_and_ladders():
    ladders = {name: sum(a < b for a, b in jumps.items()) for name, jumps in BOARDS.items()}
    assert ladders == {"house": 8, "classic": 9}
    assert [len(jumps) for jumps in BOARDS.values()] == [16, 19]


def markov_chain(start, successors):
    """Follows the spread of probability until it has all drained into the end, `None`.

    Gives the chance that the game ends on each roll.
    """
    cache, spread, endings = {}, {start: 1.0}, []
    while sum(spread.values()) > 1e-9:
        following = {}
        for position, chance in spread.items():
            if position not in cache:
                cache[position] = successors(position)
            for successor in cache[position]:
                following[successor] = following.get(successor, 0) + chance / 6
        endings.append(following.pop(None, 0))
        spread = following
    return endings


def after_each_roll(game, mover, other):
    return [roll(game, standing(mover, other), die)[0].positions[0] for die in range(1, 7)]


def mean_rolls(endings):
    return sum(rolls * chance for rolls, chance in enumerate(endings, start=1))


def test_a_lone_player_on_the_classic_board_needs_the_published_number_of_rolls():
    """Althoen, King and Schilling, Mathematical Gazette, 1993."""
    game = snakes(board="classic")

    def successors(square):
        return [None if end == 100 else end for end in after_each_roll(game, square, 0)]

    assert round(mean_rolls(markov_chain(0, successors)), 4) == 39.2251


def test_two_players_on_the_house_board_take_the_exact_rolls_and_odds():
    game = snakes()

    def successors(position):
        mover, other = divmod(position, 100)
        ends = after_each_roll(game, mover, other)
        return [None if end == 100 else other * 100 + end for end in ends]

    endings = markov_chain(0, successors)
    assert round(mean_rolls(endings), 4) == 51.9328
    assert round(sum(endings[::2]) * 100, 3) == 50.836
