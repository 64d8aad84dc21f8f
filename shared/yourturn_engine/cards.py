"""Games of cards or tiles: shuffling, dealing, hidden hands, and points that add up to a match.

The page checks the events here against the round's dice, so such a game needs no `audit`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal, Self, TypeAlias, TypeVar

from pydantic import Field
from pydantic_core import to_json

from yourturn_engine.fair import Dice
from yourturn_engine.game import ActionT, Event, Game, Outcome, ViewT
from yourturn_engine.model import Seat, Seats
from yourturn_engine.options import OptionsT
from yourturn_engine.places import RaceState

__all__ = [
    "CARD_EVENTS",
    "CardGame",
    "CardState",
    "Dealt",
    "Drew",
    "Scored",
    "Shuffled",
    "Turned",
    "match_points",
    "shuffle",
]

AnyCard: TypeAlias = str | int | tuple[int, ...]
CardT = TypeVar("CardT", bound=AnyCard)


class CardEvent(Event):
    """It holds cards that not everyone may see."""

    def seen_by(self, seat: Seat | None) -> Self:
        raise NotImplementedError


class Shuffled(CardEvent):
    type: Literal["shuffled"] = "shuffled"
    pile: tuple[AnyCard, ...] | None = Field(description="Top last. Null but in the record.")

    def seen_by(self, seat: Seat | None) -> Self:
        return self.but(pile=None)


class NewHands(CardEvent):
    hands: tuple[tuple[AnyCard, ...] | None, ...] = Field(
        description="Per seat; null but for your own."
    )

    def seen_by(self, seat: Seat | None) -> Self:
        hands = (hand if owner == seat else None for owner, hand in enumerate(self.hands))
        return self.but(hands=tuple(hands))


class Dealt(NewHands):
    """From the top of the pile, one at a time, starting with seat 0."""

    type: Literal["dealt"] = "dealt"


class Drew(CardEvent):
    """From the top of the pile."""

    type: Literal["drew"] = "drew"
    seat: Seat
    count: int
    cards: tuple[AnyCard, ...] | None = Field(description="Null unless they are yours.")

    def seen_by(self, seat: Seat | None) -> Self:
        return self if seat == self.seat else self.but(cards=None)


class Turned(Event):
    """The top of the pile is shown to all."""

    type: Literal["turned"] = "turned"
    card: AnyCard


class Scored(Event):
    type: Literal["scored"] = "scored"
    seat: Seat
    score: int


CARD_EVENTS = (Shuffled, Dealt, Drew, Scored)


def shuffle(cards: Iterable[CardT], dice: Dice) -> tuple[tuple[CardT, ...], Shuffled]:
    """A pile, top last. The cards are sorted first, so that the result alone can be checked."""
    pile = tuple(dice.shuffled(sorted(cards, key=to_json)))
    return pile, Shuffled(pile=pile)


def match_points(default: int = 0) -> Any:
    """For an option named `match_points`, which makes a `CardGame` a match."""
    description = "The total that wins a match; 0 for single rounds."
    return Field(default, ge=0, le=100_000, description=description)


class CardState(RaceState, Generic[CardT]):
    hands: tuple[tuple[CardT, ...], ...] = ()  # each in the order in which its cards arrived
    pile: tuple[CardT, ...] = ()  # the top is last
    points: tuple[int, ...]  # each seat's total in the match

    @classmethod
    def opening(
        cls, deck: Iterable[CardT], each: int, points: Sequence[int], starter: Seat, dice: Dice
    ) -> Outcome[Self]:
        """Shuffles `deck`, and deals `each` to every seat. Any other field needs a default."""
        pile, shuffled = shuffle(deck, dice)
        state = cls(seats=len(points), turn=starter, pile=pile, points=tuple(points)).dealt(each)
        return state, [shuffled, Dealt(hands=state.hands)]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.hands))

    def hand_of(self, seat: Seat | None) -> tuple[CardT, ...]:
        return () if seat is None else self.hands[seat]

    def dealt(self, each: int) -> Self:
        cards = self.pile[::-1][: self.seats * each]
        hands = tuple(cards[seat :: self.seats] for seat in range(self.seats))
        return self.but(hands=hands, pile=self.pile[: len(self.pile) - len(cards)])

    def after_drawing(self, seat: Seat, count: int = 1) -> Outcome[Self]:
        """`seat` takes `count` cards, or what there is."""
        cards = self.pile[::-1][:count]
        state = self._with_hand(seat, self.hands[seat] + cards)
        rest = self.pile[: len(self.pile) - len(cards)]
        return state.but(pile=rest), [Drew(seat=seat, count=len(cards), cards=cards)]

    def without_card(self, seat: Seat, card: CardT) -> Self:
        hand = list(self.hands[seat])
        hand.remove(card)
        return self._with_hand(seat, tuple(hand))

    def after_scoring(self, side: Seats, score: int) -> Outcome[Self]:
        points = (total + score * (seat in side) for seat, total in enumerate(self.points))
        return self.but(points=tuple(points)), [Scored(seat=seat, score=score) for seat in side]

    def redealt(self, seat: Seat | None, chance: Dice) -> Self:
        """The same to `seat`: the pile and the other hands are shuffled together."""
        held = (card for owner, hand in enumerate(self.hands) if owner != seat for card in hand)
        unseen = chance.shuffled([*held, *self.pile])
        hands = tuple(
            hand if owner == seat else tuple(unseen.pop() for _ in hand)
            for owner, hand in enumerate(self.hands)
        )
        return self.but(hands=hands, pile=tuple(unseen))

    def _with_hand(self, seat: Seat, hand: tuple[CardT, ...]) -> Self:
        return self.but(hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))


StateT = TypeVar("StateT", bound=CardState[Any])


class CardGame(Game[OptionsT, StateT, ViewT, ActionT]):
    """Hands are hidden until the round is over, and the pile always."""

    def event_for(self, event: Event, seat: Seat | None) -> Event:
        if isinstance(event, CardEvent):
            return event.seen_by(seat)
        return event if isinstance(event, Turned | Scored) else super().event_for(event, seat)

    def disguised(self, state: StateT, seat: Seat | None, chance: Dice) -> StateT:
        return state if state.is_over else state.redealt(seat, chance)

    @property
    def match_target(self) -> int | None:
        return getattr(self.options, "match_points", 0) or None

    @property
    def in_match(self) -> bool:
        return self.match_target is not None

    def points_after(self, state: StateT) -> Sequence[int]:
        return state.points

    def ends_match(self, state: StateT) -> bool:
        """One side leads, with the target or more."""
        best = max(state.points)
        leaders = self.side_of(state, state.points.index(best))
        others = (total for seat, total in enumerate(state.points) if seat not in leaders)
        return 0 < (self.match_target or 0) <= best and best not in others
