"""Yacht.

A turn is up to three throws of five dice, keeping any in between, and then one free box must be
filled. When every card is full the highest total wins, and equal totals share a place.
"""

from collections.abc import Sequence
from itertools import combinations

from yourturn_engine.fair import Dice
from yourturn_engine.game import LEVELS, BotTurn, Event, OpenGame, Options, Outcome, Rolled
from yourturn_engine.games.yacht import bot
from yourturn_engine.games.yacht.boxes import (
    BOXES,
    DICE,
    THROWS,
    Box,
    bonus,
    total,
    upper_sum,
    worth,
)
from yourturn_engine.games.yacht.models import (
    EarnedBonus,
    Filled,
    Score,
    Threw,
    Throw,
    YachtAction,
    YachtState,
    YachtView,
)
from yourturn_engine.model import Millis, Seat, Seats

RETHROWS = tuple(
    Throw(keep=keep) for count in range(DICE) for keep in combinations(range(DICE), count)
)
SCORES = {box: Score(box=box) for box in BOXES}


class Yacht(OpenGame[Options, YachtState, YachtView, YachtAction]):
    id = "yacht"
    title = "Yacht"
    min_seats = 1
    max_seats = 8
    minutes = 20
    bot_levels = LEVELS
    quick_levels = ("easy", "normal")

    options_model = Options
    state_model = YachtState
    view_model = YachtView
    action_models = (Throw, Score)
    event_models = (Rolled, Threw, Filled, EarnedBonus)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[YachtState]:
        return YachtState(seats=len(points), turn=starter, cards=({},) * len(points)), []

    def legal(self, state: YachtState, seat: Seat) -> Sequence[YachtAction]:
        if seat != state.turn:
            return ()
        if not state.dice:
            return (Throw(),)
        scores = [SCORES[box] for box in _free_boxes(state, seat)]
        return [*RETHROWS, *scores] if state.throws_left else scores

    def apply(
        self, state: YachtState, seat: Seat, action: YachtAction, dice: Dice
    ) -> Outcome[YachtState]:
        if isinstance(action, Score):
            return _fill(state, seat, action.box)
        kept, left = action.keep, state.throws_left - 1
        thrown = {place: dice.roll() for place in range(DICE) if place not in kept}
        faces = tuple(thrown.get(place) or state.dice[place] for place in range(DICE))
        events: list[Event] = [Rolled(seat=seat, die=die) for die in thrown.values()]
        events.append(Threw(seat=seat, dice=faces, kept=kept, throws_left=left))
        return state.but(dice=faces, kept=kept, throws_left=left), events

    def resign(self, state: YachtState, seat: Seat, dice: Dice) -> Outcome[YachtState]:
        after = state.without(seat)
        return (after if after.turn == state.turn else _next_turn(after)), []

    def nearness(self, state: YachtState, side: Seats) -> tuple[float, ...]:
        return (total(state.cards[side[0]]),)

    def view(self, state: YachtState, seat: Seat | None) -> YachtView:
        free = _free_boxes(state, state.turn) if state.turn is not None and state.dice else []
        return YachtView(
            **self.round_fields(state),
            dice=state.dice,
            kept=state.kept,
            throws_left=state.throws_left,
            would_score={box: worth(box, state.dice) for box in free},
            cards=state.cards,
            upper=tuple(map(upper_sum, state.cards)),
            bonuses=tuple(map(bonus, state.cards)),
            totals=tuple(map(total, state.cards)),
            last=state.last,
        )

    def bot(self, view: YachtView, seat: Seat, legal: Sequence[YachtAction]) -> YachtAction:
        return bot.choose(view, seat, "normal")

    def bot_turn(self, turn: BotTurn[YachtView, YachtAction]) -> YachtAction:
        return bot.choose(turn.view, turn.seat, turn.level)

    def bot_pause(self, view: YachtView, action: YachtAction) -> Millis:
        return 1800 if view.dice else 1300


def _free_boxes(state: YachtState, seat: Seat) -> list[Box]:
    return [box for box in BOXES if box not in state.cards[seat]]


def _fill(state: YachtState, seat: Seat, box: Box) -> Outcome[YachtState]:
    cards, score = list(state.cards), worth(box, state.dice)
    cards[seat] = {**cards[seat], box: score}
    events: list[Event] = [Filled(seat=seat, box=box, score=score, dice=state.dice)]
    if earned := bonus(cards[seat]) - bonus(state.cards[seat]):
        events.append(EarnedBonus(seat=seat, score=earned))
    filled = state.but(cards=tuple(cards), last=(seat, box), turn=state.seat_after(seat))
    return _next_turn(filled), events


def _next_turn(state: YachtState) -> YachtState:
    """`turn` has moved on. If that player's card is full, so is everyone's."""
    state = state.but(dice=(), kept=(), throws_left=THROWS)
    if state.turn is None or _free_boxes(state, state.turn):
        return state
    totals = {seat: total(state.cards[seat]) for seat in state.playing}
    best = [seat for seat in totals if totals[seat] == max(totals.values())]
    return state.ended_with(best[0] if len(best) == 1 else None)
