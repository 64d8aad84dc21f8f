"""A fair club player: calls and catches, sheds its long colour, and saves its wilds.

In a team it never catches its partner, takes their turn, or hands them a worse hand. `hard` rates
its cards with `foresight`. `easy` plays any card, catches nobody, and sometimes forgets to call.
"""

from collections import Counter
from collections.abc import Sequence

from yourturn_engine.game import BotTurn
from yourturn_engine.games.uno.cards import (
    COLOR_OF,
    FACE_OF,
    WILD_DRAW_FOUR,
    Color,
    holds_color,
    is_wild,
    worth,
)
from yourturn_engine.games.uno.foresight import ATTACKS, Foresight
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
from yourturn_engine.model import Millis, Seat, Seats
from yourturn_engine.places import side_among

# A hand of this many cards nearly always holds the colour, so its Wild Draw Four is a bluff.
SUSPICIOUS_HAND = 6
# A rival with this few cards must be held up at any cost.
DANGEROUS_HAND = 2
FORGETS_ONE_CALL_IN = 3

CALL_PAUSE: Millis = 700
TURN_PAUSE: Millis = 1400
# The page offers a catch after one second, so a quick person can catch a bot that jumped in.
LATE_CALL_PAUSE: Millis = 1800
# Time for a person to make a forgotten call, or to play before a bot jumps in.
GRACE: Millis = 2000
# An exposed player who is on turn can go out at once, so there is no time for grace.
QUICK_CATCH_PAUSE: Millis = 500


def choose(options: UnoOptions, turn: BotTurn[UnoView, UnoAction]) -> UnoAction | None:
    view, seat, legal = turn.view, turn.seat, turn.legal
    if turn.level != "easy":
        foresight = Foresight(view, seat, turn.seen) if turn.level == "hard" else None
        return pick(options, view, seat, legal, foresight)
    if seat != view.turn:
        return None
    usual = pick(options, view, seat, [action for action in legal if not isinstance(action, Catch)])
    plays = [action for action in legal if isinstance(action, Play)]
    is_careless = isinstance(usual, Play) or turn.chance.below(FORGETS_ONE_CALL_IN) == 0
    return plays[turn.chance.below(len(plays))] if plays and is_careless else usual


def pick(
    options: UnoOptions,
    view: UnoView,
    seat: Seat,
    legal: Sequence[UnoAction],
    foresight: Foresight | None = None,
) -> UnoAction | None:
    side = side_among(view.teams, seat)
    held = Counter(COLOR_OF[card] for card in view.hand if not is_wild(card))

    def merit(action: UnoAction) -> float:
        """Drawing and passing are worth 0."""
        match action:
            case Play():
                return _merit_of_play(options, view, seat, action, held, foresight)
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

    considered = [action for action in legal if not _refrains(view, side, action)]
    return max(considered, key=merit, default=None)


def _refrains(view: UnoView, side: Seats, action: UnoAction) -> bool:
    seat, partners = side[0], side[1:]
    if isinstance(action, Catch):
        return action.seat in partners
    if isinstance(action, CallUno):
        # A call ahead of a jump-in would tell the table what it holds, so it calls afterwards.
        return view.turn != seat and len(view.hand) == 2
    if not isinstance(action, Play) or len(view.hand) == 1:
        return False
    target = action.target
    if target is not None and target in partners and len(view.hand) - 1 > view.counts[target]:
        return True
    # A jump-in takes the turn from whoever has it, which helps only if they were about to draw.
    return view.turn in partners and not view.pending


def _merit_of_play(
    options: UnoOptions,
    view: UnoView,
    seat: Seat,
    play: Play,
    held: Counter[Color],
    foresight: Foresight | None,
) -> float:
    card, face = play.card, FACE_OF[play.card]
    others = _others_in_order(view, seat)
    if foresight:
        merit = 400 + foresight.merit(play, others)
    else:
        merit = 200 + 3 * held[play.color or COLOR_OF[card]] + worth(card) / 100
        if is_wild(card):
            merit -= 60
        if face in ATTACKS and view.counts[others[0]] <= DANGEROUS_HAND:
            merit += 70
        elif face in ATTACKS and len(others) == 1:
            merit += 10  # the turn comes straight back

    if card == WILD_DRAW_FOUR and holds_color(view.hand, view.color):
        merit -= 60
    if play.target is not None or (options.seven_zero and face == "0"):
        merit += max(-100, 10 * _cards_shed(view, seat, play.target, others))
    return merit


def _cards_shed(view: UnoView, seat: Seat, target: Seat | None, others: list[Seat]) -> int:
    """How many fewer cards the side holds after a swap with `target`, or else a pass."""
    counts = [count - (holder == seat) for holder, count in enumerate(view.counts)]
    if target is None:
        giver_to = dict(zip([*others, seat], [seat, *others], strict=True))
    else:
        giver_to = {seat: target, target: seat}
    side = side_among(view.teams, seat)
    return sum(counts[member] - counts[giver_to.get(member, member)] for member in side)


def _others_in_order(view: UnoView, seat: Seat) -> list[Seat]:
    seats = len(view.counts)
    ring = ((seat + step * view.direction) % seats for step in range(1, seats))
    return [other for other in ring if view.counts[other]]


def pause(options: UnoOptions, view: UnoView, action: UnoAction) -> Millis:
    if isinstance(action, CallUno):
        return LATE_CALL_PAUSE if len(view.hand) == 1 else CALL_PAUSE
    if isinstance(action, Catch) and action.seat == view.turn:
        return QUICK_CATCH_PAUSE
    may_be_jumping_in = options.jump_in and isinstance(action, Play) and action.card == view.top
    return GRACE if view.exposed or may_be_jumping_in else TURN_PAUSE
