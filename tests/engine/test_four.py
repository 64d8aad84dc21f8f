"""The rules of Four in a Row, and its bots."""

import pytest

from yourturn_engine.errors import Refusal
from yourturn_engine.games.four.rules import Dropped, Four
from yourturn_engine.moves import agree_draw, bot_action, view_of
from yourturn_engine.stepping import LocalRound, rule_book


def after(columns):
    """The players drop in these columns by turns."""
    table = LocalRound(rule_book(Four))
    for column in columns:
        table.play(table.state.turn, {"type": "drop", "column": int(column)})
    return table


def choices(table, level, **more):
    seat = table.state.turn
    picks = (
        bot_action(table.rules, table.state, seat, str(n), level=level, **more) for n in range(12)
    )
    return {drop.column for drop in picks}


def test_a_disc_falls_to_the_lowest_free_place():
    table = after("334")
    assert table.view(0).columns == ((), (), (), (0, 1), (0,), (), ())
    assert table.play(1, {"type": "drop", "column": 3}) == [Dropped(seat=1, column=3, row=2)]
    assert table.view(None).last == (3, 2)


@pytest.mark.parametrize("column", [0, -1, 7])
def test_a_column_that_is_full_or_not_there_takes_no_disc(column):
    with pytest.raises(Refusal, match="do not allow"):
        after("000000").play(0, {"type": "drop", "column": column})


@pytest.mark.parametrize(
    ("columns", "line"),
    [
        ("0101010", [(0, 0), (0, 1), (0, 2), (0, 3)]),
        ("0011332", [(0, 0), (1, 0), (2, 0), (3, 0)]),
        ("01123223363", [(0, 0), (1, 1), (2, 2), (3, 3)]),
        ("65543443303", [(3, 3), (4, 2), (5, 1), (6, 0)]),
        ("001133442", [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]),
    ],
)
def test_four_in_a_line_in_any_direction_win(columns, line):
    assert not after(columns[:-1]).over
    view = after(columns).view(1)
    assert (view.winner, view.places, list(view.line)) == (0, ((0,), (1,)), line)


def test_a_line_does_not_run_round_the_edge():
    assert not after("5566001").over


def test_a_full_board_is_a_draw():
    table = after("010101101010232323323232454545545454666666")
    assert (table.over, table.winners, table.places) == (True, (), ((0, 1),))


def test_the_players_may_agree_on_a_draw():
    table = after("33")
    state, [ended] = agree_draw(table.rules, table.state)
    assert (ended.reason, view_of(table.rules, state, 0).places) == ("agreed", ((0, 1),))


@pytest.mark.parametrize("level", Four.bot_levels)
def test_every_bot_takes_a_win(level):
    assert choices(after("616161"), level) == {6}


def test_only_the_easy_bot_ever_overlooks_a_line_of_three():
    table = after("31313")
    assert choices(table, "normal") == choices(table, "hard") == {3}
    assert choices(table, "easy") > {3}


def test_the_hard_bot_stops_a_line_that_would_be_open_at_both_ends():
    assert choices(after("223"), "hard") <= {1, 4}


def test_the_hard_bot_answers_when_its_time_is_up():
    assert choices(after(""), "hard", time_left=lambda: 0) == {3}
