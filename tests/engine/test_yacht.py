"""The rules of Yacht, and its bots."""

from collections import Counter
from itertools import product

import pytest

from tests.engine.playing import LoadedDice
from yourturn_engine.errors import Refusal
from yourturn_engine.games.yacht.boxes import BOXES, UPPER, worth
from yourturn_engine.games.yacht.models import Score, Throw
from yourturn_engine.games.yacht.rules import Yacht
from yourturn_engine.moves import make_move
from yourturn_engine.stepping import LocalRound, rule_book

EVERY_THROW = list(product(range(1, 7), repeat=5))


def table_with(*cards, **state):
    table = LocalRound(rule_book(Yacht), len(cards))
    table.state = table.state.but(cards=cards, **state)
    return table


def all_but(box, **filled):
    return {other: 0 for other in BOXES if other != box} | filled


def throw(table, keep, *rolls):
    seat, dice = table.state.turn, LoadedDice(*rolls)
    table.state, events = make_move(table.rules, table.state, seat, Throw(keep=keep), dice)
    assert dice.rolls == []
    return events


def test_a_turn_begins_with_a_throw_of_all_five():
    table = table_with({}, {})
    assert (list(table.legal(0)), list(table.legal(1))) == ([Throw()], [])
    events = throw(table, (), 6, 2, 6, 4, 1)
    assert [event.die for event in events[:5]] == list(table.view(1).dice) == [6, 2, 6, 4, 1]


def test_kept_dice_stay_in_their_places_and_may_be_thrown_later():
    table = table_with({}, dice=(6, 2, 6, 4, 1), throws_left=2)
    throw(table, (0, 2), 3, 3, 5)
    assert table.view(0).dice == (6, 3, 6, 3, 5)
    throw(table, (1, 3), 3, 1, 1)
    assert table.view(0).dice == (3, 3, 1, 3, 1)


@pytest.mark.parametrize("keep", [[3, 0], [0, 0], [5], [0, 1, 2, 3, 4]])
def test_the_kept_places_rise_and_leave_a_die_to_throw(keep):
    with pytest.raises(Refusal):
        table_with({}, dice=(1, 2, 3, 4, 5), throws_left=2).play(0, {"type": "roll", "keep": keep})


def test_after_three_throws_a_free_box_must_be_filled_even_with_nothing():
    table = table_with(all_but("yacht"), {})
    for _ in range(3):
        throw(table, (), 1, 2, 3, 4, 6)
    assert (list(table.legal(0)), table.view(1).would_score) == ([Score(box="yacht")], {"yacht": 0})
    table.play(0, Score(box="yacht"))
    view = table.view(0)
    assert (view.turn, view.dice, view.throws_left, view.cards[0]["yacht"]) == (1, (), 3, 0)


@pytest.mark.parametrize(("sixes", "total"), [(59, 62), (60, 98)])
def test_63_in_the_upper_boxes_earns_35(sixes, total):
    table = table_with({"sixes": sixes}, dice=(1, 1, 1, 2, 2))
    events = table.play(0, Score(box="ones"))
    assert (table.view(0).totals, len(events)) == ((total,), 1 + (total > 63))


def test_a_second_yacht_is_no_joker():
    offers = table_with({"yacht": 50}, dice=(4,) * 5).view(0).would_score
    assert {box for box in offers if offers[box]} == {
        "fours",
        "three_alike",
        "four_alike",
        "chance",
    }


@pytest.mark.parametrize(
    ("box", "throws", "scores"),
    [
        ("three_alike", 1656, None),
        ("four_alike", 156, None),
        ("full_house", 300, 25),
        ("small_straight", 1200, 30),
        ("large_straight", 240, 40),
        ("yacht", 6, 50),
        ("chance", 7776, None),
    ],
)
def test_of_all_throws_just_the_known_number_fit_a_box(box, throws, scores):
    fitting = [dice for dice in EVERY_THROW if worth(box, dice)]
    assert len(fitting) == throws
    assert all(worth(box, dice) == (scores or sum(dice)) for dice in fitting)
    assert all(worth(box, dice) == worth(box, tuple(sorted(dice))) for dice in fitting)


def test_each_upper_box_sums_its_own_number():
    for dice in EVERY_THROW:
        sums = {face: face * count for face, count in Counter(dice).items()}
        assert [worth(box, dice) for box in UPPER] == [sums.get(face, 0) for face in range(1, 7)]


@pytest.mark.parametrize(
    ("last", "winners", "places"),
    [((6, 6, 6, 6, 6), (2,), ((2,), (0,), (1,))), ((4, 4, 4, 4, 4), (), ((0, 2), (1,)))],
)
def test_the_highest_total_wins_and_equal_totals_share_a_place(last, winners, places):
    cards = all_but(None, chance=20), all_but(None, chance=9), all_but("chance")
    table = table_with(*cards, turn=2, dice=last)
    table.play(2, Score(box="chance"))
    assert (table.over, table.winners, table.places) == (True, winners, places)


def test_the_round_ends_if_the_last_with_a_free_box_resigns():
    table = table_with(all_but(None), all_but(None, chance=9), all_but("ones", yacht=50), turn=2)
    table.play(2, {"type": "resign"})
    assert table.places == ((1,), (0,), (2,))
    assert table.winners == (1,)


def test_one_player_alone_has_thirteen_turns_and_may_resign():
    table, filled = table_with({}), 0
    quitter = table.copy()
    while not table.over:
        filled += any(event.type == "filled" for event in table.play(0, table.suggest(0)))
    assert (filled, table.winners) == (13, (0,))
    quitter.play(0, {"type": "resign"})
    assert (quitter.over, quitter.winners) == (True, ())


def test_the_hard_bot_plays_for_the_bonus_where_the_easy_one_takes_the_points():
    table = table_with({}, dice=(5, 5, 5, 5, 2), throws_left=0)
    assert [table.suggest(0, level).box for level in ("easy", "hard")] == ["three_alike", "fives"]
