"""What a player may do. It follows from their own hand and from what everyone can see."""

from functools import cache

from yourturn_engine.games.uno.cards import (
    COLOR_OF,
    COLORS,
    FACE_OF,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    Color,
    holds_color,
    is_wild,
)
from yourturn_engine.games.uno.models import (
    CallUno,
    Catch,
    Challenge,
    Choose,
    Draw,
    Obstacle,
    Pass,
    Play,
    UnoAction,
    UnoOptions,
    UnoState,
)
from yourturn_engine.model import Seat

DRAW, PASS, CHALLENGE, CALL_UNO = Draw(), Pass(), Challenge(), CallUno()
CHOOSE_ANY = tuple(Choose(color=color) for color in COLORS)


def must_wait(options: UnoOptions, state: UnoState, seat: Seat) -> bool:
    """Whether `seat` can play no card at all. That is so for most seats, and is quick to see."""
    return seat != state.turn and not (options.jump_in and state.top in state.hands[seat])


def obstacle(options: UnoOptions, state: UnoState, seat: Seat, card: Card) -> Obstacle | None:
    """Why `seat` cannot play `card` now, or None if they can."""
    if seat != state.turn:
        jumps_in = options.jump_in and card == state.top and not is_wild(card)
        return None if jumps_in else "not_your_turn"
    if state.color is None:
        return "choose_first"
    if state.pending:
        raises = options.mixed_stacking and card == WILD_DRAW_FOUR
        answers = options.stacking and (raises or FACE_OF[card] == FACE_OF[state.top])
        return None if answers else "must_answer"
    if state.drawn not in (None, card):
        return "only_drawn"
    if card == WILD_DRAW_FOUR:
        honest = not holds_color(state.hands[seat], state.color)
        return None if honest or options.challenge else "holds_color"
    if card == WILD or COLOR_OF[card] == state.color or FACE_OF[card] == FACE_OF[state.top]:
        return None
    return "no_match"


def choices(options: UnoOptions, state: UnoState, seat: Seat, version: int) -> list[UnoAction]:
    if not state.exposed and seat != state.late_caller and must_wait(options, state, seat):
        return []
    hand, on_turn = state.hands[seat], seat == state.turn
    playable = [card for card in dict.fromkeys(hand) if not obstacle(options, state, seat, card)]

    actions: list[UnoAction] = []
    for card in playable:
        actions += _ways_to_play(options, state, seat, card)
    if on_turn:
        actions += _instead_of_playing(options, state, can_play=bool(playable))
    may_call = seat not in state.callers if version >= 2 else on_turn and not state.called
    if (may_call and len(hand) == 2 and playable) or seat == state.late_caller:
        actions.append(CALL_UNO)
    actions += [Catch(seat=other) for other in state.exposed if other != seat]
    return actions


def _ways_to_play(options: UnoOptions, state: UnoState, seat: Seat, card: Card) -> list[Play]:
    if is_wild(card):
        return [_play(card, color=color) for color in COLORS]
    if options.seven_zero and FACE_OF[card] == "7" and len(state.hands[seat]) > 1:
        return [_play(card, target=other) for other in state.playing if other != seat]
    return [_play(card)]


def _instead_of_playing(
    options: UnoOptions, state: UnoState, can_play: bool
) -> tuple[UnoAction, ...]:
    if state.color is None:
        return CHOOSE_ANY
    if state.pending:
        return (DRAW, CHALLENGE) if state.claim else (DRAW,)
    if state.drawn:
        return (PASS,)
    return (DRAW,) if options.free_draw or not can_play else ()


@cache
def _play(card: Card, color: Color | None = None, target: Seat | None = None) -> Play:
    # There are under a hundred of these, and each move lists them for every seat.
    return Play(card=card, color=color, target=target)
