"""Each house rule, and what happens where two of them meet."""

import pytest

from tests.engine.rooms import Session
from tests.engine.uno.scenes import Scene, each_color
from yourturn_engine.errors import Refusal
from yourturn_engine.games.uno.rules import Uno
from yourturn_engine.moves import bot_action


def test_only_reverse_skips_is_on_by_default():
    defaults = Uno.read_options({}).model_dump()
    assert {name for name, value in defaults.items() if value} == {"reverse_skips"}
    assert len(defaults) == 11


@pytest.mark.parametrize("options", [{"stacking": "on"}, {"match_points": -1}, {"stack": True}])
def test_a_wrong_option_is_refused(options):
    with pytest.raises(Refusal):
        Uno.read_options(options)


def test_without_reverse_skips_a_reverse_between_two_only_flips_the_direction():
    scene = Scene("red-reverse red-1", "blue-1", reverse_skips=False).play(0, "red-reverse")
    assert (scene.turn, scene.view().direction) == (1, -1)


class TestDrawing:
    def test_with_free_draw_you_may_draw_although_you_could_play(self):
        assert Scene("red-1", "blue-1", free_draw=True).legal(0) == {"play red-1", "draw"}

    def test_after_a_free_draw_only_the_drawn_card_may_be_played(self):
        scene = Scene("red-1 red-2", "blue-1", pile="red-9", free_draw=True).do(0, "draw")
        assert scene.legal(0) == {"play red-9", "pass"}
        assert scene.view(0).unplayable == {"red-1": "only_drawn", "red-2": "only_drawn"}

    @pytest.mark.parametrize("drawn", ["blue-9", "wild4"])
    def test_a_free_draw_of_an_unplayable_card_ends_the_turn(self, drawn):
        assert Scene("red-1", "blue-1", pile=drawn, free_draw=True).do(0, "draw").turn == 1

    def test_draw_until_playable_takes_cards_until_one_fits(self):
        scene = Scene("blue-1", "green-1", pile="blue-2 green-3 red-9", draw_until_playable=True)
        assert scene.do(0, "draw").hand(0) == "blue-1 blue-2 green-3 red-9"
        assert scene.legal(0) == {"play red-9", "pass"}

    def test_draw_until_playable_goes_on_through_a_reshuffle(self):
        scene = Scene("blue-1", "green-1", pile="blue-2", rest="discards", draw_until_playable=True)
        assert "reshuffled" in scene.do(0, "draw").told
        assert "pass" in scene.legal(0)

    def test_draw_until_playable_stops_when_no_card_is_left(self):
        scene = Scene("blue-1", "", pile="blue-2 blue-3", rest="hand", draw_until_playable=True)
        assert (scene.do(0, "draw").counts[0], scene.turn) == (3, 1)

    def test_a_free_draw_until_playable_passes_over_a_barred_wild_draw_four(self):
        both = {"free_draw": True, "draw_until_playable": True}
        scene = Scene("red-1", "blue-1", pile="wild4 red-9", **both).do(0, "draw")
        assert scene.legal(0) == {"play red-9", "pass"}


class TestStacking:
    def threat(self, *others, **more):
        return Scene("red-draw2 red-1 red-2", *others, stacking=True, **more).play(0, "red-draw2")

    def test_only_a_draw_two_answers_a_draw_two_and_answering_is_optional(self):
        scene = self.threat("blue-draw2 red-3 wild4")
        assert scene.legal(1) == {"play blue-draw2", "draw"}
        assert scene.view(1).unplayable == {"red-3": "must_answer", "wild4": "must_answer"}

    def test_only_a_wild_draw_four_answers_one_and_it_ignores_colour(self):
        scene = Scene("wild4 blue-1 blue-2", "wild4 blue-draw2 wild", stacking=True)
        assert scene.play(0, "wild4", color="blue").legal(1) == {"draw", *each_color("play wild4")}

    def test_whoever_does_not_answer_draws_the_sum_and_loses_the_turn(self):
        scene = self.threat("blue-draw2 blue-1 blue-2", "blue-3").play(1, "blue-draw2")
        assert (scene.view().pending, scene.legal(2)) == (4, {"draw"})
        assert (scene.do(2, "draw").counts, scene.turn, scene.view().pending) == ([2, 2, 5], 0, 0)

    def test_a_draw_two_that_has_been_paid_starts_no_sum(self):
        scene = self.threat("blue-1", "blue-draw2 blue-3").do(1, "draw").play(2, "blue-draw2")
        assert scene.view().pending == 2

    def test_a_winning_answer_is_drawn_for_in_full_and_cannot_be_answered(self):
        scene = self.threat("blue-draw2", "green-draw2").play(1, "blue-draw2")
        assert (scene.view().winner, scene.counts, scene.view().pending) == (1, [2, 0, 5], 0)

    def test_an_opening_draw_two_may_be_answered(self):
        scene = Scene.opened_by("red-draw2", stacking=True)
        assert (scene.turn, scene.counts, scene.view().pending) == (0, [7, 7], 2)

    def test_a_sum_is_dropped_when_its_victim_resigns(self):
        scene = self.threat("blue-1", "red-3").do(1, "resign")
        assert (scene.view().pending, scene.legal(2)) == (0, {"play red-3"})

    def test_draw_until_playable_does_not_lengthen_a_penalty(self):
        scene = self.threat("blue-1", pile="blue-2 blue-3 blue-4", draw_until_playable=True)
        assert scene.do(1, "draw").hand(1) == "blue-1 blue-2 blue-3"


