"""What each action does. Whether it may be taken is settled before, in `choices`."""

from yourturn_engine.fair import Dice
from yourturn_engine.games.uno import events
from yourturn_engine.games.uno.cards import (
    COLOR_OF,
    DECK,
    FACE_OF,
    HAND_SIZE,
    PENALTY,
    WILD_DRAW_FOUR,
    Card,
    Color,
    holds_color,
    worth,
)
from yourturn_engine.games.uno.choices import obstacle
from yourturn_engine.games.uno.models import Claim, Play, UnoOptions, UnoState
from yourturn_engine.games.uno.table import Table
from yourturn_engine.model import Seat

CAUGHT_PENALTY = 2
WRONG_CHALLENGE_PENALTY = 2


class Effects(Table):
    def __init__(self, options: UnoOptions, state: UnoState, dice: Dice) -> None:
        super().__init__(state, dice)
        self.options = options

    def deal(self) -> None:
        self.shuffle_pile(DECK)
        seats, pile = self.state.seats, self.state.pile
        dealt = pile[::-1][: seats * HAND_SIZE]
        hands = tuple(dealt[seat::seats] for seat in range(seats))
        self.change(hands=hands, pile=pile[: -len(dealt)])
        self.tell(events.Dealt(hands=hands))

    def open(self, starter: Seat) -> None:
        while self.state.pile[-1] == WILD_DRAW_FOUR:
            self.tell(events.PutBack())
            self.shuffle_pile(self.state.pile)
        card = self.state.pile[-1]
        self.change(pile=self.state.pile[:-1], discards=(card,), color=COLOR_OF.get(card))
        self.tell(events.Turned(card=card))
        match FACE_OF[card]:
            case "skip":
                self._skip(starter)
            case "draw2":
                self._hit(starter, PENALTY["draw2"])
            case "reverse":
                self._reverse()
                self.begin_turn(self.after(starter))

    def choose(self, seat: Seat, color: Color) -> None:
        self.change(color=color)
        self.tell(events.Chose(seat=seat, color=color))

    def play(self, seat: Seat, action: Play) -> None:
        before, card = self.state, action.card
        color = action.color or COLOR_OF[card]
        jumped_in = seat != before.turn
        self.discard(seat, card)
        self.change(color=color)
        self.tell(events.Played(seat=seat, card=card, color=color, jumped_in=jumped_in))

        owed = before.pending + PENALTY.get(FACE_OF[card], 0)
        if not self.state.hands[seat]:
            if owed:
                self.draw(self.after(seat), owed, "draw_card")
            self._win(seat)
            return

        if action.target is not None:
            self._swap_hands(seat, action.target)
        elif self.options.seven_zero and FACE_OF[card] == "0":
            self._pass_hands_on()
        elif len(self.state.hands[seat]) == 1 and (jumped_in or not before.called):
            self.change(exposed=(*self.state.exposed, seat), late_caller=seat)
            self.tell(events.Exposed(seat=seat))

        if owed:
            self._hit(self.after(seat), owed, self._claim(before, seat, card))
        else:
            self._move_on(seat, card)

    def _move_on(self, seat: Seat, card: Card) -> None:
        skips = FACE_OF[card] == "skip"
        if FACE_OF[card] == "reverse":
            self._reverse()
            skips = self.options.reverse_skips and len(self.state.playing) == 2
        if skips:
            self._skip(self.after(seat))
        else:
            self.begin_turn(self.after(seat))

    def _skip(self, seat: Seat) -> None:
        self.tell(events.Skipped(seat=seat))
        self.begin_turn(self.after(seat))

    def _reverse(self) -> None:
        self.change(direction=-self.state.direction)
        self.tell(events.Reversed(direction=self.state.direction))

    def _claim(self, before: UnoState, seat: Seat, card: Card) -> Claim | None:
        if card != WILD_DRAW_FOUR or not self.options.challenge:
            return None
        # An answer ignores colour, so it cannot be a bluff.
        answer = before.pending > 0
        bluff = not answer and holds_color(before.hands[seat], before.color)
        return Claim(seat=seat, answer=answer, bluff=bluff)

    def _hit(self, victim: Seat, count: int, claim: Claim | None = None) -> None:
        # The victim is asked even with no answer in hand, or the others would learn as much.
        if self.options.stacking or claim:
            self.begin_turn(victim)
            self.change(pending=count, claim=claim)
            self.tell(events.Threatened(seat=victim, count=count))
        else:
            self._pay(victim, count, "draw_card")

    def _pay(self, victim: Seat, count: int, cause: events.Cause) -> None:
        self.draw(victim, count, cause)
        self.begin_turn(self.after(victim))

    def _swap_hands(self, seat: Seat, target: Seat) -> None:
        hands = self.state.hands
        self.set_hands({seat: hands[target], target: hands[seat]})
        self.tell(events.Swapped(seat=seat, target=target, hands=self.state.hands))

    def _pass_hands_on(self) -> None:
        state = self.state
        self.set_hands({self.after(seat): state.hands[seat] for seat in state.playing})
        self.tell(events.Rotated(direction=state.direction, hands=self.state.hands))

    def draw_on_turn(self, seat: Seat) -> None:
        if self.state.pending:
            self._pay(seat, self.state.pending, "draw_card")
            return
        cards = []
        while card := self.take(seat):
            cards.append(card)
            if not obstacle(self.options, self.state, seat, card):
                self.change(drawn=card)
            if self.state.drawn or not self.options.draw_until_playable:
                break
        self.tell(events.Drew(seat=seat, count=len(cards), cards=tuple(cards), cause="turn"))
        if not self.state.drawn:
            self.pass_turn(seat, forced=True)

    def pass_turn(self, seat: Seat, forced: bool = False) -> None:
        self.tell(events.Passed(seat=seat, forced=forced))
        self.begin_turn(self.after(seat))

    def challenge(self, seat: Seat) -> None:
        claim, owed = self.state.claim, self.state.pending
        assert claim, "A challenge is legal only against a claim"
        self.tell(events.Challenged(seat=seat, target=claim.seat, bluff=claim.bluff))
        if not claim.bluff:
            self._pay(seat, owed + WRONG_CHALLENGE_PENALTY, "challenge")
            return
        self.change(pending=0, claim=None)
        if claim.seat not in self.state.out:
            self.draw(claim.seat, owed, "bluff")

    def call_uno(self, seat: Seat) -> None:
        if seat == self.state.late_caller:
            self.end_exposure(seat)
        else:
            self.change(called=True)
        self.tell(events.Called(seat=seat))

    def catch(self, seat: Seat, target: Seat) -> None:
        self.tell(events.Caught(seat=seat, target=target))
        self.end_exposure(target)
        self.draw(target, CAUGHT_PENALTY, "caught")

    def note_turn_action(self, seat: Seat) -> None:
        """It is now too late for a forgotten call, and too late to catch `seat`."""
        if self.state.exposed:
            self.end_exposure(seat)
            self.change(late_caller=None)

    def resign(self, seat: Seat) -> None:
        before = self.state
        self.set_hands({seat: ()})
        self.change(discards=before.hands[seat] + before.discards)
        self.state = self.state.without(seat, before.direction)
        if self.state.winner is not None:
            self._win(self.state.winner)
        elif seat == before.turn:
            self.begin_turn(self.state.turn)

    def _win(self, winner: Seat) -> None:
        others = (hand for seat, hand in enumerate(self.state.hands) if seat != winner)
        score = sum(worth(card) for hand in others for card in hand)
        points = list(self.state.points)
        points[winner] += score
        self.begin_turn(None)
        self.change(winner=winner, score=score, points=tuple(points), exposed=(), late_caller=None)
        self.tell(events.Scored(seat=winner, score=score))
