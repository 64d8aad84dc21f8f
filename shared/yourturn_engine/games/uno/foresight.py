"""How the hard bot rates a card: by the hand that it leaves, and the colours that others lack."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from yourturn_engine.game import Event
from yourturn_engine.games.uno import events
from yourturn_engine.games.uno.cards import (
    COLOR_OF,
    COLORS,
    FACE_OF,
    HAND_SIZE,
    PENALTY,
    WILD,
    WILD_DRAW_FOUR,
    Color,
    is_wild,
)
from yourturn_engine.games.uno.models import Play, UnoView
from yourturn_engine.model import Seat
from yourturn_engine.places import side_among

ATTACKS = ("skip", "reverse", *PENALTY)


class Weights(NamedTuple):
    """What each feature of a play is worth. They were fitted by play against the normal bot."""

    wild: float
    wild_draw_four: float
    can_follow: float  # the hand still has the colour
    of_the_color: float  # for each such card
    attacks_of_the_color: float
    same_face: float  # the hand has that face too
    colors_left: float
    discarded: float  # for each card of the colour that is out of play
    next_lacks: float  # times the chance that the next to play lacks the colour
    late_attack: float  # divided by the next player's cards
    late_wild: float  # likewise
    last_attack: float  # divided by its own


HEAD_TO_HEAD = Weights(-46, -35, 14.5, 3.4, -5.8, -10, -25, 1, 14.5, 28, 36, -10)
AT_A_TABLE = Weights(-62, -47, 21, 2.5, 1, 2.7, -16, 1.5, 14, 17, 35, -7)


class Foresight:
    def __init__(self, view: UnoView, seat: Seat, seen: Sequence[Event]) -> None:
        self._view = view
        self._side = side_among(view.teams, seat)
        self._discarded: Counter[Color | None] = Counter()
        # For each card in each hand, the colours that it is known not to have.
        self._ruled_out: list[list[set[Color | None]]] = [
            [set() for _ in range(HAND_SIZE)] for _ in view.counts
        ]
        self._color: Color | None = None
        for event in seen:
            self._note(event)

    def _note(self, event: Event) -> None:
        match event:
            case events.Turned(card=card):
                self._color = COLOR_OF.get(card)
            case events.Chose(color=color):
                self._color = color
            case events.Played(seat=seat, card=card, color=color):
                hand = self._ruled_out[seat]
                if is_wild(card):
                    self._rule_out(seat)
                if fitting := [marks for marks in hand if color not in marks] or hand:
                    hand.remove(fitting[0])
                self._discarded[COLOR_OF.get(card)] += 1
                self._color = color
            case events.Drew(seat=seat, count=count, cause=cause):
                if cause == "turn":
                    self._rule_out(seat)
                self._ruled_out[seat] += [set() for _ in range(count)]
            case events.Passed(seat=seat, forced=True):
                self._rule_out(seat)
            case events.Reshuffled():
                self._discarded.clear()
            case events.Swapped() | events.Rotated():
                self._ruled_out = [[] for _ in self._ruled_out]

    def _rule_out(self, seat: Seat) -> None:
        for marks in self._ruled_out[seat]:
            marks.add(self._color)

    def _chance_of_lacking(self, seat: Seat, color: Color) -> float:
        count = self._view.counts[seat]
        hand = [*self._ruled_out[seat], *[set()] * count][:count]
        # About one card in ten is wild.
        return prod(
            1 - 0.9 / max(1, len(COLORS) - len(marks)) for marks in hand if color not in marks
        )

    def merit(self, play: Play, others: Sequence[Seat]) -> float:
        """`others` are the players still in, in the order of play."""
        view, card, face = self._view, play.card, FACE_OF[play.card]
        color, is_attack = play.color or COLOR_OF[card], face in ATTACKS
        left = list(view.hand)
        left.remove(card)
        left = [one for one in left if not is_wild(one)]
        of_the_color = [one for one in left if COLOR_OF[one] == color]

        if face == "reverse" and len(others) > 1:
            following = others[-1]
        else:
            following = [*others, self._side[0]][is_attack]
        lacking = 0 if following in self._side else self._chance_of_lacking(following, color)
        features = Weights(
            wild=card == WILD,
            wild_draw_four=card == WILD_DRAW_FOUR,
            can_follow=bool(of_the_color),
            of_the_color=len(of_the_color),
            attacks_of_the_color=sum(FACE_OF[one] in ATTACKS for one in of_the_color),
            same_face=any(FACE_OF[one] == face for one in left),
            colors_left=len({COLOR_OF[one] for one in left}),
            discarded=self._discarded[color],
            next_lacks=lacking,
            late_attack=is_attack / view.counts[others[0]],
            late_wild=is_wild(card) / view.counts[others[0]],
            last_attack=is_attack / len(view.hand),
        )
        weights = HEAD_TO_HEAD if len(others) == 1 else AT_A_TABLE
        return sum(weight * feature for weight, feature in zip(weights, features, strict=True))
