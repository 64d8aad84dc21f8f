"""The bot's habits, and the time that it leaves to people."""

from tests.engine.playing import seeded_dice
from tests.engine.uno.scenes import SWITCHES, Scene
from yourturn_engine.games.uno.models import UnoOptions
from yourturn_engine.games.uno.rules import Uno
from yourturn_engine.moves import bot_action, make_move


def choice(scene, seat=0):
    action = bot_action(scene.game, scene.state, seat)
    return " ".join(map(str, action.model_dump().values()))


def pause(scene, seat):
    return scene.game.bot_pause(scene.view(seat), bot_action(scene.game, scene.state, seat))


def test_it_calls_uno_before_it_plays():
    scene = Scene("red-1 blue-2", "green-1")
    assert choice(scene) == "uno"
    assert choice(scene.do(0, "uno")) == "play red-1"


def test_it_waits_two_seconds_before_it_catches_in_or_out_of_turn():
    scene = Scene("red-1 blue-2", "red-3", "green-1").play(0, "red-1")
    for seat in (1, 2):
        assert (choice(scene, seat), pause(scene, seat)) == ("catch 0", 2000)


def test_it_makes_its_own_late_call_before_another_bot_can_catch_it():
    scene = Scene("red-1", "red-5 blue-2", "green-1", jump_in=True).play(1, "red-5")
    assert choice(scene, 1) == "uno"
    assert 1000 < pause(scene, 1) < pause(scene, 2)


def test_it_lets_the_player_on_turn_go_first_before_it_jumps_in():
    scene = Scene("red-1", "red-5 blue-2", jump_in=True)
    assert choice(scene, 1) == "play red-5"
    assert pause(scene, 1) > pause(scene, 0)


def test_it_sheds_its_long_colour_and_saves_its_wilds():
    assert choice(Scene("wild red-1 blue-5 blue-6 blue-7", "green-1")) == "play blue-5"


def test_it_names_the_colour_that_it_holds_most():
    assert choice(Scene("wild blue-1 green-2 green-3", "red-1")) == "play wild green"


def test_it_holds_up_a_rival_who_is_about_to_win():
    hand = "green-5 green-6 green-7 red-draw2"
    assert choice(Scene(hand, "blue-1", "blue-2")) == "play red-draw2"
    assert choice(Scene(hand, "blue-1 blue-3 blue-4", "blue-2")) == "play green-5"


def test_it_plays_rather_than_draws_or_keeps():
    assert choice(Scene("red-1", "blue-1", free_draw=True)) == "play red-1"
    assert choice(Scene("blue-2 blue-3", "blue-1", pile="red-9").do(0, "draw")) == "play red-9"


def test_it_swaps_with_the_smallest_hand():
    scene = Scene("red-7 blue-1 blue-2 blue-3", "green-1 green-2", "green-3", seven_zero=True)
    assert choice(scene) == "play red-7 2"


def test_it_challenges_only_a_large_hand():
    def answer_to(rest):
        scene = Scene(f"wild4 {rest}", "green-1", challenge=True)
        return choice(scene.play(0, "wild4", color="blue"), 1)

    assert answer_to("blue-1 blue-2") == "draw"
    assert answer_to("blue-1 blue-2 blue-3 blue-4 blue-6 blue-7") == "challenge"


def test_bots_finish_a_round_with_every_option_on_and_never_forget_a_call_on_their_turn():
    game = Uno(UnoOptions(**dict.fromkeys(SWITCHES, True)))
    for seats in (2, 4, 10):
        dice = seeded_dice(seats)
        state, _ = game.setup([0] * seats, 0, dice)
        for _ in range(2000):
            action = bot_action(game, state, state.turn)
            state, _ = make_move(game, state, state.turn, action, dice)
            assert state.exposed == ()
            if state.turn is None:
                break
        assert state.winner is not None
