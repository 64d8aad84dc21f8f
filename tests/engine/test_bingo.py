"""The rules of Bingo."""

import pytest

from yourturn_engine.errors import Refusal
from yourturn_engine.games.bingo.rules import Bingo, Claim
from yourturn_engine.games.bingo.tickets import draw_ticket
from yourturn_engine.stepping import LocalRound, rule_book
from yourturn_engine.testing import seeded_dice

LINE, HOUSE = Claim(prize="line"), Claim(prize="house")


def numbers(rows):
    return [number for row in rows for number in row if number]


def calling(*rows_by_seat):
    """The given number of rows of each seat's ticket have been called, and nothing else."""
    table = LocalRound(rule_book(Bingo), len(rows_by_seat))
    tickets = zip(table.state.tickets, rows_by_seat, strict=True)
    called = {number for ticket, rows in tickets for number in numbers(ticket[:rows])}
    balls = tuple(number for number in table.state.balls if number not in called)
    table.state = table.state.but(called=tuple(called), balls=balls)
    return table


def test_a_ticket_has_five_numbers_a_row_and_one_to_three_rising_in_each_column():
    dice, seen = seeded_dice(0), set()
    for _ in range(300):
        ticket = draw_ticket(dice)
        assert [(len(row), len(numbers([row]))) for row in ticket] == [(9, 5)] * 3
        for tens, cells in enumerate(zip(*ticket, strict=True)):
            column = numbers([cells])
            assert column == sorted(set(column)) != []
            assert {min(number // 10, 8) for number in column} == {tens}
        seen.update(numbers(ticket))
    assert seen == set(range(1, 91))


def test_each_of_forty_sees_only_a_ticket_of_their_own():
    table = LocalRound(rule_book(Bingo), 40)
    assert len({table.view(seat).ticket for seat in range(40)}) == 40
    shuffled, issued = table.events_for(7)
    assert (shuffled.pile, table.view(None).ticket) == (None, None)
    assert [ticket for ticket in issued.tickets if ticket] == [table.view(7).ticket]


def test_the_clock_calls_every_number_once_then_waits_once_more_and_nobody_has_a_turn():
    table = LocalRound(rule_book(Bingo, {"pace": 3}))
    for _ in range(90):
        [call] = table.tick()
        view = table.view(0)
        assert (view.called[-1], table.clock_delay) == (call.card, 3000)
        assert (view.turn, view.to_act, view.places) == (None, (), None)
    assert sorted(view.called) == list(range(1, 91))
    table.tick()
    assert (table.over, table.winners, table.clock_delay) == (True, (), None)


def test_a_claim_is_legal_only_when_true_and_only_once():
    table = calling(1, 0)
    assert [list(table.legal(seat)) for seat in (0, 1)] == [[LINE], []]
    with pytest.raises(Refusal):
        table.play(0, HOUSE)
    table.play(0, LINE)
    assert (list(table.legal(0)), table.over) == ([], False)


def test_all_who_claim_before_the_next_call_share_the_line():
    table = calling(1, 1, 1)
    table.play(2, LINE)
    table.play(0, LINE)
    table.tick()
    assert (table.view(1).line, table.view(1).open, list(table.legal(1))) == (
        (2, 0),
        ("house",),
        [],
    )


def test_a_line_that_nobody_has_claimed_stays_open():
    table = calling(1, 0)
    table.tick()
    assert LINE in table.legal(0)


def test_a_shared_house_is_a_win_for_each_and_ends_the_round_with_no_further_call():
    table = calling(3, 3, 3)
    for seat, claim in ((1, LINE), (1, HOUSE), (2, HOUSE)):
        table.play(seat, claim)
    assert not table.over
    assert [event.type for event in table.tick()] == ["won"]
    assert (table.winners, table.places) == ((1, 2), ((1, 2), (0,)))


def test_the_house_comes_first_then_the_line_then_the_rest_by_numbers_left():
    table = calling(0, 2, 1, 3)
    table.play(2, LINE)
    table.tick()
    table.play(3, HOUSE)
    view = table.view(None)
    assert view.places == ((3,), (2,), (1,), (0,))
    assert view.left[3] == 0 < view.left[1] < view.left[2]


def test_whoever_resigns_gives_up_their_prize():
    table = calling(1, 0, 0)
    table.play(0, LINE)
    table.play(0, {"type": "resign"})
    assert (table.view(1).line, table.places[-1], table.over) == ((), (0,), False)
