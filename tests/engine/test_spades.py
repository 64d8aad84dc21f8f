"""The rules of Spades, and its bots."""

import pytest

from yourturn_engine.games.spades.models import Bid, Play
from yourturn_engine.games.spades.rules import Spades
from yourturn_engine.games.spades.tricks import DECK
from yourturn_engine.moves import open_round
from yourturn_engine.stepping import LocalRound, rule_book
from yourturn_engine.testing import seeded_dice


def scene(*hands, bids=(3, 3, 3, 3), **state):
    table = LocalRound(rule_book(Spades))
    held = tuple(tuple(hand.split()) for hand in hands)
    table.state = table.state.but(hands=held, bids=bids, **state)
    return table


def play(table, cards):
    for card in cards.split():
        table.play(table.state.turn, Play(card=card))
    return table


def playable(table):
    return " ".join(action.card for action in table.legal(table.state.turn))


def finished(bids, tricks, **state):
    """`tricks` includes the last, which seat 0 takes."""
    before = (tricks[0] - 1, *tricks[1:])
    return play(scene("HA", "H2", "H3", "H4", bids=bids, tricks=before, **state), "HA H2 H3 H4")


def test_each_gets_thirteen_and_the_starter_bids_first_and_leads():
    table = LocalRound(rule_book(Spades))
    table.state, _ = open_round(table.rules, [0] * 4, 2, seeded_dice(0))
    assert sorted(sum(table.state.hands, ())) == sorted(DECK)
    assert (table.view(0).counts, table.view(None).hand) == ((13,) * 4, ())
    for seat in (2, 3, 0, 1):
        table.play(seat, Bid(tricks=seat))
    assert (table.view(0).bids, table.to_act, table.view(0).leader) == ((0, 1, 2, 3), (2,), 2)


def test_partners_bids_total_thirteen_at_most():
    table = LocalRound(rule_book(Spades))
    table.play(0, Bid(tricks=9))
    assert [bid.tricks for bid in table.legal(1)] == list(range(14))
    table.play(1, Bid(tricks=13))
    assert [bid.tricks for bid in table.legal(2)] == list(range(5))


def test_you_follow_suit_if_you_can_and_otherwise_play_anything():
    table = play(scene("H2", "H3 HK S2 D2", "S3 D3", "H4"), "H2")
    assert playable(table) == "H3 HK"
    assert playable(play(table, "H3")) == "S3 D3"


def test_spades_are_not_led_until_one_has_been_played():
    table = scene("H2 S9", "S2 S3 D2", "H3 C2", "H4 C3")
    assert playable(table) == "H2"
    assert playable(play(table, "H2 S2 H3 H4")) == "S3 D2"


def test_the_view_says_whose_card_is_the_best_so_far():
    table = scene("H9 C2", "HK C3", "S2 C4", "HA C5")
    winning = [play(table, card).view(None).winning for card in ("H9", "HK", "S2", "HA")]
    assert winning == [0, 1, 2, None]


def test_a_hand_of_nothing_but_spades_may_lead_one():
    assert playable(scene("S2 S9", "", "", "")) == "S2 S9"


@pytest.mark.parametrize(
    ("cards", "winner"),
    [("HK HA HT H2", 1), ("H2 DA CA DK", 0), ("HA HK S2 HQ", 2), ("HA S2 HK S3", 3)],
)
def test_the_highest_spade_takes_the_trick_or_else_the_highest_of_the_suit_led(cards, winner):
    hands = (f"{card} C{2 + seat}" for seat, card in enumerate(cards.split()))
    view = play(scene(*hands), cards).view(None)
    assert (view.turn, view.tricks[winner], view.last_trick.winner) == (winner, 1, winner)
    assert (view.trick, view.scores) == ((), None)


@pytest.mark.parametrize(
    ("bids", "tricks", "scores"),
    [
        pytest.param((3, 3, 2, 3), (1, 3, 6, 3), (52, 60), id="ten a trick bid, and one a bag"),
        pytest.param((4, 3, 4, 3), (4, 3, 3, 3), (-80, 60), id="a side that falls short loses it"),
        pytest.param((7, 3, 0, 3), (7, 3, 0, 3), (170, 60), id="a bid of 0 that is kept wins 100"),
        pytest.param((7, 3, 0, 3), (6, 3, 1, 3), (-30, 60), id="its tricks count for the side"),
        pytest.param((8, 3, 0, 3), (7, 3, 0, 3), (20, 60), id="it stands though the side fails"),
    ],
)
def test_a_deal_is_scored(bids, tricks, scores):
    table = finished(bids, tricks, points=(10, 20, 10, 20))
    assert table.view(None).scores == scores * 2
    assert table.rules.points_after(table.state) == (10 + scores[0], 20 + scores[1]) * 2
    assert table.winners == ((0, 2) if scores[0] > scores[1] else (1, 3))


def test_equal_scores_are_a_draw():
    table = finished((4, 4, 4, 4), (4, 3, 3, 3))
    assert (table.over, table.winners, table.places) == (True, (), ((0, 1, 2, 3),))


def test_every_tenth_bag_costs_100_and_the_rest_carry_into_the_next_deal():
    table = finished((2, 2, 2, 3), (4, 3, 3, 3), bags=(8, 8, 8, 8))
    assert table.view(0).scores == (-57, 51, -57, 51)
    carry = table.rules.carry_after(table.state)
    assert open_round(table.rules, [0] * 4, 1, seeded_dice(0), carry)[0].bags == (1, 9, 1, 9)


@pytest.mark.parametrize(("theirs", "ends"), [(100, True), (195, True), (200, False)])
def test_the_match_is_to_250_and_goes_on_while_the_sides_are_equal(theirs, ends):
    table = finished((4, 3, 3, 3), (4, 3, 3, 3), points=(190, theirs) * 2)
    assert table.rules.ends_match(table.state) is ends


def test_a_side_that_resigns_loses_its_bid_and_the_other_makes_its_own():
    table = scene("H2", "H3", "H4", "H5", bids=(4, 3, 0, None), turn=3)
    table.play(2, {"type": "resign"})
    assert (table.view(0).scores, table.places) == ((-140, 30) * 2, ((1, 3), (0, 2)))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_that_bid_nothing_ducks(level):
    table = play(scene("HT C2", "H9 HJ", "H2 C3", "H3 C4", bids=(6, 0, 5, 2)), "HT")
    assert table.suggest(1, level) == Play(card="H9")
