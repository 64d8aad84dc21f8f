"""A fair club player: calls and catches, sheds its long colour, and saves its wilds."""

from collections import Counter
from collections.abc import Sequence

from yourturn_engine.games.uno.cards import (
    COLOR_OF,
    FACE_OF,
    PENALTY,
    WILD_DRAW_FOUR,
    Color,
    holds_color,
    is_wild,
    worth,
)
from yourturn_engine.games.uno.models import (
    CallUno,
    Catch,
    Challenge,
    Choose,
    Play,
    UnoAction,
    UnoOptions,
    UnoView,
)
from yourturn_engine.model import Millis, Seat

# A hand of this many cards nearly always holds the colour, so its Wild Draw Four is a bluff.
SUSPICIOUS_HAND = 6
# A rival with this few cards must be held up at any cost.
DANGEROUS_HAND = 2

CALL_PAUSE: Millis = 700
TURN_PAUSE: Millis = 1400
# The page offers a catch after one second, so a quick person can catch a bot that jumped in.
LATE_CALL_PAUSE: Millis = 1800
# Time for a person to make a forgotten call, or to play before a bot jumps in.
GRACE: Millis = 2000


def pick(options: UnoOptions, view: UnoView, seat: Seat, legal: Sequence[UnoAction]) -> UnoAction:
    held = Counter(COLOR_OF[card] for card in view.hand if not is_wild(card))

    def merit(action: UnoAction) -> float:
        """Drawing and passing are worth 0."""
        match action:
            case Play():
                return _merit_of_play(options, view, seat, action, held)
            case CallUno():
                return 2000
            case Catch():
                return 1000
            case Choose():
                return held[action.color]
            case Challenge():
                doubted = view.suspect is not None and view.counts[view.suspect] >= SUSPICIOUS_HAND
                return 1 if doubted else -1
            case _:
                return 0

    return max(legal, key=merit)


def _merit_of_play(
    options: UnoOptions, view: UnoView, seat: Seat, play: Play, held: Counter[Color]
) -> float:
    card, face = play.card, FACE_OF[play.card]
    rivals = _rivals_in_order(view, seat)
    merit = 200 + 3 * held[play.color or COLOR_OF[card]] + worth(card) / 100

    if is_wild(card):
        merit -= 60
    if card == WILD_DRAW_FOUR and holds_color(view.hand, view.color):
        merit -= 60
    if face in PENALTY or face in ("skip", "reverse"):
        if view.counts[rivals[0]] <= DANGEROUS_HAND:
            merit += 70
        elif len(rivals) == 1:
            merit += 10  # the turn comes straight back

    swap_with = rivals[-1] if options.seven_zero and face == "0" else play.target
    if swap_with is not None:
        merit += max(-100, 10 * (len(view.hand) - 1 - view.counts[swap_with]))
    return merit


def _rivals_in_order(view: UnoView, seat: Seat) -> list[Seat]:
    seats = len(view.counts)
    ring = ((seat + step * view.direction) % seats for step in range(1, seats))
    return [other for other in ring if other not in view.out]


def pause(options: UnoOptions, view: UnoView, action: UnoAction) -> Millis:
    if isinstance(action, CallUno):
        return LATE_CALL_PAUSE if len(view.hand) == 1 else CALL_PAUSE
    may_be_jumping_in = options.jump_in and isinstance(action, Play) and action.card == view.top
    return GRACE if view.exposed or may_be_jumping_in else TURN_PAUSE
