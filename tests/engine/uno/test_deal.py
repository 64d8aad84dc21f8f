"""The deck, the deal and the opening card, and shuffles redone from the published recipe."""

import hashlib
import hmac
from itertools import count

import pytest

from tests.engine.rooms import Session
from tests.engine.uno.scenes import Scene, each_color
from yourturn_engine.fair import Dice
from yourturn_engine.games.uno.models import UnoOptions
from yourturn_engine.games.uno.rules import Uno

ENTROPY = ["ab" * 16, "CD" * 16]
SUIT = "0 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 skip skip reverse reverse draw2 draw2"
UNSHUFFLED = [
    *(f"{color}-{face}" for color in ("red", "yellow", "green", "blue") for face in SUIT.split()),
    *["wild"] * 4,
    *["wild4"] * 4,
]


class Outsider:
    """Shuffles as another program would, with none of the engine's code."""

    def __init__(self, secret):
        self.key, self.blocks = bytes.fromhex(secret), count()

    def below(self, bound):
        for block in self.blocks:
            message = ":".join([*ENTROPY, str(block)]).encode()
            number = int(hmac.new(self.key, message, hashlib.sha256).hexdigest()[:16], 16)
            if number < 2**64 - 2**64 % bound:
                return number % bound
        raise AssertionError

    def shuffle(self, cards):
        for index in reversed(range(1, len(cards))):
            other = self.below(index + 1)
            cards[index], cards[other] = cards[other], cards[index]
        return cards

    def deal(self, seats):
        """Gives the hands, the pile, the opening card, and how many were put back."""
        pile, hands, put_back = self.shuffle(list(UNSHUFFLED)), [[] for _ in range(seats)], 0
        for _ in range(7):
            for hand in hands:
                hand.append(pile.pop())
        while (opener := pile.pop()) == "wild4":
            pile.append(opener)
            self.shuffle(pile)
            put_back += 1
        if opener.endswith("draw2"):
            hands[1] += [pile.pop(), pile.pop()]
        return hands, pile, opener, put_back


def test_the_deal_follows_the_published_card_order_whoever_starts():
    put_back = 0
    for number in range(72):
        secret, seats = f"{number:064x}", 2 + number % 9
        state, events = Uno(UnoOptions()).setup([0] * seats, 1, Dice(secret, ENTROPY))
        hands, pile, opener, times = Outsider(secret).deal(seats)
        assert ([list(hand) for hand in state.hands], list(state.pile)) == (hands, pile)
        assert state.discards == (opener,)
        assert [event.type for event in events].count("put_back") == times
        put_back += times
    assert put_back, "No secret tried the second shuffle"


def test_discards_enter_a_reshuffle_oldest_first_with_a_resigners_cards_before_them():
    scene = Scene("red-1 red-2", "red-3 red-4", "blue-1", "blue-7 blue-8", "", rest="hand")
    scene.dice = Dice("07" * 32, ENTROPY)
    scene.play(0, "red-1").play(1, "red-3").do(3, "resign").do(2, "draw")
    *pile, drawn = Outsider("07" * 32).shuffle(["blue-7", "blue-8", "red-5", "red-1"])
    assert (list(scene.state.pile), scene.hand(2)) == (pile, f"blue-1 {drawn}")


@pytest.mark.parametrize("seats", [2, 10])
def test_everyone_gets_seven_and_play_starts_in_rising_order(seats):
    scene = Scene.opened_by("green-4", seats=seats, starter=1)
    view = scene.view()
    assert (scene.counts, view.draw_pile) == ([7] * seats, 107 - 7 * seats)
    assert (view.top, view.color, view.turn, view.direction) == ("green-4", "green", 1, 1)


def test_the_start_moves_on_by_one_seat_each_round():
    session = Session("uno", seats=3)
    starters = {}
    for number in range(12):
        session.start()
        # A special card may hand the first turn to someone else.
        if session.state.top[-1].isdigit() and "draw" not in session.state.top:
            starters[number] = session.state.turn
        session.send("key-0", "resign")
        session.send("key-1", "resign")
    assert starters == {number: number % 3 for number in starters}
    assert set(starters.values()) == {0, 1, 2}


def test_an_opening_skip_hits_the_starting_seat():
    assert Scene.opened_by("red-skip", seats=3, starter=1).turn == 2


def test_an_opening_draw_two_hits_the_starting_seat():
    scene = Scene.opened_by("red-draw2", seats=3, starter=1)
    assert (scene.counts, scene.turn) == ([7, 9, 7], 2)


@pytest.mark.parametrize(("seats", "starter", "begins"), [(2, 0, 1), (3, 0, 2), (4, 2, 1)])
def test_on_an_opening_reverse_the_seat_before_the_starter_begins(seats, starter, begins):
    scene = Scene.opened_by("red-reverse", seats=seats, starter=starter)
    assert (scene.turn, scene.view().direction) == (begins, -1)


def test_on_an_opening_wild_the_starter_chooses_the_colour_and_then_takes_their_turn():
    scene = Scene.opened_by("wild", seats=3, starter=1)
    assert (scene.view().color, scene.legal(1)) == (None, each_color("choose"))
    scene.do(1, "choose", color="red")
    assert (scene.view().color, scene.turn) == ("red", 1)
    assert "play red-1" in scene.legal(1)


def test_a_colour_that_a_resigner_had_to_choose_is_chosen_by_the_next_player():
    assert Scene.opened_by("wild", seats=3).do(0, "resign").legal(1) == each_color("choose")


def test_an_opening_wild_draw_four_goes_back_as_often_as_it_turns_up():
    scene = Scene.opened_by("wild4", "wild4", "blue-3")
    assert scene.told == ["dealt", "put_back", "put_back", "turned"]
    assert (scene.view().top, scene.counts, scene.turn) == ("blue-3", [7, 7], 0)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("openers", ["red-skip", "red-reverse", "red-draw2", "wild", "wild4 wild"])
def test_somebody_can_act_whichever_special_card_opens(openers, seats):
    for stacking in (False, True):
        scene = Scene.opened_by(*openers.split(), seats=seats, stacking=stacking)
        assert scene.legal(scene.turn)
