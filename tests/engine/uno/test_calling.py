"""Calling UNO, forgetting to, and being caught."""

import pytest

from tests.engine.uno.scenes import Scene, each_color
from yourturn_engine.errors import Refusal


def forgotten(*others, **more):
    """Seat 0 has just played down to one card without a call."""
    others = others or ("red-3 red-4 blue-1", "red-6 red-7 blue-2")
    return Scene("red-1 red-2", *others, **more).play(0, "red-1")


def test_the_player_on_turn_with_two_cards_and_a_play_may_call_once():
    scene = Scene("red-1 blue-2", "red-3 red-4")
    assert (scene.legal(0), scene.legal(1)) == ({"play red-1", "uno"}, set())
    assert scene.do(0, "uno").legal(0) == {"play red-1"}


@pytest.mark.parametrize("hand", ["red-1", "red-1 red-2 red-3", "blue-1 blue-2"])
def test_there_is_no_call_with_one_card_with_three_or_with_nothing_to_play(hand):
    assert "uno" not in Scene(hand, "green-1").legal(0)


def test_a_call_covers_the_play_that_follows():
    scene = Scene("red-1 blue-2", "red-3").do(0, "uno").play(0, "red-1")
    assert (scene.view().exposed, scene.legal(0), scene.legal(1)) == ((), set(), {"play red-3"})


def test_one_card_and_a_drawn_card_that_fits_need_a_call_too():
    scene = Scene("blue-2", "red-3", pile="red-9").do(0, "draw")
    assert scene.legal(0) == {"play red-9", "pass", "uno"}
    assert scene.play(0, "red-9").view().exposed == (0,)


def test_a_call_does_not_last_into_a_later_turn():
    scene = Scene("blue-2", "red-3 red-4 red-6", pile="red-9").do(0, "draw").do(0, "uno")
    scene.do(0, "pass").play(1, "red-3").play(0, "red-9")
    assert scene.view().exposed == (0,)


def test_playing_down_to_one_card_without_a_call_exposes_you_to_everyone_else():
    scene = forgotten()
    assert (scene.view().exposed, scene.legal(0)) == ((0,), {"uno"})
    assert "catch 0" in scene.legal(1)
    assert scene.legal(2) == {"catch 0"}


def test_a_late_call_ends_the_exposure():
    scene = forgotten().do(0, "uno")
    assert (scene.view().exposed, scene.legal(0), scene.legal(2)) == ((), set(), set())


@pytest.mark.parametrize(
    ("hand", "action"), [("red-3 red-4 blue-1", {"card": "red-3"}), ("blue-7", {})]
)
def test_after_the_next_turn_action_it_is_too_late_to_call_but_not_to_catch(hand, action):
    scene = forgotten(hand, "blue-8").do(1, "play" if action else "draw", **action)
    assert scene.legal(0) == set()
    assert "catch 0" in scene.legal(2)


def test_a_resignation_is_no_turn_action():
    assert forgotten().do(1, "resign").legal(0) == {"uno"}


def test_a_caught_player_draws_two_and_the_turn_stays_where_it_is():
    scene = forgotten().do(2, "catch", seat=0)
    assert (scene.counts, scene.turn, scene.view().exposed) == ([3, 3, 3], 1, ())


def test_a_catch_leaves_a_drawn_card_waiting_to_be_played():
    scene = forgotten("blue-7 blue-8", pile="red-9").do(1, "draw").do(1, "catch", seat=0)
    assert scene.legal(1) == {"play red-9", "pass"}


def test_two_catches_make_one_penalty():
    scene = forgotten().do(1, "catch", seat=0)
    with pytest.raises(Refusal, match="too late"):
        scene.do(2, "catch", seat=0)


def test_one_penalty_even_if_there_is_no_card_to_draw():
    scene = forgotten("blue-7", "", rest="hand").do(1, "draw")
    scene.do(2, "catch", seat=0)
    assert (scene.counts[0], scene.view().exposed) == (1, ())


def test_between_a_late_call_and_a_catch_the_first_wins():
    with pytest.raises(Refusal, match="too late"):
        forgotten().do(0, "uno").do(1, "catch", seat=0)
    with pytest.raises(Refusal, match="too late"):
        forgotten().do(1, "catch", seat=0).do(0, "uno")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_who_call_at_the_same_moment_are_both_accepted(order):
    scene = forgotten("red-3 red-4").do(order[0], "uno").do(order[1], "uno").play(1, "red-3")
    assert (scene.counts, scene.view().exposed) == ([1, 1], ())


def test_two_can_be_exposed_at_once_and_only_the_latest_may_still_call():
    scene = forgotten("red-3 red-4", "blue-7").play(1, "red-3")
    assert (scene.legal(0), scene.legal(1)) == ({"catch 1"}, {"uno", "catch 0"})
    assert scene.do(2, "catch", seat=0).legal(1) == {"uno"}


def test_exposure_ends_with_your_own_next_turn_action():
    # No card is left for seat 0 to draw, so its hand does not grow.
    scene = Scene("red-1 blue-2", "", rest="hand", free_draw=True).play(0, "red-1")
    scene.do(1, "draw").do(1, "pass")
    assert scene.view().exposed == (0,)
    assert scene.do(0, "draw").view().exposed == ()


def test_exposure_ends_when_your_hand_grows():
    assert forgotten("red-draw2 red-3 red-4").play(1, "red-draw2").view().exposed == ()


def test_exposure_ends_when_you_resign():
    assert forgotten().do(0, "resign").legal(2) == set()


def test_an_exposed_player_whom_nobody_catches_may_win():
    scene = Scene("red-skip red-2", "blue-1").play(0, "red-skip")
    assert scene.legal(0) == {"play red-2", "uno"}
    assert (scene.play(0, "red-2").view().winner, scene.view().exposed) == (0, ())


def test_nobody_can_be_caught_while_picking_the_colour_of_their_next_to_last_card():
    scene = Scene("wild blue-2", "green-1")
    # The colour is part of the play, so no state lies between the two.
    assert (scene.legal(0), scene.legal(1)) == ({"uno", *each_color("play wild")}, set())
    assert scene.play(0, "wild", color="blue").legal(0) == {"uno"}
