"""Spades.

Each bids, and then thirteen tricks are played, with spades as trumps. Partners sit opposite, and
try to take what they bid between them. `tricks` has the rules of a trick, and the scoring.
"""

from collections.abc import Sequence

from yourturn_engine.cards import CardGame, Dealt, Shuffled
from yourturn_engine.fair import Dice
from yourturn_engine.game import LEVELS, BotTurn, Event, Outcome, Resigned, Teams
from yourturn_engine.games.spades import bot
from yourturn_engine.games.spades.models import (
    Bid,
    MadeBid,
    Play,
    Played,
    Reckoned,
    SpadesAction,
    SpadesOptions,
    SpadesState,
    SpadesView,
    Took,
    Trick,
)
from yourturn_engine.games.spades.tricks import (
    BAG_LIMIT,
    DECK,
    NIL_STAKE,
    SEATS,
    TRICKS,
    TRUMPS,
    Card,
    Reckoning,
    best_in,
    playable,
    reckon,
)
from yourturn_engine.model import Millis, Seat, Seats

SIDES = ((0, 2), (1, 3))
BIDS = tuple(Bid(tricks=tricks) for tricks in range(TRICKS + 1))
PLAYS = {card: Play(card=card) for card in DECK}


class Spades(CardGame[SpadesOptions, SpadesState, SpadesView, SpadesAction]):
    id = "spades"
    title = "Spades"
    min_seats = SEATS
    max_seats = SEATS
    minutes = 8
    bot_levels = LEVELS
    quick_levels = ("easy", "normal")

    options_model = SpadesOptions
    state_model = SpadesState
    view_model = SpadesView
    action_models = (Bid, Play)
    public_events = (MadeBid, Played, Took, Reckoned)
    event_models = (Shuffled, Dealt, *public_events)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[SpadesState]:
        return SpadesState.opening(DECK, TRICKS, points, starter, dice)

    def legal(self, state: SpadesState, seat: Seat) -> Sequence[SpadesAction]:
        if seat != state.turn:
            return ()
        if state.is_bidding:
            partners_bid = state.bids[self.side_of(state, seat)[1]] or 0
            return BIDS[: TRICKS - partners_bid + 1]
        return [PLAYS[card] for card in playable(state.hands[seat], state.trick, state.broken)]

    def apply(
        self, state: SpadesState, seat: Seat, action: SpadesAction, dice: Dice
    ) -> Outcome[SpadesState]:
        state = state.but(turn=state.seat_after(seat))
        if isinstance(action, Play):
            return _play(state, seat, action.card)
        bids = (*state.bids[:seat], action.tricks, *state.bids[seat + 1 :])
        return state.but(bids=bids), [MadeBid(seat=seat, tricks=action.tricks)]

    def resign(self, state: SpadesState, seat: Seat, dice: Dice) -> Outcome[SpadesState]:
        """The side loses all that it has bid, and the other makes its own, with no bags."""
        leavers = self.side_of(state, seat)
        state, events = _scored(state, [_conceded(state, side, seat in side) for side in SIDES])
        return state.without_side(leavers), [Resigned(seat=leavers[1]), *events]

    def carry_after(self, state: SpadesState) -> Sequence[int]:
        return state.bags

    def with_carry(self, state: SpadesState, carry: Sequence[int]) -> SpadesState:
        return state.but(bags=tuple(carry))

    def teams_for(self, seats: int) -> Teams:
        return SIDES

    def view(self, state: SpadesState, seat: Seat | None) -> SpadesView:
        turn = None if state.is_bidding else state.turn
        leader = None if turn is None else (turn - len(state.trick)) % SEATS
        winning = None
        if leader is not None and state.trick:
            winning = (leader + best_in(state.trick)) % SEATS
        return SpadesView(
            **self.round_fields(state),
            hand=tuple(sorted(state.hand_of(seat), key=DECK.index)),
            counts=state.counts,
            bids=state.bids,
            trick=state.trick,
            leader=leader,
            winning=winning,
            last_trick=state.last_trick,
            tricks=state.tricks,
            broken=state.broken,
            bags=state.bags,
            points=state.points,
            scores=state.scores,
        )

    def bot(self, view: SpadesView, seat: Seat, legal: Sequence[SpadesAction]) -> SpadesAction:
        return bot.by_rule_of_thumb(view, seat, legal)

    def bot_turn(self, turn: BotTurn[SpadesView, SpadesAction]) -> SpadesAction:
        return bot.choose(turn)

    def bot_pause(self, view: SpadesView, action: SpadesAction) -> Millis:
        # A lead waits for the last trick to be seen and gathered.
        return 2000 if view.last_trick and not view.trick else 1000


def _play(state: SpadesState, seat: Seat, card: Card) -> Outcome[SpadesState]:
    breaks, cards = card[0] == TRUMPS and not state.broken, (*state.trick, card)
    state = state.without_card(seat, card).but(trick=cards, broken=state.broken or breaks)
    events: list[Event] = [Played(seat=seat, card=card, breaks_spades=breaks)]
    if len(cards) < SEATS:
        return state, events

    leader, best = state.seat_after(seat), best_in(cards)
    winner = (leader + best) % SEATS
    breaks_nil = state.bids[winner] == state.tricks[winner] == 0
    events.append(Took(seat=winner, card=cards[best], breaks_nil=breaks_nil))
    state = state.but(
        turn=winner,
        trick=(),
        last_trick=Trick(leader=leader, cards=cards, winner=winner),
        tricks=tuple(taken + (other == winner) for other, taken in enumerate(state.tricks)),
    )
    if state.hands[winner]:
        return state, events

    reckonings = [reckon(*_bids_and_tricks(state, side), state.bags[side[0]]) for side in SIDES]
    state, reckoned = _scored(state, reckonings)
    first, second = map(sum, reckonings)
    return state.ended_with(None if first == second else int(second > first)), events + reckoned


def _bids_and_tricks(state: SpadesState, side: Seats) -> tuple[list[int], list[int]]:
    """Of the partners who have bid."""
    bids = {seat: bid for seat in side if (bid := state.bids[seat]) is not None}
    return list(bids.values()), [state.tricks[seat] for seat in bids]


def _conceded(state: SpadesState, side: Seats, has_resigned: bool) -> Reckoning:
    bids, tricks = _bids_and_tricks(state, side)
    if has_resigned:
        return Reckoning(-10 * sum(bids), -NIL_STAKE * bids.count(0), bags=0, penalty=0)
    return Reckoning(10 * sum(bids), reckon(bids, tricks, 0).nils, bags=0, penalty=0)


def _scored(state: SpadesState, reckonings: Sequence[Reckoning]) -> Outcome[SpadesState]:
    events: list[Event] = []
    for side, reckoning in zip(SIDES, reckonings, strict=True):
        (bid, taken), score = map(sum, _bids_and_tricks(state, side)), sum(reckoning)
        state, _ = state.after_scoring(side, score)
        events.append(Reckoned(side=side, bid=bid, taken=taken, score=score, **reckoning._asdict()))
    by_seat = [reckonings[seat % 2] for seat in range(SEATS)]
    bags = ((state.bags[seat] + by_seat[seat].bags) % BAG_LIMIT for seat in range(SEATS))
    return state.but(scores=tuple(map(sum, by_seat)), bags=tuple(bags)), events