class TestChallenge:
    BLUFF, HONEST = "wild4 red-1 green-1", "wild4 blue-1 green-1"

    def claim(self, hand, victim="blue-7", **more):
        return Scene(hand, victim, "blue-8", challenge=True, **more).play(0, "wild4", color="blue")

    def test_a_wild_draw_four_may_be_bluffed_and_its_victim_may_draw_or_challenge(self):
        scene = self.claim(self.BLUFF, victim="wild4 blue-7")
        assert (scene.legal(1), scene.legal(2)) == ({"draw", "challenge"}, set())
        assert scene.view().suspect == 0

    def test_a_victim_who_draws_takes_four_and_loses_the_turn(self):
        scene = self.claim(self.BLUFF).do(1, "draw")
        assert (scene.counts, scene.turn) == ([2, 5, 1], 2)

    def test_a_bluffer_draws_instead_and_the_challenger_plays_on_in_the_named_colour(self):
        scene = self.claim(self.BLUFF).do(1, "challenge")
        assert (scene.counts, scene.legal(1)) == ([6, 1, 1], {"play blue-7"})

    def test_a_wrong_challenger_draws_six_and_loses_the_turn(self):
        # The hand holds the colour that was named, but not the one before the wild.
        scene = self.claim(self.HONEST).do(1, "challenge")
        assert (scene.counts, scene.turn) == ([2, 7, 1], 2)

    def test_a_bluff_is_judged_on_the_hand_as_it_was_when_played(self):
        scene = self.claim("wild4 blue-1", pile="red-8 red-9").do(1, "catch", seat=0)
        assert scene.do(1, "challenge").counts == [3, 7, 1]

    def test_a_winning_wild_draw_four_cannot_be_challenged(self):
        scene = self.claim("wild4")
        assert (scene.view().winner, scene.counts) == (0, [0, 5, 1])

    def test_a_draw_two_cannot_be_challenged(self):
        scene = Scene("red-draw2 red-1 red-2", "blue-7", challenge=True, stacking=True)
        assert scene.play(0, "red-draw2").legal(1) == {"draw"}

    def test_a_bluffer_who_has_resigned_draws_nothing(self):
        scene = self.claim(self.BLUFF).do(0, "resign").do(1, "challenge")
        assert (scene.counts, scene.turn) == ([0, 1, 1], 1)

    def test_a_challenge_is_no_turn_action_so_a_late_call_is_still_in_time(self):
        assert self.claim("wild4 blue-1").do(1, "challenge").legal(0) == {"uno"}

    def test_a_stacked_answer_is_never_a_bluff_and_doubting_it_costs_the_sum_and_two(self):
        scene = self.claim(self.BLUFF, victim="wild4 blue-6 blue-7", stacking=True)
        assert scene.legal(1) == {"draw", "challenge", *each_color("play wild4")}
        assert scene.play(1, "wild4", color="red").view().suspect is None
        assert scene.do(2, "challenge").counts == [2, 2, 11]


class TestSevenZero:
    def test_without_the_option_sevens_and_zeros_are_plain_numbers(self):
        scene = Scene("red-7 red-1 red-2", "red-0 blue-1 blue-2").play(0, "red-7").play(1, "red-0")
        assert (scene.hand(0), scene.hand(1)) == ("red-1 red-2", "blue-1 blue-2")

    def test_a_seven_swaps_hands_with_the_player_you_pick(self):
        scene = Scene("red-7 blue-1 blue-2", "green-1", "green-2", "green-3", seven_zero=True)
        assert scene.do(1, "resign").legal(0) == {"play red-7 2", "play red-7 3"}
        scene.play(0, "red-7", target=3)
        assert (scene.hand(0), scene.hand(3), scene.turn) == ("green-3", "blue-1 blue-2", 2)

    @pytest.mark.parametrize(
        ("direction", "hands"),
        [(1, ["blue-3", "", "blue-0", "blue-2"]), (-1, ["blue-2", "", "blue-3", "blue-0"])],
    )
    def test_a_zero_passes_every_hand_on_in_the_direction_of_play(self, direction, hands):
        scene = Scene("red-0 blue-0", "blue-1", "blue-2", "blue-3", seven_zero=True)
        scene.state = scene.state.but(direction=direction)
        scene.do(1, "resign").play(0, "red-0")
        assert [scene.hand(seat) for seat in range(4)] == hands
        assert scene.view().exposed == ()

    @pytest.mark.parametrize("last", ["red-7", "red-0"])
    def test_a_last_card_just_wins(self, last):
        scene = Scene(last, "blue-1", seven_zero=True).play(0, last)
        assert (scene.view().winner, scene.counts) == (0, [0, 1])

    def test_a_swap_exposes_nobody_and_an_exposure_does_not_travel(self):
        scene = Scene("red-1 blue-1", "red-7 blue-2", "blue-3", seven_zero=True).play(0, "red-1")
        scene.play(1, "red-7", target=0)
        assert (scene.counts, scene.view().exposed) == ([1, 1, 1], ())


