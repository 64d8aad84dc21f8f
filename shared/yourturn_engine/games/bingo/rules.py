"""Bingo, with 90 balls.

The clock calls the numbers, and nobody has a turn. The first full line wins a prize, and the first
full house another, which ends the round. All who claim before the next call share a prize.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal, TypeAlias

from pydantic import Field

from yourturn_engine.cards import Shuffled, Turned, shuffle
from yourturn_engine.fair import Dice
from yourturn_engine.game import Action, ClockState, Event, Game, Options, Outcome, Places, View
from yourturn_engine.games.bingo.tickets import NUMBERS, Ticket, draw_ticket, left_by_row
from yourturn_engine.model import Millis, Seat, Seats
from yourturn_engine.places import rank

Prize: TypeAlias = Literal["line", "house"]


class BingoOptions(Options):
    pace: int = Field(6, ge=2, le=30, description="The seconds between two calls.")
    auto_mark: bool = Field(False, description="Called numbers are marked for you.")


class Claim(Action):
    is_race: ClassVar[bool] = True

    type: Literal["claim"] = "claim"
    prize: Prize


class Claimed(Event):
    type: Literal["claimed"] = "claimed"
    seat: Seat
    prize: Prize
    calls: int = Field(description="How many numbers had been called.")
    ticket: Ticket = Field(description="It is shown to all, as in a hall.")


class Issued(Event):
    type: Literal["issued"] = "issued"
    tickets: tuple[Ticket | None, ...] = Field(description="Per seat; null but for your own.")


class BingoState(ClockState):
    tickets: tuple[Ticket, ...]
    balls: tuple[int, ...]  # the next is last
    called: tuple[int, ...] = ()
    claims: tuple[Claimed, ...] = ()

    def holders(self, prize: Prize) -> Seats:
        """Whoever resigns gives up their prize."""
        seats = (claim.seat for claim in self.claims if claim.prize == prize)
        return tuple(seat for seat in seats if seat not in self.out)

    def is_open(self, prize: Prize) -> bool:
        return all(claim.calls == len(self.called) for claim in self.claims if claim.prize == prize)

    def left(self, seat: Seat) -> list[int]:
        return left_by_row(self.tickets[seat], set(self.called))


class BingoView(View):
    called: tuple[int, ...] = Field(description="In order.")
    ticket: Ticket | None = Field(description="Yours. Null for a watcher.")
    line: Seats = Field(description="Who has claimed the line.")
    house: Seats = Field(description="Who has claimed the house.")
    open: tuple[Prize, ...] = Field(description="The prizes that can still be won or shared.")
    left: tuple[int, ...] | None = Field(description="By seat, uncalled numbers, once it is over.")


CLAIMS = (Claim(prize="house"), Claim(prize="line"))


class Bingo(Game[BingoOptions, BingoState, BingoView, Claim]):
    id = "bingo"
    title = "Bingo"
    min_seats = 2
    max_seats = 40
    minutes = 8
    live_only = True
    quick_levels = ("normal",)

    options_model = BingoOptions
    state_model = BingoState
    view_model = BingoView
    action_models = (Claim,)
    public_events = (Turned, Claimed)
    event_models = (Shuffled, Issued, *public_events)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[BingoState]:
        balls, shuffled = shuffle(NUMBERS, dice)
        tickets = tuple(draw_ticket(dice) for _ in points)
        state = BingoState(seats=len(points), tickets=tickets, balls=balls)
        return state, [shuffled, Issued(tickets=tickets)]

    def clock_delay(self, state: BingoState) -> Millis:
        return self.options.pace * 1000

    def tick(self, state: BingoState, dice: Dice) -> Outcome[BingoState]:
        if not (state.balls and all(claim.prize == "line" for claim in state.claims)):
            return self._ended(state), []
        *balls, number = state.balls
        return state.but(balls=tuple(balls), called=(*state.called, number)), [Turned(card=number)]

    def legal(self, state: BingoState, seat: Seat) -> Sequence[Claim]:
        left = state.left(seat)
        is_full = {"line": 0 in left, "house": not any(left)}
        return [
            claim
            for claim in CLAIMS
            if is_full[claim.prize]
            and state.is_open(claim.prize)
            and seat not in state.holders(claim.prize)
        ]

    def apply(
        self, state: BingoState, seat: Seat, action: Claim, dice: Dice
    ) -> Outcome[BingoState]:
        calls, ticket = len(state.called), state.tickets[seat]
        claimed = Claimed(seat=seat, prize=action.prize, calls=calls, ticket=ticket)
        state = state.but(claims=(*state.claims, claimed))
        # The end waits for the next call's time only while someone could still claim.
        if state.holders("house") and not any(self.legal(state, other) for other in state.playing):
            state = self._ended(state)
        return state, [claimed]

    def resign(self, state: BingoState, seat: Seat, dice: Dice) -> Outcome[BingoState]:
        return state.without(seat), []

    def _ended(self, state: BingoState) -> BingoState:
        holders = state.holders("house") or state.holders("line")
        first = self.places(state)[0]
        return state.ended_with(first[0] if holders or len(first) == 1 else None)

    def nearness(self, state: BingoState, side: Seats) -> tuple[float, ...]:
        [seat] = side
        if seat in state.holders("house"):
            return (2,)
        return (1,) if seat in state.holders("line") else (0, -sum(state.left(seat)))

    def places(self, state: BingoState) -> Places:
        """Those who share a prize share its place, the first too."""
        return rank(state, (), None, lambda side: self.nearness(state, side))

    def winners(self, state: BingoState) -> Seats:
        return () if state.winner is None else self.places(state)[0]

    def finish_order(self, state: BingoState) -> Seats:
        return ()

    def view(self, state: BingoState, seat: Seat | None) -> BingoView:
        seats = range(state.seats)
        return BingoView(
            **self.round_fields(state),
            called=state.called,
            ticket=None if seat is None else state.tickets[seat],
            line=state.holders("line"),
            house=state.holders("house"),
            open=tuple(claim.prize for claim in reversed(CLAIMS) if state.is_open(claim.prize)),
            left=tuple(sum(state.left(other)) for other in seats) if state.is_over else None,
        )

    def event_for(self, event: Event, seat: Seat | None) -> Event:
        if isinstance(event, Issued):
            own = (ticket if owner == seat else None for owner, ticket in enumerate(event.tickets))
            return event.but(tickets=tuple(own))
        return (
            event.seen_by(seat) if isinstance(event, Shuffled) else super().event_for(event, seat)
        )

    def disguised(self, state: BingoState, seat: Seat | None, chance: Dice) -> BingoState:
        if state.is_over:
            return state
        shown = {seat, *(claim.seat for claim in state.claims)}
        hidden = [owner for owner in range(state.seats) if owner not in shown]
        source = dict(zip(hidden, chance.shuffled(hidden), strict=True))
        tickets = tuple(state.tickets[source.get(owner, owner)] for owner in range(state.seats))
        return state.but(tickets=tickets, balls=tuple(chance.shuffled(state.balls)))

    def bot(self, view: BingoView, seat: Seat, legal: Sequence[Claim]) -> Claim:
        return legal[0]

    def bot_pause(self, view: BingoView, action: Claim) -> Millis:
        # Soon enough for several bots to claim before the next call.
        return min(1200, self.options.pace * 150)
