"""What each action does. Whether it may be taken is settled before, in `choices`."""

from yourturn_engine.fair import Dice
from yourturn_engine.game import Finished, Resigned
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
    hand_worth,
    holds_color,
)
from yourturn_engine.games.uno.choices import obstacle
from yourturn_engine.games.uno.models import Claim, Play, UnoOptions, UnoState
from yourturn_engine.games.uno.table import FRESH_TURN, Table
from yourturn_engine.model import Seat, Seats
from yourturn_engine.places import opposite_pairs, side_among

CAUGHT_PENALTY = 2
WRONG_CHALLENGE_PENALTY = 2


class Effects(Table):
    def __init__(self, options: UnoOptions, state: UnoState, dice: Dice, version: int) -> None:
        super().__init__(state, dice)
        self.options = options
        self._version = version
        self._teams = opposite_pairs(state.seats) if options.teams else None

    def deal(self) -> None:
        # Not the engine's `shuffle`, which sorts first: old records rely on this order.
        self.shuffle_pile(DECK)
        self.state = self.state.dealt(HAND_SIZE)
        self.tell(events.Dealt(hands=self.state.hands))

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
        self.discard(seat, card, color)
        self.tell(events.Played(seat=seat, card=card, color=color, jumped_in=jumped_in))

        owed = before.pending + PENALTY.get(FACE_OF[card], 0)
        if not self.state.hands[seat]:
            self._go_out(seat, card, owed)
            return

        if action.target is not None:
            self._swap_hands(seat, action.target)
        elif self.options.seven_zero and FACE_OF[card] == "0":
            self._pass_hands_on()
        elif len(self.state.hands[seat]) == 1:
            called = seat in before.callers or (before.called and not jumped_in)
            self._down_to_one(seat, called)

        if owed:
            self._hit(self.after(seat), owed, self._claim(before, seat, card))
        else:
            self._move_on(seat, card)

    def _down_to_one(self, seat: Seat, called: bool) -> None:
        if called:
            self.change(announced=(*self.state.announced, seat))
        else:
            self.change(exposed=(*self.state.exposed, seat), late_caller=seat)
            self.tell(events.Exposed(seat=seat))

    def _go_out(self, seat: Seat, card: Card, owed: int) -> None:
        """`seat` has played its last card. If that is a draw card, it cannot be answered."""
        victim = self.after(seat)
        if owed:
            self.draw(victim, owed, "draw_card")
        if not self.state.finished:
            self._score(seat, self._held_by_opponents(seat))
        if self._teams or not self.options.play_on:
            self.state = ended(self.state, seat)
            return
        self.state = self.state.finished_by(seat, self.state.direction)
        self.tell(Finished(seat=seat, place=len(self.state.finished)))
        if self.state.turn is None:
            self.state = ended(self.state, self.state.winner)
        elif owed:
            self.begin_turn(self.after(victim))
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
        if seat in self.state.callers:
            self.end_call(seat)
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
            self.change(announced=(*self.state.announced, seat))
        elif self._version >= 2:
            self.change(callers=(*self.state.callers, seat))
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
        before, side = self.state, self._side(seat)
        for leaver in side:
            self.change(discards=before.hands[leaver] + self.state.discards)
            self.set_hands({leaver: ()})
        self.events += [Resigned(seat=partner) for partner in side[1:]]
        self.state = self.state.without_side(side, before.direction)
        winner = self.state.winner
        if winner is not None:
            if not before.finished:
                given_up = sum(hand_worth(before.hands[leaver]) for leaver in side)
                self._score(winner, given_up if self._version >= 2 else 0)
            self.state = ended(self.state, winner)
        elif before.turn in side:
            self.begin_turn(self.state.turn)

    def _side(self, seat: Seat) -> Seats:
        return side_among(self._teams, seat)

    def _held_by_opponents(self, seat: Seat) -> int:
        side, hands = self._side(seat), enumerate(self.state.hands)
        return sum(hand_worth(hand) for other, hand in hands if other not in side)

    def _score(self, winner: Seat, score: int) -> None:
        self.state, scored = self.state.but(score=score).after_scoring(self._side(winner), score)
        self.events += scored


def ended(state: UnoState, winner: Seat | None) -> UnoState:
    """The round is over, and no call or draw is left waiting."""
    return state.but(
        **FRESH_TURN,
        turn=None,
        winner=winner,
        hand_points=tuple(map(hand_worth, state.hands)),
        exposed=(),
        late_caller=None,
        callers=(),
    )