class TestJumpIn:
    def test_only_the_very_same_card_may_be_played_out_of_turn(self):
        assert Scene("red-1", "red-5 blue-5 red-2", jump_in=True).legal(1) == {"play red-5"}

    @pytest.mark.parametrize("wild", ["wild", "wild4"])
    def test_a_wild_cannot_jump_in(self, wild):
        scene = Scene(f"{wild} blue-1 blue-2", "blue-3", "blue-4", wild, jump_in=True)
        assert scene.play(0, wild, color="red").legal(3) == set()

    def test_play_goes_on_from_whoever_jumped_in(self):
        scene = Scene("red-1", "blue-1", "red-5 blue-2", "blue-3", jump_in=True).play(2, "red-5")
        assert (scene.turn, scene.events[0].jumped_in) == (3, True)

    def test_a_special_card_has_its_effect_from_the_jumpers_seat(self):
        scene = Scene("red-1", "red-skip blue-1", "blue-2", "blue-3", top="red-skip", jump_in=True)
        assert scene.play(1, "red-skip").turn == 3

    def test_a_jump_in_ends_the_turn_of_a_player_who_had_drawn(self):
        scene = Scene("blue-1", "red-5 blue-2 blue-3", "red-2", pile="red-9", jump_in=True)
        assert scene.do(0, "draw").play(1, "red-5").legal(2) == {"play red-2"}

    def test_the_call_of_the_player_on_turn_does_not_cover_a_jumper(self):
        scene = Scene("red-1 red-2", "red-5 blue-1", "blue-2", jump_in=True).do(0, "uno")
        assert (scene.play(1, "red-5").view().exposed, scene.legal(1)) == ((1,), {"uno"})

    def test_a_jump_in_can_win(self):
        assert Scene("red-1", "red-5", jump_in=True).play(1, "red-5").view().winner == 1

    def test_with_stacking_a_jump_in_adds_to_the_sum_and_moves_it(self):
        hands = ("red-draw2 red-1", "blue-1", "red-draw2 blue-2", "blue-3")
        scene = Scene(*hands, jump_in=True, stacking=True).play(0, "red-draw2").play(2, "red-draw2")
        assert (scene.turn, scene.view().pending, scene.counts) == (3, 4, [1, 1, 1, 1])

    def test_with_seven_zero_a_seven_that_jumps_in_swaps(self):
        scene = Scene("red-1", "red-7 blue-1", "blue-2", top="red-7", jump_in=True, seven_zero=True)
        assert scene.play(1, "red-7", target=0).hand(1) == "red-1"


class TestMatch:
    def won(self, **more):
        """Seat 0 scores 50."""
        scene = Scene("red-1", "wild", **more).play(0, "red-1")
        return scene.view().match_winner, list(scene.game.points_after(scene.state))

    def test_a_single_round_wins_no_match(self):
        assert self.won() == (None, [50, 0])

    def test_points_add_up_short_of_the_total(self):
        assert self.won(points=[449, 70], match_points=500) == (None, [499, 70])

    def test_the_first_to_the_total_wins_the_match(self):
        assert self.won(points=[450, 70], match_points=500) == (0, [500, 70])

    def test_a_room_carries_the_points_into_its_next_round(self):
        session = Session("uno", options={"match_points": 5000}).start()
        while (turn := session.state.turn) is not None:
            session.act(turn, bot_action(session.round.rules, session.state, turn))
        winner, score = session.state.winner, session.state.score
        assert session.start().state.points[winner] == score > 0


class TestMixedStacking:
    def hit(self, **options):
        hands = ("red-draw2 red-1 red-2", "wild4 red-3 red-4", "blue-draw2 blue-1 blue-2")
        return Scene(*hands, mixed_stacking=True, **options).play(0, "red-draw2")

    def test_a_wild_draw_four_may_answer_a_draw_two_but_not_the_other_way_round(self):
        scene = self.hit(stacking=True).play(1, "wild4", color="blue")
        assert (scene.view().pending, scene.legal(2)) == (6, {"draw"})

    def test_such_an_answer_is_never_a_bluff(self):
        scene = self.hit(stacking=True, challenge=True).play(1, "wild4", color="blue")
        assert scene.do(2, "challenge").counts == [2, 2, 11]

    def test_without_stacking_it_changes_nothing(self):
        assert self.hit().counts == [2, 5, 3]
